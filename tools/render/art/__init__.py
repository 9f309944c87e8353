"""Everything that is printed on cardboard, drawn in code."""

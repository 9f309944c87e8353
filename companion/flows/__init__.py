"""Everything that a family can do, with no screen: typed commands in, plain-data views out."""

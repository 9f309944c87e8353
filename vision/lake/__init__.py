"""The state of the whole lake: which lids are off, and where hands and divers are."""

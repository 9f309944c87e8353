"""The light on the lake: lamps, shadows and glare."""

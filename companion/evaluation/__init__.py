"""Checks recognition against pictures whose contents are known."""

"""Seeing how well a box is recognized: Try it, and Test my box."""

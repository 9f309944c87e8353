"""Trains the network that finds tokens in an opening: `python -m tools.detector`."""

"""Draws the views of the flows, and sends their commands back."""

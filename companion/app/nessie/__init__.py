"""Draws the blocks that only Finding Nessie needs."""

"""My boxes: the shelf, and what can be done with each box on it."""

"""The My boxes screens."""

"""Whole games: what is to happen, acting it out, and filming it."""

"""Which taught design a token shows."""

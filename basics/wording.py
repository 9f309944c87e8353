"""Tidying text that people typed."""


def one_line(text: str) -> str:
    """With single spaces, so that a name with a line break in it cannot pass for two lines."""
    return " ".join(text.split())

"""How long work keeps its caller informed, whether that is a terminal or a screen."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share done, from 0 to 1."""

Warn = Callable[[str], None]
"""Takes a sentence about something that was passed over and did not stop the work."""


def quietly(_news: object) -> None:
    """Stands in for either when nobody is listening."""

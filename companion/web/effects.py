"""What a page is to do once: play a sound, speak, show a toast or take a photo."""

from collections import deque
from typing import Any

from companion.flows.core.wire import to_json

MOST_EFFECTS = 8
"""More than happen between two looks of a page."""


class Effects:
    """The latest few are in every screen, numbered so that each page knows which are new to it."""

    def __init__(self) -> None:
        self._latest: deque[dict[str, object]] = deque(maxlen=MOST_EFFECTS)
        self.count = 0

    def add(self, kind: str, **details: object) -> None:
        self.count += 1
        self._latest.append({"type": kind, "number": self.count, **details})

    def as_json(self, language: str) -> list[dict[str, Any]]:
        return [{key: to_json(value, language) for key, value in each.items()} for each in list(self._latest)]

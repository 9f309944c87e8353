"""Views name their pictures by key, and a front end fetches each once. A key's picture never changes."""

import itertools
from pathlib import Path
from typing import TypeAlias

import companion
from vision.arrays import Array

ART_FOLDER = Path(companion.__file__).with_name("art")
ART = "art:"

Pixels: TypeAlias = Array | bytes
"""BGR or BGRA, or the bytes of a JPEG or PNG file."""

_numbers = itertools.count(1)


def art(name: str) -> str:
    """The key of one of the app's own drawings."""
    return ART + name


class Album:
    """The pictures in one flow's latest view."""

    def __init__(self) -> None:
        self._shown: dict[int, tuple[str, Pixels]] = {}
        self._before: dict[int, tuple[str, Pixels]] = {}

    def turn_page(self) -> None:
        """Before a view is made: what neither it nor the last one shows is let go."""
        self._before, self._shown = self._shown, {}

    def key_of(self, picture: Pixels) -> str:
        """The same object keeps its key."""
        identity = id(picture)
        if identity not in self._shown:
            self._shown[identity] = self._before.get(identity) or (f"picture:{next(_numbers)}", picture)
        return self._shown[identity][0]

    def find(self, key: str) -> Pixels | None:
        return dict([*self._before.values(), *self._shown.values()]).get(key)

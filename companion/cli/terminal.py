"""Writing to a terminal: results, warnings and progress."""

import json
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from tqdm import tqdm

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Spells out control characters, so that a name cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1]
        if char != "\n" and (unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES)
        else char
        for char in text
    )


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    tqdm.write(printable(text).encode(encoding, "backslashreplace").decode(encoding), file=stream)
    stream.flush()


def say(text: str) -> None:
    _write(text, sys.stdout)


def say_json(value: object) -> None:
    say(json.dumps(value))


def warn(text: str) -> None:
    _write(f"nessie: {text}", sys.stderr)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done, from 0 to 1. Draws only on a terminal."""
    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=1.0, desc=title, bar_format=layout, leave=False, disable=None) as bar:

        def advance(share: float) -> None:
            bar.update(min(share, 1.0) - bar.n)

        yield advance

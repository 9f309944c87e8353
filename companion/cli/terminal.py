"""Writing to a terminal: results, warnings and progress."""

import json
import logging
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from tqdm import tqdm

from basics.callbacks import Progress
from basics.languages import system_language, translate
from basics.messages import Message

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Spells out control characters, so that a name cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1]
        if char != "\n" and (unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES)
        else char
        for char in text
    )


def in_words(text: object) -> str:
    """A message, or an error raised with one, in the terminal's language."""
    return translate(text, system_language())


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    tqdm.write(printable(text).encode(encoding, "backslashreplace").decode(encoding), file=stream)
    stream.flush()


def say(text: str) -> None:
    _write(in_words(text), sys.stdout)


def say_json(value: object) -> None:
    say(json.dumps(value))


def warn(text: str | BaseException) -> None:
    """With nobody reading the warnings, the work still goes on."""
    with suppress(BrokenPipeError):
        _write(f"nessie: {in_words(text)}", sys.stderr)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.msg if isinstance(record.msg, Message) else self.format(record))


LOG_AS_WARNINGS = _Warnings(logging.WARNING)
"""For code that also runs in the app, and so logs what it has to say."""


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Draws only on a terminal."""
    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining}"
    with tqdm(total=1.0, desc=in_words(title), bar_format=layout, leave=False, disable=None) as bar:

        def advance(share: float) -> None:
            bar.update(min(share, 1.0) - bar.n)

        yield advance

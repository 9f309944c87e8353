"""Reading the TOML of an edition file, so that every mistake can be named with its place."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

LONGEST_NAME = 40
"""Characters: what fits on a card on a phone."""


class EditionError(ValueError):
    """A mistake in an edition file. The message gives its place and what to write instead."""


def read_table(text: str) -> "Table":
    """Takes any line ending, and the no-break spaces that come with text pasted from a page."""
    text = re.sub(r"\r+\n?", "\n", text).replace("\u00a0", " ")
    try:
        entries = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        advice = (
            '; use straight quotes ("), not curly ones' if re.search("= *\\[?[\u201c\u201d]", text) else ""
        )
        raise EditionError(f"this is not valid TOML: {error}{advice}") from None
    except (RecursionError, ValueError):
        raise EditionError("it holds a list nested too deeply or a number too long to read") from None
    return Table.of(entries, tuple(text.split("\n")), 0, "")


def _one_of(word: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f'did you mean "{close[0]}"?' if close else f"use one of: {', '.join(known)}"


@dataclass(frozen=True)
class Table:
    """The top of the file or one card in it. Keys and keywords may be in any letter case.

    tomllib keeps no positions, so a key's line is looked up in `lines`, from the index `start` on.
    `start` is None for a card that has no `[[header]]` line of its own.
    """

    entries: Mapping[str, Any]
    lines: tuple[str, ...]
    start: int | None
    title: str

    @classmethod
    def of(cls, entries: Mapping[str, Any], lines: tuple[str, ...], start: int | None, title: str) -> "Table":
        table = cls({key.lower(): value for key, value in entries.items()}, lines, start, title)
        keys = [key.lower() for key in entries]
        if len(table.entries) < len(keys):
            twice = next(key for index, key in enumerate(keys) if key in keys[:index])
            raise table.mistake(twice, "is written twice, in different letter case; write it one way")
        return table

    def _line_of(self, key: str) -> int | None:
        """The key's line number; if it is not there, that of the card's header."""
        if self.start is None:
            return None
        word = rf"[\"']?{re.escape(key)}[\"']?\s*"
        past_own_lines = False
        for number, line in enumerate(self.lines[self.start :], self.start + 1):
            past_own_lines |= line.lstrip().startswith("[[")
            if past_own_lines and self.title:
                break
            pattern = rf"\s*\[+\s*{word}\]" if past_own_lines else rf"\s*{word}[=.]"
            if re.match(pattern, line, re.IGNORECASE):
                return number
        return self.start or None

    def mistake(self, key: str, problem: str) -> EditionError:
        line = self._line_of(key)
        place = ", ".join(filter(None, (f"line {line}" if line else "", self.title)))
        return EditionError(f'{place}{": " if place else ""}"{key[:LONGEST_NAME]}" {problem}')

    def allow_only(self, *keys: str) -> None:
        for key in self.entries:
            if key not in keys:
                raise self.mistake(key, f"is not known here; {_one_of(key, keys)}")

    def _value(self, key: str, default: object = None) -> Any:
        if key not in self.entries and default is None:
            raise self.mistake(key, "is missing")
        return self.entries.get(key, default)

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        value = self._value(key, default)
        if type(value) is not int or not least <= value <= most:
            raise self.mistake(key, f"must be a whole number from {least} to {most}, with no quotes")
        return value

    def name(self) -> str:
        value = self._value("name")
        name = " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else ""
        if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(char) == "Cc" for char in name):
            raise self.mistake("name", f"must be 1 to {LONGEST_NAME} characters, in quotes")
        return name

    def texts(self, key: str) -> list[str]:
        """A list of strings, lowercased. One string stands for a list of its lines."""
        value = self._value(key)
        items = value.strip().split("\n") if isinstance(value, str) else value
        if not isinstance(items, list) or not items or not all(isinstance(item, str) for item in items):
            raise self.mistake(key, "must be text in quotes, or a list of such texts")
        return [" ".join(item.lower().split()) for item in items]

    def keywords(self, key: str, known: Collection[str]) -> list[str]:
        words = self.texts(key)
        for word in words:
            if word not in known:
                raise self.mistake(key, f'cannot be "{word[:LONGEST_NAME]}"; {_one_of(word, known)}')
        return words

    def inner(self, key: str) -> "Table | None":
        if key not in self.entries:
            return None
        if not isinstance(self.entries[key], dict):
            raise self.mistake(key, "must be a table, between { and }")
        line = self._line_of(key)
        return Table.of(self.entries[key], self.lines, line, f"{key} of {self.title}")

    def cards(self, key: str) -> list["Table"]:
        """The tables of `[[key]]`, each titled like `boat 3 (Heron)`."""
        value = self._value(key)
        if not isinstance(value, list) or not all(isinstance(card, dict) for card in value):
            raise self.mistake(key, f"must be a list of cards, each under its own [[{key}]] line")
        header = re.compile(rf"\s*\[\[\s*{key}\s*\]\]", re.IGNORECASE)
        starts = [index + 1 for index, line in enumerate(self.lines) if header.match(line)]
        tables = []
        for index, card in enumerate(value):
            name = card.get("name")
            title = f"{key} {index + 1}" + (f" ({name[:LONGEST_NAME]})" if isinstance(name, str) else "")
            tables.append(Table.of(card, self.lines, starts[index] if index < len(starts) else None, title))
        return tables

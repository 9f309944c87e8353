"""Reading the TOML of an edition file, so that every mistake can be named with its line and its card."""

import re
import tomllib
from typing import Any

from basics.limits import MalformedError, Path
from basics.messages import joined, msg
from basics.shapes import key_spelling

LONGEST_NAME = 40
"""Characters: what fits on a card on a phone."""


class EditionError(ValueError):
    """A mistake in an edition file. The message gives its place and what to write instead."""


class EditionText:
    """Takes any line ending, and the no-break spaces that come with text pasted from a page."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"\r+\n?", "\n", text).replace("\u00a0", " ")
        self._lines = text.split("\n")
        try:
            self.entries = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            if re.search("= *\\[?[\u201c\u201d]", text):
                problem = msg('this is not valid TOML: {cause}; use straight quotes ("), not curly ones')
            else:
                problem = msg("this is not valid TOML: {cause}")
            raise EditionError(problem.fill(cause=str(error))) from None
        except (RecursionError, ValueError):
            raise EditionError(
                msg("it holds a list nested too deeply or a number too long to read")
            ) from None

    def placed(self, error: MalformedError) -> EditionError:
        """The same mistake, told like `line 31, boat 3 (Heron): "limit" is missing`."""
        path = error.path[1:]
        keys = [str(step) for step in path if isinstance(step, str)]
        card = path[:2] if len(keys) > 1 and isinstance(path[1], int) else ()
        line = self._line_of(card, keys[1] if card else keys[0])
        title = self._title(card) if card else ""
        if len(keys) > 2:
            title = msg("back of {card}", card=title)
        place = [words for words in (msg("line {number}", number=line) if line else "", title) if words]
        problem = (error.problem or msg("{place} is missing")).fill(place=f'"{keys[-1][:LONGEST_NAME]}"')
        return EditionError(joined([joined(place, ", "), problem], ": ") if place else problem)

    def _title(self, card: Path) -> str:
        kind, index = card[0], int(card[1])
        name = _entry(_entry(self.entries, str(kind))[index], "name")
        return f"{kind} {index + 1}" + (f" ({name[:LONGEST_NAME]})" if isinstance(name, str) else "")

    def _line_of(self, card: Path, key: str) -> int | None:
        """tomllib keeps no positions, so the key is looked for. If it is not there, its card's first line."""
        start = 0
        if card:
            header = re.compile(rf"\s*\[\[\s*{card[0]}\s*\]\]", re.IGNORECASE)
            starts = [number for number, line in enumerate(self._lines, 1) if header.match(line)]
            if int(card[1]) >= len(starts):
                return None
            start = starts[int(card[1])]
        word, past_own_lines = rf"[\"']?{re.escape(key)}[\"']?\s*", False
        for number, line in enumerate(self._lines[start:], start + 1):
            past_own_lines |= line.lstrip().startswith("[[")
            if past_own_lines and card:
                break
            if re.match(rf"\s*\[+\s*{word}\]" if past_own_lines else rf"\s*{word}[=.]", line, re.IGNORECASE):
                return number
        return start or None


def _entry(table: dict[str, Any], key: str) -> Any:
    return next((value for name, value in table.items() if key_spelling(name) == key), None)

"""The edition file, in which an owner describes their cards. docs/players/yakatabune.md gives the format."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Annotated, Any, Literal

from basics.limits import Between, Check, MalformedError, MisfitError
from basics.messages import msg
from basics.shapes import decode
from companion.games.yakatabune.cards import (
    COLUMNS,
    DECK_SIZE,
    DEEPEST_PATTERN,
    FEWEST_PROGRAMS,
    LARGEST_NUMBER,
    MOST_CARDS,
    SMALLEST_LIMIT,
    Boat,
    BoatFace,
    Edition,
    Effect,
    Firework,
    Need,
    PartialEdition,
    Program,
    Target,
)
from companion.games.yakatabune.edition_text import LONGEST_NAME, EditionText

VERSION = 2
"""Version 1 has no `partial`."""

_NEEDS = (*Need, *(str(value) for value in range(LARGEST_NUMBER + 1)))
_EFFECTS: Any = Literal[(*(effect.value for effect in Effect), "none")]


def _known_version(version: int) -> int:
    if version > VERSION:
        problem = msg("{place} is newer than this app reads ({version}); update Nessie Companion")
        raise MisfitError(problem, version=VERSION)
    return version


def _tidy_name(value: Any) -> str:
    name = " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else ""
    if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(char) == "Cc" for char in name):
        raise MisfitError(msg("{place} must be 1 to {most} characters, in quotes"), most=LONGEST_NAME)
    return name


def _not_empty(words: tuple[Any, ...]) -> tuple[Any, ...]:
    if not words:
        raise MisfitError(msg("{place} must be text in quotes, or a list of such texts"))
    return words


def _single(effects: tuple[str, ...]) -> tuple[str, ...]:
    if len(effects) != 1:
        raise MisfitError(msg("{place} must be a single effect"))
    return effects


def _tidy_pattern(lines: tuple[str, ...]) -> tuple[str, ...]:
    rows = [line.lower().split() for line in lines]
    for number, row in enumerate(rows, 1):
        if wrong := [need for need in row if need not in _NEEDS]:
            problem = msg(
                '{place} has "{word}" in row {row}; write a value, any, up, down or -, with spaces between'
            )
            raise MisfitError(problem, word=wrong[0][:20], row=number)
        if len(row) != len(rows[0]):
            problem = msg("{place} has {count} spaces in row {row} but {first} in row 1; fill gaps with -")
            raise MisfitError(problem, count=len(row), row=number, first=len(rows[0]))
    if len(rows) > DEEPEST_PATTERN or len(rows[0]) > COLUMNS:
        problem = msg("{place} must fit in {columns} columns and {rows} rows")
        raise MisfitError(problem, columns=COLUMNS, rows=DEEPEST_PATTERN)
    if all(need == Need.NOTHING for row in rows for need in row):
        raise MisfitError(msg("{place} must ask for at least one card"))
    return tuple(" ".join(row) for row in rows)


_Name = Annotated[Any, Check(_tidy_name)]
_Number = Annotated[int, Between(0, LARGEST_NUMBER)]


@dataclass(frozen=True)
class _Face:
    limit: Annotated[int, Between(SMALLEST_LIMIT, LARGEST_NUMBER)]
    awe: _Number
    targets: Annotated[tuple[Target, ...], Check(_not_empty)]

    @property
    def face(self) -> BoatFace:
        return BoatFace(self.limit, self.awe, tuple(target for target in Target if target in self.targets))


@dataclass(frozen=True)
class _Boat(_Face):
    name: _Name
    back: _Face | None = None


@dataclass(frozen=True)
class _Firework:
    value: _Number
    effect: Annotated[tuple[_EFFECTS, ...], Check(_single)]
    copies: Annotated[int, Between(1, DECK_SIZE)] = 1


@dataclass(frozen=True)
class _Program:
    name: _Name
    awe: _Number
    pattern: Annotated[tuple[str, ...], Check(_not_empty), Check(_tidy_pattern)] = ()
    shifts: _Number = 0
    copies: Annotated[int, Between(1, MOST_CARDS)] = 1


@dataclass(frozen=True)
class _Versioned:
    version: Annotated[int, Between(1, 9999), Check(_known_version)]


@dataclass(frozen=True)
class _File(_Versioned):
    name: _Name
    boat: tuple[_Boat, ...] = ()
    firework: tuple[_Firework, ...] = ()
    program: tuple[_Program, ...] = ()
    partial: bool = False


def parse_edition(text: str) -> Edition:
    """Raises `EditionError` at the first mistake."""
    source = EditionText(text)
    try:
        decode(source.entries, _Versioned, "")
        return _edition(decode(source.entries, _File, "", by_hand=True))
    except MalformedError as error:
        raise source.placed(error) from None


def example_text() -> str:
    """The file of the example edition, whose every value was made up for this project."""
    return resources.files(__package__).joinpath("example.toml").read_text("utf-8")


def _edition(file: _File) -> Edition:
    _check_names("boat", file.boat)
    _check_names("program", file.program)
    boats = tuple(Boat(card.name, card.face, card.back.face if card.back else None) for card in file.boat)
    fireworks = tuple(
        Firework(card.value, None if card.effect[0] == "none" else Effect(card.effect[0]))
        for card in file.firework
        for _ in range(card.copies)
    )
    programs = tuple(
        Program(card.awe, card.shifts, card.name, card.pattern)
        for card in file.program
        for _ in range(card.copies)
    )
    whole = not file.partial
    for index, card in enumerate(file.program):
        if whole and not card.pattern:
            raise MalformedError.at(("", "program", index, "pattern"), msg("{place} is missing"))
    _check_count("boat", len(boats), whole * COLUMNS, MOST_CARDS)
    _check_count("firework", len(fireworks), whole * DECK_SIZE, DECK_SIZE)
    _check_count("program", len(programs), whole * FEWEST_PROGRAMS, MOST_CARDS)
    return (Edition if whole else PartialEdition)(file.name, boats, fireworks, programs)


def _check_names(kind: str, cards: Sequence[_Boat | _Program]) -> None:
    """Players pick these cards by name, so no two may share one."""
    names = [card.name.casefold() for card in cards]
    for index, name in enumerate(names):
        if name in names[:index]:
            problem = msg("{place} is also the name of an earlier {kind}; give each its own")
            raise MalformedError.at(("", kind, index, "name"), problem, kind=kind)


def _check_count(kind: str, found: int, least: int, most: int) -> None:
    if not least <= found <= most:
        wanted = least if least == most else msg("{least} to {most}", least=least, most=most)
        problem = msg("{place} cards add up to {found}, but the game needs {wanted}")
        raise MalformedError.at(("", kind), problem, found=found, wanted=wanted)

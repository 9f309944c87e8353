"""Everything that the witness and the fanatics can do. Players are named by their index."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    FAR = "far"
    CLOSE = "close"
    RIGHT = "right"


@dataclass(frozen=True)
class ChooseSecret:
    word: str


@dataclass(frozen=True)
class GiveHint:
    word: str


@dataclass(frozen=True)
class Guess:
    fanatic: int
    word: str


@dataclass(frozen=True)
class Judge:
    """The witness's private last word: one verdict for each guess of the round, in the order made."""

    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Point:
    fanatic: int
    at: int


Move = ChooseSecret | GiveHint | Guess | Judge | Point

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
    """In a spoken game it is empty if the witness keeps it in their head."""


@dataclass(frozen=True)
class GiveHint:
    word: str


@dataclass(frozen=True)
class Guess:
    fanatic: int
    word: str


@dataclass(frozen=True)
class SayAloud:
    """In a spoken game: the round's hint and every fanatic's guess have been said, and none is typed."""


@dataclass(frozen=True)
class Judge:
    """The witness's private last word: one verdict for each guess of the round, in the order made."""

    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Point:
    fanatic: int
    at: int


Move = ChooseSecret | GiveHint | Guess | SayAloud | Judge | Point

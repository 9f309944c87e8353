"""The three kinds of card, and an edition: all the cards of one owner's box."""

from dataclasses import dataclass
from enum import StrEnum

COLUMNS = 7
DECK_SIZE = 13
HAND_SIZE = 2
PROGRAMS_DEALT = 3
PROGRAMS_KEPT = 2
APPLAUSE_TOKENS = 5

FEWEST_PROGRAMS = 2 * PROGRAMS_DEALT + 1
"""Enough for both deals, with one left to draw."""
MOST_CARDS = 100
"""Of boats or of programs: several times what a small box holds."""
DEEPEST_PATTERN = 5
"""Rows: what can still be drawn on a card on a phone."""
SMALLEST_LIMIT = 2
"""Cards. Every boat starts with one beside it, so a lower limit would be met before the first turn."""
LARGEST_NUMBER = 30
"""For a value, a limit, awe or bonus shifts: far above what a card would print, to catch a slip."""


class Effect(StrEnum):
    SWAP = "swap"
    SHIFT = "shift"
    FLIP = "flip"


class Target(StrEnum):
    """What a boat lets an effect work on, as seen by the player who uses the effect."""

    OWN = "own"
    RIVAL = "rival"
    BOATS = "boats"


@dataclass(frozen=True)
class Firework:
    """With no edition, an `effect` of None lets the opponent name any."""

    value: int
    effect: Effect | None = None


STARTER = Firework(1)


@dataclass(frozen=True)
class BoatFace:
    """One side of a boat card. With no edition it starts blank and is filled in as play needs it."""

    limit: int | None = None
    awe: int | None = None
    targets: tuple[Target, ...] = ()

    @property
    def known(self) -> bool:
        return bool(self.limit and self.awe is not None and self.targets)


@dataclass(frozen=True)
class Boat:
    """`face` lies upward. A boat with no `back` cannot be flipped."""

    name: str
    face: BoatFace
    back: BoatFace | None = None


BLANK_BOAT = Boat("", BoatFace(), BoatFace())


class Need(StrEnum):
    """What a pattern asks of one space, besides a number, which asks for that value face up."""

    NOTHING = "-"
    ANY = "any"
    UP = "up"
    DOWN = "down"


@dataclass(frozen=True)
class Program:
    """`pattern` has one string a row, the row nearest the boats first. With no edition it is empty."""

    awe: int
    shifts: int = 0
    name: str = ""
    pattern: tuple[str, ...] = ()


@dataclass(frozen=True)
class Edition:
    """`fireworks` is one player's deck. A card that the box holds twice is listed twice."""

    name: str
    boats: tuple[Boat, ...]
    fireworks: tuple[Firework, ...]
    programs: tuple[Program, ...]


@dataclass(frozen=True)
class PartialEdition(Edition):
    """The cards that are known so far. A game is played with no edition, and they are only offered."""

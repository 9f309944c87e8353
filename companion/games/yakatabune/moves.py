"""Everything that the players tell the app. A move belongs to whoever the state says is to act."""

from dataclasses import dataclass

from companion.games.yakatabune.cards import Firework, Program, Target
from companion.games.yakatabune.river import Spot


@dataclass(frozen=True)
class MoorBoats:
    """With an edition: the names of the seven boats, from the starting player's left."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class TellBoat:
    """With no edition: some of what a boat's card shows. What is left out stays as it was."""

    column: int
    limit: int | None = None
    awe: int | None = None
    targets: tuple[Target, ...] = ()


@dataclass(frozen=True)
class Place:
    column: int
    firework: Firework


@dataclass(frozen=True)
class Swap:
    spot: Spot
    other: Spot


@dataclass(frozen=True)
class Shift:
    """A firework's effect, or a program's bonus."""

    spot: Spot
    to: Spot


@dataclass(frozen=True)
class Flip:
    spot: Spot


@dataclass(frozen=True)
class DrawProgram:
    last: bool = False
    """With no edition, the players say when the pile runs out. With one, the app counts."""


@dataclass(frozen=True)
class PlayProgram:
    program: Program


@dataclass(frozen=True)
class EndTurn:
    """Full boats are scored, and the player draws a firework."""


Move = MoorBoats | TellBoat | Place | Swap | Shift | Flip | DrawProgram | PlayProgram | EndTurn

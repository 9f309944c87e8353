"""Everything that can happen in a game. A tap and a camera's sighting make the same moves.

`player` is a diver's color. An `overruled` move stands although it is a foul.
"""

from dataclasses import dataclass
from enum import StrEnum

from basics.shapes import Word


class FoulKind(StrEnum):
    OCCUPIED_AREA = "occupied-area"
    WATERS_NOT_CLEARED = "waters-not-cleared"
    OUT_OF_TURN = "out-of-turn"
    DIVE_AFTER_JUMP = "dive-after-jump"
    START_OFF_EDGE = "start-off-edge"


class Clearing(StrEnum):
    """How the waters looked when the lid went back."""

    CLEAR = "clear"
    NOT_CLEAR = "not-clear"
    NOT_SEEN = "not-seen"


class Doubt(StrEnum):
    TOKEN = "doubtful-token"
    UNSEEN_DIVE = "unseen-dive"
    UNSEEN_TIME = "unseen-time"
    """About all of a player's dives while the lake was out of sight, however many they were."""
    WATERS = "doubtful-waters"
    """Something lay in the opening as the lid went on. The answer finds nothing, and may come with a foul."""


@dataclass(frozen=True)
class Place:
    """Stands a diver on its starting area, or on another one before the first turn."""

    player: Word
    area: int | None
    """None if play began before the camera had seen the diver."""
    overruled: bool = False


@dataclass(frozen=True)
class Dive:
    """Begins a turn by opening the diver's own area or a neighbor."""

    player: Word
    area: int
    overruled: bool = False


@dataclass(frozen=True)
class Jump:
    """A whole turn: the diver goes to an area that is not a neighbor."""

    player: Word
    area: int
    overruled: bool = False


@dataclass(frozen=True)
class Find:
    """A token lay wholly in view during the dive."""

    label: Word


@dataclass(frozen=True)
class EndDive:
    """The lid goes back. Waters that are not clear are noted as a foul."""

    waters: Clearing = Clearing.NOT_SEEN
    overruled: bool = False


@dataclass(frozen=True)
class Gap:
    """A whole turn that the camera missed. If it was a dive, the players are asked what was found."""

    player: Word
    area: int | None
    """None while it is not known where the diver went."""
    dived: bool


@dataclass(frozen=True)
class CallFoul:
    """Notes a foul on the table. It moves nobody and makes no turn."""

    kind: FoulKind
    player: Word
    area: int | None = None
    """Where it was seen."""


@dataclass(frozen=True)
class Ask:
    """Puts a doubt about the latest turn to the players. What looked like a jump may have been a dive."""

    question: int
    """Any number not yet used, such as `State.next_question`."""
    doubt: Doubt
    candidates: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Answer:
    """Settles a question, even after the win. The labels count for the turn that it was about."""

    question: int
    labels: tuple[Word, ...] = ()


@dataclass(frozen=True)
class MoveDiver:
    """A correction: this is where the diver really stands. It takes no turn."""

    player: Word
    area: int | None
    """None lifts it off the lake, until it is seen or stood somewhere."""


@dataclass(frozen=True)
class GiveTurn:
    """The players say whose turn it is. A dive that is under way ends."""

    player: Word


@dataclass(frozen=True)
class GivePart:
    """Puts a part on a camera tile without saying in which dive it was found."""

    player: Word
    label: Word


@dataclass(frozen=True)
class TakePart:
    """Takes a part off a camera tile: the player has not found it in any dive so far."""

    player: Word
    label: Word


@dataclass(frozen=True)
class WithdrawFoul:
    """The foul was called in error. Its turn stays as it is."""

    kind: FoulKind
    player: Word
    turn: int


@dataclass(frozen=True)
class Rename:
    player: Word
    name: str


@dataclass(frozen=True)
class Recolor:
    """The player keeps their place and their tile. Whoever had that color gets theirs in exchange."""

    player: Word
    color: Word


@dataclass(frozen=True)
class Reseat:
    """A new clockwise order for those who are playing. The turn stays with whoever has it."""

    players: tuple[Word, ...]


@dataclass(frozen=True)
class DropOut:
    """The player's diver leaves the lake. They keep their parts, and cannot win."""

    player: Word


@dataclass(frozen=True)
class EndNow:
    """A house rule: the game ends, and those with the most parts win."""


@dataclass(frozen=True)
class NamePart:
    """What the players call a part from now on. An empty name gives it back its number."""

    label: Word
    name: str


Amendment = (
    GiveTurn | GivePart | TakePart | WithdrawFoul | Rename | Recolor | Reseat | DropOut | EndNow | NamePart
)
Move = Place | Dive | Jump | Find | EndDive | Gap | CallFoul | Ask | Answer | MoveDiver | Amendment

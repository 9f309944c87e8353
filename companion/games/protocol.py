"""What every game's rules offer, so that records, undo and the library serve them all alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from basics.shapes import Word, decode, encode
from companion.games.colors import player_name

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


class RefusedError(Exception):
    """The rules forbid a move or a set-up. `reason` is for programs, the message for children."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class Player:
    name: str
    color: Word = ""

    @property
    def shown_name(self) -> str:
        return player_name(self.name, self.color)


@dataclass(frozen=True)
class Summary:
    """A game at a glance. Players are referred to by their index in `players`."""

    players: tuple[Player, ...]
    finished: bool
    winners: tuple[int, ...]
    """Empty while the game goes on, and when nobody won."""
    scores: tuple[int, ...]
    turns_taken: tuple[int, ...]
    """By each player."""
    turns: int
    starter: int = 0
    house_rules: bool = False
    """It was won on other terms than the rulebook's, so its length compares with no other game's."""
    tallies: tuple[Mapping[str, int], ...] = ()
    """What each player did, such as `dives`, to be summed over games."""


@dataclass(frozen=True)
class Step(Generic[StateT, MoveT]):
    """A move that stands in a game's history, and the state after it."""

    move: MoveT
    state: StateT
    event: int
    """Index of the record's event that made the move. Its picture is filed under this number."""
    flag: RefusedError | None = None
    """Why the move is illegal, now that an earlier one has been changed."""


@dataclass(frozen=True)
class Passage:
    """One turn, told in words."""

    turn: int
    """Counts from 1; 0 is the set-up."""
    player: int | None
    text: str
    steps: tuple[int, ...]
    """Indices of the steps that it tells of."""


class Rules(ABC, Generic[SetupT, StateT, MoveT]):
    """One game's rules. Set-ups, states and moves are immutable."""

    key: ClassVar[str]
    """The game's name in records."""
    title: ClassVar[str]
    setup_shape: ClassVar[Any]
    """The set-up's dataclass."""
    move_shape: ClassVar[Any]
    """The union of the moves' dataclasses."""

    @abstractmethod
    def start(self, setup: SetupT) -> StateT:
        """The state before any move. Raises RefusedError for a set-up that cannot be played."""

    @abstractmethod
    def apply(self, state: StateT, move: MoveT) -> StateT:
        """The state after a move. Raises RefusedError, and nothing else, for any that is illegal."""

    def insist(self, state: StateT, move: MoveT) -> StateT:
        """The state after a move that was played, but that an edit has since made illegal."""
        return state

    @abstractmethod
    def summarize(self, state: StateT) -> Summary: ...

    @abstractmethod
    def describe(self, start: StateT, steps: Sequence[Step[StateT, MoveT]]) -> list[Passage]:
        """Tells the game turn by turn. Until it is finished, this gives no secret away."""

    def setup_to_json(self, setup: SetupT) -> Any:
        return encode(setup, self.setup_shape)

    def setup_from_json(self, data: Any) -> SetupT:
        """Raises `shapes.MalformedError`."""
        setup: SetupT = decode(data, self.setup_shape, "setup")
        return setup

    def move_to_json(self, move: MoveT) -> Any:
        return encode(move, self.move_shape)

    def move_from_json(self, data: Any) -> MoveT:
        """Raises `shapes.MalformedError`."""
        move: MoveT = decode(data, self.move_shape, "move")
        return move

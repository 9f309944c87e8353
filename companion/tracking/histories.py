"""One legal account of the game since the players last changed it by hand, and its score."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from companion.games.finding_nessie.engine import apply
from companion.games.finding_nessie.moves import (
    Ask,
    CallFoul,
    Dive,
    Doubt,
    FoulKind,
    Gap,
    Jump,
    Move,
    MoveDiver,
    Place,
)
from companion.games.finding_nessie.state import State
from companion.tracking.costs import PATIENCE, Cost
from companion.tracking.finds import Spot
from companion.tracking.open_lids import OpenLid
from companion.tracking.table import Blackout, Happening, Table

BEFORE_ANY = Blackout(-math.inf, -math.inf, timed=False)


@dataclass(frozen=True, slots=True)
class Entry:
    move: Move
    clue: Happening
    token: Spot | None
    before: State = field(compare=False, repr=False)


class Note(NamedTuple):
    """Something that a history has assumed."""

    clue: Happening
    cost: Cost | None
    """None for a happening that it takes for a misreading."""
    log_odds: float


@dataclass(frozen=True)
class Diving:
    """The latest dive, kept so that it can be told again if its lid comes off once more."""

    state: State
    entries: tuple[Entry, ...]
    """Both are as they were before its first find."""
    lids: tuple[OpenLid, ...] = ()
    settled: frozenset[str] = frozenset()
    """Labels and doubts that the players have already dealt with."""


@dataclass(frozen=True)
class History:
    table: Table
    state: State
    since_s: float = -math.inf
    """When its last turn was over, as far as the camera saw."""
    entries: tuple[Entry, ...] = ()
    score: float = 0.0
    notes: tuple[Note, ...] = ()
    clue: Happening = BEFORE_ANY
    """The one that is being read."""
    floor: Callable[[], float] = lambda: -math.inf
    """The score below which no reading of that clue is worth working out."""
    dive: Diving | None = None
    """Until another move is made."""
    unsure: frozenset[str] = frozenset()
    """Who may have played out of sight, until a turn is seen. Meanwhile nobody is out of turn."""
    asked: frozenset[str] = frozenset()
    """Who has been asked about all that time."""
    surprises: float = 0.0
    lost_at: tuple[Happening, ...] = ()
    """The clues at which it lost track."""
    stood: frozenset[tuple[Happening, str]] = frozenset()
    """The clues and players whose fouls were not put right."""

    def but(self, **changes: Any) -> "History":
        """`dataclasses.replace`, at a fifth of the cost."""
        other = object.__new__(History)
        other.__dict__.update(self.__dict__, **changes)
        return other

    def play(self, move: Move, token: Spot | None = None) -> "History":
        """Raises RefusedError."""
        entry = Entry(move, self.clue, token, self.state)
        return self.but(state=apply(self.state, move), entries=(*self.entries, entry))

    def _note(self, cost: Cost | None, log_odds: float) -> "History":
        notes = (*self.notes, Note(self.clue, cost, log_odds)) if log_odds else self.notes
        return self.but(score=self.score - log_odds, notes=notes)

    def ignore(self, strength: float, excuse: Cost | None = None) -> "History":
        """Makes nothing of its clue: a misreading, unless the `excuse` is likelier."""
        return self.pay(excuse) if excuse and excuse.log_odds < strength else self._note(None, strength)

    def pay(self, cost: Cost, share: float = 1.0) -> "History":
        paid = self._note(cost, share * cost.log_odds)
        if cost is Cost.LOST or (cost.surprise and self.surprises >= PATIENCE):
            return paid.but(lost_at=(*self.lost_at, self.clue), surprises=PATIENCE)
        return paid.but(surprises=self.surprises + cost.surprise) if cost.surprise else paid

    @property
    def hopeless(self) -> bool:
        return self.score < self.floor()

    @property
    def sound(self) -> bool:
        """The table has not contradicted it lately. A foul rests on the referee's own picture of the game."""
        return self.surprises < PATIENCE / 2

    @property
    def idle_since_s(self) -> float:
        """From when the camera has watched the next turn being waited for."""
        return max(self.since_s, self.table.first_s)

    def turn_seen(self) -> "History":
        return self.but(unsure=frozenset(), asked=frozenset())

    def ask_what_was_found(self, doubt: Doubt = Doubt.UNSEEN_DIVE) -> "History":
        """In the latest turn."""
        state = self.state
        if not state.turns or _is_in_question(state, len(state.turns), doubt):
            return self
        return self.play(Ask(state.next_question, doubt))

    def ask_about_the_time(self) -> "History":
        """One question to the latest turn's player covers all that they did out of sight."""
        player = self.state.turns[-1].player
        if player in self.asked:
            return self
        return self.ask_what_was_found(Doubt.UNSEEN_TIME).but(asked=self.asked | {player})

    def doubt_last_turn(self, player: str) -> "History":
        """Asks about it and whatever they did since. Where that cannot be done, a missed turn is likelier."""
        end = len(self.entries)
        for index in reversed(range(end)):
            entry = self.entries[index]
            if not isinstance(entry.move, Dive | Jump | Gap):
                continue
            if entry.move.player != player:
                end = index
                continue
            if _is_in_question(self.state, len(entry.before.turns) + 1, Doubt.UNSEEN_TIME):
                return self
            ask = replace(entry, move=Ask(self.state.next_question, Doubt.UNSEEN_TIME), token=None)
            return self.retold(end, (ask, *self.entries[end:]))
        return self.pay(Cost.UNLIKELY_TURN) if self.state.turns else self

    def accuse(self, kind: FoulKind, player: str, area: int) -> "History":
        """A foul is called once in a turn, and never after the players have withdrawn it."""
        called = self.play(CallFoul(kind, player, area))
        known = (*self.state.fouls, *self.state.withdrawn)
        return self if any(called.state.fouls[-1].is_same(foul) for foul in known) else called

    def let_stand(self, move: Place | Dive | Jump | MoveDiver) -> "History":
        return self.pay(Cost.FOUL_STANDS).play(move).but(stood=self.stood | {(self.clue, move.player)})

    def stand(self, player: str, area: int | None) -> "History":
        """Corrects a diver's place. Whoever was thought to be there is then somewhere unknown."""
        history = self
        if area is not None:
            for other in self.state.others_on(area, player):
                history = history.play(MoveDiver(other, None))
        return history if self.state.divers.get(player) == area else history.play(MoveDiver(player, area))

    def misplaced(self, player: str, area: int | None, cost: Cost = Cost.WRONG_PLACE) -> "History":
        """A diver is not where its last turn left it, so some of that turn was missed."""
        return self.pay(cost).doubt_last_turn(player).stand(player, area)

    def retold(self, start: int, entries: Sequence[Entry]) -> "History":
        """With these in place of its entries from that index on. Raises RefusedError."""
        state = self.entries[start].before if start < len(self.entries) else self.state
        history = self.but(state=state, entries=self.entries[:start], dive=None)
        for entry in entries:
            history = history.but(clue=entry.clue).play(entry.move, entry.token)
        return history.but(clue=self.clue)


def _is_in_question(state: State, turn: int, doubt: Doubt) -> bool:
    """A question about the time covers its dive too, but not the other way round."""
    return any(each.turn == turn and each.doubt in (doubt, Doubt.UNSEEN_TIME) for each in state.questions)

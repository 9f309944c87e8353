"""A game in progress. The app, the phone's page and the terminal are all faces on this object."""

import threading
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from difflib import SequenceMatcher
from typing import Any, Generic

from basics.messages import message_of, msg
from basics.shapes import MalformedError
from companion.games.protocol import MoveT, Passage, RefusedError, Rules, SetupT, StateT, Step, Summary
from companion.games.registry import rules_for
from companion.records.events import (
    MAX_EVENTS,
    MAX_LINE_BYTES,
    VERSION,
    Action,
    Event,
    Header,
    Photo,
    Record,
    Sink,
)
from companion.records.history import History, play_through

Clock = Callable[[], float]
"""Gives seconds from any origin."""


@dataclass(frozen=True)
class Change(Generic[StateT, MoveT]):
    """What listeners are told after each event."""

    action: Action
    move: MoveT | None
    before: StateT
    after: StateT
    picture: bytes | None
    revision: bool = False
    """The referee has had second thoughts about earlier moves. There is no `move` to announce."""


@dataclass(frozen=True)
class Draft(Generic[MoveT]):
    """A move with what `Game.play` takes besides."""

    move: MoveT
    picture: bytes | None = None
    joined: bool = False


class Game(Generic[SetupT, StateT, MoveT]):
    """Safe to use from any thread. Every change is stored before it shows.

    A change that raises, whether RefusedError or the sink's own error, changes nothing.
    """

    def __init__(
        self, rules: Rules[SetupT, StateT, MoveT], record: Record, sink: Sink | None, clock: Clock
    ) -> None:
        """Use `start` or `resume`."""
        self.rules = rules
        self.record = record
        self.setup = rules.setup_from_json(record.header.setup)
        self.first_state = rules.start(self.setup)
        self.lock = threading.RLock()
        """Hold it to read the state and act on it with no other thread in between."""
        self._sink, self._clock = sink, clock
        self._origin_s = clock() - record.duration_s
        self._listeners: list[Callable[[Change[StateT, MoveT]], None]] = []
        self._history = History()
        self.edits = sum(event.action is not Action.PHOTO for event in record.events)
        """How many events have changed the moves. A photo does not."""
        for number, event in enumerate(record.events):
            self._history.check(event)
            self._history.take(number, event, self._move_of(event))
        self.steps: tuple[Step[StateT, MoveT], ...] = play_through(
            rules, self.first_state, self._history.entries
        )
        """The moves that stand, in order. `replace`, `insert` and `remove` take indices into it."""

    @staticmethod
    def start(
        rules: Rules[SetupT, StateT, MoveT],
        setup: SetupT,
        sink: Sink | None = None,
        clock: Clock = time.monotonic,
        started: datetime | None = None,
    ) -> "Game[SetupT, StateT, MoveT]":
        """`started` is for a game of another day. Raises RefusedError for a set-up that cannot be played."""
        now = (started or datetime.now(UTC)).astimezone(UTC).replace(microsecond=0)
        try:
            tidy = rules.setup_to_json(rules.setup_from_json(rules.setup_to_json(setup)))
            header = Header(uuid.uuid4().hex, rules.key, now, tidy)
            _check_length(header)
        except MalformedError as error:
            raise _unstorable(error) from error
        game = Game(rules, Record(header), sink, clock)
        if sink:
            sink.begin(header)
        return game

    @staticmethod
    def resume(record: Record, sink: Sink | None = None) -> "Game[Any, Any, Any]":
        """Rebuilds any of the games from its record. `sink` gets only the events that follow."""
        return Game(rules_for(record.header.game), record, sink, time.monotonic)

    @property
    def id(self) -> str:
        return self.record.header.id

    @property
    def state(self) -> StateT:
        steps = self.steps
        return steps[-1].state if steps else self.first_state

    @property
    def summary(self) -> Summary:
        return self.rules.summarize(self.state)

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def describe(self) -> list[Passage]:
        return self.rules.describe(self.first_state, self.steps)

    def listen(self, listener: Callable[[Change[StateT, MoveT]], None]) -> Callable[[], None]:
        """Returns a function that ends the listening.

        The listener runs on the thread that made the change, with the lock held, so it must not wait.
        """
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        return stop

    def play(self, move: MoveT, picture: bytes | None = None, *, joined: bool = False) -> None:
        """`picture` is a JPEG for the sink. A `joined` change is undone with the one before it."""
        self._commit(Action.PLAY, move, None, picture, joined)

    def replace(self, index: int, move: MoveT, picture: bytes | None = None, *, joined: bool = False) -> None:
        """The new move must be legal in its place. Later ones are kept, and flagged if they are not."""
        self._commit(Action.REPLACE, move, index, picture, joined)

    def insert(self, index: int, move: MoveT, picture: bytes | None = None, *, joined: bool = False) -> None:
        """Puts a move before `steps[index]`, on the terms of `replace`."""
        self._commit(Action.INSERT, move, index, picture, joined)

    def remove(self, index: int, *, joined: bool = False) -> None:
        self._commit(Action.REMOVE, None, index, None, joined)

    def attach(self, photo: Photo, picture: bytes) -> None:
        """Files a JPEG. No move changes, so listeners are not told and it is no step of undo."""
        with self.lock:
            self._append(Event(Action.PHOTO, self._time_s(), photo=photo), picture)

    def revise(self, start: int, drafts: Sequence[Draft[MoveT]]) -> None:
        """Makes these the moves from `steps[start]` on. They must be legal in this order.

        What they add at the end is played as usual. Any other difference is a revision: it makes no step
        of undo, and listeners hear of all of it at once, so that they never see it half done.
        """
        with self.lock:
            standing = [step.move for step in self.steps[start:]]
            matcher = SequenceMatcher(None, standing, [draft.move for draft in drafts], autojunk=False)
            before, events, kept = self.state, len(self.record.events), 0
            old_from = 0
            for old, new, size in matcher.get_matching_blocks():
                self._rewrite(start + kept, old - old_from, drafts[kept:new] if size else ())
                old_from, kept = old + size, new + size if size else kept
            if len(self.record.events) > events:
                self._tell(Change(Action.REPLACE, None, before, self.state, None, revision=True))
            for draft in drafts[kept:]:
                self.play(draft.move, draft.picture, joined=draft.joined)

    def _rewrite(self, index: int, count: int, drafts: Sequence[Draft[MoveT]]) -> None:
        """Puts the drafts in place of so many steps."""
        if count == len(drafts) == 1:
            self._store(Action.REPLACE, drafts[0], index, revision=True)
            return
        for offset in reversed(range(count)):
            self._store(Action.REMOVE, Draft(None), index + offset, revision=True)
        for offset, draft in enumerate(drafts):
            self._store(Action.INSERT, draft, index + offset, revision=True)

    def undo(self) -> bool:
        """Takes back the last move or edit. False if there is none."""
        with self.lock:
            if possible := self.can_undo:
                self._commit(Action.UNDO, None, None, None, False)
            return possible

    def redo(self) -> bool:
        with self.lock:
            if possible := self.can_redo:
                self._commit(Action.REDO, None, None, None, False)
            return possible

    def _commit(
        self, action: Action, move: MoveT | None, index: int | None, picture: bytes | None, joined: bool
    ) -> None:
        with self.lock:
            before = self.state
            move = self._store(action, Draft(move, picture, joined), index)
            self._tell(Change(action, move, before, self.state, picture))

    def _store(
        self, action: Action, draft: Draft[Any], index: int | None, revision: bool = False
    ) -> MoveT | None:
        data = None if draft.move is None else self.rules.move_to_json(draft.move)
        event = Event(action, self._time_s(), data, index, draft.joined, revision=revision)
        return self._append(event, draft.picture)

    def _time_s(self) -> float:
        return round(max(self._clock() - self._origin_s, 0.0), 2)

    def _append(self, event: Event, picture: bytes | None) -> MoveT | None:
        move, number = self._checked_move(event), len(self.record.events)
        header = replace(self.record.header, version=VERSION)
        if self._sink:
            self._sink.append(header, number, event, picture)
        self.record = Record(header, (*self.record.events, event))
        self.edits += event.action is not Action.PHOTO
        kept = self._history.take(number, event, move)
        later = play_through(self.rules, self._state_before(kept), self._history.entries[kept:])
        self.steps = self.steps[:kept] + later
        return move

    def _tell(self, change: Change[StateT, MoveT]) -> None:
        for listener in self._listeners:
            listener(change)

    def _checked_move(self, event: Event) -> MoveT | None:
        """The move as it will be read back, so that a replay cannot differ from the game."""
        if len(self.record.events) >= MAX_EVENTS:
            raise RefusedError("record-full", msg("This game is too long to go on. Please start a new one."))
        try:
            self._history.check(event)
            move = self._move_of(event)
            _check_length(event)
        except MalformedError as error:
            raise _unstorable(error) from error
        if move is not None:
            self.rules.apply(self.state if event.index is None else self._state_before(event.index), move)
        return move

    def _move_of(self, event: Event) -> MoveT | None:
        return None if event.move is None else self.rules.move_from_json(event.move)

    def _state_before(self, index: int) -> StateT:
        return self.steps[index - 1].state if index else self.first_state


def _check_length(entry: Header | Event) -> None:
    if len(entry.to_line().encode()) > MAX_LINE_BYTES:
        raise MalformedError(msg("it is too large"))


def _unstorable(error: MalformedError) -> RefusedError:
    return RefusedError("malformed", msg("That cannot be saved: {reason}.", reason=message_of(error)))

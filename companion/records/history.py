"""Which moves stand after a run of plays, edits, undos and redos."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from basics.shapes import MalformedError
from companion.games.protocol import MoveT, RefusedError, Rules, StateT, Step
from companion.records.events import Action, Event


class Entry(NamedTuple):
    event: int
    move: Any


class _Splice(NamedTuple):
    at: int
    old: list[Entry]
    new: list[Entry]


class History:
    """Knows no rules: it only keeps the order of moves, and how to take each change back."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._done: list[list[_Splice]] = []
        self._undone: list[list[_Splice]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def check(self, event: Event) -> None:
        """Raises MalformedError if the event cannot come next."""
        if event.action is Action.UNDO and not self.can_undo:
            raise MalformedError("there is nothing to undo")
        if event.action is Action.REDO and not self.can_redo:
            raise MalformedError("there is nothing to redo")
        places = len(self.entries) + (event.action is Action.INSERT)
        if event.index is not None and event.index not in range(places):
            raise MalformedError(f"there is no move {event.index} to {event.action}")

    def take(self, number: int, event: Event, move: Any) -> int:
        """Carries out a checked event. Returns the index of the first entry that changed."""
        if event.action is Action.UNDO:
            self._undone.append(self._done.pop())
            return self._splice([_Splice(at, new, old) for at, old, new in reversed(self._undone[-1])])
        if event.action is Action.REDO:
            self._done.append(self._undone.pop())
            return self._splice(self._done[-1])
        at = len(self.entries) if event.index is None else event.index
        old = self.entries[at : at + (event.action in (Action.REPLACE, Action.REMOVE))]
        splice = _Splice(at, old, [] if event.action is Action.REMOVE else [Entry(number, move)])
        if not (event.joined and self._done):
            self._done.append([])
        self._done[-1].append(splice)
        self._undone.clear()
        return self._splice([splice])

    def _splice(self, splices: list[_Splice]) -> int:
        for at, old, new in splices:
            self.entries[at : at + len(old)] = new
        return min(splice.at for splice in splices)


def play_through(
    rules: Rules[Any, StateT, MoveT], state: StateT, entries: Sequence[Entry]
) -> tuple[Step[StateT, MoveT], ...]:
    """Applies moves in order. One that is no longer legal is kept, and flagged."""
    steps = []
    for event, move in entries:
        try:
            state, flag = rules.apply(state, move), None
        except RefusedError as refusal:
            state, flag = rules.insist(state, move), refusal.with_traceback(None)
        steps.append(Step(move, state, event, flag))
    return tuple(steps)

"""Which moves stand after a run of plays, edits, undos and redos."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from basics.messages import msg
from basics.shapes import MalformedError
from companion.games.protocol import MoveT, RefusedError, Rules, StateT, Step
from companion.records.events import Action, Event


class Entry(NamedTuple):
    event: int
    move: Any


@dataclass(eq=False)
class _Slot:
    """A place in the order of moves. It outlives its move, so that an undo can put the move back."""

    entry: Entry | None = None


class _Edit(NamedTuple):
    slot: _Slot
    old: Entry | None
    new: Entry | None


class History:
    """Knows no rules: it only keeps the order of moves, and how to take each change back.

    A revision rewrites the past: undo and redo then go as if the moves had always been so.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._slots: list[_Slot] = []
        self._done: list[list[_Edit]] = []
        self._undone: list[list[_Edit]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def check(self, event: Event) -> None:
        """Raises MalformedError if the event cannot come next."""
        if event.action is Action.UNDO and not self.can_undo:
            raise MalformedError(msg("there is nothing to undo"))
        if event.action is Action.REDO and not self.can_redo:
            raise MalformedError(msg("there is nothing to redo"))
        places = len(self.entries) + (event.action is Action.INSERT)
        if event.index is not None and event.index not in range(places):
            raise MalformedError(
                msg("there is no move {index} to {action}", index=event.index, action=str(event.action))
            )

    def take(self, number: int, event: Event, move: Any) -> int:
        """Carries out a checked event. Returns the index of the first entry that changed."""
        if event.action is Action.PHOTO:
            return len(self.entries)
        if event.action is Action.UNDO:
            self._undone.append(self._done.pop())
            return self._fill([(edit.slot, edit.old) for edit in reversed(self._undone[-1])])
        if event.action is Action.REDO:
            self._done.append(self._undone.pop())
            return self._fill([(edit.slot, edit.new) for edit in self._done[-1]])
        self._undone.clear()
        at = len(self.entries) if event.index is None else event.index
        slot = self._standing(at) if event.action in (Action.REPLACE, Action.REMOVE) else self._new_slot(at)
        edit = _Edit(slot, slot.entry, None if event.action is Action.REMOVE else Entry(number, move))
        if event.revision:
            self._revise(edit, at, event.joined)
        elif event.joined and self._done:
            self._done[-1].append(edit)
        else:
            self._done.append([edit])
        self.entries[at : at + bool(edit.old)] = [edit.new] if edit.new else []
        slot.entry = edit.new
        return at

    def _standing(self, index: int) -> _Slot:
        return [slot for slot in self._slots if slot.entry][index]

    def _new_slot(self, index: int) -> _Slot:
        last = index == len(self.entries)
        self._slots.insert(
            len(self._slots) if last else self._slots.index(self._standing(index)), new := _Slot()
        )
        return new

    def _revise(self, edit: _Edit, at: int, joined: bool) -> None:
        if edit.old is None:
            place = self._last_edit_of(self._standing(at - 1)) + 1 if at else 0
            if joined and place:
                self._done[place - 1].append(edit)
            else:
                self._done.insert(place, [edit])
        elif edit.new is None:
            groups = ([other for other in group if other.slot is not edit.slot] for group in self._done)
            self._done = [group for group in groups if group]
        else:
            group = self._done[self._last_edit_of(edit.slot)]
            group[:] = [other._replace(new=edit.new) if other.new is edit.old else other for other in group]

    def _last_edit_of(self, slot: _Slot) -> int:
        """Its place among the steps of undo."""
        places = reversed(range(len(self._done)))
        return next(place for place in places if any(edit.slot is slot for edit in self._done[place]))

    def _fill(self, contents: list[tuple[_Slot, Entry | None]]) -> int:
        for slot, entry in contents:
            slot.entry = entry
        before, self.entries = self.entries, [slot.entry for slot in self._slots if slot.entry]
        changed = (
            index
            for index, (old, new) in enumerate(zip(before, self.entries, strict=False))
            if old is not new
        )
        return next(changed, min(len(before), len(self.entries)))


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

"""Beam search over the clues: only the few likeliest histories are carried from each to the next."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from companion.games.protocol import RefusedError
from companion.tracking.blackouts import read_blackout
from companion.tracking.clues import Arrival, Clue, Opening
from companion.tracking.divers import read_arrival
from companion.tracking.histories import History
from companion.tracking.lids import read_opening
from companion.tracking.table import Table

WIDTH = 8
"""The most histories that are kept."""

DEPTH = 9.0
"""In log-odds. A history that is this far behind the best is given up."""

MARGIN = 2.5
"""In log-odds. One that is less far behind is a rival, and what the two disagree on is in doubt."""


class Beam:
    def __init__(self, start: History, table: Table) -> None:
        self.first = start.state
        self.on_settled: Callable[[Clue, list[History]], None] | None = None
        self._table = table
        self._settled = [start]
        self.unsettled: list[tuple[Clue, list[History]]] = []
        """The clues that may still change, each with the histories up to it."""

    @property
    def histories(self) -> list[History]:
        """The best first."""
        return self.unsettled[-1][1] if self.unsettled else self._settled

    @property
    def rivals(self) -> list[History]:
        best, *others = self.histories
        return [other for other in others if best.score - other.score < MARGIN]

    def read(self, clues: Sequence[Clue]) -> bool:
        """Takes all the clues that are not settled, and weighs again from the first that has changed."""
        same = 0
        while same < min(len(clues), len(self.unsettled)) and clues[same] == self.unsettled[same][0]:
            same += 1
        changed = not same == len(clues) == len(self.unsettled)
        del self.unsettled[same:]
        for clue in clues[same:]:
            self.unsettled.append((clue, self._advance(clue)))
        return changed

    def settle(self, key: int) -> None:
        """The oldest clue will not change any more. The histories that follow from it rest open."""
        if self.unsettled and self.unsettled[0][0].key == key:
            clue, self._settled = self.unsettled.pop(0)
            if self.on_settled:
                self.on_settled(clue, self._settled)

    def before(self, keys: set[int]) -> History:
        """The best history as it was before any of these clues."""
        best = self._settled[0]
        for clue, histories in self.unsettled:
            if clue.key in keys:
                break
            best = histories[0]
        return best

    def _advance(self, clue: Clue) -> list[History]:
        found: list[History] = []
        floor = -math.inf

        def worthwhile(score: float) -> bool:
            return score >= floor

        for history in self.histories:
            with suppress(RefusedError):
                for reading in self._readings(history.but(clue=clue.key), clue, worthwhile):
                    found.append(reading)
                    floor = max(floor, reading.score - DEPTH)
        return _pruned(found, floor)

    def _readings(
        self, history: History, clue: Clue, worthwhile: Callable[[float], bool]
    ) -> Iterator[History]:
        """The first is always legal: it makes nothing of the clue."""
        if isinstance(clue, Opening):
            return read_opening(history, clue, self._table, worthwhile)
        if isinstance(clue, Arrival):
            return read_arrival(history, clue, self._table, worthwhile)
        return read_blackout(history, clue)


def _pruned(histories: list[History], floor: float) -> list[History]:
    """Of two that leave the game alike, the worse can never catch up. It stays only as a rival."""
    kept: list[History] = []
    leaders: dict[object, History] = {}
    for history in sorted(histories, key=lambda each: -each.score):
        if history.score < floor or len(kept) == WIDTH:
            break
        leader = leaders.setdefault(_position(history), history)
        if leader is history or (leader.score - history.score < MARGIN and _tiles(leader) != _tiles(history)):
            kept.append(history)
    return kept


def _position(history: History) -> object:
    state = history.state
    last = state.turns[-1] if state.turns else None
    again = last is not None and state.may_go_again(last.player)
    divers = frozenset(state.divers.items())
    return (
        divers,
        state.player,
        state.phase,
        again,
        history.since_s,
        history.unsure,
        state.seats,
        history.dive is None,
        last and last.overruled,
    )


def _tiles(history: History) -> object:
    return [history.state.tile(color) for color in history.state.playing]

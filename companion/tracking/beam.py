"""Beam search over the clues: only the few likeliest histories are carried from each to the next."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from companion.games.protocol import RefusedError
from companion.tracking.blackouts import read_blackout
from companion.tracking.clues import Clue
from companion.tracking.divers import read_arrival
from companion.tracking.histories import History
from companion.tracking.lids import read_opening
from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import DiverRest
from companion.tracking.table import Happening

WIDTH = 6
"""The most histories that are kept."""

DEPTH = 9.0
"""In log-odds. A history that is this far behind the best is given up."""

MARGIN = 2.5
"""In log-odds. One that is less far behind is a rival, and what the two disagree on is in doubt."""


class Beam:
    def __init__(self, start: History) -> None:
        self.first = start.state
        self.on_settled: Callable[[Clue, list[History]], None] | None = None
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

    def settle(self, happening: Happening) -> None:
        """The oldest clue will not change any more. The histories that follow from it rest open."""
        if self.unsettled and self.unsettled[0][0].happening is happening:
            clue, self._settled = self.unsettled.pop(0)
            if self.on_settled:
                self.on_settled(clue, self._settled)

    def before(self, happenings: Sequence[Happening]) -> History:
        """The best history as it was before any of these clues."""
        best = self._settled[0]
        for clue, histories in self.unsettled:
            if clue.happening in happenings:
                break
            best = histories[0]
        return best

    def _advance(self, clue: Clue) -> list[History]:
        found: list[History] = []
        floor = -math.inf

        def floor_now() -> float:
            return floor

        for history in self.histories:
            with suppress(RefusedError):
                for reading in _readings(history.but(clue=clue.happening, floor=floor_now), clue):
                    found.append(reading)
                    floor = max(floor, reading.score - DEPTH)
        return _pruned([history for history in found if history.score >= floor])


def _readings(history: History, clue: Clue) -> Iterator[History]:
    """The first is always legal: it makes nothing of the clue."""
    if isinstance(clue.happening, OpenLid):
        return read_opening(history, clue.happening, clue)
    if isinstance(clue.happening, DiverRest):
        return read_arrival(history, clue.happening, clue.strength)
    return read_blackout(history, clue.happening)


def _pruned(histories: list[History]) -> list[History]:
    """Of two that leave the game alike, the worse can never catch up. It stays only as a rival."""
    kept: list[History] = []
    leaders: dict[object, History] = {}
    for history in sorted(histories, key=lambda each: -each.score):
        if len(kept) == WIDTH:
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

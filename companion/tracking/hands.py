"""When a hand was at each area, or may have been because the area was out of sight."""

import itertools
import math
from collections import deque
from collections.abc import Mapping

from vision.box import Lake
from vision.observation import AreaSighting, AreaState

HAND_BEFORE_S = 1.5
"""A lid or a diver that has moved had a hand at it this recently."""

HAND_AT_LID_S = 1.0
"""The least time for which a dive keeps a hand at its area."""

LONGEST_STEP_S = 1.0
"""If more time than this passes between two looks, the lake was out of sight in between."""

_REMEMBERED_SPANS = 100


class Hands:
    def __init__(self, lake: Lake) -> None:
        self._around = {area.id: (area.id, *area.neighbors) for area in lake.areas}
        self._last_s = dict.fromkeys(self._around, -math.inf)
        self._busy = {area: deque[list[float]](maxlen=_REMEMBERED_SPANS) for area in self._around}
        self._touched: set[int] = set()
        self._manned: set[int] = set()
        self.brought_a_diver: set[int] = set()
        """The areas that have got one since the look before."""
        self.hide_a_lid = False
        self.moving = False
        """The last two looks showed one on the lake, in different places."""

    def see(
        self, areas: Mapping[int, AreaSighting], manned: set[int], before_s: float, time_s: float
    ) -> None:
        """`manned` areas have a diver on them. `before_s` is the time of the previous look."""
        earlier, self._touched = self._touched, {area for area, seen in areas.items() if seen.touched}
        self.brought_a_diver, self._manned = manned - self._manned, manned
        self.moving = bool(earlier and self._touched) and earlier != self._touched
        self.hide_a_lid = any(areas[area].state is AreaState.HIDDEN for area in self._touched)
        for area, spans in self._busy.items():
            seen = areas.get(area) if time_s - before_s <= LONGEST_STEP_S else None
            if seen is None or seen.touched or seen.state is AreaState.HIDDEN:
                self._last_s[area] = time_s
            if at_rest(seen, area in manned):
                continue
            if spans and spans[-1][1] == before_s:
                spans[-1][1] = time_s
            else:
                spans.append([before_s, time_s])

    def near(self, area: int) -> bool:
        """Whether the latest look showed one at the area or next to it."""
        return not self._touched.isdisjoint(self._around[area])

    def came_to(self, area: int, time_s: float) -> bool:
        """Shortly before that time, or since."""
        return self._last_s[area] >= time_s - HAND_BEFORE_S

    def came_near(self, area: int, time_s: float) -> bool:
        """A quick hand may be caught only on its way."""
        return any(self.came_to(other, time_s) for other in self._around[area])

    def busy_s(self, area: int, since_s: float, until_s: float) -> float:
        """For how much of that time the area did not lie closed, in view and untouched."""
        spans = itertools.takewhile(lambda span: span[1] > since_s, reversed(self._busy[area]))
        return sum(max(0.0, min(end_s, until_s) - max(start_s, since_s)) for start_s, end_s in spans)


def at_rest(seen: AreaSighting | None, manned: bool = False) -> bool:
    return seen is not None and not seen.touched and (manned or seen.state is AreaState.CLOSED)

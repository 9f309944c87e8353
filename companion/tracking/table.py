"""The table over time: open lids, resting divers, and what was out of sight. Knows no rules."""

import itertools
import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from companion.tracking.hands import HAND_BEFORE_S, LONGEST_STEP_S, Hands, at_rest
from companion.tracking.search import Search
from companion.tracking.stays import Stay, Trail
from vision.box import Lake
from vision.geometry import project_point
from vision.observation import AreaSighting, AreaState, Observation

BLACKOUT_S = 3.5
"""The least time in which a whole turn can pass."""

MOSTLY_HIDDEN = 0.7
"""With this share of its areas hidden, the lake is as good as out of sight."""

JUST_LIFTED_S = 4.0
"""From picking up a diver to opening a lid."""

LEFT_OFF_S = 3.0
"""A lid that nobody has reached for in this long, while another is off too, has been left off."""

LONGEST_LOOK_S = 10.0
"""From lifting a lid to touching what lies under it."""

NO_DIVE_FOLLOWS_S = 1.7
"""Print can pass for a diver that was lifted for a dive, but then a lid is off within this time."""

AT_REST_S = 4.0
"""A diver that shows for this long with every lid on is not merely away for a dive: it is there."""

PLAINLY_OPEN = 6.0
"""The strength from which a search is taken for real without asking what it would mean."""

CROWD = 3
"""With so many lids off at once and tokens showing, the box is being set up."""


@dataclass(frozen=True, eq=False)
class Darkness:
    """A time in which the lake was out of sight."""

    key: int
    since_s: float
    until_s: float
    timed: bool
    """False if more time may have passed than the footage shows."""


Happening = Search | Stay | Darkness


class Table:
    def __init__(self, lake: Lake) -> None:
        self.lake = lake
        self.now_s = self.first_s = self.lit_s = -math.inf
        """The times of the latest look, and of the first and the latest that showed the lake."""
        self.trails: dict[str, Trail] = {}
        self.searches: dict[int, Search] = {}
        """Those under way, by area."""
        self.recent_searches = deque[Search](maxlen=len(lake.areas))
        self.happenings: list[Happening] = []
        """In the order in which they began. Whoever has dealt with one removes it."""
        self.dark_until_s = -math.inf
        """The end of the latest darkness."""
        self._keys = itertools.count(1)
        self.hands = Hands(lake)
        self._seen_s: dict[int, float] = {}
        self._lid_off_s = -math.inf
        self._left_open: set[int] = set()
        self._cut = False

    def cut(self) -> None:
        """Any time may pass before the next look."""
        self._cut = True
        for search in self.searches.values():
            search.interrupted = True

    def see(self, observation: Observation, time_s: float) -> None:
        before_s, self.now_s = self.now_s, time_s
        areas = {area.id: area for area in observation.areas}
        hidden = sum(area.state is AreaState.HIDDEN for area in observation.areas)
        if hidden < MOSTLY_HIDDEN * len(areas):
            self._see_light()
        manned = {diver.area for diver in observation.divers}
        self.hands.see(areas, manned, before_s, time_s)
        self._begin_searches(areas)
        self._follow_searches(observation, areas)
        self._see_divers(observation, areas, min(time_s - before_s, LONGEST_STEP_S / 5))
        for area, seen in areas.items():
            if seen.state is not AreaState.HIDDEN or area in manned:
                self._seen_s[area] = time_s

    def latest(self, color: str, time_s: float = math.inf, trusted: bool = False) -> Stay | None:
        return self.trails[color].latest(time_s, trusted) if color in self.trails else None

    def standing(self, color: str) -> Stay | None:
        """Where a diver is now, as far as anybody knows."""
        stay = self.latest(color)
        return stay if stay and not stay.missing and stay.since_s >= self.dark_until_s else None

    def only_looks_open(self, search: Search) -> bool:
        """With a token in plain view, it is given as long as a look can take before anybody pushes."""
        found = any(token.label for token in search.finds.tokens)
        return not search.handled and self.now_s - search.opened_s >= (
            LONGEST_LOOK_S if found else LEFT_OFF_S
        )

    def just_lifted(self, stay: Stay, time_s: float) -> bool:
        """Whether the stay had only just ended by then, and no other diver had plainly been lifted since."""
        others = (self.latest(color, time_s, trusted=True) for color in self.trails if color != stay.color)
        return time_s - stay.last_s <= JUST_LIFTED_S and not any(
            other and other.missing and stay.last_s + HAND_BEFORE_S < other.last_s < time_s
            for other in others
        )

    def _see_light(self) -> None:
        first = self.lit_s == -math.inf
        self.first_s = self.now_s if first else self.first_s
        long = not first and self.now_s - self.lit_s >= BLACKOUT_S
        if long or self._cut:
            self._add(
                Darkness(next(self._keys), self.now_s if first else self.lit_s, self.now_s, not self._cut)
            )
            self.dark_until_s = self.now_s
            for trail in self.trails.values():
                trail.break_off()
        if long:
            for search in self.searches.values():
                search.over = search.missed = True
        self.lit_s, self._cut = self.now_s, False

    def _begin_searches(self, areas: dict[int, AreaSighting]) -> None:
        for area, seen in areas.items():
            search = self.searches.get(area)
            if search and (seen.touched or not seen.settled) and self.only_looks_open(search):
                search.over = True  # It may now be opened in earnest.
            if seen.state is AreaState.CLOSED:
                self._left_open.discard(area)
            elif seen.state is AreaState.OPEN and area not in self._left_open and (not search or search.over):
                self._begin_search(area, search)

    def _follow_searches(self, observation: Observation, areas: dict[int, AreaSighting]) -> None:
        for area, search in list(self.searches.items()):
            if not search.over:
                tokens = [token for token in observation.tokens if token.area == area]
                search.see(areas.get(area), tokens, observation.fresh, self.now_s)
                if self.hands.near(area):
                    search.notice_hand()
            if not search.over and self._left_off(search):
                search.over = True
                self._left_open.add(area)
            if search.over:
                del self.searches[area]
        if any(search.handled for search in self.searches.values()):
            self._lid_off_s = self.now_s
        showing = [search for search in self.searches.values() if search.finds.tokens]
        if len(showing) >= CROWD:
            for search in self.searches.values():
                search.crowded = True

    def _begin_search(self, area: int, earlier: Search | None) -> None:
        blind_s = self.now_s - self._seen_s.get(area, self.now_s)
        search = Search(next(self._keys), area, self.lake.token_radius, self.now_s, blind_s)
        stays = [trail.latest(self.now_s, trusted=True) for trail in self.trails.values()]
        taken = any(
            stay and stay.area == area and self.now_s - stay.overlooked_s < HAND_BEFORE_S for stay in stays
        )
        search.handled = taken or self.hands.came_near(area, self.now_s)
        search.expected = any(stay and stay.missing and self.just_lifted(stay, self.now_s) for stay in stays)
        search.looked_open = earlier is not None and (earlier.looked_open or not earlier.handled)
        self.searches[area] = search
        self.recent_searches.append(search)
        self._add(search)

    def _left_off(self, search: Search) -> bool:
        idle = search.handled and self.now_s - search.last_busy_s >= LEFT_OFF_S
        return idle and any(
            other.opened_s > search.last_busy_s and other.handled and other.strength >= PLAINLY_OPEN
            for other in self.searches.values()
        )

    def _see_divers(self, observation: Observation, areas: dict[int, AreaSighting], step_s: float) -> None:
        def in_plain_view(area: int) -> bool:
            seen = areas.get(area)
            return seen is not None and (seen.state is AreaState.OPEN or at_rest(seen))

        to_lake = cv2.invert(observation.view.to_picture)[1] if observation.view else np.eye(3)
        for diver in observation.divers:
            if diver.color not in self.trails:
                self.trails[diver.color] = Trail(diver.color, self._keys.__next__)
        for color, trail in self.trails.items():
            sightings = {
                diver.area: (project_point(to_lake, diver.center), diver.confidence)
                for diver in observation.divers
                if diver.color == color
            }
            if stay := trail.see(sightings, in_plain_view, observation.fresh, self.now_s, step_s):
                trail.doubt_the_last_but_one(self.hands)
                before = trail.latest(stay.left_s, trusted=True)
                never_left = before is not None and before.area == stay.area
                stay.handled = never_left or self.hands.came_near(stay.area, stay.since_s)
                stay.placed = self.hands.came_to(stay.area, stay.since_s)
                stay.fetched = before is not None and self.hands.came_near(before.area, stay.since_s)
                self._add(stay)
            if last := trail.latest(self.now_s):
                last.calm_s = max(last.calm_s, last.last_s - max(last.since_s, self._lid_off_s))
                last.handled |= last.calm_s >= (NO_DIVE_FOLLOWS_S if last.fetched else AT_REST_S)

    def _add(self, happening: Happening) -> None:
        self.happenings.append(happening)
        self.happenings.sort(key=began_s)


def began_s(happening: Happening) -> float:
    return happening.opened_s if isinstance(happening, Search) else happening.since_s

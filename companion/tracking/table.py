"""The table over time: open lids, resting divers, and what was out of sight. Knows no rules."""

import itertools
import math
import statistics
from collections import deque
from dataclasses import dataclass, field

from companion.tracking.continuity import Continuity, Look
from companion.tracking.hands import HAND_BEFORE_S, Hands, at_rest
from companion.tracking.open_lids import SHORTEST_REST_S, OpenLid
from companion.tracking.rests import GONE_S, DiverRest, DiverTrack
from vision.box import Lake
from vision.observation import AreaSighting, AreaState, Observation

BLACKOUT_S = 3.5
"""The least time in which a whole turn can pass."""

LOOK_ROUND_S, LOOK_ROUND_LOOKS = 1.2, 5
"""At first and after an interruption: the least time, and the fewest looks, in which to find the divers."""

HURRIED_S = 2.2
"""If a lid is usually off for less than this, play is too fast for every find to be seen."""

MOSTLY_HIDDEN = 0.7
"""With this share of its areas hidden, the lake is as good as out of sight."""

UNWATCHED_S = 7.0
"""So it is if any are, and neither a diver nor an open lid shows for this long: play may go on in those."""

JUST_LIFTED_S = 4.0
"""From picking up a diver to opening a lid."""

LEFT_OFF_S = 3.0
"""A lid that nobody reaches for in this long only looks open. Nor does another dive begin any sooner."""

LONGEST_LOOK_S = 10.0
"""From lifting a lid to touching what lies under it."""

AT_REST_S = 1.7
"""A diver that shows for this long with every lid on is not merely away for a dive: it is there."""

PLAINLY_OPEN = 6.0
"""The strength from which a search is taken for real without asking what it would mean."""

CROWD = 3
"""With so many lids off at once and tokens showing, the box is being set up."""


@dataclass(eq=False)
class Interruption:
    """A time in which the lake was out of sight, or that is missing from the footage."""

    key: int
    since_s: float
    until_s: float
    timed: bool
    """False if more time may have passed than the footage shows."""
    before: dict[str, DiverRest]
    after: dict[str, DiverRest] = field(default_factory=dict)
    """The divers that were in sight as it began, and in the look round that followed it."""

    def sight(self, rest: DiverRest, token_radius: float) -> None:
        """The first place counts, unless the diver is then seen not to have been touched."""
        before = self.before.get(rest.color)
        if rest.color not in self.after or (before and not rest.shifted_from(before, token_radius)):
            self.after[rest.color] = rest


Happening = OpenLid | DiverRest | Interruption


class Table:
    def __init__(self, lake: Lake) -> None:
        self.lake = lake
        self.now_s = self.first_s = self.lit_s = -math.inf
        """The times of the latest look, and of the first and the latest that showed the lake."""
        self.tracks: dict[str, DiverTrack] = {}
        self.open_lids: dict[int, OpenLid] = {}
        """Those under way, by area."""
        self.recent_lids = deque[OpenLid](maxlen=len(lake.areas))
        self.happenings: list[Happening] = []
        """In the order in which they began. Whoever has dealt with one removes it."""
        self.dark_until_s = -math.inf
        """The end of the latest interruption."""
        self.looked_round_s = math.inf
        """When the look round that followed it, or the first, was over."""
        self.continuity = Continuity(lake)
        self._interruption: Interruption | None = None
        self.dives_s: list[float] = []
        """For how long each lid was seen off that plainly was."""
        self._round_looks = 0
        self._known_s: dict[int, float] = {}
        """When each area was first in plain view after the look round."""
        self._open_times_s = deque[float](maxlen=3)
        self._keys = itertools.count(1)
        self.hands = Hands(lake)
        self._seen_s: dict[int, float] = {}
        self._lid_off_s = self._play_seen_s = -math.inf
        self._left_open: set[int] = set()
        self._cut = False

    def cut(self) -> None:
        """Any time may pass before the next look."""
        self._cut = True

    def see(self, observation: Observation, time_s: float) -> None:
        for look, cut in self.continuity.see(Look(observation, time_s)):
            if cut:
                self.cut()
            self._see(look)

    def finish(self) -> None:
        """Whatever has been out of sight until now will never be seen."""
        if self.now_s - self.lit_s >= BLACKOUT_S and self.tracks:
            self._interrupt()

    @property
    def hurried(self) -> bool:
        times_s = self._open_times_s
        return len(times_s) == times_s.maxlen and statistics.median(times_s) < HURRIED_S

    def _see(self, look: Look) -> None:
        observation, before_s, self.now_s = look.seen, self.now_s, look.time_s
        areas = {area.id: area for area in observation.areas}
        hidden = sum(area.state is AreaState.HIDDEN for area in observation.areas)
        if observation.divers or observation.open_areas or not (hidden and self.tracks):
            self._play_seen_s = self.now_s
        if self.now_s - self._play_seen_s >= UNWATCHED_S:
            self.lit_s = min(self.lit_s, self._play_seen_s)
        elif hidden < MOSTLY_HIDDEN * len(areas):
            self._see_lake()
        manned = {diver.area for diver in observation.divers}
        self.hands.see(areas, manned, before_s, self.now_s)
        self._notice_lids(areas)
        self._follow_lids(observation, areas, before_s)
        self._see_divers(look, areas, before_s)
        for area, seen in areas.items():
            if seen.state is not AreaState.HIDDEN or area in manned:
                self._seen_s[area] = self.now_s
                if self.now_s >= self.looked_round_s:
                    self._known_s.setdefault(area, self.now_s)

    def latest(self, color: str, time_s: float = math.inf, trusted: bool = False) -> DiverRest | None:
        return self.tracks[color].latest(time_s, trusted) if color in self.tracks else None

    def standing(self, color: str) -> DiverRest | None:
        """Where a diver is now, as far as anybody knows."""
        rest = self.latest(color)
        return rest if rest and not rest.missing and rest.since_s >= self.dark_until_s else None

    def only_looks_open(self, lid: OpenLid) -> bool:
        """With a token in plain view, it is given as long as a look can take before anybody pushes."""
        found = any(token.label for token in lid.finds.tokens)
        return not lid.handled and self.now_s - lid.opened_s >= (LONGEST_LOOK_S if found else LEFT_OFF_S)

    def just_lifted(self, rest: DiverRest, time_s: float) -> bool:
        """Whether the rest had only just ended by then, and no other diver had plainly been lifted since."""
        others = (self.latest(color, time_s, trusted=True) for color in self.tracks if color != rest.color)
        return time_s - rest.last_s <= JUST_LIFTED_S and not any(
            other and other.missing and rest.last_s + HAND_BEFORE_S < other.last_s < time_s
            for other in others
        )

    def _see_lake(self) -> None:
        if self.lit_s == -math.inf:
            self.first_s = self.lit_s = self.now_s
        if self._cut or self.now_s - self.lit_s >= BLACKOUT_S:
            self._interrupt()
        self.lit_s, self._cut = self.now_s, False
        self._round_looks += 1
        round_s = self.now_s - max(self.first_s, self.dark_until_s)
        if self._round_looks >= LOOK_ROUND_LOOKS and round_s >= LOOK_ROUND_S:
            self.looked_round_s = min(self.looked_round_s, self.now_s)

    def _interrupt(self) -> None:
        """One that comes before the look round is over only makes the last one longer."""
        last = self._interruption
        if last and self.looked_round_s == math.inf and last in self.happenings:
            last.until_s, last.timed, last.after = self.now_s, last.timed and not self._cut, {}
        else:
            rests = filter(None, map(self.standing, self.tracks))
            before = {rest.color: rest for rest in rests if rest.last_s >= self.lit_s - GONE_S}
            last = self._interruption = Interruption(
                next(self._keys), self.lit_s, self.now_s, not self._cut, before
            )
            self._add(last)
        self.dark_until_s, self.looked_round_s, self._round_looks = self.now_s, math.inf, 0
        self._known_s.clear()
        for track in self.tracks.values():
            track.break_off()
        for lid in self.open_lids.values():
            lid.missed = lid.cut_short = True
            lid.over = self.now_s - self.lit_s >= BLACKOUT_S

    def _notice_lids(self, areas: dict[int, AreaSighting]) -> None:
        for area, seen in areas.items():
            lid = self.open_lids.get(area)
            if lid and (seen.touched or not seen.settled) and self.only_looks_open(lid):
                lid.over = True  # It may now be opened in earnest.
            if seen.state is AreaState.CLOSED:
                self._left_open.discard(area)
            elif seen.state is AreaState.OPEN and area not in self._left_open and (not lid or lid.over):
                self._notice_lid(area, lid)

    def _follow_lids(self, observation: Observation, areas: dict[int, AreaSighting], before_s: float) -> None:
        for area, lid in list(self.open_lids.items()):
            if not lid.over:
                tokens = [token for token in observation.tokens if token.area == area]
                lid.see(areas.get(area), tokens, observation.fresh, self.now_s)
                # A reach that is under way can get there and back between two looks.
                if self.hands.near(area) or (self.hands.moving and lid.last_open_s == before_s):
                    lid.notice_hand()
            if not lid.over and self._left_off(lid):
                lid.over = True
                self._left_open.add(area)
            if lid.over:
                del self.open_lids[area]
                if lid.proven and lid.open_for_s > 0:
                    self.dives_s.append(lid.open_for_s)
                if (
                    lid.expected
                    and lid.proven
                    and lid.open_for_s >= SHORTEST_REST_S
                    and not (lid.missed or self.open_lids)
                ):
                    self._open_times_s.append(lid.last_open_s - lid.opened_s)
                lid.hurried = self.hurried
        if any(lid.handled for lid in self.open_lids.values()):
            self._lid_off_s = self.now_s
        showing = [lid for lid in self.open_lids.values() if lid.finds.tokens]
        if len(showing) >= CROWD:
            for lid in self.open_lids.values():
                lid.crowded = True

    def _notice_lid(self, area: int, earlier: OpenLid | None) -> None:
        blind_s = self.now_s - self._seen_s.get(area, self.now_s)
        lid = OpenLid(next(self._keys), area, self.lake.token_radius, self.now_s, blind_s)
        rests = [track.latest(self.now_s, trusted=True) for track in self.tracks.values()]
        taken = any(
            rest and rest.area == area and self.now_s - rest.overlooked_s < HAND_BEFORE_S for rest in rests
        )
        lid.missed |= self.now_s == self.dark_until_s
        lid.handled = taken or self.hands.came_near(area, self.now_s)
        lid.expected = any(rest and rest.missing and self.just_lifted(rest, self.now_s) for rest in rests)
        lid.looked_open = earlier is not None and (earlier.looked_open or not earlier.handled)
        self.open_lids[area] = lid
        self.recent_lids.append(lid)
        self._add(lid)

    def _left_off(self, lid: OpenLid) -> bool:
        """Whether play has plainly gone on at another area. A lid that lies askew can look open too."""
        return any(
            other.expected and other.strength >= PLAINLY_OPEN and other.opened_s > lid.opened_s + LEFT_OFF_S
            for other in self.open_lids.values()
        )

    def _see_divers(self, look: Look, areas: dict[int, AreaSighting], before_s: float) -> None:
        def in_plain_view(area: int) -> bool:
            seen = areas.get(area)
            return seen is not None and (seen.state is AreaState.OPEN or at_rest(seen))

        for diver in look.spots:
            if diver.color not in self.tracks:
                self.tracks[diver.color] = DiverTrack(diver.color, self._keys.__next__)
        for color, track in self.tracks.items():
            sightings = {
                diver.area: (spot, diver.confidence)
                for diver, spot in look.spots.items()
                if diver.color == color
            }
            if rest := track.see(sightings, in_plain_view, look.seen.fresh, before_s, self.now_s):
                track.doubt_the_last_but_one(self.hands)
                before = track.latest(rest.left_s, trusted=True)
                never_left = before is not None and before.area == rest.area
                rest.intrudes = before is not None and not never_left and self._is_shared(rest)
                rest.found = rest.since_s <= self._known_s.get(rest.area, math.inf) and not rest.intrudes
                rest.handled = never_left or rest.found or self.hands.came_near(rest.area, rest.since_s)
                rest.placed = self.hands.came_to(rest.area, rest.since_s)
                self._add(rest)
            if self._interruption and self.now_s <= self.looked_round_s and (sighted := track.sighted):
                self._interruption.sight(sighted, self.lake.token_radius)
            last = track.latest(self.now_s)
            if last and last.last_s - max(last.since_s, self._lid_off_s) >= AT_REST_S:
                last.handled = last.calm = True

    def _is_shared(self, rest: DiverRest) -> bool:
        others = (self.latest(color, trusted=True) for color in self.tracks if color != rest.color)
        return any(other and other.area == rest.area and not other.missing for other in others)

    def _add(self, happening: Happening) -> None:
        self.happenings.append(happening)
        self.happenings.sort(key=began_s)


def began_s(happening: Happening) -> float:
    return happening.opened_s if isinstance(happening, OpenLid) else happening.since_s

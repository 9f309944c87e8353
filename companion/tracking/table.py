"""The table over time: open lids, resting divers, and what was out of sight. Knows no rules."""

import math
import statistics
from collections import deque
from dataclasses import dataclass

import cv2

from companion.tracking.continuity import FROZEN, PLAIN_DIVER, Cuts, Look, Pace
from companion.tracking.hands import HAND_BEFORE_S, Hands, at_rest
from companion.tracking.open_lids import SHORTEST_REST_S, OpenLid
from companion.tracking.rests import DiverRest, DiverTrack, Sighting
from vision.box import UNKNOWN, Lake
from vision.geometry import project_point
from vision.observation import AreaSighting, AreaState, Observation

BLACKOUT_S = 3.5
"""The least time in which a whole turn can pass."""

LOOK_ROUND_S, LOOK_ROUND_LOOKS = 1.2, 5
"""At first and after a blackout: the least time, and the fewest looks, in which to find the divers."""

HURRIED_S, LATEST_DIVES = 2.2, 3
"""If the latest lids were usually off for less than this, play is too fast for every find to be seen."""

MOSTLY_HIDDEN = 0.7
"""With this share of its areas hidden, the lake is as good as out of sight."""

UNWATCHED_S = 7.0
"""So it is if any are, and neither a diver nor an open lid shows for this long: play may go on in those."""

JUST_LIFTED_S = 4.0
"""From picking up a diver to opening a lid."""

LEFT_OFF_S = 3.0
"""A lid that nobody reaches for in this long only looks open. Nor does another move begin any sooner."""

LONGEST_LOOK_S = 10.0
"""From lifting a lid to touching a token that lies under it."""

AT_REST_S = 1.7
"""A diver that shows for this long with every lid on is not merely away for a dive: it is there."""

PLAIN = 6.0
"""The strength from which a happening is taken for real without asking what it would mean."""


@dataclass(frozen=True, eq=False)
class Blackout:
    """A time in which the lake was out of sight, or that is missing from the footage."""

    since_s: float
    last_s: float
    timed: bool
    """False if more time may have passed than the footage shows."""


Happening = OpenLid | DiverRest | Blackout


class Table:
    def __init__(self, lake: Lake) -> None:
        self.lake = lake
        self.now_s = self.first_s = self.lit_s = -math.inf
        """The times of the latest look, and of the first and the latest that showed the lake."""
        self.tracks: dict[str, DiverTrack] = {}
        self.open_lids: dict[int, OpenLid] = {}
        """Those under way, by area."""
        self.left_off: set[int] = set()
        """The areas that still look open although nobody is at work there."""
        self.recent_lids = deque[OpenLid](maxlen=len(lake.areas))
        self.happenings: list[Happening] = []
        """In the order in which they began. Whoever has dealt with one removes it."""
        self.dark_until_s = -math.inf
        """The end of the latest blackout."""
        self.looked_round_s = math.inf
        """When the look round that followed it, or the first, was over."""
        self.dives_s: list[float] = []
        """For how long each lid was seen off that plainly was."""
        self.pace, self.hands, self.cuts = Pace(), Hands(lake), Cuts(lake)
        self._round_looks = 0
        self._known_s: dict[int, float] = {}
        """When each area was first in plain view after the look round."""
        self._seen_s: dict[int, float] = {}
        self._lid_off_s = self._play_seen_s = -math.inf
        self._cut = False

    def cut(self) -> None:
        """Any time may pass before the next look."""
        self._cut = True

    def see(self, observation: Observation, time_s: float) -> None:
        before_s, self.now_s = self.now_s, time_s
        self.pace.see(observation, time_s - before_s, time_s)
        observation = Observation() if self.pace.advice else observation
        self._cut |= self.pace.advice == FROZEN
        areas = {area.id: area for area in observation.areas}
        hidden = sum(area.state is AreaState.HIDDEN for area in observation.areas)
        if observation.divers or observation.open_areas or not (hidden and self.tracks):
            self._play_seen_s = time_s
        if time_s - self._play_seen_s >= UNWATCHED_S:
            self.lit_s = min(self.lit_s, self._play_seen_s)
        elif hidden < MOSTLY_HIDDEN * len(areas):
            self._see_lake()
        manned = {diver.area for diver in observation.divers}
        self.hands.see(areas, manned, before_s, time_s)
        self._notice_lids(areas)
        self._follow_lids(observation, areas, before_s)
        look = Look(
            time_s,
            areas,
            observation.hand_in_view,
            {token.area for token in observation.tokens if token.label != UNKNOWN},
            _sightings(observation),
        )
        self._see_divers(look, before_s)
        if (cut := self.cuts.see(look)) and cut[0] >= self.dark_until_s:
            self._black_out(*cut, timed=False)
        for area, seen in areas.items():
            if seen.state is not AreaState.HIDDEN or area in manned:
                self._seen_s[area] = time_s
                if time_s >= self.looked_round_s:
                    self._known_s.setdefault(area, time_s)

    def finish(self) -> None:
        """Whatever has been out of sight until now will never be seen."""
        if self.now_s - self.lit_s >= BLACKOUT_S and self.tracks:
            self._black_out(self.lit_s, self.now_s, not self._cut)

    def latest(self, color: str, time_s: float = math.inf, trusted: bool = False) -> DiverRest | None:
        return self.tracks[color].latest(time_s, trusted) if color in self.tracks else None

    def rests(self, time_s: float = math.inf) -> list[DiverRest]:
        """Each diver's last trusted one that had begun by then."""
        return [rest for track in self.tracks.values() if (rest := track.latest(time_s, trusted=True))]

    def standing(self, color: str) -> DiverRest | None:
        """Where a diver is now, as far as anybody knows."""
        rest = self.latest(color)
        return rest if rest and not rest.missing and rest.last_s >= self.dark_until_s else None

    def just_lifted(self, rest: DiverRest, time_s: float) -> bool:
        """Whether the rest had only just ended by then, and no other diver had plainly been lifted since."""
        later = (it for it in self.rests(time_s) if rest.last_s + HAND_BEFORE_S < it.last_s < time_s)
        return time_s - rest.last_s <= JUST_LIFTED_S and not any(it.missing for it in later)

    def _see_lake(self) -> None:
        if self.lit_s == -math.inf:
            self.first_s = self.lit_s = self.now_s
        if self._cut or self.now_s - self.lit_s >= BLACKOUT_S:
            self._black_out(self.lit_s, self.now_s, not self._cut)
        self.lit_s, self._cut = self.now_s, False
        self._round_looks += 1
        round_s = self.now_s - max(self.first_s, self.dark_until_s)
        if self._round_looks >= LOOK_ROUND_LOOKS and round_s >= LOOK_ROUND_S:
            self.looked_round_s = min(self.looked_round_s, self.now_s)

    def _black_out(self, since_s: float, until_s: float, timed: bool) -> None:
        self._add(Blackout(since_s, until_s, timed))
        self.dark_until_s, self.looked_round_s, self._round_looks = until_s, math.inf, 0
        self._known_s.clear()
        for track in self.tracks.values():
            for rest in track.rests[-2:]:
                rest.found |= since_s < rest.since_s and not rest.intrudes
        for lid in self.recent_lids:
            if lid.since_s <= until_s and (not lid.over or lid.last_s >= since_s):
                lid.cut_short |= lid.since_s <= since_s
                lid.missed = True
                lid.over |= until_s - since_s >= BLACKOUT_S

    def _notice_lids(self, areas: dict[int, AreaSighting]) -> None:
        """An area that has looked open all along may be opened in earnest whenever a hand comes."""
        for area, seen in areas.items():
            lid = self.open_lids.get(area)
            may_open = area not in self.left_off or seen.touched or not seen.settled
            if seen.state is AreaState.CLOSED:
                self.left_off.discard(area)
            elif seen.state is AreaState.OPEN and (not lid or lid.over) and may_open:
                self._notice_lid(area)

    def _notice_lid(self, area: int) -> None:
        now_s = self.now_s
        lid = OpenLid(area, self.lake.token_radius, now_s, self._seen_s.get(area, now_s))
        lid.missed |= now_s == self.dark_until_s
        taken = any(rest.area == area and now_s - rest.overlooked_s < HAND_BEFORE_S for rest in self.rests())
        lid.handled = taken or self.hands.came_near(area, now_s)
        lid.looked_open = area in self.left_off
        self.open_lids[area] = lid
        self.recent_lids.append(lid)
        self._add(lid)

    def _follow_lids(self, observation: Observation, areas: dict[int, AreaSighting], before_s: float) -> None:
        for area, lid in list(self.open_lids.items()):
            if not lid.over:
                tokens = [token for token in observation.tokens if token.area == area]
                lid.see(areas.get(area), tokens, observation.fresh, self.now_s)
                # Between two looks, a reach that is under way can get there and back, or bring a diver.
                reached = self.hands.moving if lid.last_s == before_s else area in self.hands.brought_a_diver
                lid.hand_came |= self.hands.near(area) or (reached and lid.last_s < self.now_s)
            if not lid.over and self._is_left_off(lid):
                lid.over = True
                self.left_off.add(area)
            if lid.over:
                del self.open_lids[area]
                self.dives_s += [lid.last_s - lid.since_s] * (lid.proven and lid.open_for_s > 0)
                latest_s = [each for each in self.dives_s if each >= SHORTEST_REST_S][-LATEST_DIVES:]
                lid.hurried = len(latest_s) == LATEST_DIVES and statistics.median(latest_s) < HURRIED_S
            elif lid.handled and (lid.named or not lid.looked_open):
                self._lid_off_s = max(self._lid_off_s, lid.last_s if lid.showed else lid.busy_s)

    def _is_left_off(self, lid: OpenLid) -> bool:
        """Nobody has come to it, or play has plainly gone on. A lid that lies askew can look open too."""
        idle = self.now_s - lid.busy_s >= (LONGEST_LOOK_S if lid.named else LEFT_OFF_S)
        moves: list[OpenLid | DiverRest] = [other for other in self.open_lids.values() if other.handled]
        moves += [rest for rest in self.rests() if rest.moved and rest.placed and rest.since_s > lid.busy_s]
        since_s = lid.since_s + LEFT_OFF_S * (lid.showed or lid.proven)
        gone_on = any(it.strength >= PLAIN and it.since_s > since_s for it in moves)
        return gone_on or (idle and (lid.looked_open or not lid.handled))

    def _see_divers(self, look: Look, before_s: float) -> None:
        in_view = {area for area, seen in look.areas.items() if seen.state is AreaState.OPEN or at_rest(seen)}
        for color in {**self.tracks, **look.divers}:
            if color not in self.tracks:
                self.tracks[color] = DiverTrack(color, self.lake)
            if rest := self.tracks[color].see(look.divers.get(color), in_view, before_s, self.now_s):
                hosts = (other for other in self.rests() if other.color != color and not other.missing)
                rest.intrudes = rest.moved and any(
                    host.area == rest.area and (host.since_s < rest.since_s or not host.moved)
                    for host in hosts
                )
                rest.found = rest.since_s <= self._known_s.get(rest.area, math.inf) and not rest.intrudes
                rest.handled = self.hands.came_near(rest.area, rest.since_s)
                rest.placed = self.hands.came_to(rest.area, rest.since_s)
                self._add(rest)
            last = self.latest(color)
            if last and last.rested_s >= AT_REST_S:
                joined = last.intrudes and last.placed and last.place.confidence >= PLAIN_DIVER
                last.calm |= joined or last.last_s - self._lid_off_s >= AT_REST_S

    def _add(self, happening: Happening) -> None:
        self.happenings.append(happening)
        self.happenings.sort(key=lambda each: each.since_s)


def _sightings(seen: Observation) -> dict[str, Sighting]:
    """The likeliest of each color."""
    to_lake = cv2.invert(seen.view.to_picture)[1] if seen.view else None
    return {
        diver.color: Sighting(diver.area, project_point(to_lake, diver.center), diver.confidence)
        for diver in sorted(seen.divers, key=lambda diver: diver.confidence)
        if to_lake is not None
    }

"""Where one diver has been sighted over time."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.tracking.hands import HAND_AT_LID_S, Hands
from vision.arrays import Point
from vision.box import Lake

REST_S = 0.35
"""A diver that has been sighted on one lid for this long, and three times, is staying there."""

GONE_S = 2.0
"""Out of sight for this long, a diver that shows on the same lid again may have been put there anew."""

GLIMPSE_GAP_S = 0.5
"""The same for one that has only been glimpsed."""

MISSING_S = 0.3
"""Its lid has been in plain view without it for this long, and twice: the diver is off it."""

SAME_SPOT = 0.15
"""In token radii. Nobody stands a diver on its lid again as exactly as this."""

MIDDLE = 0.3
"""Share of the way to the next area's center within which a diver was put on a lid. One that has
been knocked over onto a neighbor lies farther out."""

OUTLASTS_A_DIVE_S = 15.0
"""A diver that stays for this long is there, however it came."""

_PER_SECOND, _MOST = 3.5, 9.0
"""What a rest's length says for it, in log-odds."""


def in_middle(lake: Lake, area: int, spot: Point) -> bool:
    centers = {each.id: each.center for each in lake.areas}
    own = centers.pop(area)
    spacing = min((math.dist(own, other) for other in centers.values()), default=math.inf)
    return math.dist(own, spot) <= MIDDLE * spacing


@dataclass(eq=False)
class DiverRest:
    """A diver's time on one lid."""

    key: int
    color: str
    area: int
    since_s: float
    last_s: float
    left_s: float
    """When the diver was last sighted before."""
    first_spot: Point
    spot: Point
    """In lake coordinates, smoothed."""
    handled: bool = False
    """A hand was at the lid as it came, or may have been, or it is back where it was.

    Divers do not move by themselves.
    """
    found: bool = False
    """It was there when its lid was first seen, so nobody saw it come."""
    intrudes: bool = False
    """It has joined another diver, which is a foul whether or not anybody saw it come."""
    placed: bool = False
    """A hand was seen at this very lid as it came."""
    calm: bool = False
    """It has stood there for a while with no dive going on."""
    sightings: int = 0
    confidence: float = 0.0
    """The mean of its fresh sightings'."""
    votes: int = 0
    misses: int = 0
    """Looks at the lid that overlooked the diver, as a later sighting proved."""
    empty_looks: int = 0
    empty_for_s: float = 0.0
    overlooked_s: float = -math.inf
    """When its lid was last in plain view without it. A hand that was not seen may have taken it."""

    @property
    def rested_s(self) -> float:
        return self.last_s - self.since_s

    @property
    def stray(self) -> bool:
        """It came with no hand, so it may be print that passes for the diver while that is away."""
        return not self.handled and self.left_s > -math.inf and self.rested_s < OUTLASTS_A_DIVE_S

    @property
    def missing(self) -> bool:
        return self.empty_for_s >= MISSING_S

    @property
    def reliability(self) -> float:
        """From 0 to 1: how steadily it is sighted, and so how much it means when it is not."""
        return self.sightings / (self.sightings + 2 * self.misses)

    @property
    def strength(self) -> float:
        return min(_PER_SECOND * self.rested_s, _MOST) * self.reliability * self.confidence

    def shifted_from(self, before: "DiverRest", token_radius: float) -> bool:
        return math.dist(before.spot, self.first_spot) > SAME_SPOT * token_radius

    def sight(self, spot: Point, confidence: float, fresh: bool, time_s: float) -> None:
        self.last_s = time_s
        self.sightings += 1
        self.misses += self.empty_looks
        self.empty_looks, self.empty_for_s = 0, 0.0
        if fresh or not self.votes:
            self.votes += 1
            self.confidence += (confidence - self.confidence) / self.votes
            share = 1 / min(self.votes, 8)
            x, y = (old + share * (new - old) for old, new in zip(self.spot, spot, strict=True))
            self.spot = x, y
            self.first_spot = self.spot if self.rested_s <= GLIMPSE_GAP_S else self.first_spot


class DiverTrack:
    def __init__(self, color: str, new_key: Callable[[], int]) -> None:
        self.rests: list[DiverRest] = []
        """Oldest first."""
        self._color, self._new_key = color, new_key
        self._glimpse: DiverRest | None = None
        self._broken = False

    def see(
        self,
        sightings: Mapping[int, tuple[Point, float]],
        in_plain_view: Callable[[int], bool],
        fresh: bool,
        before_s: float,
        time_s: float,
    ) -> DiverRest | None:
        """Takes its spot and confidence by area. Returns a rest that has just proved to be one.

        It was out of sight only until `before_s`, the previous look, so a slow device loses no diver.
        """
        rest = self.rests[-1] if self.rests else None
        for each in filter(None, {rest, self.latest(time_s, trusted=True), self._glimpse}):
            if each.area not in sightings and in_plain_view(each.area):
                each.empty_looks += 1
                each.overlooked_s = time_s
                each.empty_for_s += min(time_s - before_s, MISSING_S * 2 / 3)
        if rest and rest.area in sightings and before_s - rest.last_s < GONE_S and not self._broken:
            rest.sight(*sightings[rest.area], fresh, time_s)
            self._glimpse = None
            return None
        if not sightings:
            return None
        glimpse = self._glimpse
        if not glimpse or glimpse.area not in sightings or before_s - glimpse.last_s > GLIMPSE_GAP_S:
            area = max(sightings, key=lambda area: sightings[area][1])
            trusted = self.latest(time_s, trusted=True)
            spot, left_s = sightings[area][0], trusted.last_s if trusted else -math.inf
            glimpse = self._glimpse = DiverRest(
                self._new_key(), self._color, area, time_s, time_s, left_s, spot, spot
            )
        glimpse.sight(*sightings[glimpse.area], fresh, time_s)
        if glimpse.rested_s < REST_S or glimpse.sightings < 3:
            return None
        self.rests.append(glimpse)
        self._glimpse, self._broken = None, False
        return glimpse

    def doubt_the_last_but_one(self, hands: Hands) -> None:
        """A rest with no hand at its lid was print, if a dive went on meanwhile where the diver is now."""
        if len(self.rests) < 3:
            return
        earlier, brief, last = self.rests[-3:]
        elsewhere = brief.area not in (earlier.area, last.area)
        dived = hands.busy_s(last.area, brief.since_s, brief.last_s) >= HAND_AT_LID_S
        if elsewhere and dived and not brief.placed and brief.rested_s < OUTLASTS_A_DIVE_S:
            brief.handled, last.left_s = False, brief.left_s

    @property
    def sighted(self) -> DiverRest | None:
        """Where it has been sighted at least twice since the track was broken off."""
        if self._glimpse and self._glimpse.sightings > 1:
            return self._glimpse
        return self.rests[-1] if self.rests and not self._broken else None

    def break_off(self) -> None:
        """Whatever is sighted next is a new rest."""
        self._glimpse, self._broken = None, True

    def latest(self, time_s: float, trusted: bool = False) -> DiverRest | None:
        """The last rest that had begun by then. The diver may have left it. A `trusted` one is no stray."""
        return next(
            (
                rest
                for rest in reversed(self.rests)
                if rest.since_s <= time_s and not (trusted and rest.stray)
            ),
            None,
        )

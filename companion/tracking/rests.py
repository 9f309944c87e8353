"""Where one diver has been sighted over time."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from vision.arrays import Point
from vision.box import Lake

REST_S = 0.35
"""A diver that has been sighted on one spot for this long, and three times, is staying there."""

GONE_S = 2.0
"""Out of sight for this long, a diver that shows on the same spot again may have been put there anew."""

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

NO_HAND = 0.2
"""What is left of a diver's strength if no hand was seen to bring it."""


class Sighting(NamedTuple):
    area: int
    spot: Point
    """In lake coordinates, where a swaying camera moves nothing."""
    confidence: float

    def is_apart_from(self, other: "Sighting", lake: Lake) -> bool:
        """The middle of a faint diver is less exactly known."""
        distance = math.dist(self.spot, other.spot) * self.confidence * other.confidence
        return self.area != other.area or distance > SAME_SPOT * lake.token_radius

    def in_middle(self, lake: Lake) -> bool:
        centers = {each.id: each.center for each in lake.areas}
        own = centers.pop(self.area)
        spacing = min((math.dist(own, other) for other in centers.values()), default=math.inf)
        return math.dist(own, self.spot) <= MIDDLE * spacing


@dataclass(eq=False)
class DiverRest:
    """A diver's time on one spot."""

    color: str
    area: int
    place: Sighting
    """The running mean of its sightings."""
    since_s: float
    last_s: float
    before: "DiverRest | None"
    """The diver's last rest that was no stray."""
    overlooked_s: float = -math.inf
    """When its lid was last in plain view without it. A hand that was not seen may have taken it."""
    handled: bool = False
    """A hand was near as it came, or may have been. Divers do not move by themselves."""
    found: bool = False
    """It was there when its lid was first seen, so nobody saw it come."""
    intrudes: bool = False
    """It has joined another diver, which is a foul whether or not anybody saw it come."""
    placed: bool = False
    """A hand was seen at this very lid as it came."""
    calm: bool = False
    """It has stood there for a while with no dive going on, or plainly beside a diver that it joined."""
    sightings: int = 0
    misses: int = 0
    """Looks at the lid that overlooked the diver, as a later sighting proved."""
    empty_looks: int = 0
    empty_for_s: float = 0.0

    @property
    def left_s(self) -> float:
        """When the diver was last sighted before."""
        return self.before.last_s if self.before else -math.inf

    @property
    def rested_s(self) -> float:
        return self.last_s - self.since_s

    @property
    def moved(self) -> bool:
        """It was on another lid before."""
        return self.before is not None and self.before.area != self.area

    @property
    def watched(self) -> bool:
        """The camera saw it come. It did not merely find it there."""
        return not self.found and (self.handled or self.calm or (self.before is not None and not self.moved))

    @property
    def stray(self) -> bool:
        """It came with no hand, so it may be print that passes for the diver while that is away."""
        explained = self.placed or self.found or self.intrudes or self.watched or not self.moved
        return not explained and self.rested_s < OUTLASTS_A_DIVE_S

    @property
    def missing(self) -> bool:
        return self.empty_for_s >= MISSING_S

    @property
    def reliability(self) -> float:
        """From 0 to 1: how steadily it is sighted, and so how much it means when it is not."""
        return self.sightings / (self.sightings + 2 * self.misses)

    @property
    def strength(self) -> float:
        """How sure it is that the diver stands there, in rough log-odds. Some divers are always faint."""
        usual = self.before.place.confidence if self.before and self.placed else 1.0
        plain = min(1.0, self.place.confidence / usual)
        sureness = self.reliability * plain * (NO_HAND if self.stray else 1.0)
        return min(_PER_SECOND * self.rested_s, _MOST) * sureness

    def goes_on_in(self, seen: Sighting, lake: Lake) -> bool:
        """Two divers on one lid run into each other, so a guest's middle may seem to shift."""
        return seen.area == self.area if self.intrudes else not seen.is_apart_from(self.place, lake)

    def sight(self, seen: Sighting, time_s: float) -> None:
        self.last_s = time_s
        self.sightings += 1
        self.misses += self.empty_looks
        self.empty_looks, self.empty_for_s = 0, 0.0
        pairs = zip((*self.place.spot, self.place.confidence), (*seen.spot, seen.confidence), strict=True)
        x, y, confidence = (old + (new - old) / min(self.sightings, 8) for old, new in pairs)
        self.place = Sighting(self.area, (x, y), confidence)


class DiverTrack:
    def __init__(self, color: str, lake: Lake) -> None:
        self.rests: list[DiverRest] = []
        """Oldest first."""
        self._color, self._lake = color, lake
        self._glimpse: DiverRest | None = None
        """Where it has shown since, too briefly yet for a rest."""

    def see(
        self, seen: Sighting | None, in_view: set[int], before_s: float, time_s: float
    ) -> DiverRest | None:
        """Takes the untouched areas `in_view`. Returns a rest that is new.

        It was out of sight only until `before_s`, the previous look, so a slow device loses no diver.
        """
        rest, glimpse = self.rests[-1] if self.rests else None, self._glimpse
        for each in filter(None, {rest, self.latest(time_s, trusted=True), glimpse}):
            if each.area in in_view and not (seen and seen.area == each.area):
                each.empty_looks += 1
                each.overlooked_s = time_s
                each.empty_for_s += min(time_s - before_s, MISSING_S * 2 / 3)
        if seen is None:
            return None
        if rest and before_s - rest.last_s < GONE_S and rest.goes_on_in(seen, self._lake):
            rest.sight(seen, time_s)
            self._glimpse = None
            return None
        lapsed = glimpse and before_s - glimpse.last_s > GLIMPSE_GAP_S
        if not glimpse or lapsed or seen.is_apart_from(glimpse.place, self._lake):
            glimpse = DiverRest(
                self._color, seen.area, seen, time_s, time_s, self.latest(time_s, trusted=True)
            )
        glimpse.sight(seen, time_s)
        self._glimpse = glimpse
        if glimpse.rested_s < REST_S or glimpse.sightings < 3:
            return None
        self.rests.append(glimpse)
        self._glimpse = None
        return glimpse

    def latest(self, time_s: float, trusted: bool = False) -> DiverRest | None:
        """The last rest that had begun by then. The diver may have left it. A `trusted` one is no stray."""
        begun = (rest for rest in reversed(self.rests) if rest.since_s <= time_s)
        return next((rest for rest in begun if not (trusted and rest.stray)), None)

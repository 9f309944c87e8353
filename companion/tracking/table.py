"""The table as it has looked lately, with passing misreadings smoothed away. Knows no rules."""

import math
from dataclasses import dataclass

from companion.tracking.search import Search
from vision.box import Lake
from vision.geometry import project_point
from vision.observation import AreaSighting, AreaState, DiverSighting, Observation, Waters

REST_S = 0.4
"""A diver that has been sighted on one lid for this long stands there."""

UNTOUCHED_REST_S = 1.0
"""The same if no hand was seen at its old lid. Divers do not move by themselves."""

MISSING_S = 0.3
"""Its lid has been in plain view without it for this long: the diver is missing."""

GONE_S = 2.0
"""Missing for this long, a diver that shows on the same lid again has been put there anew."""

PRESENT_S = 0.3
"""A diver sighted this recently is certainly still there."""

UNSEEN_TURN_S = 2.5
"""The least time in which a dive can come and go."""

MIDDLE = 0.3
"""Share of the way to the next area's center within which a diver was put on a lid. One that has
been knocked over onto a neighbor lies farther out."""


@dataclass(eq=False)
class Stand:
    """A diver's stay on one lid."""

    area: int
    since_s: float
    last_s: float
    left_s: float
    """When it was last sighted on the lid before."""
    in_middle: bool = True
    accounted: bool = False
    """The game has dealt with its coming here."""
    sightings: int = 1
    misses: int = 0
    """Looks at the lid that overlooked the diver, as a later sighting proved."""
    empty_looks: int = 0
    empty_for_s: float = 0.0
    overlooked_s: float = -math.inf
    """When its lid was last in plain view without it."""
    reached: bool = False
    """A hand has been at its lid, or may have been, since it was last sighted."""

    @property
    def rested_s(self) -> float:
        return self.last_s - self.since_s

    @property
    def missing(self) -> bool:
        return self.empty_for_s >= MISSING_S

    @property
    def reliability(self) -> float:
        """From 0 to 1: how much it means when this diver is not sighted."""
        return self.sightings / (self.sightings + 3 * self.misses + 1)


class Table:
    def __init__(self, lake: Lake) -> None:
        self.now_s = -math.inf
        self.stands: dict[str, Stand] = {}
        """Where each diver last stood. It may have been lifted since."""
        self.searches: list[Search] = []
        """The open areas, oldest first, and any that the latest observation closed."""
        self._lake = lake
        self._centers = {area.id: area.center for area in lake.areas}
        self._arrivals: dict[str, Stand] = {}
        self._seen_s = dict.fromkeys(self._centers, -math.inf)
        self._unseen: dict[int, tuple[float, float]] = {}

    def see(self, observation: Observation, time_s: float) -> None:
        for stand in self.stands.values():
            stand.reached |= time_s - self.now_s >= UNTOUCHED_REST_S
        step_s, self.now_s = min(time_s - self.now_s, MISSING_S / 2), time_s
        areas = {area.id: self._believable(area) for area in observation.areas}
        self._see_lids(observation, areas)
        for color in {*self.stands, *self._arrivals, *(diver.color for diver in observation.divers)}:
            self._see_diver(color, observation, areas, step_s)
        in_view = [area.id for area in observation.areas if area.state is not AreaState.HIDDEN]
        for area in (*in_view, *(diver.area for diver in observation.divers)):
            if time_s - self._seen_s[area] >= UNSEEN_TURN_S:
                self._unseen[area] = (self._seen_s[area], time_s)
            self._seen_s[area] = time_s

    def standing(self, color: str) -> Stand | None:
        """Where a diver is, as far as anybody knows."""
        stand = self.stands.get(color)
        return stand if stand and not stand.missing else None

    def present(self, color: str) -> Stand | None:
        """Where a diver is in sight."""
        stand = self.standing(color)
        return stand if stand and self.now_s - stand.last_s <= PRESENT_S else None

    def unseen(self, area: int, since_s: float) -> bool:
        """Whether a dive at this area could have escaped the camera since then."""
        spans = [(self._seen_s[area], self.now_s), self._unseen.get(area, (0.0, 0.0))]
        return any(end_s - max(start_s, since_s) >= UNSEEN_TURN_S for start_s, end_s in spans)

    def overlook(self, since_s: float) -> None:
        """Counts the time since then as unseen, because nobody acted on what it showed."""
        self._unseen = dict.fromkeys(self._centers, (since_s, self.now_s))

    def _believable(self, lid: AreaSighting) -> AreaSighting:
        """A diver can pass for a token, but no lid comes off under a diver that nobody has reached for.

        A finger can go unnoticed, or pass for the diver that it has just lifted, hence `overlooked_s`.
        """
        if lid.state is not AreaState.OPEN or lid.touched or lid.waters is Waters.CLEAR:
            return lid
        mistaken = any(
            stand.area == lid.id and not stand.reached and self.now_s - stand.overlooked_s > GONE_S
            for stand in self.stands.values()
        )
        return AreaSighting(lid.id, AreaState.HIDDEN) if mistaken else lid

    def _see_lids(self, observation: Observation, areas: dict[int, AreaSighting]) -> None:
        self.searches = [search for search in self.searches if not search.closed]
        for area, lid in areas.items():
            if lid.state is AreaState.OPEN and all(search.area != area for search in self.searches):
                self.searches.append(Search(area, self._lake.token_radius, self.now_s))
        for search in self.searches:
            tokens = [token for token in observation.tokens if token.area == search.area]
            search.see(areas.get(search.area), tokens, self.now_s)

    def _see_diver(
        self, color: str, observation: Observation, areas: dict[int, AreaSighting], step_s: float
    ) -> None:
        sightings = {diver.area: diver for diver in observation.divers if diver.color == color}
        stand, arrival = self.stands.get(color), self._arrivals.get(color)
        for stay in filter(None, (stand, arrival)):
            lid = areas.get(stay.area)
            in_plain_view = lid and (
                lid.state is AreaState.OPEN or lid == AreaSighting(lid.id, AreaState.CLOSED)
            )
            stay.reached |= lid is None or lid.touched
            if stay.area not in sightings and in_plain_view:
                stay.empty_looks += 1
                stay.empty_for_s += step_s
                stay.overlooked_s = self.now_s
        if stand and stand.area in sightings and stand.empty_for_s < GONE_S:
            self._sight(stand)
            self._arrivals.pop(color, None)
        elif arrival and arrival.area in sightings and not arrival.missing:
            self._sight(arrival)
            needed_s = UNTOUCHED_REST_S if stand and not stand.reached else REST_S
            if arrival.rested_s >= needed_s and arrival.sightings > 2:
                arrival.in_middle = self._in_middle(sightings[arrival.area], observation)
                self.stands[color] = self._arrivals.pop(color)
        elif sightings:
            left_s = stand.last_s if stand else -math.inf
            self._arrivals[color] = Stand(next(iter(sightings)), self.now_s, self.now_s, left_s)

    def _sight(self, stand: Stand) -> None:
        stand.last_s = self.now_s
        stand.sightings += 1
        stand.misses += stand.empty_looks
        stand.empty_looks, stand.empty_for_s, stand.reached = 0, 0.0, False

    def _in_middle(self, diver: DiverSighting, observation: Observation) -> bool:
        if observation.view is None:
            return True
        to_picture = observation.view.to_picture
        centers = {area: project_point(to_picture, center) for area, center in self._centers.items()}
        own = centers.pop(diver.area)
        spacing = min((math.dist(own, other) for other in centers.values()), default=math.inf)
        return math.dist(own, diver.center) <= MIDDLE * spacing

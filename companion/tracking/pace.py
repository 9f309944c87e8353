"""Notices footage that runs faster than anybody plays."""

from collections import defaultdict, deque

from vision.observation import Observation

FASTEST_PLAY = 0.3
"""Changes of place per second. Brisk play makes one in six seconds, and a tenfold time-lapse one in two."""

ENOUGH_CHANGES = 6
"""Fewer than these say nothing about the pace."""

_REMEMBERED = 3


class Pace:
    """Counts how often another lid is off, or a diver on another lid.

    A misreading lasts for one look or keeps to its favorite places, so neither kind is counted.
    """

    def __init__(self) -> None:
        self._places: dict[str | None, deque[int]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._previous: set[tuple[str | None, int]] = set()
        self._lids = self._divers = 0
        self._first_s: float | None = None
        self._last_s = 0.0

    def see(self, observation: Observation, time_s: float) -> None:
        self._first_s, self._last_s = time_s if self._first_s is None else self._first_s, time_s
        now: set[tuple[str | None, int]] = {(diver.color, diver.area) for diver in observation.divers}
        if len(opened := observation.open_areas) == 1:
            now.add((None, opened[0]))
        for color, area in now & self._previous:
            if area not in (places := self._places[color]):
                self._lids += color is None
                self._divers += color is not None and bool(places)
                places.append(area)
        self._previous = now

    @property
    def time_lapse(self) -> bool:
        changes = max(self._lids, self._divers)
        return changes >= ENOUGH_CHANGES and changes > FASTEST_PLAY * (self._last_s - (self._first_s or 0.0))

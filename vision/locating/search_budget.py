"""Says when a lost lake is worth searching for. A search costs as much as watching for seconds."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

SAVINGS, INCOME = 6.0, 1 / 8
"""Quick searches that can be saved up, and how many more are earned each second."""
THOROUGH = 4.0
"""What a thorough search costs, in quick ones."""
THOROUGH_EVERY = 30.0
"""Seconds."""
SHORTEST_WAIT, RESTLESS_WAIT, IDLE_WAIT = 0.3, 1.5, 10.0
"""Seconds between searches: of a new scene that has come to rest, of one that moves, and of the same."""
THUMBNAIL = (32, 24)
MOVED, NEW_SCENE = 0.08, 0.12
"""Shares of a thumbnail that differ: from the last frame's, and from the one last searched."""
CHANGE = 0.15
"""Share of the mean level by which a thumbnail's pixel differs."""


class SearchBudget:
    def __init__(self) -> None:
        self._savings, self._time_s = SAVINGS, 0.0
        self._searched_s = self._thorough_s = -np.inf
        self._previous: Array | None = None
        self._searched: Array | None = None

    def reset(self) -> None:
        """The lake has been found, so its next loss is looked into at once."""
        self._previous = self._searched = None
        self._searched_s = self._thorough_s = -np.inf

    def allows(self, picture: Picture, time_s: float) -> bool:
        """Whether to search this frame. It is then taken as searched."""
        self._savings = min(SAVINGS, self._savings + INCOME * abs(time_s - self._time_s))
        self._time_s = time_s
        gray = thumbnail(picture)
        previous, self._previous = self._previous, gray
        if _difference(gray, self._searched) < NEW_SCENE:
            wait = RESTLESS_WAIT if self._savings > SAVINGS / 2 else IDLE_WAIT
        else:
            wait = SHORTEST_WAIT if _difference(gray, previous) < MOVED else RESTLESS_WAIT
        if self._savings < 1 or abs(time_s - self._searched_s) < wait:
            return False
        self._savings -= 1
        self._searched, self._searched_s = gray, time_s
        return True

    def allows_thorough(self) -> bool:
        """Whether to go on after a quick search has failed."""
        if self._savings < THOROUGH - 1 or abs(self._time_s - self._thorough_s) < THOROUGH_EVERY:
            return False
        self._savings -= THOROUGH - 1
        self._thorough_s = self._time_s
        return True


def thumbnail(picture: Picture) -> Array:
    """In gray. Each pixel is the mean of 64 of the picture's, which evens out its noise."""
    coarse = cv2.resize(picture, (8 * THUMBNAIL[0], 8 * THUMBNAIL[1]), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY), THUMBNAIL, interpolation=cv2.INTER_AREA)


def _difference(one: Array, other: Array | None) -> float:
    return 1.0 if other is None else float(np.mean(cv2.absdiff(one, other) > CHANGE * one.mean() + 2))

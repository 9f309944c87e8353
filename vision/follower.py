"""Keeps hold of the lake from frame to frame, as cheaply as the camera's steadiness allows."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.lake_reader import LakeReader
from vision.locator import CERTAIN, FOUND

FIRST_WAIT, LONGEST_WAIT = 0.25, 1.5
"""Seconds between searches for a lost lake. Each one that fails doubles the wait."""
LANDMARKS = 400
UNMOVED = 0.12
"""Pixels of the miniature by which the landmarks may seem to have moved under a steady camera."""


class Follower:
    def __init__(self, reader: LakeReader) -> None:
        self._locator, self._miniature = reader.locator, reader.miniature
        self.to_picture: Array | None = None
        """Where the lake was last seen, also while it is lost."""
        self._anchor: tuple[Array, Array, Array] | None = None
        self._next_search, self._wait = -np.inf, FIRST_WAIT

    def follow(self, picture: Picture, time_s: float, small: Picture | None) -> Picture | None:
        """The lake's miniature in this frame, or None. `small` is the one at the last position."""
        if small is not None and self._unmoved(small):
            return small
        found = self._nearby(picture)
        if found is None:
            found = self._search(picture, time_s)
        if found is None:
            self._anchor = None
            return None
        self.to_picture, self._wait = found, FIRST_WAIT
        small = self._miniature.cut_out(picture, found)
        self._drop_anchor(small)
        return small

    def _nearby(self, picture: Picture) -> Array | None:
        if self.to_picture is None:
            return None
        found, agreement = self._locator.nudge(picture, self.to_picture)
        if agreement < CERTAIN:
            found, agreement = self._locator.refine(picture, found if agreement > FOUND else self.to_picture)
        return found if agreement > FOUND else None

    def _search(self, picture: Picture, time_s: float) -> Array | None:
        if time_s < self._next_search:
            return None
        self._next_search, self._wait = time_s + self._wait, min(2 * self._wait, LONGEST_WAIT)
        return self._locator.find(picture, self.to_picture)

    def _drop_anchor(self, small: Picture) -> None:
        """Remembers the steepest slopes of the surface, where any movement shows first."""
        gray = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        slopes = cv2.magnitude(*(cv2.Sobel(gray, cv2.CV_32F, n, 1 - n, scale=1 / 8) for n in (1, 0)))
        candidates = np.flatnonzero(self._miniature.surface)
        places = candidates[np.argsort(-slopes.take(candidates))[:LANDMARKS]]
        self._anchor = places, gray.take(places).astype(np.float32), slopes.take(places) + 0.1

    def _unmoved(self, small: Picture) -> bool:
        if self._anchor is None:
            return False
        places, levels, slopes = self._anchor
        change = np.abs(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).take(places) - levels)
        return bool(np.mean(change < UNMOVED * slopes) > 0.55)

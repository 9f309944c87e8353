"""Keeps hold of the lake from frame to frame, as cheaply as the camera's steadiness allows."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.lake_reader import LakeReader
from vision.locating.locator import CERTAIN, FOUND

FIRST_WAIT, LONGEST_WAIT = 0.25, 1.5
"""Seconds between searches for a lost lake. Each one that fails doubles the wait."""
DOUBTFUL = 0.8
"""Under this share of the best agreement so far, the fit may have slipped onto the wrong print."""
FIRST_DOUBT, LONGEST_DOUBT = 1.0, 6.0
"""Seconds between searches near such a fit. An arm that merely passes is gone before the first."""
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
        self._best_agreement, self._doubtful = 0.0, False

    def follow(self, picture: Picture, time_s: float, small: Picture | None) -> Picture | None:
        """The lake's miniature in this frame, or None. `small` is the one at the last position."""
        due = self._doubtful and time_s >= self._next_search
        if small is not None and not due and self._unmoved(small):
            return small
        found, agreement = self._nearby(picture)
        if found is None and not self._is_lost:
            self._next_search, self._wait = time_s, FIRST_WAIT
        if time_s >= self._next_search and (found is None or (due and self._is_poor(agreement))):
            longest = LONGEST_WAIT if found is None else LONGEST_DOUBT
            self._next_search, self._wait = time_s + self._wait, min(2 * self._wait, longest)
            searched = self._search(picture, thorough=found is None)
            found, agreement = max((found, agreement), searched, key=lambda fit: fit[1])
        if found is None:
            self._anchor = None
            return None
        if self._is_lost or not self._doubtful:
            self._next_search, self._wait = time_s + FIRST_DOUBT, FIRST_DOUBT
        self._best_agreement = max(self._best_agreement, agreement)
        self._doubtful = self._is_poor(agreement)
        self.to_picture = found
        small = self._miniature.cut_out(picture, found)
        self._drop_anchor(small)
        return small

    @property
    def _is_lost(self) -> bool:
        return self._anchor is None

    def _is_poor(self, agreement: float) -> bool:
        return agreement < DOUBTFUL * self._best_agreement

    def _nearby(self, picture: Picture) -> tuple[Array | None, float]:
        if self.to_picture is None:
            return None, 0.0
        found, agreement = self._locator.nudge(picture, self.to_picture)
        if agreement < CERTAIN:
            found, agreement = self._locator.refine(picture, found if agreement > FOUND else self.to_picture)
        return (found, agreement) if agreement > FOUND else (None, 0.0)

    def _search(self, picture: Picture, thorough: bool) -> tuple[Array | None, float]:
        found = self._locator.find(picture, self.to_picture, thorough)
        return (None, 0.0) if found is None else (found, max(FOUND, self._locator.nudge(picture, found)[1]))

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

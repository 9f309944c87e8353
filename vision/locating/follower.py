"""Keeps hold of the lake from frame to frame, as cheaply as the camera's steadiness allows."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import project, reduced
from vision.locating.locator import CERTAIN, FOUND, HOPELESS, Fit, Locator
from vision.locating.search_budget import SearchBudget
from vision.locating.small_lake import SmallLake

DOUBTFUL = 0.8
"""Under this share of the best agreement so far, the fit may have slipped onto the wrong print."""
FIRST_DOUBT, LONGEST_DOUBT = 1.0, 6.0
"""Seconds between searches near such a fit. An arm that merely passes is gone before the first."""
REACH = 12
"""Pixels around the small lake. A nudge cannot move it so far."""
LANDMARKS = 400
UNMOVED = 0.17
"""Pixels of the small lake by which the landmarks may seem to have moved under a steady camera."""


class Follower:
    def __init__(self, locator: Locator, small_lake: SmallLake) -> None:
        self._locator, self._small_lake = locator, small_lake
        self.to_picture: Array | None = None
        """Where the lake was last seen, also while it is lost."""
        self._anchor: tuple[Array, Array, Array] | None = None
        self._lost = True
        self._budget = SearchBudget()
        self._next_check, self._wait = np.inf, FIRST_DOUBT
        self._best_agreement = 0.0
        self._surface = np.flatnonzero(small_lake.surface)

    def follow(self, picture: Picture, time_s: float) -> Picture | None:
        """The small lake as this frame shows it, or None."""
        due = time_s >= self._next_check
        near, to_near = self._near(picture)
        if self._anchor and self.to_picture is not None and not due:
            small = self._small_lake.cut_out(near, to_near @ self.to_picture)
            if self._unmoved(small):
                return small
        nudged, agreement = self._nudge(near, to_near)
        found, agreement = self._nearby(picture, nudged, agreement)
        if found is None and self._budget.allows(picture, time_s):
            found, agreement = self._search(picture, self._budget.allows_thorough)
        elif found is not None and due and self._is_poor(agreement):
            self._next_check, self._wait = time_s + self._wait, min(2 * self._wait, LONGEST_DOUBT)
            found, agreement = max((found, agreement), self._search(picture, None), key=lambda fit: fit[1])
        if found is None:
            self._anchor, self._lost, self._next_check = None, True, np.inf
            return None
        self._budget.reset()
        self._best_agreement = max(self._best_agreement, agreement)
        if not self._is_poor(agreement):
            self._next_check = np.inf
        elif self._next_check == np.inf:
            self._next_check, self._wait = time_s + FIRST_DOUBT, FIRST_DOUBT
        small = self._small_lake.cut_out(*((near, to_near @ found) if found is nudged else (picture, found)))
        self._anchor = None if self._sways(found) else self._anchor_in(small)
        self.to_picture, self._locator.last_followed, self._lost = found, found, False
        return small

    def keep_up(self, picture: Picture) -> Array | None:
        """`to_picture` for a frame between two that are followed in full, or None if that will not do."""
        if self._anchor is None and self.to_picture is not None:
            found, agreement = self._locator.nudge(picture, self.to_picture)
            if agreement < FOUND or self._is_poor(agreement):
                return None
            self.to_picture = found
        return self.to_picture

    def _sways(self, found: Array) -> bool:
        if self.to_picture is None:
            return False
        to_lake, centers = self._small_lake.to_lake, self._small_lake.centers
        shifts = project(cv2.solve(self.to_picture @ to_lake, found @ to_lake)[1], centers) - centers
        return bool(np.abs(shifts).mean() > UNMOVED)

    def _is_poor(self, agreement: float) -> bool:
        return agreement < DOUBTFUL * self._best_agreement

    def _near(self, picture: Picture) -> tuple[Picture, Array]:
        """The lake's surroundings, shrunk once for all that a frame is asked, and the map into them."""
        if self.to_picture is None or self._locator.nudges_finely:
            return picture, np.eye(3)
        return reduced(picture, self.to_picture @ self._small_lake.to_lake, self._small_lake.size, REACH)

    def _nudge(self, near: Picture, to_near: Array) -> Fit:
        if self.to_picture is None:
            return None, 0.0
        found, agreement = self._locator.nudge(near, to_near @ self.to_picture)
        return cv2.invert(to_near)[1] @ found, agreement

    def _nearby(self, picture: Picture, found: Array | None, agreement: float) -> Fit:
        """Improves on a nudge that has not settled it."""
        if self.to_picture is None or found is None:
            return None, 0.0
        if agreement < CERTAIN and (not self._lost or agreement > HOPELESS):
            found, agreement = self._locator.refine(picture, found if agreement > FOUND else self.to_picture)
        return (found, agreement) if agreement > FOUND else (None, 0.0)

    def _search(self, picture: Picture, thorough: Callable[[], bool] | None) -> tuple[Array | None, float]:
        """Near the last place, and unless `thorough` is None, elsewhere too."""
        found = None if self.to_picture is None else self._locator.find_near(picture, self.to_picture)
        if found is None and thorough:
            found = self._locator.find(picture, thorough)
            if found is not None and self.to_picture is not None:
                found = self._locator.turned_as_before(picture, found, self.to_picture)
        return (None, 0.0) if found is None else (found, max(FOUND, self._locator.nudge(picture, found)[1]))

    def _anchor_in(self, small: Picture) -> tuple[Array, Array, Array]:
        """The places, levels and slopes of the surface's steepest edges, where any movement shows first."""
        gray = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        slopes = cv2.magnitude(*(cv2.Sobel(gray, cv2.CV_32F, n, 1 - n, scale=1 / 8) for n in (1, 0)))
        steepest = np.argpartition(slopes.take(self._surface), -min(LANDMARKS, len(self._surface)))
        places = self._surface[steepest[-LANDMARKS:]]
        return places, gray.take(places).astype(np.float32), slopes.take(places) + 0.1

    def _unmoved(self, small: Picture) -> bool:
        if self._anchor is None:
            return False
        places, levels, slopes = self._anchor
        change = np.abs(cv2.cvtColor(small.reshape(1, -1, 3)[:, places], cv2.COLOR_BGR2GRAY) - levels)
        return bool(np.count_nonzero(change < UNMOVED * slopes) > 0.55 * len(places))

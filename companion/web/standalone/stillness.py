"""Spares the referee the frames in which the lake has not changed. Most of a turn is a still table."""

import cv2
import numpy as np

from vision.arrays import Array

CHANGE, NOISE = 0.08, 2
"""A cell has changed by this share of the lake's mean level, and these levels. The watcher needs more."""
CHANGED_CELLS = 2
"""Of 16 pixels square. The smallest token that can be read covers more."""
SETTLE_S = 1.5
"""Frames go on being read for this long after the last change, so that the referee sees things at rest."""
REFRESH_S = 5.0
"""A change too faint for the thumbnail is seen after this at the latest."""
MARGIN = 0.1
"""Of the lake's size: a hand is noticed before it is over the lake."""


class Stillness:
    def __init__(self) -> None:
        self._cells: Array | None = None
        self._changed_s = self._read_s = 0.0

    def is_news(self, thumbnail: Array, lake: Array | None, time_s: float) -> bool:
        """The thumbnail is gray. `lake` has corners, in shares of the picture. Without them, all is news."""
        if lake is None or self._differs(thumbnail, lake):
            self._cells, self._changed_s = thumbnail, time_s
        elif time_s > self._changed_s + SETTLE_S and time_s < self._read_s + REFRESH_S:
            return False
        self._read_s = time_s
        return True

    def _differs(self, thumbnail: Array, lake: Array) -> bool:
        """From the last thumbnail that differed, so that a slow change adds up."""
        if self._cells is None or self._cells.shape != thumbnail.shape:
            return True
        low, high, size = lake.min(axis=0), lake.max(axis=0), thumbnail.shape[1::-1]
        corners = np.array([low - MARGIN * (high - low), high + MARGIN * (high - low)]).clip(0, 1) * size
        (left, top), (right, bottom) = corners.astype(int).tolist()
        now, before = (cells[top : bottom + 1, left : right + 1] for cells in (thumbnail, self._cells))
        if not now.size:
            return True
        changed = cv2.absdiff(now, before) > CHANGE * cv2.mean(before)[0] + NOISE
        return bool(np.count_nonzero(changed) >= CHANGED_CELLS)

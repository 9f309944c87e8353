"""Spares the referee the frames in which the lake has not changed, and the table around it in most others."""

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
"""Of the lake's size: a hand is noticed before it is over the lake, and followed beyond its rim."""
BUMP = 0.25
"""Share of the lake's cells. If more have changed at once, it may have been pushed out of its margin."""
WHOLE_S = 2.0
"""The table around the lake is read this often, for a problem report to show."""

Window = tuple[int, int, int, int]
"""In cells: left, top, right and bottom. The last two lie just outside."""


class Stillness:
    def __init__(self) -> None:
        self._cells: Array | None = None
        """The last thumbnail that differed, so that a slow change adds up."""
        self._changed_s = self._read_s = self._whole_s = 0.0

    def to_read(
        self, thumbnail: Array, lake: Array | None, time_s: float, sure_until_s: float = 0.0
    ) -> Window | None:
        """The part of a frame to read, if any. `lake` has corners, in shares of the picture.

        The referee is `sure_until_s` of a lake that has not changed.
        """
        whole = 0, 0, thumbnail.shape[1], thumbnail.shape[0]
        window = whole if lake is None else _around(lake, thumbnail)
        changed = None if lake is None else self._changed(thumbnail, window)
        if changed is None or np.count_nonzero(changed) >= CHANGED_CELLS:
            self._cells, self._changed_s = thumbnail, time_s
        elif time_s < sure_until_s or self._changed_s + SETTLE_S < time_s < self._read_s + REFRESH_S:
            return None
        self._read_s = time_s
        if changed is not None and changed.mean() < BUMP and 0 <= time_s - self._whole_s < WHOLE_S:
            return window
        self._whole_s = time_s
        return whole

    def _changed(self, thumbnail: Array, window: Window) -> Array | None:
        """A mask of the window's cells, or None if there is nothing to compare."""
        left, top, right, bottom = window
        if self._cells is None or self._cells.shape != thumbnail.shape or left >= right or top >= bottom:
            return None
        now, before = (cells[top:bottom, left:right] for cells in (thumbnail, self._cells))
        return np.asarray(cv2.absdiff(now, before) > CHANGE * cv2.mean(before)[0] + NOISE)


def _around(lake: Array, thumbnail: Array) -> Window:
    low, high, size = lake.min(axis=0), lake.max(axis=0), thumbnail.shape[1::-1]
    left, top = np.floor((low - MARGIN * (high - low)).clip(0, 1) * size).astype(int).tolist()
    right, bottom = np.ceil((high + MARGIN * (high - low)).clip(0, 1) * size).astype(int).tolist()
    return left, top, right, bottom

"""The last seconds that the camera saw, kept small in case a problem is reported.

Compressing a whole frame costs about as much as refereeing it, so only the tiles that have changed are
compressed again (conditional replenishment).
"""

from collections import deque
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.photos import encode_jpeg
from companion.cameras.source import Frame
from vision.arrays import Array, Picture

KEPT_S = 20.0
FRAME_INTERVAL_S = 0.25
"""A token may rest for only half a second, and must still be in a frame."""

RATE_FRAMES = 100
"""The rate of reading is taken over this many frames."""

QUALITY = 88
TILE = 80
"""Pixels: whole blocks of JPEG's, so that joining the tiles loses next to nothing more."""
CELL, CHANGE = 8, 10
"""A tile has changed when the mean of a cell of so many pixels has, by so many levels. Noise does less."""


@dataclass(frozen=True, eq=False)
class _Mosaic:
    rows: tuple[tuple[bytes, ...], ...]

    @cached_property
    def jpeg(self) -> bytes:
        def decoded(tile: bytes) -> Picture:
            return np.asarray(cv2.imdecode(np.frombuffer(tile, np.uint8), cv2.IMREAD_COLOR))

        return encode_jpeg(np.vstack([np.hstack(list(map(decoded, row))) for row in self.rows]), QUALITY)


@dataclass(frozen=True)
class RecentFrame:
    time_s: float
    mosaic: _Mosaic

    @property
    def jpeg(self) -> bytes:
        return self.mosaic.jpeg


class RecentFrames:
    """The last `KEPT_S` seconds, in memory. One thread adds; any may read."""

    def __init__(self) -> None:
        self.frames: tuple[RecentFrame, ...] = ()
        self._offset_s = 0.0
        self._read_s: deque[float] = deque(maxlen=RATE_FRAMES)
        self._size, self._is_stale = "", True
        self._cells: Array | None = None
        """As each tile was when it was last compressed, so that a slow change adds up."""

    @property
    def about(self) -> dict[str, str]:
        times = self._read_s.copy()
        span_s = times[-1] - times[0] if times else 0
        rate = f"{(len(times) - 1) / span_s:.1f}" if span_s else ""
        return {"frame_size": self._size, "frames_read_per_second": rate}

    @property
    def now_s(self) -> float:
        frames = self.frames
        return frames[-1].time_s if frames else 0.0

    def add(self, frame: Frame, is_news: bool = True) -> None:
        """Unless the frame `is_news` to the referee, the last picture stands for it."""
        if frame.time_s + self._offset_s < self.now_s:  # Another camera, whose time starts afresh.
            self._offset_s = self.now_s + FRAME_INTERVAL_S - frame.time_s
        time_s = frame.time_s + self._offset_s
        self._read_s.append(time_s)
        if (size := f"{frame.picture.shape[1]}x{frame.picture.shape[0]}") != self._size:
            self._size, self._cells = size, None
        self._is_stale |= is_news or self._cells is None
        if self.frames and time_s // FRAME_INTERVAL_S == self.now_s // FRAME_INTERVAL_S:
            return
        mosaic = self._mosaic(frame.picture) if self._is_stale else self.frames[-1].mosaic
        kept = (stored for stored in self.frames if stored.time_s > time_s - KEPT_S)
        self.frames, self._is_stale = (*kept, RecentFrame(time_s, mosaic)), False

    def _mosaic(self, picture: Picture) -> _Mosaic:
        cells, side = _cells_of(picture), TILE // CELL
        down, across = (length // side for length in cells.shape[:2])
        if self._cells is None:
            self._cells, changed, rows = cells, np.ones((down, across)), [[b""] * across for _ in range(down)]
        else:
            alike = cv2.inRange(cv2.absdiff(cells, self._cells), (0, 0, 0), (CHANGE,) * 3)
            changed = cv2.resize(alike, (across, down), interpolation=cv2.INTER_AREA) < 255
            if not changed.any():
                return self.frames[-1].mosaic
            rows = [list(row) for row in self.frames[-1].mosaic.rows]
        for row, column in np.argwhere(changed).tolist():
            rows[row][column] = encode_jpeg(picture[_square(row, column, TILE)], QUALITY)
            self._cells[_square(row, column, side)] = cells[_square(row, column, side)]
        return _Mosaic(tuple(map(tuple, rows)))


def _square(row: int, column: int, side: int) -> tuple[slice, slice]:
    return slice(row * side, (row + 1) * side), slice(column * side, (column + 1) * side)


def _cells_of(picture: Picture) -> Array:
    """Each is the mean of 16 of its pixels. The last row and column of tiles are filled up."""
    below, beside = (-length % TILE for length in picture.shape[:2])
    if below or beside:
        picture = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    return cv2.resize(cv2.resize(picture, None, fx=2 / CELL, fy=2 / CELL), None, fx=0.5, fy=0.5)

"""Which parts of an opening move, and for how long the others have lain still."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import blur
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.edges import channel_mean

STEP = 4
"""Pixels of the close-up for one of its thumbnail."""
SOFT = 0.6
"""Token radii. Light that changes over a greater distance is exposure or a soft shadow, not movement."""
FLOOR = 16.0
"""Gray levels added before the logarithm, to keep noise in check."""
CHANGE, NOISE_MARGIN = 0.05, 3.0
"""A pixel has changed once its logarithm differs by this, plus so many times the usual difference."""
SWAY = 0.07
"""Token radii by which everything may seem to shift when the camera sways."""
MOVED = 0.06
"""Share of a token's size that must change to count as movement."""
WALL = 0.15
"""Token radii inside the opening's outline that are left out."""

_RADIUS = TOKEN_RADIUS // STEP
_TOKEN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * _RADIUS - 1,) * 2).astype(np.float32)
_TOKEN /= _TOKEN.sum()
_NEAR = np.ones((3, 3), np.uint8)


class Motion:
    """Each pixel is compared with its look when it last changed, so that a slow slide adds up."""

    def __init__(self, depth: Array) -> None:
        """`depth` is `Framing.depth`."""
        self.shape = depth.shape[0] // STEP, depth.shape[1] // STEP
        self.depth = depth[STEP // 2 :: STEP, STEP // 2 :: STEP][: self.shape[0], : self.shape[1]]
        self._inside = self.depth > WALL
        self._reference: Array | None = None
        self._moved_s = np.zeros(self.shape)
        self._time_s = 0.0

    @property
    def rest(self) -> float:
        """Seconds since anything moved."""
        return self._time_s - float(self._moved_s.max())

    @property
    def moving(self) -> bool:
        return self.rest == 0

    def rest_of_tokens(self) -> Array:
        """Seconds for which a token centered on each pixel would have lain still."""
        return self._time_s - self._moved_s

    def see(self, thumbnail: Array, time_s: float) -> None:
        logs = cv2.log(thumbnail + np.float32(FLOOR))
        if self._reference is None or time_s <= self._time_s:
            self._reference, self._moved_s[:], self._time_s = logs, time_s, time_s
            return
        self._time_s = time_s
        change = logs - self._reference
        change -= np.median(change[self._inside], 0)
        change = channel_mean(np.abs(change - blur(change, SOFT * _RADIUS)))
        steepness = channel_mean(cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, _NEAR)) / 2
        noise = np.percentile(change[self._inside], 30)
        changed = self._inside & (change > CHANGE + NOISE_MARGIN * noise + SWAY * _RADIUS * steepness)
        moved = cv2.filter2D(changed.astype(np.float32), -1, _TOKEN) > MOVED
        self._moved_s[moved] = time_s
        if moved.any():
            near = cv2.dilate(moved.view(np.uint8), _NEAR) > 0
            light = np.median((logs - self._reference)[self._inside], 0)
            self._reference = np.where(near[..., None], logs, self._reference + light)

"""Each area in a window of one size, beside the same place in the box's photos."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import sample
from vision.lake.tones import LOGS
from vision.locating.small_lake import SmallLake
from vision.openings.lakebed import BRIGHTNESS_AND_HUE

WEIGHTS = Path(__file__).with_suffix(".npz")
SIDE, RADIUS = 56, 18.5
"""Pixels across a window, and from its middle to its area's outline on average."""
DIVERS, OPEN = slice(4), 4
"""A cell's answers, in log odds: that each quarter of it shows a diver, and that the area is open."""
MIDDLE = slice(3, -3)
"""The cells whose last answer counts."""


class Windows:
    def __init__(self, lake: SmallLake) -> None:
        self.scales = lake.reaches.mean(1) / RADIUS
        """Pixels of the small lake for one of each window."""
        self.corners = lake.centers - self.scales[:, None] * (SIDE - 1) / 2
        grid = self.corners[:, None, None] + self.scales[:, None, None, None] * np.indices((SIDE, SIDE)).T
        self._points = grid.reshape(-1, SIDE, 2).astype(np.float32)
        self._closed, self._empty = (self.of(_log_colors(each)) for each in (lake.closed, lake.empty))
        depth = self.of(lake.depth)
        self._lid = np.full_like(self._closed[0], np.median(self._closed[depth > 0], 0))
        self._known = [
            [np.tanh(4 * inside), *(_apart(cv2.subtract(each, self._lid))[1] for each in photos)]
            for inside, *photos in zip(depth, self._closed, self._empty, strict=True)
        ]

    def of(self, image: Array) -> Array:
        """(areas, SIDE, SIDE, ...) of a small lake."""
        return sample(image, self._points).reshape(-1, SIDE, SIDE, *image.shape[2:])

    def features(self, index: int, window: Picture) -> Array:
        """Of hues the network gets only how far they differ, so it can favor none."""
        seen = _log_colors(window)
        others = self._lid, self._closed[index], self._empty[index]
        layers = [layer for other in others for layer in _apart(cv2.subtract(seen, other))]
        slopes = (_apart(cv2.Sobel(seen, -1, n, 1 - n, ksize=1))[1] for n in (0, 1))
        return cv2.merge([*layers, cv2.max(*slopes), _apart(seen)[1], *self._known[index]])


def _log_colors(picture: Picture) -> Array:
    """Brightness and two of hue."""
    return cv2.transform(cv2.LUT(picture, LOGS), BRIGHTNESS_AND_HUE)


def _apart(difference: Array) -> tuple[Array, Array]:
    """Its brightness, and the root of its hue's length, which brings out a faint one."""
    level, *hue = cv2.split(difference)
    return level, cv2.sqrt(cv2.magnitude(*hue))

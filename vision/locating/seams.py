"""Places a lake that has next to no print, by its edges alone: the box's rim, lids' seams and peekholes."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur, cut_out, depth_inside, filled, rectangle, scaling
from vision.light.lighting import channel_sum
from vision.locating.registration import Registration

SIZE = 520
"""Pixels on the lake's long side at which edges are looked for. A seam is a thin line."""
MARGIN = 16
"""Pixels of table around the lake, so that its rim is inside the view."""
RIM_WIDTH = 10
ROUGH_SIZE, FINE_SIZE = 140, 280
STRONG_EDGE = 6.0
"""In multiples of the usual slope. Stronger edges count no more, so a diver cannot outvote a seam."""


class Seams:
    """`closed` is the lake with its lids on, if that is known yet."""

    def __init__(self, outlines: list[Array], shape: tuple[int, ...], closed: Picture | None) -> None:
        factor = SIZE / max(shape[:2])
        to_view = scaling(factor, (MARGIN, MARGIN))
        self._to_lake = np.linalg.inv(to_view)
        width, height = self._size = (
            round(shape[1] * factor) + 2 * MARGIN,
            round(shape[0] * factor) + 2 * MARGIN,
        )
        depth = depth_inside(filled([outline * factor + MARGIN for outline in outlines], (height, width)))
        rim = depth_inside(filled([rectangle(shape[1], shape[0]) * factor + MARGIN], (height, width)))
        if closed is None:
            expected = _line(depth)
        else:
            # Lids go back turned and swapped, so only what all share at each depth can be expected.
            rings = np.maximum(np.round(depth) + MARGIN, 0).astype(int)
            totals = np.bincount(rings.ravel(), self._edges(closed, np.eye(3)).ravel())
            expected = (totals / np.maximum(np.bincount(rings.ravel()), 1))[rings]
        reference, everywhere = (
            _as_picture(np.maximum(expected, _line(rim))),
            np.ones((height, width), np.uint8),
        )
        self._stages = [Registration(reference, everywhere, size) for size in (ROUGH_SIZE, FINE_SIZE)]
        self._lids = Registration(reference, rim > RIM_WIDTH, FINE_SIZE)

    def refine(self, picture: Picture, to_picture: Array) -> tuple[Array, float]:
        """Improves a map from lake to picture. Also gives how well the lids then agree, -1 to 1.

        The rim has no say in that, or any book would pass for the lake.
        """
        edges, warp = _as_picture(self._edges(picture, to_picture)), np.eye(3)
        for stage in self._stages:
            warp, _ = stage.refine(edges, warp)
        _, agreement = self._lids.refine(edges, warp, steps=1)
        return to_picture @ self._to_lake @ warp @ np.linalg.inv(self._to_lake), agreement

    def _edges(self, picture: Picture, to_picture: Array) -> Array:
        view = blur(cut_out(picture, to_picture @ self._to_lake, self._size).astype(np.float32), 0.7)
        slopes = np.sqrt(sum(channel_sum(cv2.Sobel(view, cv2.CV_32F, n, 1 - n) ** 2) for n in (1, 0)))
        slopes /= channel_sum(view) + 30
        return np.asarray(np.minimum(slopes / (STRONG_EDGE * np.median(slopes[::3, ::3]) + 1e-3), 1))


def _line(depth: Array) -> Array:
    return np.asarray(np.exp(-(np.clip(depth, -MARGIN, MARGIN) ** 2) / 4))


def _as_picture(edges: Array) -> Picture:
    return np.dstack([(100 + 150 * edges).astype(np.uint8)] * 3)

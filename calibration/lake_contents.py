"""Tells lids, tokens and the bare lakebed apart in the lake's photos, before any of them is known."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.lake_outlines import BLACK
from vision.arrays import Array, Picture
from vision.geometry import blur, centroid, depth_inside, filled, project, resizing, sample
from vision.locating.surface import opening_radius

RADIUS = 30
"""Pixels per opening radius at which photos are compared."""
CHANGED = 14.0
"""Lab levels by which a pixel differs once something else shows there."""
INSIDE, OUTSIDE = np.array([0.85, 0.88, 0.91]), np.array([1.08, 1.11])
"""Shares of the way to an outline at which the two sides of its edge are read."""
PEEKHOLE = 0.65
"""Share of a lid's lightness under which a spot is its peekhole."""
MOST = 0.6


class Contents:
    """What the openings hold in one picture. Pictures that are compared must be aligned and lit alike."""

    def __init__(self, picture: Picture, outlines: Sequence[Array]) -> None:
        factor = RADIUS / opening_radius(list(outlines))
        small = cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
        self._outlines = [project(resizing(factor), outline) for outline in outlines]
        self._depth = depth_inside(filled(self._outlines, small.shape)) / RADIUS
        self._inside = self._depth > 0.15
        self._masks = [(filled([outline], small.shape) > 0) & self._inside for outline in self._outlines]
        self._lab = blur(cv2.cvtColor(small, cv2.COLOR_BGR2Lab).astype(np.float32), 0.6)
        logs = np.log(small + np.float32(BLACK))
        self._steps = np.array([_ring(logs, it, INSIDE) - _ring(logs, it, OUTSIDE) for it in self._outlines])

    @property
    def detail(self) -> float:
        return float(np.linalg.norm((self._lab - blur(self._lab, 2))[self._inside], axis=1).mean())

    def changed_from(self, other: "Contents") -> Array:
        """The share of each opening that looks different."""
        changed = np.linalg.norm(self._lab - other._lab, axis=2) > CHANGED
        return np.array([changed[within].sum() / (within.sum() + 1) for within in self._masks])

    def edges_against(self, other: "Contents") -> float:
        """How strong a step the usual opening has at its edge, over that in the other picture."""
        own, others = (np.linalg.norm(it._steps, axis=2).mean(1) for it in (self, other))
        return float(np.median(own / (others + 1e-3)))

    @property
    def has_peekholes(self) -> bool:
        """Whether most openings have a dark spot near its middle."""
        lightness = blur(self._lab[..., 0], 2)
        dark = [
            lightness[within & (self._depth > 0.6 * self._depth[within].max())].min()
            < PEEKHOLE * np.median(lightness[within])
            for within in self._masks
            if within.any()
        ]
        return sum(dark) >= MOST * len(self._masks)


def _ring(logs: Array, outline: Array, shares: Array) -> Array:
    center = np.array(centroid(outline))
    return np.asarray(sample(logs, center + (outline - center) * shares[:, None, None]).mean(0))

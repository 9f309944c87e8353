"""Tells whether any piece of a token shows in an opening, by its colors or by the curve of its rim."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import blur
from vision.lake.palette import bins_of, density
from vision.observation import Waters
from vision.openings.arcs import WALL, Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup

COLOR_SPREAD = 5.0
SHADOWS = (0.45, 0.55, 0.65, 0.75, 0.87, 1.0, 1.1)
RARE = 1.0
"""A color less likely than this, against chance, is not the lakebed's."""
SPECK = 0.02
"""In tokens. A smaller patch of another color is noise."""
DOUBTFUL_RIM, SURE_RIM = 0.62, 0.76
"""Shares of an arc that are an edge. In between, it may be a pebble printed on the lakebed."""


class Lakebed:
    """What clear waters look like, from close-ups of the empty lake."""

    def __init__(self, empty: Sequence[Closeup]) -> None:
        colors = np.concatenate([blur(one.image, 1)[::2, ::2][one.depth[::2, ::2] > WALL] for one in empty])
        self._usual = density(colors, COLOR_SPREAD, SHADOWS)
        self._color = np.median(colors, 0)

    def waters(self, closeup: Closeup, arcs: Arcs) -> Waters:
        rim = arcs.supports.max()
        if rim > SURE_RIM or self.off_color(closeup) > SPECK:
            return Waters.NOT_CLEAR
        return Waters.NOT_SEEN if rim > DOUBTFUL_RIM else Waters.CLEAR

    def off_color(self, closeup: Closeup) -> float:
        """The largest patch that is not in the lakebed's colors, in tokens."""
        inside = (closeup.depth > WALL) & (closeup.hand < 0.1)
        if not inside.any():
            return 0.0
        image = blur(closeup.image, 1.3)
        drift = self._color - np.median(image[::2, ::2][inside[::2, ::2]], 0) if inside.sum() > 50 else 0
        strange = (self._usual[bins_of(image)] < RARE) & (
            self._usual[bins_of(image + np.clip(drift, -20, 20))] < RARE
        )
        patches = cv2.morphologyEx(
            (strange & inside).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)
        )
        sizes = cv2.connectedComponentsWithStats(patches)[2][1:, cv2.CC_STAT_AREA]
        return float(sizes.max(initial=0) / (np.pi * TOKEN_RADIUS**2))

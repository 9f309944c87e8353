"""A check on the detector: whatever is bold and is not the lakebed's print needs explaining."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.openings.closeup import STEP, TOKEN_RADIUS, discs, value_at
from vision.openings.detector import EXPECTED, SEEN, Detection, Spot
from vision.openings.edges import channel_mean
from vision.openings.finds import Find

BOLD, MARKED = 0.6, 0.15
"""The length of a mark's `features`, and the share of a square of one token radius that marks must fill."""
BARE = 0.55
"""The detector's probability of lakebed, from which a mark is print that no photo showed."""
ITS_MARKS = 1.5
"""Token radii around a token within which marks are its art or its shadow."""
SMALLEST = 0.3 * math.pi * TOKEN_RADIUS**2
"""Pixels of marks on which the designs are tried."""
OVERLOOKED = -3.0
"""The log odds of a token there. Only a design that fits well outweighs them."""

_SQUARE = (TOKEN_RADIUS // STEP + 1,) * 2


class Marks:
    """Takes the detector's `features`, and the close-up's mask of hands and glare."""

    def __init__(self, maps: Array, detection: Detection, masked: Array) -> None:
        seen, expected = maps[..., SEEN], maps[..., EXPECTED]
        bold = np.minimum(channel_mean(seen**2), channel_mean((seen - expected) ** 2)) > BOLD**2 / 3
        bare = cv2.resize(detection.below - detection.tokens, maps.shape[1::-1]) > BARE
        marks = cv2.blur((bold & ~bare).astype(np.float32), _SQUARE)
        self._printed = detection.printed
        self._marked = (cv2.resize(marks, masked.shape[::-1]) > MARKED) & ~masked

    def beside(self, tokens: Sequence[Spot | Find]) -> Array:
        """A mask of the close-up."""
        theirs = discs(self._marked.shape, [it.center for it in tokens if it.log_odds > 0], ITS_MARKS)
        return np.asarray(self._marked & ~theirs)

    def overlooked(self, spots: Sequence[Spot]) -> list[Spot]:
        """Where a token may lie though the detector sees none."""
        _, _, stats, centers = cv2.connectedComponentsWithStats(self.beside(spots).view(np.uint8))
        return [
            Spot(center, OVERLOOKED, 1.0, value_at(self._printed, center))
            for center in centers[1:][stats[1:, cv2.CC_STAT_AREA] > SMALLEST]
        ]

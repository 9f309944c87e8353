"""Finds hands as whatever the box does not explain, since skin and sleeves come in every color."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.lake.lake_colors import COLOR_SPREAD, RARE, Kind, LakeColors
from vision.lake.palette import density
from vision.light.lighting import channel_sum
from vision.locating.miniature import OPENING_SIZE, Miniature

OFF_SURFACE, NOISE = 0.12, 12.0
"""Something lies on the surface where it differs by this share of its level, plus so many gray levels."""
SHADOWS = (0.8, 1.5)
"""The gain that may be needed to undo a shadow too sharp for the light to have measured."""
HAND_SIZE, FINGERTIP_SIZE, SPECK = 0.9, 0.12, 0.05
"""In openings. Anything unexplained is a hand if it is large, or reaches in over the rim."""

_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_GAP = np.ones((4, 4), np.uint8)
"""Joins a finger to its hand across print of the same color."""


class HandFinder:
    """Works on miniatures under even light, and on the `palette` bins of their colors."""

    def __init__(self, lake: Miniature, colors: LakeColors) -> None:
        self._lake, self._colors = lake, colors
        self._darkest, self._lightest = cv2.erode(lake.empty, _CROSS), cv2.dilate(lake.empty, _CROSS)
        self._level = channel_sum(lake.empty) + 1

    def on_surface(self, evened: Array, bins: Array) -> Array:
        """A mask of what no blur, shadow or stray lid would make of the surface."""
        gain = np.clip(self._level / (channel_sum(evened) + 1), *SHADOWS)
        unshaded = cv2.multiply(evened, cv2.merge([gain] * 3))
        excess = np.maximum(cv2.max(unshaded - self._lightest, self._darkest - unshaded), 0)
        unlike = channel_sum(excess) > OFF_SURFACE * self._level + NOISE
        return np.asarray(unlike & self._lake.outside & ~self._colors.lid_colored.take(bins))

    def hands(self, evened: Array, bins: Array, on_surface: Array) -> Array:
        """A uint8 mask: what lies on the surface, followed by its own colors across lids and openings."""
        seeds = cv2.morphologyEx(on_surface.view(np.uint8), cv2.MORPH_OPEN, _CROSS) > 0
        if seeds.sum() < SPECK * OPENING_SIZE:
            return np.zeros(seeds.shape, np.uint8)
        alike = density(evened[seeds], COLOR_SPREAD) > 2 * self._colors.usual + RARE
        odd = (alike | (self._colors.kinds == Kind.FOREIGN)).take(bins)
        mask: Array = np.where(self._lake.outside, on_surface, odd).view(np.uint8)
        mask = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _CROSS), cv2.MORPH_CLOSE, _CROSS)
        return self._hand_shaped(mask, seeds)

    def _hand_shaped(self, mask: Array, seeds: Array) -> Array:
        joined = np.where(self._lake.inside, mask, cv2.dilate(mask, _GAP))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
        labels *= mask
        size = np.bincount(labels[mask > 0], minlength=count)
        starts, ends = stats[:, :2], stats[:, :2] + stats[:, 2:4]
        at_rim = ((starts <= 2) | (self._lake.size - ends <= 2)).any(1)
        on_a_lid = np.bincount(labels.take(self._lake.openings.places), minlength=count) > size / 2
        seeded = np.bincount(labels[seeds], minlength=count) > 0
        is_hand = seeded & (size > np.where(at_rim & ~on_a_lid, FINGERTIP_SIZE, HAND_SIZE) * OPENING_SIZE)
        is_hand[0] = False
        return np.asarray(is_hand.view(np.uint8).take(np.asarray(labels, np.int32)))

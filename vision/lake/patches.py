"""Connected patches of one label in a map of labels, and their shapes."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.lake.masks import CROSS

COMPACT = 0.3
"""A patch's area against that of a circle with as long an outline. With less it is a line."""
LIMB = 0.55
"""What is thinner than this share of a patch's thickest part is something that it happens to touch."""
SAME_FILLING = 0.15
"""Share by which noise changes a patch's size."""
MARGIN = 6
"""Pixels of a window round a patch."""


@dataclass(frozen=True, eq=False)
class Patch:
    label: int
    pixels: float
    """Roughly."""
    compact: bool
    core: Array
    """Its outline, a pixel in from its edge."""
    bounds: tuple[int, ...]
    """Of that outline: left, top, width and height."""
    filling: int
    """Pixels of its label within them. A lid's printed ring keeps its bounds when a diver on it leaves."""

    @property
    def spot(self) -> tuple[int, int]:
        """The row and column of one of its pixels."""
        return self.core[0, 0, 1], self.core[0, 0, 0]

    def lies_like(self, other: "Patch") -> bool:
        shifts = (abs(own - others) for own, others in zip(self.bounds, other.bounds, strict=True))
        as_full = abs(self.filling - other.filling) <= SAME_FILLING * self.filling
        return self.label == other.label and max(shifts) <= 1 and as_full

    def body(self, labels: Array) -> tuple[Array, tuple[slice, slice], Array]:
        """A window's corner, the window, and in it the patch's mask without any thin limbs."""
        x, y, width, height = self.bounds
        corner = np.array([max(0, x - MARGIN), max(0, y - MARGIN)], np.int32)
        window = np.s_[corner[1] : y + height + MARGIN, corner[0] : x + width + MARGIN]
        core = cv2.fillPoly(np.zeros_like(labels[window]), [self.core - corner], (1,))
        mask = cv2.dilate(core, CROSS) & (labels[window] == self.label)
        depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
        limb = LIMB * depth.max()
        from_trunk = cv2.distanceTransform((depth < limb).view(np.uint8), cv2.DIST_L2, 3)
        return corner, window, mask & (from_trunk <= limb + 1)


def find_patches(labels: Array, least: float) -> list[Patch]:
    """Those of at least so many pixels, and at least three across. Label 0 makes none."""
    uniform = cv2.compare(cv2.erode(labels, CROSS), cv2.dilate(labels, CROSS), cv2.CMP_EQ)
    cores, links = cv2.findContours(cv2.min(uniform, labels), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    patches = []
    for core, (*_, hole, parent) in zip(cores, links[0].tolist() if cores else (), strict=True):
        area, length = cv2.contourArea(core), cv2.arcLength(core, closed=True)
        if parent < 0 and (pixels := area + 1.4 * length) >= least:
            (x, y), compact = core[0, 0], hole < 0 and 4 * np.pi * area > COMPACT * length**2
            label, (left, top, width, height) = int(labels[y, x]), cv2.boundingRect(core)
            filling = np.count_nonzero(labels[top : top + height, left : left + width] == label)
            patches.append(Patch(label, pixels, compact, core, (left, top, width, height), int(filling)))
    return patches

"""Finds divers on the lids by their colors."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Point
from vision.box import Box
from vision.geometry import centroid
from vision.lake.palette import COLORS

COMMON_COLORS = {
    "red": (40, 40, 185),
    "orange": (30, 120, 225),
    "yellow": (40, 200, 225),
    "green": (60, 150, 45),
    "teal": (150, 150, 25),
    "blue": (185, 75, 35),
    "purple": (150, 45, 115),
    "pink": (175, 125, 230),
    "brown": (40, 70, 115),
    "white": (225, 225, 225),
    "gray": (125, 125, 125),
    "black": (35, 35, 35),
}
"""What a color word usually means on painted wood, for boxes with no photo of that diver."""
PHOTO_DOUBT, WORD_DOUBT = np.radians(13), np.radians(19)
"""How far in hue a diver may be from its photo, or from its color word."""
SHADE_DOUBT = 0.75
"""The same for brightness, as a natural logarithm. A diver's sides are in shade."""
SHORTEST_OUTLINE = 12
SOLID = 0.5
"""Share of its convex hull that a diver fills. The shadow along a lid's edge fills far less."""

_SPECK = np.ones((2, 2), np.uint8)


@dataclass(frozen=True)
class Blob:
    """A patch of one diver's color. `size` is in pixels of the image that was searched."""

    color: str
    center: Point
    size: float


def check_colors(box: Box, colors: Sequence[str]) -> None:
    """Raises ValueError for a color that no diver can be matched to."""
    known = dict.fromkeys([*(diver.color.casefold() for diver in box.divers), *COMMON_COLORS])
    for color in colors:
        if color.casefold() not in known:
            raise ValueError(f"'{color}' is not a diver color. Choose from {', '.join(known)}.")


class DiverFinder:
    def __init__(self, box: Box, colors: Sequence[str]) -> None:
        check_colors(box, colors)
        self._colors = tuple(colors)
        photographed = {diver.color.casefold(): diver.bgr for diver in box.divers}
        distances = [np.ones(len(COLORS))]
        for color in map(str.casefold, colors):
            doubt = PHOTO_DOUBT if color in photographed else WORD_DOUBT
            distances.append(_distances(photographed.get(color) or COMMON_COLORS[color], doubt))
        self.table = np.argmin(distances, 0).astype(np.uint8)
        """For each color bin, the number of its diver, from 1, or 0 for none."""

    def blobs(self, numbers: Array) -> list[Blob]:
        """Solid patches in an image of diver numbers, the largest first."""
        found = []
        for number, color in enumerate(self._colors, 1):
            mask = cv2.morphologyEx((numbers == number).view(np.uint8), cv2.MORPH_OPEN, _SPECK)
            for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
                if (
                    len(contour) > SHORTEST_OUTLINE
                    and (area := cv2.contourArea(contour))
                    and _solid(mask, contour)
                ):
                    found.append(Blob(color, centroid(contour), area + len(contour) / 2 + 1))
        return sorted(found, key=lambda blob: -blob.size)


def _solid(mask: Array, contour: Array) -> bool:
    left, top, width, height = cv2.boundingRect(contour)
    hull = cv2.contourArea(cv2.convexHull(contour)) + width + height
    return cv2.countNonZero(mask[top : top + height, left : left + width]) > SOLID * hull


def _distances(bgr: tuple[int, int, int], hue_doubt: float) -> Array:
    """Squared distance of every color bin from a diver's color: under 1 is near enough."""
    colors, wanted = COLORS + 12, np.array(bgr, np.float32) + 12
    lengths, length = np.linalg.norm(colors, axis=1), np.linalg.norm(wanted)
    hue = np.arccos(np.minimum(1, colors @ wanted / (lengths * length)))
    return np.asarray((hue / hue_doubt) ** 2 + (np.log(lengths / length) / SHADE_DOUBT) ** 4)

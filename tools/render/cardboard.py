"""Flat printed things, and where they lie. Lengths are millimeters; heights count up from the table."""

from dataclasses import dataclass, field

import cv2

from tools.render.colors import Color
from vision.arrays import Array

GRAY_BOARD: Color = (118, 132, 142)


@dataclass(frozen=True, eq=False)
class Card:
    image: Array
    """BGRA with premultiplied alpha. The card's origin is its middle."""
    width: float
    thickness: float = 0
    label: str = ""
    edge: Color = GRAY_BOARD
    _shrunk: dict[int, Array] = field(default_factory=dict, repr=False)

    def image_for(self, pixels_per_mm: float) -> Array:
        """The print at little more than the resolution that is needed, so that warping it does not alias."""
        rows, columns = self.image.shape[:2]
        level = 0
        while columns * 0.8 ** (level + 1) > 1.1 * pixels_per_mm * self.width:
            level += 1
        if level not in self._shrunk:
            size = max(2, round(columns * 0.8**level)), max(2, round(rows * 0.8**level))
            self._shrunk[level] = cv2.resize(self.image, size, interpolation=cv2.INTER_AREA)
        return self._shrunk[level]

    @property
    def length(self) -> float:
        return float(self.width * self.image.shape[0] / self.image.shape[1])


@dataclass(frozen=True)
class Placed:
    """A card lying level."""

    card: Card
    x: float
    y: float
    angle: float = 0
    ground: float = 0
    """The height of what its shadow falls on."""
    lift: float = 0
    """How far its underside is above that."""

    @property
    def top(self) -> float:
        return self.ground + self.lift + self.card.thickness


def punched(image: Array, mask: Array) -> Array:
    """What is left of a print within a mask."""
    return cv2.multiply(image, cv2.merge([mask] * 4), scale=1 / 255)

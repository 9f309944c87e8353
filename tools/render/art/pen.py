"""A small vector pen with a picture-book look: flat colors inside darker outlines."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from tools.render.colors import INK, WHITE, Color, mix
from tools.render.shapes import oval, placement, transform
from vision.arrays import Array

SUBPIXEL_BITS = 4
OUTLINE_WIDTH = 1.5
"""In drawing units, of which a token is 100 across."""


class Pen:
    """Draws on `image`: BGRA with premultiplied alpha, the origin in its middle."""

    def __init__(self, width: float, height: float, pixels_per_unit: float) -> None:
        columns, rows = round(width * pixels_per_unit), round(height * pixels_per_unit)
        self.image: Array = np.zeros((rows, columns, 4), np.uint8)
        self._matrix = placement((columns - 1) / 2, (rows - 1) / 2, 0, pixels_per_unit)

    @contextmanager
    def at(
        self, x: float, y: float, angle: float = 0, scale: float = 1, flip: bool = False
    ) -> Iterator[None]:
        """Moves the origin for the length of a `with` block."""
        before = self._matrix
        self._matrix = before @ placement(x, y, angle, scale) @ np.diag([-1 if flip else 1, 1, 1])
        yield
        self._matrix = before

    @contextmanager
    def inside(self, *outlines: Array) -> Iterator[None]:
        """Keeps what a `with` block draws within the outlines."""
        before = self.image.copy()
        yield
        left, top, width, height = cv2.boundingRect(mask := self.mask(*outlines))
        within = np.s_[top : top + height, left : left + width]
        if width:
            shares = mask[within].astype(np.float32) / 255
            before[within] = cv2.blendLinear(self.image[within], before[within], shares, 1 - shares)
        self.image = before

    def mask(self, *outlines: Array) -> Array:
        mask = np.zeros(self.image.shape[:2], np.uint8)
        for outline in outlines:
            cv2.fillPoly(mask, [self._pixels(outline)], (255,), cv2.LINE_AA, SUBPIXEL_BITS)
        return mask

    def wash(self, top: Color, bottom: Color) -> None:
        """Covers the whole sheet with a gradient."""
        rows = np.linspace((*top, 255), (*bottom, 255), len(self.image))
        self.image[:] = rows.astype(np.uint8)[:, None]

    def fill(self, color: Color, *outlines: Array) -> None:
        for outline in outlines:
            cv2.fillPoly(self.image, [self._pixels(outline)], (*color, 255), cv2.LINE_AA, SUBPIXEL_BITS)

    def line(self, color: Color, width: float, *lines: Array, closed: bool = False) -> None:
        thickness = max(1, round(width * float(np.linalg.norm(self._matrix[:2, 0]))))
        paths = [self._pixels(line) for line in lines]
        cv2.polylines(self.image, paths, closed, (*color, 255), thickness, cv2.LINE_AA, SUBPIXEL_BITS)

    def shape(self, color: Color, *outlines: Array) -> None:
        """Fills the outlines as one figure, with a line around the whole."""
        self.line(mix(color, INK, 0.68), 2 * OUTLINE_WIDTH, *outlines, closed=True)
        self.fill(color, *outlines)

    def eye(self, x: float, y: float, radius: float) -> None:
        with self.at(x, y, scale=radius):
            self.fill(INK, oval(0, 0, 1.14, 1.26))
            self.fill(WHITE, oval(0, 0, 1, 1.12))
            self.fill(INK, oval(-0.16, 0.1, 0.64, 0.74))
            self.fill(WHITE, oval(-0.38, -0.2, 0.25), oval(0.1, 0.4, 0.11))

    def _pixels(self, outline: Array) -> Array:
        fixed: Array = np.rint(transform(self._matrix, outline) * 2**SUBPIXEL_BITS).astype(np.int32)
        return fixed

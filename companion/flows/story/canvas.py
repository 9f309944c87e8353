"""Draws figures, photos and words into a picture, with nothing that a browser lacks."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.art.icons import GRID, PEN, strokes
from companion.art.lettering import lettering
from companion.flows.core.blocks import Point
from companion.flows.core.figure import Bitmap, Figure, Label, Line, Rect, Shape, Symbol
from companion.flows.core.looks import PALETTE
from companion.flows.story.markup import opaque
from vision.arrays import Array, Picture

_SHIFT = 4
"""Bits after the point, in the coordinates that OpenCV draws with."""


def _fixed(points: object) -> Array:
    return np.asarray(np.rint(np.asarray(points) * 2**_SHIFT), np.int32)


def _rounded(size: Point, rounding: float) -> Array:
    width, height = (max(1, round(side)) for side in size)
    radius = min(max(rounding, 0.5), width / 2, height / 2)
    across, down = (
        np.maximum(np.abs(np.arange(n) - (n - 1) / 2) - n / 2 + radius, 0) for n in (width, height)
    )
    return np.asarray(255 * np.clip(radius + 0.5 - np.hypot(across, down[:, None]), 0, 1), np.uint8)


def _icon(name: str, side: int) -> Array:
    mask, zoom = np.zeros((side, side), np.uint8), side / GRID
    for kind, points in strokes(name):
        path, ink = [_fixed(np.array(points) * zoom - 0.5)], (0 if kind in ("cut", "erase") else 255,)
        if kind in ("fill", "dot", "cut"):
            cv2.fillPoly(mask, path, ink, cv2.LINE_AA, _SHIFT)
        if kind not in ("dot", "cut"):
            cv2.polylines(mask, path, False, ink, max(1, round(PEN * zoom)), cv2.LINE_AA, _SHIFT)
    return mask


class Canvas:
    """Places are in pixels, and everything is placed by its center."""

    def __init__(self, width: int, height: int) -> None:
        self.picture: Picture = np.zeros((height, width, 3), np.uint8)

    def rect(self, center: Point, size: Point, color: str, rounding: float = 0) -> None:
        self._stamp(center, _rounded(size, rounding), color)

    def photo(self, center: Point, size: Point, picture: Picture, rounding: float = 0) -> None:
        mask = _rounded(size, rounding)
        method = cv2.INTER_AREA if len(picture) > len(mask) else cv2.INTER_CUBIC
        self._stamp(center, mask, cv2.resize(opaque(picture), mask.shape[::-1], interpolation=method))

    def text(self, center: Point, text: str, size: float, color: str, widest: float = np.inf) -> None:
        """One line, which shrinks until it fits."""
        mask = lettering(text, round(size))
        if (zoom := widest / mask.shape[1]) < 1:
            mask = cv2.resize(
                mask, (round(widest), max(1, round(zoom * len(mask)))), interpolation=cv2.INTER_AREA
            )
        self._stamp(center, mask, color)

    def figure(self, center: Point, width: float, figure: Figure, bitmaps: Mapping[str, Picture]) -> None:
        zoom = width / figure.size[0]
        corner = np.array(center) - zoom * np.array(figure.size) / 2
        for shape in figure.shapes():
            self._shape(shape, corner, zoom, bitmaps)

    def _shape(self, shape: Shape, corner: Array, zoom: float, bitmaps: Mapping[str, Picture]) -> None:
        if isinstance(shape, Line):
            points = corner + zoom * np.array(shape.points)
            low, high = points.min(axis=0).astype(int) - 20, points.max(axis=0).astype(int) + 20
            mask, width = np.zeros((high - low)[::-1], np.uint8), max(1, round(shape.width * zoom))
            cv2.polylines(mask, [_fixed(points - low)], shape.closed, (255,), width, cv2.LINE_AA, _SHIFT)
            self._stamp(tuple((low + high) / 2), mask, shape.color)
            return
        center = tuple(corner + zoom * np.array(shape.center))
        match shape:
            case Rect(_, (across, down), color, rounding):
                self.rect(center, (zoom * across, zoom * down), color, zoom * rounding)
            case Bitmap(key, _, (across, down), rounding):
                self.photo(center, (zoom * across + 1, zoom * down + 1), bitmaps[key], zoom * rounding)
            case Label(text, _, size, color):
                self.text(center, text, zoom * size, color)
            case Symbol(icon, _, size, color):
                self._stamp(center, _icon(icon, round(zoom * size)), color)

    def _stamp(self, center: Point, mask: Array, paint: str | Picture) -> None:
        """It must lie within the picture."""
        height, width = mask.shape
        left, top = round(center[0] - width / 2), round(center[1] - height / 2)
        cover = mask[..., None] / np.float32(255)
        if isinstance(paint, str):
            red, green, blue, *opacity = bytes.fromhex(PALETTE.get(paint, paint)[1:])
            paint, cover = (
                np.array((blue, green, red), np.uint8),
                cover * (opacity[0] / 255 if opacity else 1),
            )
        under = self.picture[top : top + height, left : left + width]
        under[:] = under * (1 - cover) + paint * cover + 0.5

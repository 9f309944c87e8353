"""Patches of a picture that can be laid over one another quickly, and how cards and shadows become them."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tools.render.art.pen import SUBPIXEL_BITS
from tools.render.camera import Camera, at_height
from tools.render.cardboard import Placed
from tools.render.colors import Color
from tools.render.shapes import placement, transform
from vision.arrays import Array, Picture

MOST_EDGE_SLICES = 5
"""A card's edge is drawn as copies of its outline, about a pixel apart."""


@dataclass(frozen=True, eq=False)
class Sprite:
    left: int
    top: int
    through: Picture
    """How much of the background is kept, out of 255."""
    color: Picture | None
    """What is added. A shadow adds nothing."""

    def paint(self, picture: Picture) -> None:
        rows, columns = self.through.shape[:2]
        patch = picture[self.top : self.top + rows, self.left : self.left + columns]
        cv2.multiply(patch, self.through, patch, scale=1 / 255)
        if self.color is not None:
            cv2.add(patch, self.color, patch)

    def hides(self, pixels: Array) -> Array:
        """For each of (n, 2) points, whether it is behind this sprite."""
        hidden = np.zeros(len(pixels), bool)
        if self.color is not None:
            local = np.rint(pixels - (self.left, self.top)).astype(int)
            within = ((local >= 0) & (local < self.through.shape[1::-1])).all(axis=1)
            hidden[within] = self.through[local[within, 1], local[within, 0], 0] < 128
        return hidden


@dataclass(frozen=True)
class Window:
    """The part of a picture that a sprite is drawn in."""

    left: int
    top: int
    size: tuple[int, int]

    @staticmethod
    def around(camera: Camera, pixels: Array, margin: float) -> "Window":
        """Never empty: what lies outside the picture gets a pixel at its border."""
        left, top = np.clip(pixels.min(axis=0) - margin, 0, np.array(camera.size) - 1).astype(int).tolist()
        right, bottom = np.minimum(pixels.max(axis=0) + margin + 1, camera.size).astype(int).tolist()
        return Window(left, top, (max(1, right - left), max(1, bottom - top)))

    def sheet(self, scale: float, channels: int) -> Array:
        """Something to draw on, `scale` times as fine as the picture."""
        columns, rows = (max(1, round(side * scale)) for side in self.size)
        return np.zeros((rows, columns, channels), np.uint8)

    def on_sheet(self, pixels: Array, sheet: Array) -> Array:
        """Picture points in the fixed-point form that OpenCV draws with."""
        scale = np.array(sheet.shape[1::-1]) / self.size
        local = (pixels - (self.left, self.top) + 0.5) * scale - 0.5
        fixed: Array = np.rint(local * 2**SUBPIXEL_BITS).astype(np.int32)
        return fixed

    def solid(self, sheet: Array) -> Sprite:
        finer = sheet.shape[1] > self.size[0]
        image = cv2.resize(sheet, self.size, interpolation=cv2.INTER_AREA if finer else cv2.INTER_LINEAR)
        through = cv2.cvtColor(255 - cv2.extractChannel(image, 3), cv2.COLOR_GRAY2BGR)
        return Sprite(self.left, self.top, through, cv2.cvtColor(image, cv2.COLOR_BGRA2BGR))

    def shadow(self, mask: Array, softness: float, depth: float) -> Sprite:
        """`softness` is in the picture's pixels."""
        soft = cv2.GaussianBlur(mask, (0, 0), max(0.4, softness * mask.shape[1] / self.size[0]))
        light = cv2.resize(cv2.convertScaleAbs(soft, alpha=-depth, beta=255), self.size)
        return Sprite(self.left, self.top, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), None)


def fill(sheet: Array, outline: Array, color: Color) -> None:
    cv2.fillPoly(sheet, [outline], (*color, 255), cv2.LINE_AA, SUBPIXEL_BITS)


def scale_at(camera: Camera, placed: Placed) -> float:
    return float(camera.pixels_per_mm(np.array([placed.x, placed.y, placed.top])))


def to_world(placed: Placed, image: Array) -> Array:
    """(3, 3) from pixels of a card's image to the level plane."""
    rows, columns = image.shape[:2]
    stretch = np.diag([placed.card.width / columns, placed.card.length / rows, 1])
    centered = stretch @ placement((1 - columns) / 2, (1 - rows) / 2)
    matrix: Array = placement(placed.x, placed.y, placed.angle) @ centered
    return matrix


def _corners(camera: Camera, placed: Placed, height: float) -> Array:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (placed.card.width / 2, placed.card.length / 2)
    return camera.project(at_height(transform(placement(placed.x, placed.y, placed.angle), corners), height))


def _warp(camera: Camera, placed: Placed, image: Array, height: float, window: Window) -> Array:
    to_window = placement(-window.left, -window.top) @ camera.plane(height) @ to_world(placed, image)
    return cv2.warpPerspective(image, to_window, window.size)


def card_face(camera: Camera, placed: Placed) -> Sprite:
    window = Window.around(camera, _corners(camera, placed, placed.top), 2)
    image = placed.card.image_for(scale_at(camera, placed))
    return window.solid(_warp(camera, placed, image, placed.top, window))


def card_edge(camera: Camera, placed: Placed) -> Sprite:
    """The cut sides of the cardboard, to be painted before its face."""
    bottom = placed.top - placed.card.thickness
    upper, lower = _corners(camera, placed, placed.top), _corners(camera, placed, bottom)
    window = Window.around(camera, np.vstack([upper, lower]), 2)
    outline = cv2.extractChannel(placed.card.image_for(scale_at(camera, placed)), 3)
    slices = min(MOST_EDGE_SLICES, 1 + math.floor(np.abs(upper - lower).max()))
    heights = np.linspace(bottom, placed.top, slices, endpoint=False)
    cover = np.maximum.reduce([_warp(camera, placed, outline, height, window) for height in heights])
    shades = [cv2.convertScaleAbs(cover, alpha=level / 255) for level in placed.card.edge]
    return window.solid(cv2.merge([*shades, cover]))


def card_shadow(camera: Camera, placed: Placed, sun: tuple[float, float]) -> Sprite:
    drop, scale = placed.top - placed.ground, scale_at(camera, placed)
    cast = Placed(placed.card, placed.x + sun[0] * drop, placed.y + sun[1] * drop, placed.angle)
    softness = (0.2 + 0.2 * drop) * scale
    window = Window.around(camera, _corners(camera, cast, placed.ground), 3 * softness)
    outline = cv2.extractChannel(placed.card.image_for(scale), 3)
    return window.shadow(_warp(camera, cast, outline, placed.ground, window), softness, 0.42)


def cast_shadow(points: Array, ground: float, sun: tuple[float, float]) -> Array:
    """Where the shadows of (n, 3) points fall."""
    return at_height(points[:, :2] + np.maximum(points[:, 2:] - ground, 0) * sun, ground)

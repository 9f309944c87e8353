"""The shadows of players who lean over the table, and the head of one who leans into the picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from tools.render.camera import Camera, at_height
from tools.render.chance import Dice
from tools.render.colors import lighter
from tools.render.scene import Head, Scene
from tools.render.shapes import heading, polar
from tools.render.sprites import Sprite, Window, fill
from vision.arrays import Picture

SHRINK = 8
"""These shadows are soft, so they are worked out at a size this many times smaller."""
HEAD_HEIGHT, HEAD_RADIUS = 330, 70
UPRIGHT, LEANING = 560, 200
"""Millimeters from the middle of the box to a player's head."""
_PARTS = ((0, 0, 85), (190, 0, 140), (200, 120, 90), (200, -120, 90), (380, 0, 170))
"""Head, chest, shoulders and back, as discs: millimeters behind the head, to its side, and radius."""


def body_shade(scene: Scene, leans: Iterable[tuple[float, float]]) -> Picture:
    """The light that is left, out of 255. Each lean is a bearing, and a share from upright to right over."""
    assert scene.lamp is not None
    camera = scene.camera
    blocked = np.zeros((camera.size[1] // SHRINK, camera.size[0] // SHRINK), np.float32)
    for bearing, lean in leans:
        back, side = heading(bearing), heading(bearing + 90)
        head = back * (UPRIGHT + (LEANING - UPRIGHT) * lean) + np.array(scene.sun) * HEAD_HEIGHT
        for behind, aside, radius in _PARTS:
            outline = polar(np.full(24, radius)) + head + back * behind + side * aside
            cv2.fillPoly(blocked, [np.rint(camera.project(at_height(outline, 0)) / SHRINK).astype(int)], (1,))
    softness = scene.lamp.size * HEAD_HEIGHT / 2 * float(camera.pixels_per_mm(np.zeros(3))) / SHRINK
    seen = 1 - cv2.GaussianBlur(blocked, (0, 0), softness)
    return cv2.resize(scene.lamp.levels(seen, np.ones_like(seen)), camera.size)


def head_sprite(camera: Camera, head: Head) -> Sprite:
    """A ball of hair, out of focus. Its strands run outward from the crown."""
    place = np.array([[head.x, head.y, head.height]])
    middle, dice = camera.project(place), Dice("hair")
    rim = polar(np.ones(72)) * HEAD_RADIUS * camera.pixels_per_mm(place)
    window = Window.around(camera, middle + rim, 6)
    sheet = window.sheet(0.3, 4)
    fill(sheet, window.on_sheet(middle + rim, sheet), head.hair)
    for start, end in zip(rim[::2], rim[1::2], strict=True):
        strand = middle + np.array([start * dice.uniform(0, 0.4), start, end])
        fill(sheet, window.on_sheet(strand, sheet), lighter(head.hair, dice.uniform(0, 0.15)))
    return window.solid(cv2.GaussianBlur(sheet, (5, 5), 0))


def shaded(picture: Picture, shade: Picture) -> Picture:
    return cv2.multiply(picture, shade, scale=1 / 255)

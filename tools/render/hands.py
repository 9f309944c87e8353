"""Hands and sleeves, as chains of spheres seen through the camera."""

import itertools
from functools import cache

import cv2
import numpy as np

from tools.render.art.pen import SUBPIXEL_BITS
from tools.render.camera import Camera
from tools.render.chance import Dice
from tools.render.colors import WHITE, Color, darker, hsv, lighter, mix, rgb
from tools.render.scene import Arm, Hand, Lamp
from tools.render.shapes import placement, points, polar, rotation
from tools.render.sprites import Sprite, Window, cast_shadow, fill
from vision.arrays import Array

DRAWN_PIXELS = 800
"""Hands move and are out of focus, so they are drawn as if the picture's longer side were this."""

_POINTING = points(
    "48,-20,10,8 74,-27,20,10 112,-10,30,15"
    " 78,52,16,7 68,53,30,8 92,51,35,9.5  68,37,14,8 56,38,33,9 85,37,38,10"
    " 62,20,14,8 50,21,35,9.5 80,21,39,10.5  0,0,4,7 42,2,28,8.8 79,4,38,10.5"
)
_SPREAD = points(
    "34,-36,8,8 68,-34,18,10 112,-10,30,15"
    " 32,70,14,6 62,61,27,7.5 92,51,35,9.5  5,47,10,7 45,42,28,8.5 85,37,38,10"
    " -6,23,8,7.2 38,22,29,9 80,21,39,10.5  0,0,4,7 42,2,28,8.8 79,4,38,10.5"
)
"""Tip, joint and knuckle of the thumb, then of each finger up to the forefinger: back, aside, up, radius."""
_WRIST, _ELBOW, _SHOULDER = points("152,22,42,25 400,44,80,36 760,80,110,44")
_RING = polar(np.ones(20))
_SHADING = ((1.0, -0.24), (0.84, -0.09), (0.6, 0.0), (0.3, 0.05))
"""Ever narrower and lighter copies make a limb look round."""


def random_arm(dice: Dice) -> Arm:
    pale, tan, dark = rgb("f6d2bd"), rgb("c58c62"), rgb("54341f")
    tone = dice.random()
    skin = mix(pale, tan, 2 * tone) if tone < 0.5 else mix(tan, dark, 2 * tone - 1)
    sleeve = hsv(dice.angle(), dice.uniform(0, 0.85), dice.uniform(0.2, 0.95))
    return Arm(skin, sleeve, dice.choice((8, 25, 90, 230)), dice.uniform(0.62, 0.95), dice.chance(0.2))


def _limbs(hand: Hand) -> list[tuple[Color, Array]]:
    """From the lowest up: a color, and (n, 2, 4) pairs of spheres in the hand's own frame."""
    digits = (_POINTING + (_SPREAD - _POINTING) * hand.spread).reshape(5, 3, 4)
    skin = hand.arm.skin
    cuff = _WRIST + (_ELBOW - _WRIST) * hand.arm.cuff / (_ELBOW[0] - _WRIST[0])
    cloth = np.array([30, 0, 0, 5])
    nail = np.array([[(1, 0, 9, 4.2), (7, 0, 11, 4.6)]])
    fingers = [pair for digit in digits for pair in itertools.pairwise(digit)]
    palm = [(digit[2], _WRIST) for digit in digits]
    return [
        (skin, np.array([*fingers, *palm, (_WRIST, cuff + cloth * (1, 0, 0, 0))])),
        (mix(skin, rgb("ffe3dc"), 0.5), nail),
        (hand.arm.sleeve, np.array([(cuff + cloth, _ELBOW + cloth), (_ELBOW + cloth, _SHOULDER + cloth)])),
    ]


def _in_world(hand: Hand, pairs: Array) -> Array:
    spheres: Array = pairs.reshape(-1, 4) * hand.arm.scale * (1, 1 if hand.arm.left else -1, 1, 1)
    spheres[:, :2] = spheres[:, :2] @ rotation(hand.bearing).T
    spheres[:, :3] += hand.x, hand.y, hand.height
    return spheres


def _outlines(camera: Camera, centers: Array, radii: Array) -> Array:
    """(n, points, 2): for each pair of spheres, points whose hull is the limb between them."""
    sizes = radii * camera.pixels_per_mm(centers)
    rings: Array = camera.project(centers)[:, None] + sizes[:, None, None] * _RING
    return rings.reshape(-1, 2 * len(_RING), 2)


def hand_sprites(
    camera: Camera, hand: Hand, ground: float, sun: tuple[float, float], lamp: Lamp | None
) -> list[Sprite]:
    limbs = [(color, _in_world(hand, pairs)) for color, pairs in _limbs(hand)]
    spheres = np.vstack([spheres for _, spheres in limbs])
    scale = min(1, DRAWN_PIXELS / max(camera.size))
    window = Window.around(camera, _outlines(camera, spheres[:, :3], spheres[:, 3]).reshape(-1, 2), 6)
    sheet = window.sheet(scale, 4)
    for (color, limb), (width, light) in itertools.product(limbs, _SHADING):
        shade = lighter(color, light) if light > 0 else darker(color, -light)
        for outline in window.on_sheet(_outlines(camera, limb[:, :3], limb[:, 3] * width), sheet):
            cv2.fillConvexPoly(sheet, cv2.convexHull(outline), (*shade, 255), shift=SUBPIXEL_BITS)
    if lamp:
        shadow = _shadow(camera, spheres, ground, sun, scale / 2, 25 * lamp.size, lamp.shadow_depth)
        return [shadow, window.solid(_mottled(camera, hand, window, cv2.GaussianBlur(sheet, (3, 3), 0)))]
    shadow = _shadow(camera, spheres, ground, sun, scale / 4, 5, 0.27)
    return [shadow, window.solid(cv2.GaussianBlur(sheet, (5, 5), 0))]


@cache
def _mottling() -> Array:
    """Blotches, and creases across the fingers, at a pixel to the millimeter. 128 changes nothing."""
    dice, size = Dice("skin"), (256, 256)
    shade = 7 * dice.clouds(size, (14, 14)) + 4 * dice.clouds(size, (110, 26)) + 3 * dice.clouds(size, size)
    flush = 4 * dice.clouds(size, (12, 12))
    tints = [cv2.convertScaleAbs(124 + shade + flush * redness) for redness in (-0.7, -0.7, 0.5)]
    return cv2.merge([*tints, np.full(size, 128, np.uint8)])


def _mottled(camera: Camera, hand: Hand, window: Window, sheet: Array) -> Array:
    """The pattern moves with the hand."""
    to_sheet = placement(0, 0, 0, sheet.shape[1] / window.size[0]) @ placement(-window.left, -window.top)
    to_sheet = to_sheet @ camera.plane(hand.height + 20) @ placement(hand.x, hand.y, hand.bearing)
    tile = np.linalg.inv(to_sheet)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    pattern = cv2.warpPerspective(_mottling(), tile, sheet.shape[1::-1], None, flags, cv2.BORDER_WRAP)
    return cv2.multiply(sheet, pattern, scale=1 / 128)


def _shadow(
    camera: Camera,
    spheres: Array,
    ground: float,
    sun: tuple[float, float],
    scale: float,
    blur_mm: float,
    depth: float,
) -> Sprite:
    outlines = _outlines(camera, cast_shadow(spheres[:, :3], ground, sun), spheres[:, 3])
    softness = blur_mm * float(camera.pixels_per_mm(spheres[0, :3]))
    window = Window.around(camera, outlines.reshape(-1, 2), 3 * softness)
    sheet = window.sheet(scale, 1)
    for outline in window.on_sheet(outlines, sheet):
        fill(sheet, cv2.convexHull(outline), WHITE)
    return window.shadow(sheet, softness, depth)

"""Table tops. A top is a tile that repeats by mirroring."""

from functools import lru_cache

import cv2
import numpy as np

from tools.render.cardboard import Card, Placed
from tools.render.chance import Dice
from tools.render.colors import hsv
from vision.arrays import Array

PLAIN_TABLES = ("oak", "walnut", "linen", "painted")
TABLES = (*PLAIN_TABLES, "gingham", "dotted")
_PIXELS, _WIDTH_MM = 1024, 640
_SIZE = (_PIXELS, _PIXELS)
_VARIANTS = 5
"""Tops of one kind. Making one costs more than a picture does, so they are reused."""


def _grain(dice: Dice) -> Array:
    rings = np.arange(_PIXELS, dtype=np.float32)[:, None] / 3.5 + 4 * dice.clouds(_SIZE, (4, 9))
    streaks = 0.04 * dice.clouds(_SIZE, (3, 14)) + 0.025 * dice.clouds(_SIZE, (24, 500))
    grain: Array = 1 + streaks - 0.07 * np.sin(rings / 2) ** 8
    grain[:: _PIXELS // 4] *= 0.7
    return grain


def _weave(dice: Dice) -> Array:
    threads = dice.clouds(_SIZE, (700, 40)) + dice.clouds(_SIZE, (40, 700))
    weave: Array = 1 + 0.025 * threads + 0.025 * dice.clouds(_SIZE, (7, 7))
    return weave


def _pattern(kind: str) -> Array:
    """The share of white in a cloth."""
    phase = (np.arange(_PIXELS, dtype=np.float32) + 32.5) % 64 - 32
    if kind == "gingham":
        stripes = (np.abs(phase) < 16).astype(np.float32)
        return 0.42 * (stripes + stripes[:, None])
    dots: Array = 0.85 * np.clip(13 - np.hypot(phase, phase[:, None]), 0, 1)
    return dots * (kind == "dotted")


@lru_cache(maxsize=len(TABLES) * _VARIANTS)
def _top(kind: str, variant: int) -> Card:
    dice = Dice(f"table {kind} {variant}")
    color = {
        "oak": hsv(dice.uniform(30, 38), dice.uniform(0.35, 0.5), dice.uniform(0.75, 0.88)),
        "walnut": hsv(dice.uniform(18, 28), 0.58, dice.uniform(0.35, 0.55)),
        "painted": hsv(dice.angle(), 0.05, dice.uniform(0.78, 0.9)),
    }.get(kind, hsv(dice.angle(), dice.uniform(0.3, 0.65), dice.uniform(0.45, 0.8)))
    shade = _grain(dice) if kind in ("oak", "walnut") else _weave(dice) ** (0.3 if kind == "painted" else 1)
    white = _pattern(kind)
    return Card(cv2.merge([cv2.convertScaleAbs((c + (245 - c) * white) * shade) for c in color]), _WIDTH_MM)


def lay_table(kind: str, dice: Dice) -> Placed:
    return Placed(_top(kind, dice.randrange(_VARIANTS)), dice.around(150), dice.around(150), dice.angle())

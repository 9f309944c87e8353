"""The faces of the round tokens, as BGRA pictures that the rim touches on all four sides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from tools.render.art.lookalikes import LOOKALIKES, draw_face
from tools.render.art.nessie import PART_CENTERS, Costume, draw_nessie
from tools.render.art.pen import Pen
from tools.render.chance import Dice
from tools.render.colors import Color, lighter
from tools.render.shapes import oval
from vision.arrays import Array

FACE_PIXELS = 384
EYE_SPOTS = ((72, 88), (172, 96), (256, 116), (84, 160), (196, 128), (238, 162))
"""Where on Nessie's sheet a face turns each part into some other creature."""


@dataclass(frozen=True)
class TokenStyle:
    """What all of a box's tokens have in common."""

    water: Color
    ring: Color | None = None
    zoom: float = 0.9
    distortion: float = 0
    """If not 0, picks a way of bending every drawing, so that no two boxes have the same shapes."""


@lru_cache(maxsize=1)
def _bend(distortion: float) -> Array:
    dice, size = Dice(f"bend {distortion}"), (FACE_PIXELS, FACE_PIXELS)
    shifts = np.array([dice.clouds(size, (4, 4)), dice.clouds(size, (4, 4))])
    bend: Array = np.indices(size, np.float32)[::-1] + 0.035 * FACE_PIXELS * shifts
    return bend


def token_face(style: TokenStyle, draw: Callable[[Pen], None]) -> Array:
    pen = Pen(100, 100, FACE_PIXELS / 100)
    with pen.inside(oval(0, 0, 49.8)):
        pen.wash(lighter(style.water, 0.12), style.water)
        with pen.at(0, 0, scale=style.zoom):
            draw(pen)
        if style.distortion:
            bend = _bend(style.distortion)
            pen.image = cv2.remap(
                pen.image, bend[0], bend[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
            )
        if style.ring:
            pen.line(style.ring, 7, oval(0, 0, 50), closed=True)
    return pen.image


def draw_part(pen: Pen, costume: Costume, part: int) -> None:
    """Parts count from 0."""
    x, y = PART_CENTERS[part]
    with pen.at(-x, -y):
        draw_nessie(pen, costume)


def draw_lookalike(pen: Pen, costume: Costume, part: int) -> None:
    LOOKALIKES[part](pen, costume)


def draw_near_copy(pen: Pen, costume: Costume, part: int) -> None:
    """The hardest kind of look-alike: the part itself, but for one small patch."""
    draw_part(pen, costume, part)
    x, y = (spot - center for spot, center in zip(EYE_SPOTS[part], PART_CENTERS[part], strict=True))
    pen.shape(costume.fins, oval(x * 0.7, y * 0.7, 17, 14))
    draw_face(pen, x * 0.7, y * 0.7 - 1, 0.85)

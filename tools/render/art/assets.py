"""The app's pictures, drawn with the same pen as the sample box."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
from PIL import Image

from tools.render.art import lake_life
from tools.render.art.moods import MOODS, draw_mood
from tools.render.art.nessie import SAMPLE_COSTUME, draw_nessie
from tools.render.art.pen import Pen
from tools.render.art.tile import draw_portrait
from tools.render.art.tokens import draw_lookalike, draw_part
from tools.render.colors import GOLD, WHITE, rgb
from tools.render.shapes import oval, slab
from vision.arrays import Array

OVERSAMPLING = 3
PART_PIXELS = 300


def _drawn(width: int, height: int, pixels_per_unit: float, draw: Callable[[Pen], None]) -> Array:
    pen = Pen(width, height, pixels_per_unit * OVERSAMPLING)
    draw(pen)
    return cv2.resize(pen.image, None, fx=1 / OVERSAMPLING, fy=1 / OVERSAMPLING, interpolation=cv2.INTER_AREA)


def _nessie(pen: Pen) -> None:
    with pen.at(-150, -97):
        draw_nessie(pen, SAMPLE_COSTUME)


def _icon(pen: Pen) -> None:
    with pen.inside(slab(0, 0, 99, 99, 22)):
        pen.wash(rgb("3fb5ec"), rgb("1767b8"))
        pen.shape(WHITE, oval(0, 0, 45))
        with pen.inside(oval(0, 0, 41)):
            pen.wash(rgb("d4f7fd"), rgb("7fd3f2"))
            with pen.at(3, 3, scale=0.88):
                draw_part(pen, SAMPLE_COSTUME, 0)


def write_assets(folder: Path) -> None:
    portrait = _drawn(300, 200, PART_PIXELS / 100, partial(draw_portrait, costume=SAMPLE_COSTUME))
    pictures = {
        "nessie": _drawn(300, 200, 3, _nessie),
        "portrait": portrait,
        "icon": _drawn(100, 100, 5.12, _icon),
        "lucky-fish": _drawn(100, 100, 3, partial(lake_life.lucky_fish, color=GOLD)),
        "lookalike": _drawn(100, 100, 3, partial(draw_lookalike, costume=SAMPLE_COSTUME, part=1)),
        "nothing": _drawn(100, 100, 3, partial(lake_life.bubbles, color=rgb("7fd3f2"))),
    }
    pictures |= {f"nessie-{mood}": _drawn(100, 100, 2.4, partial(draw_mood, mood=mood)) for mood in MOODS}
    for part in range(6):
        top, left = (PART_PIXELS * step for step in divmod(part, 3))
        pictures[f"part-{part + 1}"] = portrait[top : top + PART_PIXELS, left : left + PART_PIXELS]
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        straight = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGRA2RGBA), cv2.COLOR_mRGBA2RGBA)
        Image.fromarray(straight).save(folder / f"{name}.png", optimize=True)

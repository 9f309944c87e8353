"""The picture that the players piece together, and the camera tile that holds it."""

import numpy as np

from tools.render.art import lake_life
from tools.render.art.nessie import Costume, draw_nessie
from tools.render.art.pen import Pen
from tools.render.colors import CREAM, GOLD, INK, PINK, WHITE, Color, darker, lighter, rgb
from tools.render.shapes import blob, oval, points, slab
from vision.arrays import Array

TILE_UNITS = (340, 260)
MM_PER_UNIT = 0.3
TILE_WIDTH = TILE_UNITS[0] * MM_PER_UNIT
PICTURE_DROP = 12
"""Units from the middle of the tile down to the middle of its picture."""


def draw_portrait(pen: Pen, costume: Costume) -> None:
    """Nessie at home, 300 by 200 around the origin."""
    with pen.inside(slab(0, 0, 300, 200, 0.1)), pen.at(-150, -100):
        pen.wash(rgb("b8f0fa"), rgb("3fa9e0"))
        pen.fill(rgb("f6dfa4"), blob("-30,200 20,186 90,192 170,186 250,192 330,184 300,240 0,240"))
        scenery = (
            (lake_life.weed, rgb("1fa58c"), 12, 172, 0.55),
            (lake_life.fern, rgb("1fa58c"), 288, 160, 0.5),
            (lake_life.bubbles, rgb("9fe3ff"), 108, 32, 0.36),
            (lake_life.bubbles, rgb("9fe3ff"), 14, 104, 0.22),
            (lake_life.small_fish, rgb("b57bee"), 200, 24, 0.3),
            (lake_life.scallop, PINK, 186, 189, 0.22),
        )
        for draw, color, x, y, scale in scenery:
            with pen.at(x, y, scale=scale):
                draw(pen, color)
        draw_nessie(pen, costume)


def square_tokens(costume: Costume, pixels_per_unit: float) -> list[Array]:
    """The portrait cut in six, row by row."""
    pen = Pen(300, 200, pixels_per_unit)
    draw_portrait(pen, costume)
    return [square.copy() for row in np.vsplit(pen.image, 2) for square in np.hsplit(row, 3)]


def camera_tile(costume: Costume, color: Color, finished: bool, pixels_per_unit: float) -> Array:
    pen = Pen(*TILE_UNITS, pixels_per_unit)
    pen.fill(color, slab(0, 8, 338, 242, 20), slab(0, -112, 110, 34, 12), slab(-118, -114, 44, 20, 6))
    pen.shape(CREAM, slab(0, -113, 46, 15, 5))
    pen.shape(GOLD, oval(132, -102, 5))
    with pen.at(0, PICTURE_DROP):
        pen.shape(WHITE, slab(0, 0, 306, 206, 3))
        if finished:
            draw_portrait(pen, costume)
        else:
            pen.fill(lighter(darker(color, 0.5), 0.25), slab(0, 0, 300, 200, 1))
        joints = np.split(points("-50,-100 -50,100 50,-100 50,100 -150,0 150,0"), 3)
        pen.line(lighter(INK, 0.35), 0.5, *joints)
    return pen.image

"""Small things on and around the lake. Each fits a circle of radius 50."""

from tools.render.art import lake_life
from tools.render.art.nessie import draw_duck
from tools.render.art.pen import Pen
from tools.render.colors import CREAM, GOLD, INK, PINK, RED, WHITE, Color, darker, lighter, rgb
from tools.render.shapes import blob, oval, points, rounded, slab, star

_BARK, _LEAVES, _STONE = rgb("94603a"), rgb("2f9e55"), rgb("c3c2d1")


def castle(pen: Pen, color: Color) -> None:
    pen.shape(_STONE, points("-24,34 -24,-6 -12,-6 -12,0 -5,0 -5,-6 5,-6 5,0 12,0 12,-6 24,-6 24,34"))
    for x, top in ((-25, -12), (24, -20)):
        with pen.at(x, top):
            pen.shape(lighter(_STONE, 0.35), points(f"-9,0 9,0 9,{34 - top} -9,{34 - top}"))
            pen.shape(color, points("-13,0 0,-23 13,0"))
            pen.fill(INK, slab(0, 12, 5, 10, 2.4))
    pen.shape(_BARK, slab(0, 23, 15, 22, 6))
    pen.line(INK, 1.6, points("0,-6 0,-36"))
    pen.shape(GOLD, points("0,-36 14,-31 0,-25"))


def cottage(pen: Pen, color: Color) -> None:
    pen.shape(_STONE, slab(18, -24, 9, 18, 1))
    pen.shape(CREAM, slab(0, 14, 62, 36, 2))
    pen.shape(color, points("-39,0 -24,-24 24,-24 39,0"))
    pen.shape(_BARK, slab(-13, 20, 13, 23, 3))
    pen.shape(GOLD, slab(14, 14, 15, 13, 1))


def pine(pen: Pen, color: Color) -> None:
    pen.shape(_BARK, slab(0, 35, 10, 18, 2))
    for y, scale in ((30, 1), (10, 0.8), (-10, 0.6)):
        with pen.at(0, y, scale=scale):
            pen.shape(lighter(darker(_LEAVES, 0.25), 0.3 - 0.3 * scale), points("-34,0 0,-50 34,0"))
    pen.fill(color, oval(0, -40, 4))


def tree(pen: Pen, color: Color) -> None:
    pen.shape(_BARK, slab(0, 30, 12, 28, 3))
    pen.shape(_LEAVES, rounded(star(0, -10, 36, 8, 0.86)))
    pen.fill(color, *(oval(x, y, 4.6) for x, y in points("-17,-14 3,-29 18,-8 -3,4")))


def sheep(pen: Pen, color: Color) -> None:
    pen.line(INK, 6, points("-10,14 -10,33"), points("18,14 18,33"))
    pen.shape(WHITE, rounded(star(0, 0, 36, 10, 0.84) * (1, 0.75) + (5, 0)))
    pen.shape(lighter(INK, 0.2), oval(-29, -6, 12, 14), oval(-17, -17, 8, 3.6, -20))
    pen.eye(-31, -9, 3.8)
    pen.shape(lighter(color, 0.3), oval(-26, 11, 5))


def flower(pen: Pen, color: Color) -> None:
    pen.shape(lighter(color, 0.25), *(oval(x, y, 15) for x, y in star(0, 0, 22)[::2]))
    pen.shape(GOLD, oval(0, 0, 11))


def stones(pen: Pen, color: Color) -> None:
    pen.shape(_STONE, blob("-34,18 -26,-14 2,-22 18,2 8,22"))
    pen.shape(lighter(color, 0.6), oval(22, 18, 16, 11))


def boat(pen: Pen, color: Color) -> None:
    pen.shape(WHITE, points("-2,-42 -2,12 -32,12"))
    pen.shape(GOLD, points("4,-30 4,12 28,12"))
    pen.shape(color, points("-38,18 38,18 25,35 -25,35"))


def duck(pen: Pen, color: Color) -> None:
    pen.line(lighter(color, 0.8), 3, oval(0, 26, 40, 12), closed=True)
    with pen.at(0, -2, scale=1.6):
        draw_duck(pen)


LANDMARKS = (castle, cottage, sheep, tree)
ON_LAND = (pine, tree, pine, sheep, flower, stones)
AFLOAT = (boat, duck, lake_life.lily, lake_life.small_fish, lake_life.bubbles)
BRIGHT = (RED, PINK, rgb("b57bee"), rgb("ff8a2b"))

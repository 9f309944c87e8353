"""What else lives in the lake. Each drawing fits a circle of radius 50 and takes its main color."""

from tools.render.art.lookalikes import draw_face
from tools.render.art.nessie import draw_starfish
from tools.render.art.pen import Pen
from tools.render.colors import CREAM, GOLD, INK, ORANGE, PINK, RED, WHITE, Color, darker, lighter, mix
from tools.render.shapes import blob, curve, oval, points, star, tube


def lucky_fish(pen: Pen, color: Color) -> None:
    fins = mix(color, RED, 0.55)
    pen.shape(fins, blob("16,4 30,-14 43,-15 38,4 43,22 30,21"), blob("-8,22 8,20 8,35 -2,32"))
    pen.shape(fins, blob("-2,-16 8,-26 20,-21 16,-6"))
    body = blob("-38,6 -26,-13 -5,-19 14,-11 25,4 14,19 -6,27 -27,22")
    pen.shape(color, body)
    with pen.inside(body):
        pen.fill(lighter(color, 0.55), oval(-10, 30, 32, 14))
        for x, y in points("3,-9 4,2 3,13 12,-3 12,8"):
            pen.line(mix(color, RED, 0.35), 1.4, curve(f"{x},{y - 4} {x + 3},{y} {x},{y + 4}"))
    pen.shape(fins, blob("-11,10 -1,7 0,17"))
    pen.eye(-21, -1, 6)
    pen.line(INK, 1.6, curve("-34,11 -27,15 -20,12"))
    with pen.at(-15, -23, -16):
        pen.shape(CREAM, points("-10,6 -13,-9 -5,-2 0,-13 5,-2 13,-9 10,6"))
        pen.fill(RED, oval(0, 1.5, 2.3))
    pen.fill(
        WHITE, *(star(x, y, size, 4, 0.3) for x, y, size in points("14,-36,7 -37,-17,5 20,33,6 -21,35,4"))
    )


def small_fish(pen: Pen, color: Color) -> None:
    pen.shape(darker(color, 0.15), blob("18,0 38,-17 35,0 38,17"), blob("-10,-14 6,-27 13,-10"))
    body = blob("-38,1 -22,-15 2,-17 24,0 2,17 -22,15")
    pen.shape(color, body)
    with pen.inside(body):
        pen.line(lighter(color, 0.7), 5, curve("-8,-20 -4,0 -8,20"), curve("6,-20 9,0 6,20"))
    pen.eye(-22, -3, 5.2)
    pen.line(INK, 1.6, curve("-33,6 -28,9 -23,8"))


def school(pen: Pen, color: Color) -> None:
    for x, y, scale in points("-6,-23,.56 -16,10,.62 19,23,.46"):
        with pen.at(x, y, 8, scale):
            small_fish(pen, color)


def weed(pen: Pen, color: Color) -> None:
    blades = ("-6,34,2 -22,16,5 -20,-2,6 -30,-20,1.5", "6,34,2 20,18,5 19,2,6 31,-13,1.5")
    for blade in blades:
        pen.shape(darker(color, 0.18), tube(blade))
    pen.shape(color, tube("0,34,3 -4,14,6 5,-6,7 -3,-24,5 3,-40,1.5"))
    pen.line(lighter(color, 0.45), 1.3, curve("0,30 -4,14 5,-6 -3,-24"))
    pen.shape(mix(CREAM, INK, 0.3), oval(-7, 36, 10, 5.5), oval(9, 37, 8, 4.5))


def fern(pen: Pen, color: Color) -> None:
    pen.line(darker(color, 0.5), 3, curve("-5,42 0,12 1,-12 6,-30"))
    for x, y, size in points("-2,26,15 0,8,14 1,-10,11"):
        pen.shape(color, oval(x - size, y - 8, size, 5, 30), oval(x + size, y - 5, size, 5, -26))
    pen.shape(lighter(color, 0.3), oval(7, -32, 5, 10, 14))


def lily(pen: Pen, color: Color) -> None:
    pad = oval(0, 0, 38, angle=40)
    pad[:5] = 6, 6
    pen.shape((96, 150, 34), pad)
    for turn in range(0, 360, 45):
        with pen.at(-6, -6, turn):
            pen.shape(lighter(color, 0.4 * (turn % 90 == 0)), blob("2,0 13,-6 24,0 13,6"))
    pen.shape(GOLD, oval(-6, -6, 6))


def scallop(pen: Pen, color: Color) -> None:
    pen.shape(darker(color, 0.12), points("-15,33 -12,18 12,18 15,33"))
    for turn in (-48, 48, -24, 24, 0):
        with pen.at(0, 27, turn, 1 - abs(turn) / 260):
            pen.shape(lighter(color, 0.4 * (abs(turn) == 24)), tube("0,0,2 0,-26,7 0,-50,11"))


def snail_shell(pen: Pen, color: Color) -> None:
    pen.shape(color, oval(3, -3, 31), tube("4,16,13 -24,19,14"))
    pen.shape(darker(color, 0.35), oval(-29, 19, 7, 12))
    coil = curve("-21,5 -17,-15 3,-24 22,-10 19,11 1,15 -9,1 -2,-11 9,-7 7,2 2,0")
    pen.line(lighter(color, 0.55), 4, coil + 2.5)
    pen.line(mix(color, INK, 0.68), 2, coil)


def cone_shell(pen: Pen, color: Color) -> None:
    for step, (y, size) in enumerate(points("-35,5 -26,10 -13,15 3,20 20,23")):
        pen.shape(lighter(color, 0.6 * (step % 2)), oval(0, y, size, size * 0.66, -12))
    pen.shape(PINK, oval(8, 25, 11, 7, -30))


def bubbles(pen: Pen, color: Color) -> None:
    for x, y, radius in points("-12,12,21 19,-13,14 -11,-26,9 22,21,8 8,-37,4"):
        with pen.at(x, y):
            pen.shape(WHITE, oval(0, 0, radius))
            pen.fill(lighter(color, 0.45), oval(0, 0, radius * 0.84))
            pen.fill(WHITE, oval(-0.35 * radius, -0.38 * radius, 0.28 * radius, 0.17 * radius, -45))


def _crab(pen: Pen, color: Color) -> None:
    for flip in (False, True):
        with pen.at(0, 0, flip=flip):
            legs = [tube(f"14,{y},2.5 31,{y + 2},2.5 36,{y + 10},1.5") for y in (4, 14)]
            pen.shape(color, *legs, tube("16,0,3 27,-14,3"), blob("20,-18 22,-33 28,-23 36,-30 34,-14"))
    pen.shape(color, oval(0, 8, 24, 18))
    draw_face(pen, 0, 5)


def _jellyfish(pen: Pen, color: Color) -> None:
    for x in (-18, -6, 6, 18):
        pen.shape(lighter(color, 0.5), tube(f"{x},0,3 {x + 4},14,2.6 {x - 3},26,2.2 {x},37,1.5"))
    pen.shape(color, blob("-30,2 -22,-25 0,-36 22,-25 30,2 0,6"))
    draw_face(pen, 0, -14)


def _boot(pen: Pen, color: Color) -> None:
    pen.shape(color, points("-2,-32 26,-32 26,26 -2,26"), tube("14,14,12 -22,16,10"))
    pen.shape(ORANGE, tube("-31,27,3 26,27,3"), tube("-3,-31,3 27,-31,3"))


def _starfish(pen: Pen, color: Color) -> None:
    draw_starfish(pen, color, 40)


NOTHINGS = (small_fish, weed, scallop, bubbles, school, lily, snail_shell, fern, cone_shell)
STRANGERS = (_crab, _jellyfish, _boot, _starfish)
"""Never in the owner's photos, so never taught."""

"""Nessie, on a sheet 300 by 200 with the origin at its top left: one part in each square of 100."""

from dataclasses import dataclass

from tools.render.art.pen import Pen
from tools.render.colors import CREAM, GOLD, INK, ORANGE, PINK, RED, WHITE, Color, darker, lighter, rgb
from tools.render.shapes import blob, curve, oval, points, rounded, star, tube

PART_CENTERS = ((51, 50), (154, 63), (254, 58), (66, 143), (154, 140), (240, 150))
"""What each part's round token is centered on: the top row from the left, then the bottom row."""


@dataclass(frozen=True)
class Costume:
    """Nessie's colors, which her look-alikes borrow."""

    skin: Color
    belly: Color
    fins: Color
    spots: Color
    wool: Color
    dressed: bool
    """With her bonnet, her scarf and her friends."""


SAMPLE_COSTUME = Costume(rgb("58c96b"), rgb("f4f3b0"), rgb("ff9a3c"), rgb("2c9c66"), RED, dressed=True)


def draw_nessie(pen: Pen, costume: Costume) -> None:
    _fins(pen, costume)
    _body(pen, costume)
    _flipper(pen, costume, 104, 146, flip=False)
    _flipper(pen, costume, 212, 146, flip=True)
    _head(pen, costume)
    if costume.dressed:
        _scarf(pen, costume.wool)
        _bonnet(pen, costume.wool)
        with pen.at(156, 41, -4, 0.95):
            draw_duck(pen)
        with pen.at(158, 131, 14):
            draw_starfish(pen, PINK, 16)


def _fins(pen: Pen, costume: Costume) -> None:
    plate = blob("-9,6 -8,-7 0,-16 8,-7 9,6")
    plates = "106,90,-52,.85 120,75,-36,1 138,67,-14,.9 178,68,20,1 198,78,38,1 214,93,46,.85"
    for x, y, angle, scale in points(f"{plates} 279,103,110,.7 281,84,84,.65 75,74,84,.6"):
        with pen.at(x, y, angle, scale):
            pen.shape(costume.fins, plate)
            pen.fill(lighter(costume.fins, 0.4), oval(-2, -7, 2.2, 4, 15))
    with pen.at(254, 54, -28):
        pen.shape(costume.fins, blob("0,6 -18,-7 -27,-24 -17,-35 -5,-30 0,-23 5,-30 17,-35 27,-24 18,-7"))
        ribs = ("-3,-4 -12,-14 -17,-26", "3,-4 12,-14 17,-26", "0,-4 0,-16")
        pen.line(lighter(costume.fins, 0.5), 2.4, *map(curve, ribs))


def _body(pen: Pen, costume: Costume) -> None:
    trunk = blob("84,128 108,90 132,68 160,63 192,76 220,104 234,132 214,162 160,176 108,164")
    neck = tube("108,138,28 76,122,22 60,94,17 57,60,16")
    tail = tube("208,134,27 244,127,19 266,105,13 267,76,9 255,55,6")
    pen.shape(costume.skin, trunk, neck, tail)
    with pen.inside(trunk, neck, tail):
        pen.fill(costume.belly, tube("36,70,14 42,108,16 70,150,20 120,175,24 170,177,26 236,162,17"))
        pen.fill(costume.belly, tube("230,164,18 264,138,9 282,108,5"))
        folds = "38,84 52,83|42,99 56,95|56,135 68,125|68,147 78,137|128,151 125,176|143,152 142,178"
        folds += "|158,152 158,178|173,151 175,178|188,150 191,176|246,141 252,150|260,132 268,138"
        pen.line(darker(costume.belly, 0.22), 1.6, *map(points, folds.split("|")))
        pen.line(lighter(costume.skin, 0.4), 4, curve("112,98 126,81 142,74"), curve("258,96 261,86 260,76"))
        spots = "150,90,9 174,88,6 191,104,9 128,106,7 168,106,4 212,118,5 238,121,6 255,114,4 269,92,3.5"
        for x, y, radius in points(f"{spots} 108,116,4 126,130,4 188,130,5 266,72,2.6"):
            pen.fill(costume.spots, oval(x, y, radius, radius * 0.82, x))


def _flipper(pen: Pen, costume: Costume, x: float, y: float, flip: bool) -> None:
    outline = blob("6,-6 -10,-6 -34,6 -56,26 -52,38 -28,38 -4,24 10,8")
    with pen.at(x, y, flip=flip):
        pen.shape(costume.skin, outline)
        with pen.inside(outline):
            pen.fill(costume.fins if flip else costume.spots, oval(-58, 38, 22, 27, -30))
        pen.line(
            darker(costume.skin, 0.45), 1.6, curve("-52,31 -42,23 -34,20"), curve("-41,38 -33,30 -26,27")
        )
        pen.fill(costume.spots, oval(-12, 8, 4.5), oval(-23, 13, 3), oval(-11, 18, 2.4))


def draw_bust(pen: Pen, costume: Costume) -> None:
    """Her head and neck, with no eyes or mouth."""
    pen.shape(costume.skin, tube("57,60,15 59,82,13"))
    _skull(pen, costume)
    _bonnet(pen, costume.wool)
    pen.fill(PINK, oval(69, 61, 6.5, 4.6, -15))


def _skull(pen: Pen, costume: Costume) -> None:
    skull = blob("13,58 20,45 32,39 42,27 60,25 77,36 82,54 72,71 50,77 25,74")
    pen.shape(costume.skin, skull)
    with pen.inside(skull):
        pen.fill(lighter(costume.skin, 0.35), oval(28, 64, 25, 17, 8))
    pen.fill(darker(costume.skin, 0.55), oval(20, 53, 1.4, 2), oval(28, 53, 1.4, 2))


def _head(pen: Pen, costume: Costume) -> None:
    _skull(pen, costume)
    pen.eye(42, 43, 6.6)
    pen.eye(60, 45, 7.8)
    pen.fill(PINK, oval(69, 61, 6.5, 4.6, -15))
    mouth = blob("31,62 43,64 57,60 53,69 43,72 35,69")
    pen.fill(rgb("7a1f3d"), mouth)
    with pen.inside(mouth):
        pen.fill(PINK, oval(46, 73, 7, 5))
    pen.line(INK, 1.6, curve("25,60 33,63 44,64 58,59"))


def _tartan(pen: Pen, wool: Color, x: float, y: float) -> None:
    with pen.at(x, y, 14):
        for offset in range(-48, 49, 12):
            across, down = points(f"-50,{offset} 50,{offset}"), points(f"{offset},-50 {offset},50")
            pen.line(darker(wool, 0.35), 3.6, across, down)
            pen.line(GOLD, 0.9, across + 6, down + 6)


def _bonnet(pen: Pen, wool: Color) -> None:
    crown = oval(59, 22, 25, 10.5, 14)
    pen.shape(wool, crown)
    with pen.inside(crown):
        _tartan(pen, wool, 59, 22)
    pen.shape(darker(wool, 0.3), tube("42,26,2.6 57,29,2.8 73,34,2.6"))
    pen.shape(GOLD, oval(62, 10, 5.4))


def _scarf(pen: Pen, wool: Color) -> None:
    pen.line(GOLD, 2.6, *(points(f"{x},{y} {x - 4},{y + 10}") for x, y in ((25, 148), (31, 151), (37, 153))))
    for piece in (tube("52,120,7 38,131,8 32,145,8.5"), tube("47,116,8 66,114,9.5 85,103,8")):
        pen.shape(wool, piece)
        with pen.inside(piece):
            _tartan(pen, wool, 56, 122)


def draw_duck(pen: Pen) -> None:
    pen.shape(ORANGE, oval(-20, -7, 7, 3.2, -5))
    pen.shape(GOLD, blob("-15,9 -7,1 8,2 21,-4 20,12 8,22 -8,21"), oval(-8, -9, 10.5))
    pen.shape(darker(GOLD, 0.08), blob("-3,9 5,7 14,7 9,15 1,15"))
    pen.fill(INK, oval(-11, -11, 2))
    pen.fill(WHITE, oval(-11.6, -11.7, 0.7))
    pen.fill(PINK, oval(-5, -5, 2.6, 1.8))


def draw_starfish(pen: Pen, color: Color, radius: float) -> None:
    with pen.at(0, 0, scale=radius / 18):
        pen.shape(color, rounded(star(0, 0, 18, waist=0.52)))
        pen.fill(CREAM, *(oval(x, y, 1.1) for x, y in star(0, 0, 13)[::2]))
        pen.fill(INK, oval(-3.6, -2, 1.5), oval(3.6, -2, 1.5))
        pen.line(INK, 1.1, curve("-3.4,2.6 0,4.8 3.4,2.6"))

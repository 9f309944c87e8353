"""Nessie's face as she reacts to the game, on a sheet of 100 by 100 around the origin."""

from tools.render.art.nessie import SAMPLE_COSTUME, draw_bust
from tools.render.art.pen import Pen
from tools.render.colors import GOLD, INK, ORANGE, PINK, RED, WHITE, rgb
from tools.render.shapes import blob, curve, oval, points, star

_THROAT = rgb("7a1f3d")


def _laugh(pen: Pen) -> None:
    mouth = blob("28,60 43,63 60,57 56,69 44,75 33,70")
    pen.shape(_THROAT, mouth)
    with pen.inside(mouth):
        pen.fill(PINK, oval(46, 75, 9, 6))


def _glad(pen: Pen) -> None:
    pen.line(INK, 2.6, curve("36,46 42,38 48,46"), curve("53,48 60,39 67,48"))
    _laugh(pen)
    pen.shape(GOLD, star(14, 27, 8), star(88, 66, 5))


def _surprised(pen: Pen) -> None:
    pen.eye(42, 44, 7.4)
    pen.eye(61, 46, 8.8)
    pen.shape(_THROAT, oval(42, 67, 4.4, 5.6))
    pen.shape(rgb("7fd3f2"), blob("88,34 92,44 88,48 84,44"))


def _cheering(pen: Pen) -> None:
    pen.shape(GOLD, star(42, 44, 8.5), star(61, 46, 10))
    _laugh(pen)
    for (x, y, angle), color in zip(
        points("10,32,20 24,16,-30 90,50,60 88,76,-20 10,80,45"), _CONFETTI, strict=True
    ):
        pen.shape(color, oval(x, y, 4.4, 2.2, angle))


_CONFETTI = RED, GOLD, PINK, ORANGE, WHITE
MOODS = {"glad": _glad, "surprised": _surprised, "cheering": _cheering}


def draw_mood(pen: Pen, mood: str) -> None:
    with pen.at(-50, -48):
        draw_bust(pen, SAMPLE_COSTUME)
        MOODS[mood](pen)

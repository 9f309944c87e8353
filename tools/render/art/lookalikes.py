"""Six creatures in Nessie's colors, each posed like one of her parts. They fit a circle of radius 50."""

from tools.render.art.nessie import Costume
from tools.render.art.pen import Pen
from tools.render.colors import INK, PINK, darker, lighter
from tools.render.shapes import blob, curve, oval, points, rounded, star, tube


def draw_face(pen: Pen, x: float, y: float, scale: float = 1) -> None:
    with pen.at(x, y, scale=scale):
        pen.eye(-7.5, -3, 5.2)
        pen.eye(7.5, -3, 5.2)
        pen.fill(PINK, oval(-14, 6, 3.6, 2.5), oval(14, 6, 3.6, 2.5))
        pen.line(INK, 1.6, curve("-6,7 0,10.5 6,7"))


def _spots(pen: Pen, costume: Costume, text: str) -> None:
    pen.fill(costume.spots, *(oval(x, y, radius) for x, y, radius in points(text)))


def _seahorse(pen: Pen, costume: Costume) -> None:
    pen.shape(costume.wool, rounded(star(5, -27, 17, 7, 0.62)))
    pen.shape(costume.fins, blob("14,6 30,-4 34,8 29,19"))
    body = tube("6,-16,11 6,6,14 8,24,8 2,38,5 -10,37,4 -11,28,3 -5,27,2.4")
    pen.shape(costume.skin, body, oval(1, -19, 17, 14), tube("-8,-15,8 -22,-11,5 -31,-10,6"))
    with pen.inside(body):
        pen.fill(costume.belly, oval(-7, 10, 11, 14))
        pen.line(darker(costume.belly, 0.22), 1.4, *(points(f"-9,{y} 2,{y}") for y in (4, 10, 16)))
    pen.eye(-2, -21, 6)
    pen.fill(PINK, oval(8, -12, 4.4, 3))
    pen.line(INK, 1.4, curve("-20,-9 -13,-8 -8,-11"))


def _turtle(pen: Pen, costume: Costume) -> None:
    limbs = (tube("-12,14,6 -20,30,5"), tube("20,14,6 27,27,5"), tube("32,10,4 43,8,1.5"))
    pen.shape(lighter(costume.skin, 0.3), *limbs, tube("-16,8,7 -30,-2,8"), oval(-33, -8, 12, 11))
    for x, y, angle in points("-9,-18,-36 7,-25,0 24,-17,38"):
        pen.shape(costume.fins, oval(x, y, 6.5, 10, angle))
    pen.shape(costume.skin, blob("-22,12 -14,-12 7,-23 28,-12 36,12 7,17"))
    _spots(pen, costume, "7,-9,7.5 -9,3,5.5 23,3,5.5 7,7,4")
    pen.shape(costume.belly, tube("-21,14,3 7,18,3.5 35,14,3"))
    pen.eye(-34, -11, 4.4)
    pen.line(INK, 1.4, curve("-41,-3 -35,-1 -29,-3"))


def _eel(pen: Pen, costume: Costume) -> None:
    with pen.at(-24, 27, -120, 0.55):
        pen.shape(costume.fins, blob("0,6 -18,-7 -25,-26 -10,-30 0,-22 10,-30 25,-26 18,-7"))
    for x, y, angle in points("29,8,95 27,-9,65 21,27,135"):
        pen.shape(costume.fins, oval(x, y, 5, 9, angle))
    pen.shape(costume.skin, tube("-24,27,4 -2,31,7 18,16,10 17,-8,11 0,-22,13"), oval(-7, -23, 21, 16))
    _spots(pen, costume, "19,2,4.4 16,17,3.6 5,28,3 -9,31,2.2")
    draw_face(pen, -7, -25, 0.95)


def _octopus(pen: Pen, costume: Costume) -> None:
    arms = ["-10,6,7 -26,16,6 -38,10,4 -37,1,2.5", "-6,10,7 -14,28,6 -27,33,3"]
    arms += ["5,10,7 8,29,6 -1,40,3", "11,6,7 25,22,6 37,17,4 38,8,2.5"]
    pen.shape(costume.skin, *map(tube, arms), oval(0, -14, 24, 25))
    pen.fill(costume.belly, *(oval(x, y, 2) for x, y in points("-27,18 -35,13 -15,29 9,29 26,24 34,20")))
    pen.shape(costume.wool, points("0,13 -14,6 -14,21"), points("0,13 14,6 14,21"))
    pen.shape(costume.wool, oval(0, 13, 3.4))
    _spots(pen, costume, "-8,-31,3.6 4,-33,2.6 13,-27,3.2")
    draw_face(pen, 0, -12, 1.05)


def _puffer(pen: Pen, costume: Costume) -> None:
    pen.shape(costume.fins, oval(-37, 6, 9, 6, -25), oval(37, 6, 9, 6, 25))
    pen.shape(darker(costume.skin, 0.12), star(0, 0, 40, 16, 0.76))
    pen.shape(costume.skin, oval(0, 0, 32))
    with pen.inside(oval(0, 0, 32)):
        pen.fill(costume.belly, oval(0, 33, 40, 22))
        pen.line(darker(costume.belly, 0.22), 1.5, *(points(f"{x},13 {x * 1.1},34") for x in (-14, 0, 14)))
    _spots(pen, costume, "-14,-21,4.4 2,-25,3.4 16,-20,4.6")
    draw_face(pen, 0, -5, 1.2)


def _ray(pen: Pen, costume: Costume) -> None:
    wings = blob("0,-28 18,-20 42,4 34,12 16,13 0,22 -16,13 -34,12 -42,4 -18,-20")
    with pen.at(0, -3, 24):
        pen.shape(costume.skin, wings, tube("0,18,4 4,33,2.4 16,41,1.4"))
        with pen.inside(wings):
            pen.fill(costume.fins, oval(44, 10, 16), oval(-44, 10, 16))
        _spots(pen, costume, "0,12,3.6 -13,7,2.8 13,7,2.8 -23,-3,2.2 23,-3,2.2")
        draw_face(pen, 0, -12, 0.9)


LOOKALIKES = (_seahorse, _turtle, _eel, _octopus, _puffer, _ray)
"""In the order of the parts that they resemble."""

"""Pictures of everyday things, for children who cannot read yet. Each is drawn on the icons' grid.

A stroke is a color, a kind and numbers: `oval` has a center and one or two radii, `box` two corners and a
rounding, `fill` points, and `pie` a center, a radius and two angles, clockwise from three o'clock.
`line` and `arc` are like `fill` and `pie`, after a width. `both` before a stroke mirrors it left to right.
"""

from functools import cache

import cv2
import numpy as np

from companion.art.icons import GRID
from vision.arrays import Array

PIXELS = 288
"""Twice the largest size at which one is shown, for a dense screen."""
_OVERSAMPLING = 3

_COLORS = {
    "red": "#e5433b",
    "orange": "#f7892b",
    "yellow": "#ffcd2e",
    "green": "#45ad55",
    "moss": "#26743f",
    "blue": "#2f7de1",
    "sky": "#cdeef6",
    "purple": "#8a4fd0",
    "pink": "#f7a1c4",
    "brown": "#8a5a36",
    "tan": "#e2b273",
    "gray": "#93a3ad",
    "white": "#ffffff",
    "black": "#22303a",
}

THINGS = {
    "apple": "both red oval 9.5 14 5.5 6.5; brown line 1 12 9 12.5 4.5; green oval 15.3 5.6 2.6 1.3;"
    "white arc .7 10 13 3.5 180 240",
    "banana": "yellow arc 4.5 10 8 11.5 350 115; brown line 1.6 19 6.6 18.8 4; brown oval 5.8 16.4 1;"
    "tan arc .4 10 8 9.3 0 105",
    "carrot": "green line 1.5 12 8 12 2.5; both green line 1.5 12 8 8.5 3.5; orange oval 12 9 3.6 2.2;"
    "orange fill 8.4 9 15.6 9 12 22.5; brown line .4 9.5 11.5 12 11.5; brown line .4 12 15 13.7 15",
    "cherry": "both moss line .8 8 14 12 4; green oval 15 4.3 3 1.3; both red oval 7.5 16.5 4;"
    "white oval 6.2 15 .8; white oval 15.2 15 .8",
    "strawberry": "red oval 12 11.5 7 5; red fill 5.4 13.2 18.6 13.2 14 20.5 12 21.5 10 20.5;"
    "both green fill 12 5 6 6 9 7.5 8.5 10 12 8.5; green line 1 12 6 12.5 3; both yellow oval 8.5 12.5 .4 .6;"
    "both yellow oval 10.3 16 .4 .6; yellow oval 12 12.5 .4 .6; yellow oval 12 19 .4 .6",
    "watermelon": "moss pie 12 8 10.5 0 180; white pie 12 8 9.2 0 180; red pie 12 8 8.4 0 180;"
    "both black oval 7.5 10.5 .5 .8; both black oval 10 13.3 .5 .8; black oval 12 10.5 .5 .8",
    "ice cream": "tan fill 7.5 12 16.5 12 12 23; brown line .3 9 14 13.7 18; brown line .3 15 14 10.3 18;"
    "pink oval 9.3 10.3 3.6; brown oval 14.7 10.3 3.6; white oval 12 6.5 3.7; red oval 12 2.7 1.2",
    "pizza": "yellow fill 4.5 6 19.5 6 12 22; tan line 2.8 4.8 5.3 12 4.2 19.2 5.3; red oval 9.5 9 1.6;"
    "red oval 14.3 10.3 1.6; red oval 11.6 14.7 1.6; green oval 12.3 7.6 .6; green oval 12.2 18.3 .6",
    "cake": "white oval 12 20 10.5 1.8; brown box 4 11 20 20 1; white line .9 4.5 16.5 19.5 16.5;"
    "pink box 3.6 10 20.4 13.5 1.5; both blue line 1 7.5 10 7.5 6.8; blue line 1 12 10 12 6.8;"
    "both orange oval 7.5 4.9 .8 1.3; orange oval 12 4.9 .8 1.3",
    "cheese": "orange fill 3 11 16 5 21 11; yellow box 3 11 21 19 .5; orange oval 7 14.5 1.5;"
    "orange oval 13 16.3 1.1; orange oval 17.3 13.8 1.4",
    "lollipop": "white line 1.4 12 14 12 22; red oval 12 9 7; white oval 12 9 5.4; purple oval 12 9 4;"
    "white oval 12 9 2.5; red oval 12 9 1.2",
    "mushroom": "white box 9 12 15 21 2; red pie 12 13 9.5 180 360; both white oval 7 10 1.5;"
    "white oval 12 6.7 1.6; white oval 12 11 1",
    "cat": "both orange fill 4.5 3.5 11 7.5 5 12; both pink fill 5.7 5.8 8.5 7.6 6 9.5;"
    "orange oval 12 13.5 8 7; both black oval 8.8 12 .9 1.3; pink fill 10.8 14.5 13.2 14.5 12 16;"
    "both black arc .4 10.6 16 1.5 0 150; both black line .3 7.5 15 1.5 14; both black line .3 7.5 16 2 17.5",
    "dog": "tan oval 12 12 6.5 7.5; both brown oval 5 11 2.6 5.5; red oval 12 19.3 1.5 2.2;"
    "white oval 12 15.6 3.8 3; black oval 12 14.3 1.6 1.1; both black oval 9.5 10.5 .9;"
    "both black arc .4 10.6 15.7 1.6 0 140",
    "pig": "both pink fill 4 3.5 10 6 5 11; pink oval 12 13 8.5 7.5; red oval 12 15 3.8 2.8;"
    "pink oval 12 15 3.4 2.4; both black oval 10.7 15 .6 1; both black oval 8.3 10.5 .9",
    "rabbit": "both white oval 9 6.5 2 5.5; both pink oval 9 6.5 .9 4; white oval 12 16 6.5 6;"
    "both black oval 9.5 14.8 .8; pink oval 12 17 1.1 .8; both black arc .3 11 17.8 1.1 0 150",
    "mouse": "both gray oval 5.8 7.5 4.3; both pink oval 5.8 7.5 2.8; gray oval 12 13 6 5.5;"
    "gray fill 7 16 17 16 12 21; pink oval 12 20.3 1.2; both black oval 9.7 13.5 .8;"
    "both black line .3 10 18 4.5 17; both black line .3 10 18.7 5 20",
    "lion": "brown oval 12 12 10.3; both yellow oval 7 6.8 2; yellow oval 12 12.5 6.6;"
    "both black oval 9.4 10.8 .8; both white oval 10.6 15.3 1.9 1.6; black fill 10.6 13.2 13.4 13.2 12 15",
    "elephant": "gray oval 14.5 12 7 5.5; gray box 9.5 13 12.7 20.5 .6; gray box 17 13 20.3 20.5 .6;"
    "gray oval 7 9.5 4.3; gray line 2.3 4 10 3 15 3.6 18; black arc .3 9.3 10 3.4 270 100;"
    "black oval 5.7 8.6 .6; white line .8 6 12.3 5.2 14.3; gray line .6 21 11 22.3 15",
    "fish": "orange fill 15 12 22 7 22 17; red fill 8 8 13 4 14 9; orange oval 10.5 12 8 5.3;"
    "white arc .9 7 12 5.6 305 55; white oval 6 11 1.3; black oval 5.8 11 .7; blue oval 3 5 .9",
    "whale": "blue oval 10 14.5 8 5.5; blue fill 12 19.8 19 15.5 20.5 10 19 10 16 13;"
    "blue fill 20 11.5 16.5 7.5 20 8.5 23 7; white arc .5 4 13.5 4 40 105; white oval 6.5 13.3 .8;"
    "blue arc .7 7 6.5 2.3 200 20; blue arc .7 11 6.5 2.3 160 340",
    "duck": "yellow oval 13 15.5 7.5 5; yellow fill 16 13 22 9.5 20.3 16; yellow oval 8.5 8 4;"
    "orange oval 3.8 9 2.3 1.1; black oval 7.6 7 .7; orange arc .5 13.5 13.5 4 20 150",
    "owl": "both brown fill 5.5 2.5 11 5.5 5.5 9; brown oval 12 12.5 7.5 8.5; tan oval 12 16.5 4.3 4;"
    "both white oval 8.9 9.3 2.9; both black oval 9.2 9.3 1.3; orange fill 10.8 11.3 13.2 11.3 12 14;"
    "both orange oval 9.5 21 1.5 .8",
    "penguin": "both black oval 5.8 14 1.5 4.3; black oval 12 12 6.3 9.5; white oval 12 15 4.4 6;"
    "both white oval 10.2 7.5 1.9 2.2; both black oval 10.4 7.3 .6; orange fill 10.6 9 13.4 9 12 11.2;"
    "both orange oval 9.3 21.2 2.2 1",
    "frog": "both moss oval 5 18 3 2.7; green oval 12 14 8 6; both green oval 7.8 8 3.1;"
    "both white oval 7.8 8 2; both black oval 8 8 1; black arc .6 12 11 5.8 35 145",
    "turtle": "both green oval 8 16.8 1.6 2.2; green oval 20.3 12.7 2.7 2.2; green fill 5 13.5 1 16 6 16;"
    "moss pie 11.5 15.5 8.3 180 360; tan line .4 6 10 9 12.5 14 12.5 17 10; black oval 21 12.2 .5;"
    "both tan line .4 9.3 12.5 8.5 15.3; tan line .4 11.5 12.5 11.5 7.5",
    "snail": "tan line 3 3.5 19 17 19 19 13; tan line .6 18.5 12 17.5 8.5; tan line .6 19.7 12 21.3 8.7;"
    "black oval 17.5 8.3 .7; black oval 21.4 8.5 .7; brown oval 10 12 6.3; tan arc .6 10 12 4.6 90 360;"
    "tan arc .6 11.3 12 3.3 0 180; tan arc .6 10 12 2 180 360",
    "bee": "white oval 10 6.5 2.3 3.8; white oval 14.3 6.8 2.2 3.5; black fill 19 13 23 14 19 15.5;"
    "yellow oval 12 14 8 5.3; black box 10 8.8 12 19.2 .5; black box 14.5 9.3 16.5 18.7 .8;"
    "black oval 6.8 13 .8; black line .4 6 10.5 4 7",
    "butterfly": "both purple oval 7 8.8 4.8; both pink oval 8 16.3 3.8; both yellow oval 6.5 8.5 1.9;"
    "both white oval 7.7 16.6 1.2; black oval 12 13 1.1 6.3; both black line .4 12 7.5 10 2.7",
    "ladybug": "both black line .6 6 11 3 9.5; both black line .6 6 17 3 19; black oval 12 7 3.8;"
    "both black line .4 11 4.5 9 2; red oval 12 14 7.3; black line .5 12 6.8 12 21.2;"
    "both black oval 8.7 11.3 1.3; both black oval 8.5 16.5 1.5",
    "spider": "gray line .3 12 0 12 10; both black line .7 9 11 5.5 6.5 3 9; black oval 12 13.5 4.6;"
    "both black line .7 9 13 4.5 11 2 14; both black line .7 9 15 4.5 15.3 3 19;"
    "both black line .7 10 16 7 18.3 6.5 22; both white oval 10.4 13 1.2; both black oval 10.6 13.2 .5",
    "octopus": "both purple line 1.7 8.5 12 6 16.5 2.5 16; both purple line 1.7 9.7 13 8.3 19 5.3 20.7;"
    "both purple line 1.7 11 13 11 19 10 21.5; both purple line 1.7 8 11 4.5 12.7 2.5 11;"
    "purple oval 12 8.5 5.6 6; both white oval 9.8 9 1.4; both black oval 10 9.2 .7",
    "house": "brown box 15.5 4 18 9 0; yellow box 5 11 19 21 0; red fill 2.5 11.5 12 3 21.5 11.5;"
    "brown box 7 14.5 11 21 .3; blue box 13.3 14 17 17.5 .3",
    "bed": "brown box 2 7 4 19.5 .8; brown box 20 11 22 19.5 .8; brown box 3 15 21 17.3 0;"
    "white box 4 12.5 20 15 0; white oval 7 11.5 2.8 1.5; blue box 9.5 11 20 15.7 1",
    "chair": "both brown line 1.3 7.5 3 7.5 13 6 21; both brown line 1 9 14 9 18.5; tan box 7 3.5 17 6 .5;"
    "tan box 7 7.7 17 9.5 .5; red box 5.5 12.3 18.5 15 1",
    "key": "orange line 2.2 9 12 21 12; orange line 1.7 17 12 17 16; orange line 1.7 20.6 12 20.6 16;"
    "orange oval 6.5 12 4.7; sky oval 6 12 2",
    "clock": "both yellow oval 6 5 2.8; both black line 1 8 18 5.7 21.3; red oval 12 12.5 8.3;"
    "white oval 12 12.5 6.7; black line .8 12 7.5 12 12.5 15.3 14.3",
    "teapot": "blue arc 1.3 18.3 13.5 4 260 100; blue line 2 7 16 4.3 14.5 2.7 10; blue oval 12 14.3 6.8 6;"
    "white oval 12 8.7 3.8 1.3; red oval 12 6.8 1.1; white oval 12 14.7 1.9; red oval 12 14.7 1",
    "umbrella": "brown line 1 12 2.5 12 19; brown arc 1 10 19 2.5 0 180; red pie 12 13 9.7 180 360;"
    "yellow pie 12 13 9.7 216 252; yellow pie 12 13 9.7 288 324",
    "candle": "gray oval 12 20.5 6.5 1.6; red box 9.3 10 14.7 20.5 .6; black line .4 12 10 12 8;"
    "orange oval 12 6.5 2 2.3; orange fill 10.2 5.6 13.8 5.6 12 1.5; yellow oval 12 7 1 1.4",
    "glasses": "both white oval 7 13 4; both red arc 1 7 13 4.3 0 360; red arc .9 12 13 1.7 200 340;"
    "both red line .9 2.8 12 1.8 8.5 3.5 6.5",
    "crown": "yellow fill 3 8 8 13 12 5.5 16 13 21 8 19 19 5 19; orange box 4.8 17 19.2 19.7 .5;"
    "both red oval 3.2 7.6 1.3; red oval 12 5.3 1.4; blue oval 12 13.7 1.4",
    "sock": "red line 6 14.5 6 14.5 14.5 8 18; white box 11.3 2.5 17.7 5.7 .5; yellow box 11.5 8 17.5 9.3 0;"
    "yellow box 11.5 11 17.5 12.3 0; white oval 7.7 18.1 3.05",
    "balloon": "gray line .4 12 17 11 19.5 13 21 12 23.3; red fill 12 15.5 13.3 17.7 10.7 17.7;"
    "red oval 12 9 6 7.3; white arc .8 12 8.5 4.3 190 245",
    "drum": "red oval 12 18 8 2.8; red box 4 11 20 18 0; yellow line .5 4.5 12 7.5 19.5 10.5 13.5 13.5 20"
    " 16.5 13 19.5 18; white oval 12 11 8 2.8; both brown line .8 4 3.5 10 9.5; both tan oval 10 9.5 1.1",
    "kite": "gray line .4 12 17 10 20 6 20.5 3 22.5; red fill 12 1.5 18.5 7.5 12 17 5.5 7.5;"
    "yellow fill 12 1.5 18.5 7.5 5.5 7.5 12 17; blue oval 10 20 1; green oval 6 20.5 1",
    "snowman": "both brown line .6 8 15 2.5 11.5; white oval 12 17.3 5.3; white oval 12 9.3 3.8;"
    "black box 9.5 2 14.5 6.3 .3; black line .9 8 6.3 16 6.3; both black oval 10.7 8.5 .5;"
    "orange fill 12 9.3 15.8 10.2 12 10.7; red line 1.3 9 12.7 15 12.7; black oval 12 16 .6;"
    "black oval 12 18.6 .6",
    "car": "red box 6 6.5 17.5 14 3; red box 2 11.3 22 17 2; white box 7.7 8 11.3 11.3 .7;"
    "white box 12.3 8 16 11.3 .7; both black oval 7 17 2.5; both gray oval 7 17 1.1; yellow oval 21 13.3 .8",
    "train": "black box 5 6.5 7.5 11 0; green box 3 10.3 16 17 2; red box 14 6 21 17 0;"
    "black box 13 5 22 6.5 .5; white box 15.7 8 19.3 11.3 .4; black oval 6 18 2; black oval 11 18 2;"
    "black oval 17.5 17 3; gray oval 17.5 17 1.2; white oval 7 4 1.6; white oval 10 2.7 1.3",
    "boat": "brown line .7 12 2.5 12 16; white fill 12.7 3 20 14 12.7 14; yellow fill 11.3 6 11.3 14 5 14;"
    "red fill 3 15.3 21 15.3 17.5 20 6.5 20; blue line 1.6 2.5 20.3 21.5 20.3",
    "airplane": "both blue fill 12 8 2 14 2 16 12 13; both blue fill 12 18 7.5 21 7.5 22.3 12 21;"
    "white oval 12 11.5 2 10; blue oval 12 5 1.1 .8",
    "rocket": "orange fill 9.7 17 14.3 17 12 23; both red fill 9 11.5 5 16.5 5 19.5 9.5 17;"
    "white oval 12 11 4 7.3; red fill 9 6.2 12 1.3 15 6.2; gray oval 12 10.3 2.2; blue oval 12 10.3 1.5",
    "bicycle": "both black arc .8 6 15.5 4.4 0 360; red line .8 6 15.5 9.7 10 16 10 11.7 15.5 6 15.5;"
    "red line .8 11.7 15.5 9 8; red line .8 18 15.5 15.3 7; black line 1 7.7 7.7 10.5 7.7;"
    "black line .8 13.7 6.5 17 7",
    "tree": "brown box 10.5 13 13.5 22 .3; both green oval 8 11 4.5; green oval 12 7 5;"
    "green oval 12 12 3.5; both red oval 8 11.5 .8; red oval 12.5 6.5 .8",
    "flower": "moss line 1 12 12 12 22; green oval 15 18.5 2.8 1.2; both pink oval 8.3 7.6 2.7;"
    "both pink oval 9.7 12 2.7; pink oval 12 5 2.7; yellow oval 12 9 2.3",
    "cactus": "green line 4 12 5 12 17; green line 2.4 6.5 8 6.5 12.5 11 13;"
    "green line 2.4 17.5 6.5 17.5 10.5 13 11; orange fill 7.5 17 16.5 17 15 22.5 9 22.5; pink oval 12 3 1.2",
    "sun": "both orange line 1.2 5 12 2 12; orange line 1.2 12 2 12 22; both orange line 1.2 5 5 19 19;"
    "sky oval 12 12 7.3; yellow oval 12 12 6.2; both black oval 10 11 .6; black arc .5 12 12 3.2 35 145",
    "rainbow": "red pie 12 17 10.5 180 360; orange pie 12 17 9.2 180 360; yellow pie 12 17 7.9 180 360;"
    "green pie 12 17 6.6 180 360; blue pie 12 17 5.3 180 360; sky pie 12 17.1 4 180 360;"
    "both white oval 4.8 17.3 3.9 1.9",
    "ghost": "white oval 12 9.5 7; white fill 5 9.5 19 9.5 19 21.5 16.7 19 14.3 21.5 12 19 9.7 21.5 7.3 19"
    " 5 21.5; both black oval 9.5 9 1 1.5; black oval 12 13.5 1.3 1.6",
    "robot": "gray line .7 12 6 12 3; red oval 12 2.5 1.1; both red box 4 8 7 11.5 .5;"
    "gray box 6 5.3 18 14.5 1.3; both yellow oval 9.3 9 1.6; both black oval 9.3 9 .6;"
    "white box 9 11.8 15 13.2 .3; both gray line 1.4 7 17 4 20.5;"
    "blue box 7 15 17 22.3 1; yellow oval 12 18.5 1.3",
}


def _arc(x: float, y: float, across: float, down: float, start: float = 0, end: float = 360) -> Array:
    turns = np.radians(np.linspace(start, start + ((end - start) % 360 or 360), 48))
    return np.column_stack([x + across * np.cos(turns), y + down * np.sin(turns)])


def _outline(kind: str, numbers: list[float]) -> tuple[Array, float]:
    """Its points, and the width of a pen that goes along them."""
    match kind, numbers:
        case "oval", [x, y, *radii]:
            return _arc(x, y, radii[0], radii[-1]), 0
        case "box", [left, top, right, bottom, rounding]:
            corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
            return corners + rounding * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]), 2 * rounding
        case "pie", [x, y, radius, start, end]:
            return np.vstack([_arc(x, y, radius, radius, start, end), (x, y)]), 0
        case "arc", [width, x, y, radius, start, end]:
            return _arc(x, y, radius - width / 2, radius - width / 2, start, end), width
        case "line", [width, *points]:
            return np.reshape(points, (-1, 2)), width
    return np.reshape(numbers, (-1, 2)), 0


@cache
def thing_picture(name: str) -> Array:
    """Square, in blue, green and red."""
    side = PIXELS * _OVERSAMPLING
    picture = np.full((side, side, 3), _channels("sky"), np.uint8)
    for stroke in THINGS[name].split(";"):
        color, kind, *numbers = stroke.replace("both", "").split()
        points, width = _outline(kind, list(map(float, numbers)))
        filled = kind not in ("line", "arc")
        for each in (points, points * (-1, 1) + (GRID, 0))[: 1 + ("both" in stroke)]:
            path = [(each * side / GRID).round().astype(np.int32)]
            if filled:
                cv2.fillPoly(picture, path, _channels(color))
            if width:
                cv2.polylines(picture, path, filled, _channels(color), round(width * side / GRID))
    return cv2.resize(picture, (PIXELS, PIXELS), interpolation=cv2.INTER_AREA)


def _channels(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(_COLORS[color][1:])[::-1])

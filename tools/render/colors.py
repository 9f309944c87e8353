"""Colors as OpenCV wants them: blue, green, red, each from 0 to 255."""

import colorsys
from typing import TypeAlias

Color: TypeAlias = tuple[int, int, int]

WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)


def rgb(code: str) -> Color:
    """From a web color such as "ff8800"."""
    red, green, blue = bytes.fromhex(code)
    return blue, green, red


def hsv(degrees: float, saturation: float, value: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(degrees / 360 % 1, saturation, value)
    return round(blue * 255), round(green * 255), round(red * 255)


def mix(first: Color, second: Color, share: float) -> Color:
    """`share` is that of the second color."""
    blue, green, red = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return blue, green, red


def darker(color: Color, share: float) -> Color:
    return mix(color, BLACK, share)


def lighter(color: Color, share: float) -> Color:
    return mix(color, WHITE, share)


INK = rgb("1d2b45")
CREAM = rgb("fff4d6")
GOLD = rgb("ffc928")
ORANGE = rgb("ff8a2b")
PINK = rgb("ff8fae")
RED = rgb("e5383f")

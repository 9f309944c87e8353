"""Draws `companion/art/prop.png`: a phone on a pile of books, weighed down by a tin, over the box."""

from PIL import Image, ImageDraw

from companion.flows.core.looks import PALETTE
from companion.flows.core.pictures import ART_FOLDER

WIDTH, HEIGHT = 250, 132
SCALE, SMOOTHING = 3, 3

_SLABS = (
    ("muted", (5, 125), (240, 5)),
    ("coral", (13, 101), (84, 24)),
    ("sun", (19, 81), (76, 20)),
    ("reed", (11, 56), (86, 25)),
    ("heather", (17, 34), (80, 22)),
    ("ink", (55, 26), (92, 8)),
    ("coral", (57, 2), (28, 24)),
    ("water", (107, 103), (110, 22)),
)
"""Color, top left corner and size: the table, four books, the phone, the tin and the box."""


def _at(*numbers: float) -> list[float]:
    return [number * SCALE * SMOOTHING for number in numbers]


def main() -> None:
    image = Image.new("RGBA", (WIDTH * SCALE * SMOOTHING, HEIGHT * SCALE * SMOOTHING), "#ffffff00")
    pen = ImageDraw.Draw(image)
    pen.polygon(_at(139, 34, 107, 103, 217, 103), PALETTE["pale-sun"])
    for color, (x, y), (width, height) in _SLABS:
        pen.rounded_rectangle(_at(x, y, x + width, y + height), _at(4)[0], PALETTE[color])
    for _, (x, y), (width, height) in _SLABS[1:5]:
        pen.rectangle(_at(x + 10, y + height / 2 - 1, x + width - 22, y + height / 2 + 1), "white")
    for x in range(119, 206, 18):
        pen.ellipse(_at(x, 108, x + 12, 120), PALETTE["shallows"])
    image.reduce(SMOOTHING).save(ART_FOLDER / "prop.png", optimize=True)


if __name__ == "__main__":
    main()

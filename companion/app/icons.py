"""The icons of `companion.art.icons` as masks and textures."""

from functools import cache
from itertools import pairwise

from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw

from companion.art.icons import GRID, PEN, strokes

_OVERSAMPLING = 4


def draw(name: str, pixels: int) -> Image.Image:
    """The icon as a square mask: white where there is ink."""
    scale = pixels * _OVERSAMPLING / GRID
    mask = Image.new("L", (pixels * _OVERSAMPLING,) * 2)
    pen, nib = ImageDraw.Draw(mask), PEN * scale / 2
    for kind, path in strokes(name):
        points = [(x * scale, y * scale) for x, y in path]
        ink = 0 if kind in ("cut", "erase") else 255
        if kind in ("fill", "dot", "cut"):
            pen.polygon(points, fill=ink)
        if kind not in ("dot", "cut"):
            for start, end in pairwise(points):
                pen.line([start, end], fill=ink, width=round(2 * nib))
            for x, y in points:
                pen.ellipse([x - nib, y - nib, x + nib, y + nib], fill=ink)
    return mask.reduce(_OVERSAMPLING)


@cache
def texture(name: str, pixels: int) -> Texture:
    image = Image.new("RGBA", (pixels, pixels), "white")
    image.putalpha(draw(name, pixels))
    return upload(image.tobytes(), image.size, "rgba")


def upload(pixels: bytes, size: tuple[int, int], layout: str) -> Texture:
    """A texture of rows given from the top. It refills itself if Android drops the graphics context."""

    def fill(target: Texture) -> None:
        target.blit_buffer(pixels, colorfmt=layout)

    made = Texture.create(size=size, colorfmt=layout, callback=fill)
    made.flip_vertical()
    return made

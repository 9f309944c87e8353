"""The icons as pictures."""

from itertools import pairwise

from PIL import Image, ImageDraw

from companion.art.icons import GRID, PEN, strokes

_OVERSAMPLING = 4


def icon_mask(name: str, pixels: int) -> Image.Image:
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

"""HTML and SVG in which whatever a player typed stays text."""

import base64
from html import escape

import numpy as np

from basics.languages import translate
from calibration.photos import encode_jpeg
from companion.art.icons import GRID, svg_mask
from companion.flows.core.figure import Bitmap, Figure, Label, Line, Rect, Shape, Symbol
from companion.flows.core.looks import PALETTE
from vision.arrays import Picture

QUALITY = 78
"""On JPEG's scale: a little above that of a dive's photo, so that it loses little more."""
_VOID = ("img", "meta")


class Markup(str):
    """Text that has been escaped."""


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def opaque(picture: Picture) -> Picture:
    """One of the app's drawings, on the pale blue of a token."""
    if picture.shape[2] == 3:
        return picture
    cover = picture[..., 3:] / 255
    return np.asarray(picture[..., :3] * cover + np.array((247, 248, 230)) * (1 - cover), np.uint8)


def jpeg_address(picture: Picture) -> str:
    return data_address("image/jpeg", encode_jpeg(opaque(picture), QUALITY))


class Writer:
    """Writes in one language, and notes the icons and bitmaps that its figures need."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.icons: set[str] = set()
        self.bitmaps: set[str] = set()

    def __call__(self, selector: str, *children: object, **attributes: object) -> Markup:
        """`write("p.note", text, aria_label=words)`. A child that is None is left out."""
        name, *classes = selector.split(".")
        attributes |= {"class": " ".join(classes)} if classes else {}
        given = "".join(
            f' {key.replace("_", "-")}="{self._text(value)}"' for key, value in attributes.items()
        )
        inside = "".join(self._text(child) for child in children if child is not None)
        return Markup(f"<{name}{given}>" if name in _VOID else f"<{name}{given}>{inside}</{name}>")

    def figure(self, figure: Figure, label: str, selector: str = "svg") -> Markup:
        shapes = map(self._shape, figure.shapes())
        return self(
            selector, *shapes, viewBox="0 0 {:g} {:g}".format(*figure.size), role="img", aria_label=label
        )

    def masks(self) -> Markup:
        """For a page's `defs`."""
        return Markup("".join(svg_mask(icon, f"icon-{icon}") for icon in sorted(self.icons)))

    def _text(self, value: object) -> str:
        if isinstance(value, float):
            return f"{value:.4g}"
        return value if isinstance(value, Markup) else escape(translate(value, self.language))

    def _shape(self, shape: Shape) -> Markup:
        if isinstance(shape, Line):
            points = " ".join(f"{x:.4g},{y:.4g}" for x, y in shape.points)
            kind = "polygon.line" if shape.closed else "polyline.line"
            return self(kind, points=points, stroke=_css(shape.color), stroke_width=shape.width)
        x, y = shape.center
        match shape:
            case Rect(_, (width, height), color, rounding):
                place = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
                return self("rect", **place, rx=rounding, fill=_css(color))
            case Label(text, _, size, color):
                return self("text", text, x=x, y=y + 0.35 * size, font_size=size, fill=_css(color))
            case Symbol(icon, _, size, color):
                self.icons.add(icon)
                moved = f"translate({x - size / 2:.4g} {y - size / 2:.4g}) scale({size / GRID:.4g})"
                return self(
                    "rect",
                    width=GRID,
                    height=GRID,
                    transform=moved,
                    fill=_css(color),
                    mask=f"url(#icon-{icon})",
                )
            case Bitmap(key, _, (width, height)):
                self.bitmaps.add(key)
                moved = f"translate({x - width / 2:.4g} {y - height / 2:.4g}) scale({width:.4g} {height:.4g})"
                return self("use", href=f"#{key}", transform=moved)


def _css(color: str) -> str:
    return PALETTE.get(color, color)

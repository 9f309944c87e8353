"""Who is who. Each color has a shape of its own, for players who cannot tell the colors apart."""

import zlib
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget
from PIL import ImageColor

from companion.app import theme
from companion.app.widgets.layout import Row
from companion.app.widgets.shapes import draw_icon, middle
from companion.app.widgets.text import Text
from companion.art.badges import LOOKS, SPARE_SHAPES
from vision.arrays import Point


def look_of(color: str) -> tuple[theme.Color, str]:
    """An owner may call a diver anything. An unknown word always gets the same look."""
    word = color.casefold()
    if word in LOOKS:
        return theme.from_hex(LOOKS[word][0]), LOOKS[word][1]
    number = zlib.crc32(word.encode(errors="replace"))
    named = [
        name
        for name in (word.replace(" ", "").replace("-", ""), *word.split())
        if name in ImageColor.colormap
    ]
    red, green, blue = ImageColor.getrgb(named[0] if named else f"hsl({number % 360}, 60%, 45%)")[:3]
    return (red / 255, green / 255, blue / 255, 1.0), SPARE_SHAPES[number % len(SPARE_SHAPES)]


def diver_color(color: str) -> theme.Color:
    return look_of(color)[0]


def draw_badge(color: str, center: Point, size: float) -> None:
    """Draws a diver's badge, `size` pixels across, into the canvas that is open."""
    paint, shape = look_of(color)
    draw_icon("disc", center, size, theme.MUTED if min(paint) > 0.9 else theme.WHITE)
    draw_icon("disc", center, size * 0.88, paint)
    draw_icon(shape, center, size * 0.58, theme.readable_on(paint))


class DiverBadge(Widget):
    def __init__(self, color: str, size: float = 40, **options: Any) -> None:
        super().__init__(size_hint=(None, None), size=(dp(size), dp(size)), **options)
        self.color = color
        self.bind(pos=self._draw)
        self._draw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            draw_badge(self.color, middle(self), self.width)


class PlayerChip(Row):
    """A badge and a name."""

    def __init__(
        self, name: str, color: str, *, size: float = 36, style: str = "strong", one_line: bool = False
    ):
        super().__init__(DiverBadge(color, size), Text(name, style, one_line=one_line), spacing=dp(6))

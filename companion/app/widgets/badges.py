"""Who is who. Each color has a shape of its own, for players who cannot tell the colors apart."""

from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets.shapes import draw_icon, middle
from companion.flows.core import looks
from vision.arrays import Point


def draw_badge(color: str, center: Point, size: float) -> None:
    """Draws a diver's badge, `size` pixels across, into the canvas that is open."""
    code, shape = looks.look_of(color)
    paint = theme.named(code)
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

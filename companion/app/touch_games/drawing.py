"""Boards are drawn straight on a canvas, so that they scale to any screen."""

from typing import Any

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets.shapes import Slab
from vision.arrays import Point


def draw_slab(center: Point, size: Point, color: theme.Color, rounding: float) -> None:
    Slab(color).place((center[0] - size[0] / 2, center[1] - size[1] / 2), size, rounding)


class Scene(Widget):
    """Calls `draw` with a fresh canvas open, at most once a frame, whenever it has moved or grown."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(pos=self.redraw, size=self.redraw)
        self.redraw()

    def draw(self) -> None:
        raise NotImplementedError

    def _redraw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            self.draw()

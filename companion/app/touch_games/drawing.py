"""Boards are drawn straight on a canvas, so that they scale to any screen."""

from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.app import fonts, theme
from companion.app.widgets.shapes import Slab
from vision.arrays import Point


@lru_cache(maxsize=512)
def _label(text: str, pixels: int) -> CoreLabel:
    label = CoreLabel(text=text, font_name=fonts.BOLD, font_size=pixels)
    label.refresh()
    return label


def draw_words(text: str, center: Point, size: float, color: theme.Color, squash: float = 1.0) -> None:
    """Draws a number or a letter into the canvas that is open. `squash` scales its height."""
    texture = _label(text, max(1, round(size))).texture
    width, height = texture.width, texture.height * squash
    Color(*color)
    Rectangle(
        texture=texture,
        pos=(round(center[0] - width / 2), round(center[1] - height / 2)),
        size=(width, height),
    )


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

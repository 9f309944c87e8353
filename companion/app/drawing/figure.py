"""Draws a figure's shapes, and finds the region under a finger."""

import math
from collections.abc import Callable
from typing import Any

from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets.pictures import to_texture
from companion.app.widgets.shapes import Slab, draw_disc, draw_icon, draw_words, middle
from companion.app.widgets.words import in_words
from companion.flows.core import figure
from companion.flows.core.blocks import Point
from companion.flows.core.figure import Figure, Region


class FigureView(Widget):
    size_hint_y: float | None

    def __init__(self, block: Figure, painter: Painter) -> None:
        super().__init__()
        self._painter = painter
        self._textures: dict[tuple[str, int], Any] = {}
        self.bind(pos=self.redraw, size=self.redraw)
        self.take(block)

    def take(self, block: Figure) -> bool:
        """Pictures are fetched now, because a key is good only as long as its view."""
        self.block = block
        keys = {shape.key for shape in block.shapes() if isinstance(shape, figure.Bitmap)}
        self._pictures = {key: self._painter.picture(key) for key in keys}
        self._textures = {entry: made for entry, made in self._textures.items() if entry[0] in keys}
        self.size_hint_y = None if block.height else self.size_hint_y or 1  # A split sets its own share.
        if block.height:
            self.height = dp(block.height)
        self.redraw()
        return True

    def to_screen(self, point: Point) -> Point:
        """Where a point of the figure is drawn, in the coordinates of `pos`."""
        (x, y), (width, height) = middle(self), self.block.size
        scale = min(self.width / width, self.height / height)
        return x + (point[0] - width / 2) * scale, y - (point[1] - height / 2) * scale

    def place_of(self, region: str) -> Point:
        return self.to_screen(self.block.regions[region].center)

    @property
    def _scale(self) -> float:
        return math.dist(self.to_screen((0, 0)), self.to_screen((1, 0)))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        scale = self._scale

        def distance(region: Region) -> tuple[float, float]:
            """From its edge, and then from its center."""
            x, y = self.to_screen(region.center)
            gaps = (
                abs(touch.x - x) - scale * region.size[0] / 2,
                abs(touch.y - y) - scale * region.size[1] / 2,
            )
            return max(0, *gaps), math.dist(touch.pos, (x, y))

        if touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        nearest = min(self.block.regions.values(), key=distance, default=None)
        if nearest and nearest.command and distance(nearest)[0] <= scale * self.block.reach:
            self._painter.tap(nearest.command)
            return True
        return False

    def redraw(self, *_: object) -> None:
        self.canvas.clear()
        scale = self._scale
        with self.canvas:
            for shape in self.block.shapes() if scale else ():
                self._draw(shape, scale)

    def _draw(self, shape: figure.Shape, scale: float) -> None:
        if isinstance(shape, figure.Line):
            Color(*theme.named(shape.color))
            points = [number for point in shape.points for number in self.to_screen(point)]
            Line(points=points, width=dp(shape.width) / 2, close=shape.closed, joint="bevel")
            return
        x, y = center = self.to_screen(shape.center)
        if isinstance(shape, figure.Symbol):
            draw_icon(shape.icon, center, shape.size * scale, theme.named(shape.color))
        elif isinstance(shape, figure.Label):
            draw_words(in_words(shape.text), center, shape.size * scale, theme.named(shape.color))
        else:
            width, height = size = shape.size[0] * scale, shape.size[1] * scale
            corner, rounding = (x - width / 2, y - height / 2), shape.rounding * scale
            if isinstance(shape, figure.Bitmap):
                Color(*(0, 0, 0, 0.8) if shape.silhouette else theme.WHITE)
                texture = self._texture(shape.key, width)
                RoundedRectangle(texture=texture, pos=corner, size=size, radius=[rounding], segments=12)
            elif 2 * shape.rounding >= max(shape.size):
                draw_disc(center, width, theme.named(shape.color))
            elif rounding < 1:
                Color(*theme.named(shape.color))
                Rectangle(pos=corner, size=size)
            else:
                Slab(theme.named(shape.color)).place(corner, size, rounding)

    def _texture(self, key: str, width: float) -> Any:
        """Sizes come in steps, so that few are ever made."""
        step, picture = int(width).bit_length(), self._pictures[key]
        if (key, step) not in self._textures and picture is not None:
            self._textures[key, step] = to_texture(picture, 2**step * 0.7)
        return self._textures.get((key, step))


DRAWERS: dict[type, Callable[[Any, Painter], Widget]] = {Figure: FigureView}

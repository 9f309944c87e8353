"""Draws a picture with marks on it, and follows one finger on them."""

import math
from collections.abc import Callable
from typing import Any

from kivy.graphics import Canvas, Color, SmoothLine
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets import PictureView
from companion.app.widgets.shapes import draw_icon, draw_words
from companion.flows.core.marks import NO_PIN, MarkedPicture, Pin
from vision.arrays import Point
from vision.geometry import circle

DRAG_START: float = dp(6)
"""A finger that wobbles less than this has tapped, and moves nothing."""


def _draw_line(points: list[Point], color: theme.Color, width: float, close: bool = False) -> None:
    """With a dark border, so that it shows on any photo."""
    flat = [value for point in points for value in point]
    for paint, thickness in ((theme.INK, width + dp(0.9)), (color, width)):
        Color(*paint)
        SmoothLine(points=flat, width=thickness, close=close)


def _draw_pin(pin: Pin, center: Point) -> None:
    color = theme.named(pin.color)
    if pin.shape == "handle":
        draw_icon("disc", center, dp(44), theme.faded(theme.INK, 0.5))
        draw_icon("disc", center, dp(20), color)
        draw_icon("disc", center, dp(6), theme.INK)
    elif pin.shape != "ring":
        draw_icon(pin.shape, center, dp(32), theme.INK)
        draw_icon(pin.shape, center, dp(28), color)
        draw_words(pin.text, center, dp(15), theme.readable_on(color))


class MarkedView(PictureView):
    def __init__(self, block: MarkedPicture, painter: Painter) -> None:
        super().__init__(painter.picture(block.key), height=block.height)
        self.block, self._painter = block, painter
        self._finger: MotionEvent | None = None
        self._held = NO_PIN
        self._pressed_at: Point = (0.0, 0.0)
        self._dragged_to: Point | None = None
        self._marks = Canvas()
        self.canvas.after.add(self._marks)
        self.bind(pos=self._redraw, size=self._redraw)
        self._redraw()

    def take(self, block: MarkedPicture) -> bool:
        if (block.key, block.height) != (self.block.key, self.block.height):
            return False
        self.block = block
        self._redraw()
        return True

    def place_of(self, point: Point) -> Point:
        """Where a point, in the block's units, is drawn."""
        return self.to_screen((point[0] * self._stretch, point[1] * self._stretch))

    @property
    def _stretch(self) -> float:
        """Pixels of the picture for each of the block's units."""
        return 1.0 if self.picture is None else float(self.picture.shape[1] / self.block.size[0])

    def _redraw(self, *_: object) -> None:
        self._place()
        pins = self.block.pins
        places = [self.place_of((pin.x, pin.y)) for pin in pins]
        if self._dragged_to and self._held < len(places):
            places[self._held] = self.place_of(self._dragged_to)
        self._marks.clear()
        with self._marks:
            for pin, place in zip(pins, places, strict=True):
                if pin.radius:
                    rim = circle(place, pin.radius * self._stretch * self.scale, 36).tolist()
                    _draw_line(rim, theme.named(pin.color), dp(1), close=True)
            for one, other in self.block.lines:
                if places[one] != places[other]:
                    _draw_line([places[one], places[other]], theme.WHITE, dp(1.5))
            for pin, place in zip(pins, places, strict=True):
                _draw_pin(pin, place)

    def _within(self, touch: MotionEvent) -> Point:
        (x, y), (width, height) = self.to_picture(touch.pos), self.block.size
        return min(max(x / self._stretch, 0.0), width), min(max(y / self._stretch, 0.0), height)

    def _pin_at(self, point: Point) -> int:
        gaps = [math.dist((pin.x, pin.y), point) for pin in self.block.pins]
        if not gaps:
            return NO_PIN
        nearest, finger = gaps.index(min(gaps)), theme.TARGET / 2 / self.scale / self._stretch
        return (
            nearest
            if self.block.pull or gaps[nearest] < max(self.block.pins[nearest].radius, finger)
            else NO_PIN
        )

    def on_touch_down(self, touch: MotionEvent) -> bool:
        point = self._within(touch)
        near = math.dist(self.place_of(point), touch.pos) < theme.TARGET / 2 and self.collide_point(
            *touch.pos
        )
        if self._finger or touch.is_mouse_scrolling or not near or not (self.block.tap or self.block.drag):
            return False
        self._finger, self._pressed_at, self._held = touch, point, self._pin_at(point)
        touch.grab(self)
        if self.block.pull:
            self._follow(point)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            point = self._within(touch)
            if (
                self._dragged_to
                or math.dist(self.place_of(point), self.place_of(self._pressed_at)) > DRAG_START
            ):
                self._follow(point)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is not self:
            return
        touch.ungrab(self)
        dragged_to, self._dragged_to, self._finger = self._dragged_to, None, None
        self._redraw()
        if command := self.block.drag if dragged_to else self.block.tap:
            self._painter.tap(command, value=(self._held, *(dragged_to or self._pressed_at)))

    def _follow(self, point: Point) -> None:
        if self.block.drag and self._held != NO_PIN:
            self._dragged_to = point
            self._redraw()


DRAWERS: dict[type, Callable[[Any, Painter], Widget]] = {MarkedPicture: MarkedView}

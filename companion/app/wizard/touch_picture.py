"""Pictures with things drawn on them that a finger can move."""

import math
from typing import Any

from kivy.graphics import Canvas, Color, SmoothLine
from kivy.input import MotionEvent
from kivy.metrics import dp

from companion.app import theme
from companion.app.widgets import PictureView
from companion.app.widgets.shapes import draw_icon, draw_words
from vision.arrays import Picture, Point


def draw_line(points: list[Point], color: theme.Color, width: float, close: bool = False) -> None:
    """With a dark border, so that it shows on any photo."""
    flat = [value for point in points for value in point]
    for paint, thickness in ((theme.INK, width + dp(1.2)), (color, width)):
        Color(*paint)
        SmoothLine(points=flat, width=thickness, close=close)


def draw_number(number: int, center: Point, color: theme.Color, shape: str = "disc") -> None:
    draw_icon(shape, center, dp(32), theme.INK)
    draw_icon(shape, center, dp(28), color)
    draw_words(str(number), center, dp(15), theme.readable_on(color))


class TouchPicture(PictureView):
    """Follows one finger at a time. Subclasses get its points in the picture's pixels, and `draw`."""

    def __init__(self, picture: Picture, **options: Any) -> None:
        super().__init__(picture, **options)
        self.extent: Point = (picture.shape[1], picture.shape[0])
        self._finger: MotionEvent | None = None
        self._marks = Canvas()
        self.canvas.after.add(self._marks)
        self.bind(pos=self.redraw, size=self.redraw)

    def draw(self) -> None:
        raise NotImplementedError

    def press(self, point: Point) -> None:
        raise NotImplementedError

    def slide(self, point: Point) -> None:
        raise NotImplementedError

    def lift(self) -> None:
        """The finger has left the screen."""

    def redraw(self, *_: object) -> None:
        self._place()
        self._marks.clear()
        with self._marks:
            self.draw()

    def _within(self, touch: MotionEvent) -> Point:
        x, y = self.to_picture(touch.pos)
        return min(max(x, 0.0), self.extent[0]), min(max(y, 0.0), self.extent[1])

    def on_touch_down(self, touch: MotionEvent) -> bool:
        near = math.dist(self.to_screen(self._within(touch)), touch.pos) < theme.TARGET / 2
        if self._finger or touch.is_mouse_scrolling or not (near and self.collide_point(*touch.pos)):
            return False
        self._finger = touch
        touch.grab(self)
        self.press(self._within(touch))
        self.redraw()
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            self.slide(self._within(touch))
            self.redraw()

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self._finger = None
            self.lift()
            self.redraw()


class CornerPicker(TouchPicture):
    """Four corners. A touch brings the nearest one under the finger."""

    def __init__(self, picture: Picture, corners: list[Point] | None = None) -> None:
        super().__init__(picture)
        width, height = self.extent
        self.corners = corners or [
            (width * x, height * y) for x, y in ((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))
        ]
        self._held = 0

    def draw(self) -> None:
        points = [self.to_screen(corner) for corner in self.corners]
        draw_line(points, theme.SUN, dp(1.2), close=True)
        for point in points:
            draw_icon("disc", point, dp(44), theme.faded(theme.INK, 0.5))
            draw_icon("disc", point, dp(20), theme.SUN)
            draw_icon("disc", point, dp(6), theme.INK)

    def press(self, point: Point) -> None:
        self._held = min(range(4), key=lambda index: math.dist(self.corners[index], point))
        self.slide(point)

    def slide(self, point: Point) -> None:
        self.corners[self._held] = point

"""Icons, the app's artwork, and pictures from a camera or a box."""

import math
from functools import cache
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget
from PIL import Image

from companion.app import icons, theme
from companion.app.widgets.shapes import middle
from companion.flows.core.pictures import ART_FOLDER
from vision.arrays import Array, Point


@cache
def art(name: str) -> Array:
    """A drawing from `companion/art`, as blue, green, red and alpha."""
    with Image.open(ART_FOLDER / f"{name}.png") as image:
        return np.asarray(image.convert("RGBA"))[..., [2, 1, 0, 3]]


def to_texture(picture: Array, width: float | None = None) -> Texture:
    """Takes BGR or BGRA. A picture far larger than the `width` it is shown at is smoothed down first."""
    height, full_width, channels = picture.shape
    layout, order = ("RGBA", "BGRA") if channels == 4 else ("RGB", "BGR")
    image = Image.frombuffer(layout, (full_width, height), picture.tobytes(), "raw", order, 0, 1)
    if width and full_width >= 2 * width:
        image = image.reduce(int(full_width / width))
    return icons.upload(image.tobytes(), image.size, layout.lower())


class Icon(Widget):
    """One of `icons.DRAWINGS`, `size` dp square."""

    def __init__(self, name: str, size: float = 26, color: theme.Color = theme.INK, **options: Any) -> None:
        super().__init__(size_hint=(None, None), size=(dp(size), dp(size)), **options)
        with self.canvas:
            self._tint = Color()
            self._shape = Rectangle(pos=self.pos, size=self.size)
        self.bind(pos=self._place)
        self.show(name, color)

    def show(self, name: str, color: theme.Color | None = None) -> None:
        self.icon = name
        self._shape.texture = icons.texture(name, math.ceil(self.width))
        if color:
            self._tint.rgba = color

    def _place(self, *_: object) -> None:
        self._shape.pos = round(self.x), round(self.y)


class PictureView(Widget):
    """A BGR or BGRA picture, fitted whole. It takes all the room it gets, or `height` by `width` dp."""

    def __init__(
        self,
        picture: Array | None = None,
        *,
        height: float | None = None,
        width: float | None = None,
        circle: bool = False,
        rounding: float = 12,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        if height:
            self.size_hint_y, self.height = None, dp(height)
        if width:
            self.size_hint_x, self.width = None, dp(width)
        self._circle, self._rounding = circle, dp(rounding)
        self._uploaded_for = 0.0
        with self.canvas:
            self._tint = Color(1, 1, 1, 0)
            self._shape = RoundedRectangle(segments=16)
        self.bind(pos=self._place, size=self._place)
        self.show(picture)

    def show(self, picture: Array | None) -> None:
        self.picture, self._uploaded_for = picture, 0.0
        self._tint.a = 0 if picture is None else 1
        self._place()

    def grow_on_tablet(self, screen: Widget, height: float, tablet_height: float) -> None:
        self._heights = dp(height), dp(tablet_height)
        screen.bind(size=self._suit_screen)
        self._suit_screen(screen, screen.size)

    def _suit_screen(self, _screen: Widget, size: Point) -> None:
        self.height = self._heights[min(size) >= theme.ROOMY]

    @property
    def scale(self) -> float:
        """Screen pixels for each pixel of the picture."""
        if self.picture is None:
            return 1.0
        return float(max(min(self.width / self.picture.shape[1], self.height / self.picture.shape[0]), 1e-3))

    def to_screen(self, point: Point) -> Point:
        """Where a point of the picture is drawn, in the coordinates of `pos` and of touches."""
        (left, bottom), (_, height) = self._shape.pos, self._shape.size
        return left + point[0] * self.scale, bottom + height - point[1] * self.scale

    def to_picture(self, point: Point) -> Point:
        (left, bottom), (_, height) = self._shape.pos, self._shape.size
        return (point[0] - left) / self.scale, (bottom + height - point[1]) / self.scale

    def _place(self, *_: object) -> None:
        if self.picture is None:
            return
        width, height = self.picture.shape[1] * self.scale, self.picture.shape[0] * self.scale
        if not 0.7 * width <= self._uploaded_for <= 1.5 * width:
            self._shape.texture, self._uploaded_for = to_texture(self.picture, max(width, 16)), width
        x, y = middle(self)
        self._shape.pos, self._shape.size = (x - width / 2, y - height / 2), (width, height)
        self._shape.radius = [min(width, height) / 2 if self._circle else self._rounding]

"""The water behind every page, and the wavy title bar."""

from functools import cache

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.app import icons, theme
from companion.app.widgets import Row
from companion.app.widgets.shapes import draw_icon

_WAVELENGTH: float = dp(44)
_WAVE_HEIGHT: float = dp(8)
_DUNE_LENGTH: float = dp(190)
_DUNE_HEIGHT: float = dp(18)
_DECORATIONS = (
    ("bubbles", 0.05, 0.22, 54),
    ("bubbles", 0.94, 0.55, 44),
    ("fish", 0.92, 0.16, 60),
    ("fish", 0.07, 0.66, 40),
    ("bubbles", 0.62, 0.12, 36),
    ("fish", 0.3, 0.1, 32),
)
"""An icon, its place as shares of the width and height, and its size in dp."""


@cache
def _gradient() -> Texture:
    shades = np.linspace(theme.FOAM, theme.SHALLOWS, 64) * 255
    return icons.upload(shades.astype(np.uint8).tobytes(), (1, 64), "rgba")


@cache
def _wave() -> Texture:
    """One wavelength, white above the water line. Its sides are powers of two, so that it can repeat."""
    rows, columns = np.mgrid[:32, :128]
    pixels = np.full((32, 128, 4), 255, np.uint8)
    pixels[..., 3] = 255 * np.clip((16 + 11 * np.sin(columns * np.pi / 64) - rows) / 4 + 0.5, 0, 1)
    texture = icons.upload(pixels.tobytes(), (128, 32), "rgba")
    texture.wrap = "repeat"
    return texture


class Backdrop(FloatLayout):
    """The app's root: pages, dialogs and toasts lie on it."""

    def __init__(self) -> None:
        super().__init__()
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        self.canvas.before.clear()
        with self.canvas.before:
            Color(*theme.WHITE)
            Rectangle(texture=_gradient(), pos=self.pos, size=self.size)
            for name, x, y, size in _DECORATIONS:
                center = self.x + x * self.width, self.y + y * self.height
                draw_icon(name, center, dp(size), theme.faded(theme.WHITE, 0.4))
            Color(*theme.LAKEBED)
            Rectangle(pos=self.pos, size=(self.width, _DUNE_HEIGHT))
            dunes = self.width / _DUNE_LENGTH
            Rectangle(
                texture=_wave(),
                pos=(self.x, self.y + _DUNE_HEIGHT),
                size=(self.width, _DUNE_HEIGHT),
                tex_coords=(0, 0.05, dunes, 0.05, dunes, 0.95, 0, 0.95),
            )


class Header(Row):
    def __init__(self, *children: Widget | None) -> None:
        super().__init__(*children, padding=[dp(8), dp(6), dp(8), dp(3) + _WAVE_HEIGHT], spacing=dp(8))
        with self.canvas.before:
            Color(*theme.DEEP)
            self._bar, self._edge = Rectangle(), Rectangle(texture=_wave())
        self.bind(pos=self._place, size=self._place)

    def _place(self, *_: object) -> None:
        self._bar.pos, self._bar.size = (
            (self.x, self.y + _WAVE_HEIGHT - 1),
            (self.width, self.height - _WAVE_HEIGHT + 1),
        )
        self._edge.pos, self._edge.size = self.pos, (self.width, _WAVE_HEIGHT)
        waves = self.width / _WAVELENGTH
        self._edge.tex_coords = (0, 0.95, waves, 0.95, waves, 0.05, 0, 0.05)

"""Smooth-edged shapes for a canvas. Each draws into the canvas that is open."""

import math
from functools import cache, lru_cache

import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics import BorderImage, Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from companion.app import icons, theme
from companion.art import fonts
from vision.arrays import Point


def middle(widget: Widget) -> Point:
    """`widget.center` is cached, and still stale while a change of `pos` or `size` is being announced."""
    return widget.x + widget.width / 2, widget.y + widget.height / 2


@cache
def _disc(radius: int) -> Texture:
    offsets = np.maximum(np.abs(np.arange(2 * radius + 2) - radius - 0.5) - 0.5, 0)
    pixels = np.full((len(offsets), len(offsets), 4), 255, np.uint8)
    pixels[..., 3] = 255 * np.clip(radius + 1 - np.hypot(*np.meshgrid(offsets, offsets)), 0, 1)
    return icons.upload(pixels.tobytes(), (len(offsets), len(offsets)), "rgba")


class Slab:
    """A rounded rectangle, stretched from a disc. Kivy's own smooth one leaks out of a scrolling page."""

    def __init__(self, color: theme.Color = theme.WHITE) -> None:
        self.tint = Color(*color)
        self._shape = BorderImage(size=(0, 0), border=(0, 0, 0, 0))

    def place(self, pos: Point, size: Point, rounding: float = theme.ROUNDING) -> None:
        radius = max(1, int(min(rounding, size[0] / 2, size[1] / 2)))
        self._shape.texture, self._shape.border = _disc(radius), (radius,) * 4
        self._shape.pos, self._shape.size = (round(pos[0]), round(pos[1])), (round(size[0]), round(size[1]))


def draw_icon(name: str, center: Point, size: float, color: theme.Color) -> None:
    """`size` is in pixels. Textures come in steps, so that few are ever made."""
    Color(*color)
    texture = icons.texture(name, 8 * math.ceil(max(size, 1) / 8))
    Rectangle(texture=texture, pos=(center[0] - size / 2, center[1] - size / 2), size=(size, size))


def draw_disc(center: Point, across: float, color: theme.Color) -> None:
    """The icon leaves a margin."""
    draw_icon("disc", center, across * 12 / 11.7, color)


@lru_cache(maxsize=512)
def _label(text: str, pixels: int) -> CoreLabel:
    label = CoreLabel(text=text, font_name=fonts.BOLD, font_size=pixels)
    label.refresh()
    return label


def draw_words(text: str, center: Point, size: float, color: theme.Color, squash: float = 1.0) -> None:
    """For a number or a letter. `squash` scales its height."""
    texture = _label(text, max(1, round(size))).texture
    width, height = texture.width, texture.height * squash
    Color(*color)
    Rectangle(
        texture=texture,
        pos=(round(center[0] - width / 2), round(center[1] - height / 2)),
        size=(width, height),
    )

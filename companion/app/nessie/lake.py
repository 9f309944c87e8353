"""The lake with its spots: as a map, or over the camera's picture."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from kivy.graphics import Color, Ellipse, Line, RoundedRectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.camera import CameraView
from companion.app.drawing.painter import Painter
from companion.app.widgets.badges import draw_badge
from companion.app.widgets.pictures import to_texture
from companion.app.widgets.shapes import Slab, draw_icon, middle
from companion.app.worker import on_ui_thread
from companion.flows.core.blocks import Badge
from companion.flows.play import blocks
from companion.flows.play.blocks import Spot
from vision.arrays import Point

ToScreen = Callable[[Point], Point]

TAP_REACH = 1.6
"""In radii of a spot. A finger need not be exact."""
PHOTO_WIDTH = 900
"""Pixels of a lake's photo that go to the graphics card: enough for a tablet."""


def _draw_divers(divers: Sequence[Badge], center: Point, size: float) -> None:
    """Side by side, for the rare area on which an overruled foul has put two."""
    for index, diver in enumerate(divers):
        place = center[0] + (index - (len(divers) - 1) / 2) * size * 0.6, center[1]
        draw_icon("disc", place, size * 1.16, theme.INK)
        draw_badge(diver.color, place, size)


def _draw_on_photo(spot: Spot, to_screen: ToScreen, radius: float) -> None:
    color, center = theme.named(spot.color), to_screen(spot.center)
    if spot.outline:
        Color(*color)
        points = [number for point in spot.outline for number in to_screen(point)]
        Line(points=points, width=dp(2), close=True, joint="bevel")
    if spot.icon and not spot.divers:
        draw_icon("disc", center, 1.05 * radius, theme.faded(color, 0.92))
        draw_icon(spot.icon, center, 0.68 * radius, theme.INK)


def _tap(
    painter: Painter, spots: Sequence[Spot], to_screen: ToScreen, scale: float, touch: MotionEvent
) -> bool:
    spots = [spot for spot in spots if spot.command]
    if not spots or touch.is_mouse_scrolling:
        return False
    spot = min(spots, key=lambda each: math.dist(touch.pos, to_screen(each.center)))
    reach = max(TAP_REACH * spot.radius * scale, theme.TARGET / 2)
    if spot.command and math.dist(touch.pos, to_screen(spot.center)) < reach:
        on_ui_thread(painter.sender(spot.command))
    return True


class LakeMap(Widget):
    def __init__(self, block: blocks.LakeMap, painter: Painter) -> None:
        super().__init__()
        self._painter = painter
        self._textures: dict[str, Any] = {}
        self.bind(pos=self._draw, size=self._draw)
        self.take(block)

    def take(self, block: blocks.LakeMap) -> bool:
        self.block = block
        keys = [*filter(None, [block.picture]), *(key for spot in block.spots for key in spot.pictures)]
        self._textures = {key: self._textures.get(key) or self._texture(key) for key in keys}
        self.size_hint_y = None if block.height else 1
        if block.height:
            self.height = dp(block.height)
        self._draw()
        return True

    def place_of(self, area: int) -> Point:
        """An area's center, in the coordinates of `pos`."""
        return self._to_screen(next(spot.center for spot in self.block.spots if spot.area == area))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        inside = bool(self.collide_point(*touch.pos))
        return inside and _tap(self._painter, self.block.spots, self._to_screen, self._scale, touch)

    def _texture(self, key: str) -> Any:
        picture = self._painter.picture(key)
        return None if picture is None else to_texture(picture, PHOTO_WIDTH)

    @property
    def _scale(self) -> float:
        return float(max(min(self.width / self.block.size[0], self.height / self.block.size[1]), 1e-9))

    def _to_screen(self, point: Point) -> Point:
        (x, y), (width, height) = middle(self), self.block.size
        return x + (point[0] - width / 2) * self._scale, y - (point[1] - height / 2) * self._scale

    def _draw(self, *_: object) -> None:
        block, scale = self.block, self._scale
        corner, size = self._to_screen((0, block.size[1])), (block.size[0] * scale, block.size[1] * scale)
        self.canvas.clear()
        with self.canvas:
            if block.picture:
                Color(*theme.WHITE)
                RoundedRectangle(
                    texture=self._textures[block.picture], pos=corner, size=size, radius=[dp(14)]
                )
            else:
                Slab(theme.WATER).place(corner, size, dp(24))
            Color(*theme.mix(theme.WATER, theme.WHITE, 0.25))
            for first, second in block.links:
                Line(points=[*self._to_screen(first), *self._to_screen(second)], width=dp(1.5))
            for spot in block.spots:
                self._draw_spot(spot, self._to_screen(spot.center), spot.radius * scale)

    def _draw_spot(self, spot: Spot, center: Point, radius: float) -> None:
        if self.block.picture:
            _draw_on_photo(spot, self._to_screen, radius)
        else:
            color = theme.named(spot.color)
            draw_icon("disc", (center[0], center[1] - radius * 0.1), 2 * radius, theme.DEEP)
            draw_icon("disc", center, 2 * radius, color)
            if spot.icon and not spot.divers and not spot.pictures:
                draw_icon(spot.icon, center, radius, theme.readable_on(color))
        self._draw_pictures(spot.pictures, center, radius)
        _draw_divers(spot.divers, center, 1.3 * radius)

    def _draw_pictures(self, keys: Sequence[str], center: Point, radius: float) -> None:
        """Several stand in a ring, each as large as its neighbors allow."""
        sine = math.sin(math.pi / len(keys)) if len(keys) > 1 else math.inf
        small = 0.75 * radius if len(keys) < 2 else 1.1 * radius * sine / (1 + sine)
        for index, key in enumerate(keys):
            angle = 2 * math.pi * index / len(keys)
            x, y = center[0] + small / sine * math.sin(angle), center[1] + small / sine * math.cos(angle)
            draw_icon("disc", (x, y), 2.2 * small, theme.WHITE)
            Ellipse(texture=self._textures[key], pos=(x - small, y - small), size=(2 * small, 2 * small))


class WatchedLake(CameraView):
    def __init__(self, block: blocks.WatchedLake, painter: Painter) -> None:
        super().__init__(painter.session.camera)
        self._painter, self._overlay = painter, StencilView()
        self.add_widget(self._overlay)
        self._overlay.bind(pos=self._draw, size=self._draw)
        self.take(block)

    def take(self, block: blocks.WatchedLake) -> bool:
        self.block = block
        if block.focus != self.focus:
            self.focus, self.frame = block.focus, None
        self._draw()
        return True

    def on_new_shape(self) -> None:
        self._draw()

    def places(self) -> dict[int, Point]:
        """Each area's center in the coordinates of `pos`, while the lake is seen."""
        return {spot.area: self.to_screen(spot.center) for spot in self._spots}

    def on_touch_down(self, touch: MotionEvent) -> bool:
        inside = bool(self.collide_point(*touch.pos))
        return inside and _tap(self._painter, self._spots, self.to_screen, self._scale, touch)

    @property
    def _spots(self) -> Sequence[Spot]:
        return () if self.view.picture is None else self.block.spots

    @property
    def _scale(self) -> float:
        return math.dist(self.to_screen((0, 0)), self.to_screen((1, 0)))

    def _poll(self, elapsed: float) -> None:
        self.source = self._painter.session.camera
        super()._poll(elapsed)

    def _draw(self, *_: object) -> None:
        scale = self._scale
        self._overlay.canvas.clear()
        with self._overlay.canvas:
            for spot in self._spots:
                _draw_on_photo(spot, self.to_screen, spot.radius * scale)
            for spot in self._spots:
                (x, y), radius = self.to_screen(spot.center), spot.radius * scale
                _draw_divers(spot.divers, (x + 0.85 * radius, y + 0.85 * radius), max(0.8 * radius, dp(20)))
            Color(*theme.SUN)
            for x, y, radius in self.block.rings if self._spots else ():
                Line(circle=(*self.to_screen((x, y)), radius * scale), width=dp(1.6))

"""The lake as a drawing whose areas can be tapped."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

from kivy.graphics import Color, Line, Rectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets.badges import draw_badge
from companion.app.widgets.pictures import to_texture
from companion.app.widgets.shapes import Slab, draw_icon, middle
from companion.app.worker import on_ui_thread
from companion.games.finding_nessie.setup import LakeArea
from vision.arrays import Array, Point

LID_SHARE = 0.44
"""A drawn lid's radius, as a share of the distance between the two closest areas."""


@dataclass(frozen=True, eq=False)
class Mark:
    """How one area is drawn."""

    color: theme.Color = theme.SHALLOWS
    icon: str | None = None
    picture: Array | None = None
    divers: tuple[str, ...] = ()


def draw_divers(colors: Sequence[str], center: Point, size: float) -> None:
    """Side by side, for the rare area on which an overruled foul has put two."""
    for index, color in enumerate(colors):
        draw_badge(color, (center[0] + (index - (len(colors) - 1) / 2) * size * 0.6, center[1]), size)


class LakeMap(Widget):
    """Takes all the room it gets. A tap goes to the nearest area, so that a finger need not be exact."""

    def __init__(
        self,
        areas: Sequence[LakeArea],
        marks: Mapping[int, Mark] | None = None,
        on_area: Callable[[int], object] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._centers = {area.id: area.center for area in areas}
        self._links = [(area.id, other) for area in areas for other in area.neighbors if other > area.id]
        gaps = [math.dist(*pair) for pair in combinations(self._centers.values(), 2)]
        self._spacing = min((gap for gap in gaps if gap > 0), default=1.0)
        xs, ys = zip(*self._centers.values(), strict=True)
        self._middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self._extent = max(xs) - min(xs) + 1.2 * self._spacing, max(ys) - min(ys) + 1.2 * self._spacing
        self._on_area = on_area
        self.bind(pos=self._draw, size=self._draw)
        self.show(marks or {})

    def show(self, marks: Mapping[int, Mark]) -> None:
        self.marks = marks
        self._draw()

    @property
    def _scale(self) -> float:
        return float(max(min(self.width / self._extent[0], self.height / self._extent[1]), 1e-9))

    def place_of(self, area: int) -> Point:
        """An area's center, in the coordinates of `pos`."""
        (x, y), (middle_x, middle_y) = self._centers[area], middle(self)
        return middle_x + (x - self._middle[0]) * self._scale, middle_y - (y - self._middle[1]) * self._scale

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self._on_area is None or touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        distance, area = min((math.dist(touch.pos, self.place_of(area)), area) for area in self._centers)
        if distance < max(0.7 * self._spacing * self._scale, theme.TARGET / 2):
            on_ui_thread(partial(self._on_area, area))
        return True

    def _draw(self, *_: object) -> None:
        (x, y), width, height = middle(self), self._extent[0] * self._scale, self._extent[1] * self._scale
        self.canvas.clear()
        with self.canvas:
            Slab(theme.WATER).place((x - width / 2, y - height / 2), (width, height), dp(24))
            Color(*theme.mix(theme.WATER, theme.WHITE, 0.25))
            for first, second in self._links:
                Line(points=[*self.place_of(first), *self.place_of(second)], width=dp(1.5))
            for area in self._centers:
                self._draw_area(self.place_of(area), self.marks.get(area, Mark()))

    def _draw_area(self, center: Point, mark: Mark) -> None:
        size = 2 * LID_SHARE * self._spacing * self._scale
        draw_icon("disc", (center[0], center[1] - size * 0.05), size, theme.DEEP)
        draw_icon("disc", center, size, mark.color)
        if mark.picture is not None:
            side = 0.68 * size
            Color(*theme.WHITE)
            corner = center[0] - side / 2, center[1] - side / 2
            Rectangle(texture=to_texture(mark.picture, max(side, 16)), pos=corner, size=(side, side))
        elif mark.icon and not mark.divers:
            draw_icon(mark.icon, center, size * 0.5, theme.readable_on(mark.color))
        draw_divers(mark.divers, center, size * 0.76)

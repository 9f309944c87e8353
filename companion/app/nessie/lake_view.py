"""The lake with the legal areas marked: as a map, or drawn over the camera's picture."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from kivy.graphics import Color, Line
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView

from companion.app import theme
from companion.app.camera import CameraView
from companion.app.nessie.lake_map import Mark, draw_divers
from companion.app.widgets.shapes import draw_icon
from companion.app.worker import on_ui_thread
from companion.games.finding_nessie.setup import LUCKY_FISH, PARTS
from companion.games.finding_nessie.state import Phase, State
from vision.arrays import Array, Point
from vision.box import Lake
from vision.geometry import project, project_point
from vision.observation import Observation

MAY_DIVE = theme.SUN
MAY_JUMP = theme.WHITE
OPENED = theme.from_hex("#59e3a5")

ZOOM_MARGIN = 0.07
"""Around the lake, as a share of its size. The zoom stays put while the lake sways within it."""

OUTLINE_POINTS = 24
"""Enough for an opening to look round on a tablet."""


def marks_of(state: State) -> dict[int, Mark]:
    """Where the divers stand and what may be done now. Nothing of the past shows."""
    looks: dict[int, tuple[theme.Color, str | None]] = {}
    if state.phase is Phase.SETTING_UP:
        looks = dict.fromkeys(state.start_areas(state.unplaced[0]), (MAY_DIVE, "flag"))
    elif state.phase is Phase.CHOOSING:
        looks = dict.fromkeys(state.jump_areas, (MAY_JUMP, "jump")) | dict.fromkeys(
            state.dive_areas, (MAY_DIVE, "mask")
        )
    elif state.phase is Phase.DIVING and (opened := state.turns[-1].area) is not None:
        looks = {opened: (OPENED, "bubbles")}
    marks = {}
    for area in state.setup.areas:
        color, icon = looks.get(area, (theme.SHALLOWS, None))
        marks[area] = Mark(color, icon, divers=divers_on(state, area))
    return marks


def divers_on(state: State, area: int) -> tuple[str, ...]:
    return tuple(color for color, place in state.divers.items() if place == area)


class WatchedLake(CameraView):
    """The camera's picture, with marks on the areas wherever the lake is seen."""

    def __init__(self, on_area: Callable[[int], object] | None = None) -> None:
        super().__init__()
        self._on_area = on_area
        self._overlay = StencilView()
        self.add_widget(self._overlay)
        self._lake: Lake | None = None
        self._seen: Observation | None = None
        self._marks: Mapping[int, Mark] = {}
        self._counted: frozenset[str] = frozenset()
        self._overlay.bind(pos=self._draw, size=self._draw)

    def mark(
        self,
        lake: Lake | None,
        seen: Observation | None,
        marks: Mapping[int, Mark],
        found: tuple[str, ...] = (),
    ) -> None:
        """Whole tokens whose label is in `found` are ringed. No other token is pointed at."""
        counted = frozenset(found) & {*PARTS, LUCKY_FISH}
        if seen is not self._seen or marks is not self._marks or counted != self._counted:
            self._lake, self._seen, self._marks, self._counted = lake, seen, marks, counted
            self._draw()

    def follow_lake(self) -> None:
        """Zooms in on the lake. While it is lost the whole picture shows, so that the camera can be aimed."""
        focus = None
        if self._lake and self._seen and self._seen.view:
            corners = project(self._seen.view.to_picture, self._lake.corners)
            low, high = corners.min(axis=0), corners.max(axis=0)
            margin = ZOOM_MARGIN * (high - low)
            focus = tuple(low - margin), tuple(high + margin)
            if self.focus and (np.abs(np.subtract(focus, self.focus)) < margin).all():
                return
        if focus != self.focus:
            self.focus, self.frame = focus, None

    def on_new_shape(self) -> None:
        self._draw()

    def places(self) -> dict[int, Point]:
        """Each area's center in the coordinates of `pos`, while the lake is seen."""
        if not (self._lake and self._seen and self._seen.view and self.view.picture is not None):
            return {}
        to_picture = self._seen.view.to_picture
        return {area.id: self.to_screen(project_point(to_picture, area.center)) for area in self._lake.areas}

    def on_touch_down(self, touch: MotionEvent) -> bool:
        places = self.places()
        if not (places and self._on_area and self.collide_point(*touch.pos)) or touch.is_mouse_scrolling:
            return False
        distance, area = min((math.dist(touch.pos, place), area) for area, place in places.items())
        if distance < theme.TARGET:
            on_ui_thread(partial(self._on_area, area))
        return True

    def _draw(self, *_: object) -> None:
        self._overlay.canvas.clear()
        places = self.places()
        if not (places and self._lake and self._seen and self._seen.view):
            return
        (left, top), (right, bottom) = self.to_screen((0, 0)), self.to_screen((1, 1))
        to_screen = (
            np.array([[right - left, 0, left], [0, bottom - top, top], [0, 0, 1]])
            @ self._seen.view.to_picture
        )
        with self._overlay.canvas:
            for area in self._lake.areas:
                if area.id in self._marks:
                    outline = area.outline[:: max(1, len(area.outline) // OUTLINE_POINTS)]
                    self._draw_area(project(to_screen, outline), places[area.id], self._marks[area.id])
            Color(*theme.SUN)
            for token in self._seen.tokens:
                if token.fully_visible and token.label in self._counted:
                    center, rim = (
                        self.to_screen(token.center),
                        (token.center[0] + token.radius, token.center[1]),
                    )
                    Line(circle=(*center, 1.2 * math.dist(center, self.to_screen(rim))), width=dp(1.6))

    def _draw_area(self, outline: Array, center: Point, mark: Mark) -> None:
        radius = float(np.linalg.norm(outline - center, axis=1).mean())
        if mark.color in (MAY_DIVE, OPENED):
            Color(*mark.color)
            Line(points=outline.ravel().tolist(), width=dp(2), close=True, joint="bevel")
        if mark.divers:
            draw_divers(
                mark.divers, (center[0] + 0.85 * radius, center[1] + 0.85 * radius), max(0.8 * radius, dp(20))
            )
        elif mark.icon:
            draw_icon(
                "disc",
                center,
                0.95 * radius,
                theme.faded(mark.color, 0.92),
            )
            draw_icon(mark.icon, center, 0.62 * radius, theme.INK)

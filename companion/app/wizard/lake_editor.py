"""Lays out a lake by touch: over a picture of it, or on blank water for a game without a camera."""

import math
from collections.abc import Callable
from enum import StrEnum
from functools import partial

import numpy as np
from kivy.metrics import dp

from calibration.lake_edits import AreaEdit
from calibration.lake_openings import AREAS
from calibration.values import MAX_AREAS
from companion.app import dialogs, theme
from companion.app.widgets import Card, Column, Grid, Icon, Scroll, Split, Tappable, Text
from companion.app.wizard import layout as layouts
from companion.app.wizard.layout import Layout
from companion.app.wizard.touch_picture import TouchPicture, draw_line, draw_number
from vision.arrays import Picture, Point
from vision.geometry import circle

BLANK_SIDE = 600
"""Pixels across the blank water."""
DRAG_START: float = dp(6)
"""A finger that wobbles less than this has tapped, and moves nothing."""


class Tool(StrEnum):
    MOVE = "Move"
    ADD = "Add"
    REMOVE = "Remove"
    LINK = "Neighbors"
    EDGE = "Edge"


_TOOLS = {
    Tool.MOVE: ("move", "Lines join neighbors. Yellow squares are at the edge. Drag an area to move it."),
    Tool.ADD: ("plus", "Tap the middle of each area that is missing."),
    Tool.REMOVE: ("trash", "Tap an area to remove it."),
    Tool.LINK: ("link", "Tap one area and then another, to draw or rub out the line between them."),
    Tool.EDGE: ("flag", "Divers start at the edge. Tap an area to make it an edge area, or an inner one."),
}


class LakeCanvas(TouchPicture):
    def __init__(self, picture: Picture, layout: Layout, on_change: Callable[[Layout], object]) -> None:
        super().__init__(picture)
        self.layout, self.tool, self._on_change = layout, Tool.MOVE, on_change
        self._picked: AreaEdit | None = None
        self._pressed_at: Point = (0.0, 0.0)
        self._dragged_to: Point | None = None

    def reset(self, layout: Layout, tool: Tool) -> None:
        self.layout, self.tool, self._picked, self._dragged_to = layout, tool, None, None
        self.redraw()

    def draw(self) -> None:
        picked = self._picked.id if self._picked else 0
        shown = layouts.shifted(self.layout, picked, self._dragged_to) if self._dragged_to else self.layout
        places = {area.id: self.to_screen(area.center) for area in shown}
        for area in shown:
            rim = circle(places[area.id], area.radius * self.scale, 36).tolist()
            draw_line(rim, theme.SUN if area.edge else theme.SHALLOWS, dp(1), close=True)
        for area in shown:
            for other in area.neighbors:
                if other > area.id and places[other] != places[area.id]:
                    draw_line([places[area.id], places[other]], theme.WHITE, dp(1.6))
        for area in shown:
            color = theme.CORAL if area.id == picked else theme.SUN if area.edge else theme.WHITE
            draw_number(area.id, places[area.id], color, "square" if area.edge else "disc")

    def _area_at(self, point: Point) -> AreaEdit | None:
        area = min(self.layout, key=lambda area: math.dist(area.center, point), default=None)
        reach = max(area.radius, theme.TARGET / 2 / self.scale) if area else 0
        return area if area and math.dist(area.center, point) < reach else None

    def press(self, point: Point) -> None:
        area, first, self._picked, self._pressed_at = self._area_at(point), self._picked, None, point
        if self.tool is Tool.ADD and area is None and len(self.layout) < MAX_AREAS:
            self._on_change(layouts.added(self.layout, point, self.extent[0]))
        elif area and self.tool is Tool.REMOVE:
            self._on_change(layouts.removed(self.layout, area.id))
        elif area and self.tool is Tool.EDGE:
            self._on_change(layouts.edge_toggled(self.layout, area.id))
        elif area and first and first != area:
            self._on_change(layouts.link_toggled(self.layout, first.id, area.id))
        elif first is None:
            self._picked = area

    def slide(self, point: Point) -> None:
        far = math.dist(point, self._pressed_at) * self.scale > DRAG_START
        if self._picked and self.tool is not Tool.LINK and (far or self._dragged_to):
            self._dragged_to = point

    def lift(self) -> None:
        area, place = self._picked, self._dragged_to
        if self.tool is not Tool.LINK:
            self._picked = self._dragged_to = None
        if area and place:
            others = (other for other in self.layout if other != area)
            if all(math.dist(other.center, place) > other.radius for other in others):
                self._on_change(layouts.moved(self.layout, area.id, place))


class LakeEditor(Split):
    """The lake and its tools. `layout` is in the picture's pixels; by default both are a blank start."""

    def __init__(
        self,
        layout: Layout | None = None,
        picture: Picture | None = None,
        on_change: Callable[[Layout], object] | None = None,
    ) -> None:
        if picture is None:
            picture = np.full((BLANK_SIDE, BLANK_SIDE, 3), np.array(theme.WATER[2::-1]) * 255, np.uint8)
        self._history = [layouts.starter(BLANK_SIDE) if layout is None else layout]
        self._on_change = on_change
        self.lake = LakeCanvas(picture, self.layout, self._change)
        self._hint, self._count = Text(style="small"), Text(style="strong")
        self._tools = {
            tool: _tool_button(icon, tool, partial(self._show, tool)) for tool, (icon, _) in _TOOLS.items()
        }
        self._undo = _tool_button("undo", "Undo", self._take_back)
        tools = Grid(*self._tools.values(), self._undo, cell=84, most=3, spacing=dp(6))
        words = Card(self._count, self._hint, spacing=0, padding=[theme.MARGIN, dp(6), theme.MARGIN, dp(10)])
        super().__init__(Column(self.lake, fill=True), Scroll(tools, words), 0.56, 0.58)
        self._show(Tool.MOVE if self.layout else Tool.ADD)

    @property
    def layout(self) -> Layout:
        return self._history[-1]

    def accept(self, then: Callable[[Layout], object]) -> None:
        """Hands over a layout that can be played on, or says what is wrong with it."""
        if problem := layouts.problem(self.layout):
            dialogs.tell("The lake is not finished", problem)
        elif len(self.layout) != AREAS:
            words = f"The game has {AREAS} areas, but this lake has {len(self.layout)}."
            dialogs.confirm("Is that all of it?", words, "Go on", partial(then, self.layout), no="Fix it")
        else:
            then(self.layout)

    def _show(self, tool: Tool) -> None:
        self.lake.reset(self.layout, tool)
        self._hint.text = _TOOLS[tool][1]
        self._count.text = f"{len(self.layout)} of {AREAS} areas"
        self._undo.disabled = len(self._history) == 1
        for each, button in self._tools.items():
            button.select(each is tool)

    def _change(self, layout: Layout) -> None:
        self._history.append(layout)
        self._changed()

    def _take_back(self) -> None:
        self._history = self._history[:-1] or self._history
        self._changed()

    def _changed(self) -> None:
        self._show(self.lake.tool)
        if self._on_change:
            self._on_change(self.layout)


def _tool_button(icon: str, name: str, on_tap: Callable[[], object]) -> Tappable:
    words = Text(str(name), "small", align="center")
    return Tappable(Icon(icon, 22), words, name=name, on_tap=on_tap, spacing=0, padding=[0, dp(6), 0, dp(8)])

"""Lays out a lake by touch: over a picture of it, or on blank water for a game without a camera."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from basics.messages import msg, msg_in
from calibration.lake_edits import AreaEdit
from calibration.lake_openings import AREAS
from calibration.values import MAX_AREAS
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Card, Grid, Icon, Page, Scroll, Split, TapCard, Text
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.looks import PALETTE
from companion.flows.core.marks import NO_PIN, MarkedPicture, Pin, Touch
from companion.flows.core.session import Session
from companion.flows.wizard import layout as layouts
from companion.flows.wizard.layout import Layout
from vision.arrays import Picture

BLANK_SIDE = 600
"""Pixels across the blank water."""


class Tool(StrEnum):
    MOVE = "move"
    ADD = "add"
    REMOVE = "remove"
    LINK = "link"
    EDGE = "edge"


_TOOLS = {
    Tool.MOVE: (
        "move",
        msg_in("a tool for dragging", "Move"),
        msg("Lines join neighbors. Yellow squares are at the edge. Drag an area to move it."),
    ),
    Tool.ADD: ("plus", msg("Add"), msg("Tap the middle of each area that is missing.")),
    Tool.REMOVE: ("trash", msg("Remove"), msg("Tap an area to remove it.")),
    Tool.LINK: (
        "link",
        msg("Neighbors"),
        msg("Tap one area and then another, to draw or rub out the line between them."),
    ),
    Tool.EDGE: (
        "flag",
        msg("Edge"),
        msg("Divers start at the edge. Tap an area to make it an edge area, or an inner one."),
    ),
}


@dataclass(frozen=True)
class UseTool(Command):
    tool: Tool


@dataclass(frozen=True)
class TapLake(Command):
    value: Touch = (NO_PIN, 0, 0)


@dataclass(frozen=True)
class DragArea(Command):
    value: Touch = (NO_PIN, 0, 0)


@dataclass(frozen=True)
class UndoEdit(Command):
    pass


@dataclass(frozen=True)
class AcceptLake(Command):
    pass


class LakeEditing(Flow):
    """The lake and its tools, for a page that calls `edit` and then shows `editor`."""

    def edit(self, layout: Layout, picture: Picture) -> None:
        """`layout` is in the picture's pixels."""
        self._history, self._lake_picture = [layout], picture
        self._tool = Tool.MOVE if layout else Tool.ADD
        self._picked: AreaEdit | None = None

    @property
    def layout(self) -> Layout:
        return self._history[-1]

    def on_layout(self) -> None:
        """The layout has changed."""

    def on_accept(self) -> None:
        """The owner has accepted a layout that can be played on."""

    def editor(self) -> Block:
        place = {area.id: index for index, area in enumerate(self.layout)}
        lake = MarkedPicture(
            self.picture(self._lake_picture),
            (self._lake_picture.shape[1], self._lake_picture.shape[0]),
            tuple(map(self._pin, self.layout)),
            tuple((place[a.id], place[b]) for a in self.layout for b in sorted(a.neighbors) if b > a.id),
            label=msg("The lake"),
            tap=TapLake(),
            drag=None if self._tool is Tool.LINK else DragArea(),
        )
        tools = [
            _tool(icon, name, UseTool(tool), selected=tool is self._tool)
            for tool, (icon, name, _) in _TOOLS.items()
        ]
        undo = _tool("undo", msg("Undo"), UndoEdit(), enabled=len(self._history) > 1)
        count = Text(msg("{count} of {all} areas", count=len(self.layout), all=AREAS), "strong")
        words = Card((count, Text(_TOOLS[self._tool][2], "small")), gap=0)
        return Split((lake, Scroll((Grid((*tools, undo), 84, 3, gap=6), words), gap=6)), 0.56, 0.56)

    def _pin(self, area: AreaEdit) -> Pin:
        color = "coral" if area == self._picked else "sun" if area.edge else "white"
        x, y = map(float, area.center)
        return Pin(x, y, str(area.id), "square" if area.edge else "disc", color, float(area.radius))

    def _area(self, pin: int) -> AreaEdit | None:
        return self.layout[pin] if 0 <= pin < len(self.layout) else None

    def _change(self, layout: Layout) -> None:
        self._history.append(layout)
        self.on_layout()

    @handles
    def _use_tool(self, command: UseTool) -> None:
        self._tool, self._picked = command.tool, None

    @handles
    def _tap(self, command: TapLake) -> None:
        pin, x, y = command.value
        area, first, self._picked = self._area(pin), self._picked, None
        if area is None:
            if self._tool is Tool.ADD and len(self.layout) < MAX_AREAS:
                self._change(layouts.added(self.layout, (x, y), self._lake_picture.shape[1]))
        elif self._tool is Tool.REMOVE:
            self._change(layouts.removed(self.layout, area.id))
        elif self._tool is Tool.EDGE:
            self._change(layouts.edge_toggled(self.layout, area.id))
        elif first and first != area:
            self._change(layouts.link_toggled(self.layout, first.id, area.id))
        elif self._tool is Tool.LINK and first is None:
            self._picked = area

    @handles
    def _drag(self, command: DragArea) -> None:
        pin, x, y = command.value
        area = self._area(pin)
        if area and all(math.dist(each.center, (x, y)) > each.radius for each in self.layout if each != area):
            self._change(layouts.moved(self.layout, area.id, (x, y)))

    @handles
    def _undo(self, _command: UndoEdit) -> None:
        self._history, self._picked = self._history[:-1] or self._history, None
        self.on_layout()

    @handles
    def _accept(self, _command: AcceptLake) -> None:
        if problem := layouts.problem(self.layout):
            prompts.tell(self.session, msg("The lake is not finished"), problem)
        elif len(self.layout) != AREAS:
            words = msg(
                "The game has {all} areas, but this lake has {count}.", all=AREAS, count=len(self.layout)
            )
            title = msg("Is that all of it?")
            prompts.confirm(self.session, title, words, msg("Go on"), self.on_accept, no=msg("Fix it"))
        else:
            self.on_accept()


def _tool(icon: str, name: str, command: Command, *, selected: bool = False, enabled: bool = True) -> Block:
    inside = Icon(icon, 22, "ink"), Text(name, "small", align="center")
    return TapCard(name, command, inside, selected=selected, enabled=enabled)


class LakeEditor(LakeEditing):
    """A lake on blank water. It closes, and then hands over its layout."""

    def __init__(self, session: Session, layout: Layout | None, then: Callable[[Layout], object]) -> None:
        super().__init__(session)
        self._then = then
        water = tuple(bytes.fromhex(PALETTE["water"].removeprefix("#"))[::-1])
        self.edit(
            layout or layouts.starter(BLANK_SIDE), np.full((BLANK_SIDE, BLANK_SIDE, 3), water, np.uint8)
        )

    def view(self) -> Page:
        accept = Button(msg("Use this lake"), AcceptLake(), "check", "primary")
        return Page(msg("Lay out the lake"), self.editor(), footer=(accept,))

    def on_accept(self) -> None:
        self.close()
        self._then(self.layout)

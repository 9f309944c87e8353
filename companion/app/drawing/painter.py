"""Turns blocks into widgets, and keeps the widgets of blocks that have not changed."""

import io
import operator
import pkgutil
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from kivy.uix.widget import Widget
from PIL import Image

from companion.app.drawing.taps import TapGuard
from companion.app.widgets import art
from companion.flows.core.base import BaseFlow
from companion.flows.core.blocks import Block, Blocks, Dialog, Page
from companion.flows.core.commands import Command
from companion.flows.core.pictures import ART
from companion.flows.core.session import Session
from vision.arrays import Array

DRAWERS = {
    "companion.flows.core.figure": "companion.app.drawing.figure:DRAWERS",
    "companion.flows.core.marks": "companion.app.drawing.marks:DRAWERS",
    "companion.flows.core.blocks": "companion.app.drawing.common:DRAWERS",
    "companion.flows.play.blocks": "companion.app.nessie.drawers:DRAWERS",
}
"""For each module that defines blocks, the table of their drawers: `{Kind: draw(block, painter)}`.

A drawer of a block with `children` gives a widget with `show(*widgets)`, and leaves it empty. A widget with
a method `take(block) -> bool` is offered each later block of its kind, and stays if it returns True.
"""


class Painter:
    """Draws for one flow."""

    def __init__(self, session: Session, flow: BaseFlow, taps: TapGuard) -> None:
        self.flow, self.session, self._taps = flow, session, taps
        self._view: Page | Dialog | None = None

    def view(self) -> Page | Dialog:
        self._view = self.session.view_of(self.flow)
        return self._view

    def send(self, command: Command, **values: object) -> None:
        """For typing and dragging."""
        self.session.send(replace(command, **values), self.flow)

    def tap(self, command: Command, **values: object) -> None:
        """Sends it on the next frame, since it may remove the widget that is being touched."""
        send = partial(self.send, command, **values)
        self.session.host.post(lambda: self._taps.tap(self.flow, self._view, command, send))

    def sender(self, command: Command, **values: object) -> Callable[[], None]:
        return partial(self.tap, command, **values)

    def picture(self, key: str) -> Array | None:
        if key.startswith(ART):
            return art(key.removeprefix(ART))
        found = self.flow.album.find(key)
        if isinstance(found, bytes):
            with Image.open(io.BytesIO(found)) as image:
                return np.asarray(image.convert("RGBA"))[..., [2, 1, 0, 3]]
        return found

    def draw(self, block: Block, before: Widget | None = None) -> Widget:
        """`before` is the widget that stood in its place, which is reused if it can be."""
        old = getattr(before, "block", None)
        if old == block:
            return before
        widget = before if before is not None and self._fits(before, old, block) else self._new(block)
        widget.block = block
        if hasattr(block, "children"):
            drawn = self.draw_all(block.children, getattr(widget, "drawn", []))
            if drawn != getattr(widget, "drawn", None):
                widget.drawn = drawn
                widget.show(*drawn)
        return widget

    def draw_all(self, blocks: Blocks, before: list[Widget]) -> list[Widget]:
        """Each block gets the widget of an equal one, or else the first left over that is of its kind."""
        spare = list(before)

        def claim(suits: Callable[[Block], bool]) -> Widget | None:
            found = next((widget for widget in spare if suits(widget.block)), None)
            if found is not None:
                spare.remove(found)
            return found

        same = [claim(partial(operator.eq, block)) for block in blocks]
        return [
            self.draw(block, claim(partial(_alike, block))) if widget is None else widget
            for block, widget in zip(blocks, same, strict=True)
        ]

    def _new(self, block: Block) -> Widget:
        return pkgutil.resolve_name(DRAWERS[type(block).__module__])[type(block)](block, self)

    def _fits(self, widget: Widget, old: Any, new: Any) -> bool:
        if type(old) is not type(new):
            return False
        if hasattr(widget, "take"):
            return bool(widget.take(new))
        return hasattr(new, "children") and replace(old, children=new.children) == new


def _alike(one: Block, other: Block) -> bool:
    return type(one) is type(other)

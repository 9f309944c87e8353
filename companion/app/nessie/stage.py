"""The middle of the play page, and what may lie over it."""

from dataclasses import replace
from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from basics.messages import msg
from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets import Card, Column, Row, Tappable, Text
from companion.flows.core import blocks
from companion.flows.core.figure import Figure
from companion.flows.play.blocks import Splash, Table

FLASH_S = 0.45
NOTE_DELAY_S = 0.6
"""A move is usually saved sooner, and then its note never shows."""
GROWTH, TILE_GROWTH = 1.0, 2.2
"""What pictures, and the winner's camera tile, gain on a full-sized stage."""
SMALL_STAGE, FULL_STAGE = dp(420), dp(720)
"""Heights, between which they grow."""


def enlarged(block: Any, room: float = 1.0) -> Any:
    """The same block, for a larger stage. `room` goes from 0 to 1."""
    growth = 1 + GROWTH * room
    if isinstance(block, blocks.Image):
        return replace(
            block, height=block.height and growth * block.height, width=block.width and growth * block.width
        )
    if isinstance(block, Figure):
        return replace(block, height=block.height and (1 + TILE_GROWTH * room) * block.height)
    if isinstance(block, blocks.Icon | blocks.Badge):
        return replace(block, size=growth * block.size)
    if isinstance(block, blocks.Text):
        return replace(block, style="heading" if room == 1 else "body")
    if isinstance(block, blocks.Tile):
        return replace(block, picture=enlarged(block.picture, room))
    if isinstance(block, blocks.Grid):
        block = replace(block, cell=growth * block.cell)
    if hasattr(block, "children"):
        return replace(block, children=tuple(enlarged(child, room) for child in block.children))
    return block


def _anchored(widget: Widget, x: str, y: str) -> Widget:
    corner = AnchorLayout(anchor_x=x, anchor_y=y, padding=dp(6))
    corner.add_widget(widget)
    return corner


class Stage(AnchorLayout):
    def __init__(self, painter: Painter) -> None:
        super().__init__()
        self._painter = painter
        self._scene: Widget | None = None
        self._layers: dict[str, tuple[object, Widget | None]] = {}
        self._flashed = 0
        with self.canvas.after:
            self._flash, self._flash_shape = Color(1, 1, 1, 0), Rectangle()
        self.bind(pos=self._place_flash, size=self._place_flash)
        self.bind(height=lambda *_: self.present(*self._shown))

    def present(self, table: Table, large: bool) -> None:
        self._shown = table, large
        room = round(min(max((self.height - SMALL_STAGE) / (FULL_STAGE - SMALL_STAGE), 0), 1), 1)
        self._scene = self._painter.draw(enlarged(table.stage, room) if large else table.stage, self._scene)
        for name, wanted, draw in (
            ("corner", table.corner, self._corner),
            ("note", table.note, self._note),
            ("splash", table.splash, self._splash),
        ):
            if name not in self._layers or self._layers[name][0] != (wanted, large):
                self._layers[name] = (wanted, large), draw(wanted, large) if wanted else None
        widgets = [self._scene, *(widget for _, widget in self._layers.values() if widget is not None)]
        for widget in [child for child in self.children if child not in widgets]:
            self.remove_widget(widget)
        for index, widget in enumerate(widgets[::-1]):
            if widget.parent is None:
                self.add_widget(widget, index)

    def _place_flash(self, *_: object) -> None:
        self._flash_shape.pos, self._flash_shape.size = self.pos, self.size

    def _corner(self, block: Any, _large: bool) -> Widget:
        return _anchored(self._painter.draw(block), "right", "bottom")

    def _note(self, words: Any, _large: bool) -> Widget:
        text = Text(words, "small", compact=True)
        card = Card(
            text, color=theme.PALE_SUN, padding=[dp(8), dp(3), dp(8), dp(6)], size_hint_x=None, opacity=0
        )
        card.bind(minimum_width=card.setter("width"))
        (Animation(duration=NOTE_DELAY_S) + Animation(opacity=1, duration=FLASH_S)).start(card)
        return _anchored(card, "left", "top")

    def _splash(self, splash: Any, large: bool) -> Widget:
        assert isinstance(splash, Splash)
        if splash.flash and splash.number != self._flashed:
            self._flashed, self._flash.a = splash.number, 1
            Animation(a=0, duration=FLASH_S, t="out_quad").start(self._flash)
        align = "center" if large else "left"
        words = Column(
            Text(splash.title, "title" if large else "heading", align=align),
            Text(splash.text, "heading" if large else "body", align=align) if splash.text else None,
            spacing=dp(2),
        )
        picture = self._painter.draw(enlarged(splash.picture) if large else splash.picture)
        card = Tappable(
            Column(picture, words) if large else Row(picture, words),
            name=msg("Skip"),
            on_tap=self._painter.sender(splash.skip),
            padding=dp(20 if large else 12),
            size_hint_max_x=dp(460),
        )
        card.backing.paint(theme.WHITE, theme.named(splash.paint))
        return _anchored(card, "center", "center")

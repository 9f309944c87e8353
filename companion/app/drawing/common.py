"""The drawers of the blocks that any flow may use."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme, widgets
from companion.app.drawing.painter import Painter
from companion.app.drawing.slider import DragBar
from companion.flows.core import blocks


def _state(block: blocks.Control) -> dict[str, bool]:
    return {"disabled": not block.enabled, "selected": block.selected}


def _text(block: blocks.Text, _painter: Painter) -> Widget:
    return widgets.Text(
        block.text,
        block.style,
        color=theme.named(block.color),
        align=block.align,
        one_line=block.one_line,
        compact=block.compact,
    )


def _image(block: blocks.Image, painter: Painter) -> Widget:
    picture = painter.picture(block.key)
    view = widgets.PictureView(picture, height=block.height, width=block.width, circle=block.circle)
    if block.height and block.tablet_height:
        view.grow_on_tablet(App.get_running_app().root, block.height, block.tablet_height)
    return view


def _button(block: blocks.Button, painter: Painter) -> Widget:
    send = painter.sender(block.command)
    return widgets.TextButton(
        block.text, send, icon=block.icon, kind=block.kind, compact=block.compact, **_state(block)
    )


def _icon_button(block: blocks.IconButton, painter: Painter) -> Widget:
    send = painter.sender(block.command)
    return widgets.IconButton(block.icon, block.text, send, kind=block.kind, **_state(block))


def _tile(block: blocks.Tile, painter: Painter) -> Widget:
    picture, send = painter.draw(block.picture), painter.sender(block.command)
    return widgets.Tile(picture, block.text, send, color=theme.named(block.color), **_state(block))


def _item(block: blocks.Item, painter: Painter) -> Widget:
    picture, send = painter.draw(block.picture), painter.sender(block.command)
    color = theme.named(block.color)
    return widgets.ListItem(picture, block.text, send, detail=block.detail, color=color, **_state(block))


def _tap_card(block: blocks.TapCard, painter: Painter) -> Widget:
    send, color = painter.sender(block.command), theme.named(block.color)
    card = widgets.Tappable(name=block.text, on_tap=send, color=color, spacing=dp(4), **_state(block))
    if block.width:
        card.size_hint_x, card.width = None, dp(block.width)
    return card


def _toggle(block: blocks.Toggle, painter: Painter) -> Widget:
    mark = widgets.Icon("on" if block.on else "off", 36, theme.REED if block.on else theme.MUTED)
    send = painter.sender(block.command, value=not block.on)
    return widgets.ListItem(mark, block.text, send, detail=block.detail, arrow=False, **_state(block))


class _Field(widgets.TextBox):
    def __init__(self, block: blocks.Field, painter: Painter) -> None:
        on_enter = partial(painter.send, block.on_enter) if block.on_enter else None
        super().__init__(block.value, hint=block.hint, longest=block.longest, on_enter=on_enter)
        self.keyboard_suggestions = not block.private
        self.block, self.focus = block, block.focus
        self._painter = painter
        self.bind(text=self._send)

    def _send(self, _widget: Widget, typed: str) -> None:
        if typed != self.block.value:
            self._painter.send(self.block.command, value=typed)

    def take(self, block: blocks.Field) -> bool:
        if replace(self.block, value=block.value) != block:
            return False
        self.block = block
        if not self.focus:
            self.text = block.value
        return True


class _Meter(widgets.Meter):
    def __init__(self, block: blocks.Meter, _painter: Painter) -> None:
        super().__init__(block.share, theme.named(block.color))

    def take(self, block: blocks.Meter) -> bool:
        self.show(block.share, theme.named(block.color))
        return True


def _camera(block: blocks.Camera, painter: Painter) -> Widget:
    """Imported here because it needs OpenCV, which the first page does not wait for."""
    from companion.app.drawing.camera import CameraView

    return CameraView(block, painter)


def _row(block: blocks.Row, _painter: Painter) -> Widget:
    height: dict[str, Any] = {"height": dp(block.height)} if block.height else {}
    return widgets.Row(fill=block.fill, spacing=dp(block.gap), **height)


def _card(block: blocks.Card, _painter: Painter) -> Widget:
    outline = theme.named(block.outline) if block.outline else None
    return widgets.Card(
        color=theme.named(block.color), outline=outline, fill=block.fill, spacing=dp(block.gap)
    )


def _scroll(block: blocks.Scroll, _painter: Painter) -> Widget:
    scroll = widgets.Scroll(widest=dp(block.widest), centered=block.centered)
    scroll.column.spacing = dp(block.gap)
    return scroll


DRAWERS: dict[type, Callable[[Any, Painter], Widget]] = {
    blocks.Text: _text,
    blocks.Icon: lambda block, _: widgets.Icon(block.name, block.size, theme.named(block.color)),
    blocks.Image: _image,
    blocks.Badge: lambda block, _: widgets.DiverBadge(block.color, block.size),
    blocks.Notice: lambda block, _: widgets.Notice(block.text, block.icon, block.tone),
    blocks.Meter: _Meter,
    blocks.Spacer: lambda *_: widgets.Spacer(),
    blocks.Camera: _camera,
    blocks.Button: _button,
    blocks.IconButton: _icon_button,
    blocks.Tile: _tile,
    blocks.Item: _item,
    blocks.TapCard: _tap_card,
    blocks.Toggle: _toggle,
    blocks.Field: _Field,
    blocks.Slider: DragBar,
    blocks.Column: lambda block, _: widgets.Column(fill=block.fill, spacing=dp(block.gap)),
    blocks.Row: _row,
    blocks.Grid: lambda block, _: widgets.Grid(cell=block.cell, most=block.most, spacing=dp(block.gap)),
    blocks.Card: _card,
    blocks.Scroll: _scroll,
    blocks.Split: lambda block, _: widgets.Split(Widget(), Widget(), block.share, block.tall_share),
}

"""The page and the dialog in which a flow's view is shown, and the toasts over them."""

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from basics.messages import msg
from companion.app import theme
from companion.app.backdrop import Header
from companion.app.drawing.painter import Painter
from companion.app.widgets import Card, Column, Grid, Icon, IconButton, Row, Scroll, Text
from companion.flows.core import blocks
from companion.flows.core.commands import Back

TOAST_S = 3.0
ROOMY_ACTIONS = 2
"""With more buttons in the bar of an upright phone, the title is set small."""


class PageFrame(Column):
    """A title bar, a body and a row of buttons at the foot."""

    def __init__(self, painter: Painter) -> None:
        super().__init__(fill=True, spacing=0)
        self.flow, self._painter = painter.flow, painter
        self._foot = Row(widest=theme.READING_WIDTH)
        self._inside = Column(fill=True, padding=[theme.MARGIN, dp(8)], spacing=dp(8))
        self._view: blocks.Page | None = None
        self._bar: object = None
        self._body = None
        self._actions: list[Widget] = []
        self._buttons: list[Widget] = []
        self.bind(width=self._draw_bar)

    def refresh(self) -> None:
        old, view = self._view, self._painter.view()
        assert isinstance(view, blocks.Page)
        if view == old:
            return
        self._view = view
        next_step = old is not None and old.title != view.title and isinstance(view.body, blocks.Scroll)
        body = self._painter.draw(view.body, None if next_step else self._body)
        buttons = self._painter.draw_all(view.footer, self._buttons)
        if buttons != self._buttons:
            self._foot.show(*buttons)
        if body is not self._body or bool(buttons) != bool(self._buttons):
            self._inside.show(body, self._foot if buttons else None)
        self._body, self._buttons = body, buttons
        self._draw_bar()

    def _draw_bar(self, *_: object) -> None:
        if (view := self._view) is None:
            return
        crowded = len(view.actions) > ROOMY_ACTIONS and self.width < theme.ROOMY
        if (bar := (view.bar, view.title, view.icon, view.actions, crowded)) == self._bar:
            return
        self._bar, self._actions = bar, self._painter.draw_all(view.actions, self._actions)
        header = Header(
            IconButton("back", msg("Back"), self._painter.sender(Back())),
            Icon(view.icon, 24, theme.WHITE) if view.icon else None,
            Text(view.title, "small" if crowded else "heading", color=theme.WHITE, one_line=not crowded),
            *self._actions,
        )
        if crowded:
            header.spacing = dp(4)
        self.show(header if view.bar else None, self._inside)


class DialogFrame(AnchorLayout):
    """A title, content that scrolls if it must, and buttons. A tap beside it goes back."""

    def __init__(self, painter: Painter) -> None:
        super().__init__(padding=theme.MARGIN)
        self.flow, self._painter = painter.flow, painter
        self._rim: object = None
        self._content: list[Widget] = []
        self._buttons: list[Widget] = []
        self._scroll, self._card = Scroll(size_hint_y=None), Card(size_hint_max_x=dp(520))
        self.add_widget(self._card)
        with self.canvas.before:
            Color(*theme.faded(theme.INK, 0.6))
            self._shade = Rectangle()
        refit = Clock.create_trigger(self._fit, -1)
        for widget in (self, self._scroll.column, self._card):
            widget.bind(size=refit)

    def refresh(self) -> None:
        view = self._painter.view()
        assert isinstance(view, blocks.Dialog)
        content = self._painter.draw_all(view.content, self._content)
        if content != self._content:
            self._content = content
            self._scroll.show(*content)
        if (rim := (view.title, view.icon, view.buttons)) != self._rim:
            self._rim, self._buttons = rim, self._painter.draw_all(view.buttons, self._buttons)
            heading = Row(
                Icon(view.icon, 34, theme.WATER) if view.icon else None, Text(view.title, "heading")
            )
            foot = Grid(*self._buttons, cell=140, most=len(self._buttons)) if self._buttons else None
            self._card.show(heading, self._scroll, foot)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self._card.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif not touch.is_mouse_scrolling:
            self._painter.tap(Back())
        return True

    def _fit(self, *_: object) -> None:
        self._shade.pos, self._shade.size = self.pos, self.size
        self._card.do_layout()
        room = self.height - 2 * theme.MARGIN - (self._card.height - self._scroll.height)
        self._scroll.height = max(0, min(self._scroll.column.height, room))


class Toasts(AnchorLayout):
    """A line that shows briefly and needs no answer. Taps go through it."""

    def __init__(self) -> None:
        super().__init__(anchor_y="top", padding=[theme.MARGIN, dp(70)])

    def show(self, text: str) -> None:
        card = Card(Text(text, color=theme.WHITE, align="center"), color=theme.INK, size_hint_max_x=dp(420))
        self.clear_widgets()
        self.add_widget(card)
        Clock.schedule_once(lambda _: self.remove_widget(card), TOAST_S)

"""The page and the dialog in which a flow's view is shown."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.dialogs import Dialog
from companion.app.drawing.painter import Painter
from companion.app.page import Page
from companion.app.widgets import Column, Row
from companion.flows.core import blocks
from companion.flows.core.commands import Back
from companion.flows.core.flow import Flow


def _bar_of(view: blocks.Page) -> object:
    return view.bar, view.title, view.icon, view.actions


class FlowPage(Page):
    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self.flow, self._painter = flow, Painter(flow)
        self._foot = Row(widest=theme.READING_WIDTH)
        self._inside = Column(fill=True, padding=[theme.MARGIN, dp(8)], spacing=dp(8))
        self.forget()

    def forget(self) -> None:
        """The next refresh draws everything anew, as a change of language needs."""
        self._view: blocks.Page | None = None
        self._body = None
        self._actions: list[Widget] = []
        self._buttons: list[Widget] = []

    def actions(self) -> list[Widget]:
        return self._actions

    def refresh(self) -> None:
        old, view = self._view, self.flow.session.view_of(self.flow)
        assert isinstance(view, blocks.Page)
        if view == old:
            return
        self._view, self.title, self.icon = view, view.title, view.icon
        next_step = old is not None and old.title != view.title and isinstance(view.body, blocks.Scroll)
        body = self._painter.draw(view.body, None if next_step else self._body)
        buttons = self._painter.draw_all(view.footer, self._buttons)
        if buttons != self._buttons:
            self._foot.show(*buttons)
        if body is not self._body or bool(buttons) != bool(self._buttons):
            self._inside.show(body, self._foot if buttons else None)
        self._body, self._buttons = body, buttons
        if old is None or _bar_of(old) != _bar_of(view):
            self._actions = self._painter.draw_all(view.actions, self._actions)
            self.show(self.header() if view.bar else None, self._inside)

    def on_rotate(self) -> None:
        if self._view and self._view.bar:
            self.show(self.header(), self._inside)

    def on_back(self) -> bool:
        self._painter.send(Back())
        return True

    def on_close(self) -> None:
        """Another page may close it, as the small games do when they go home."""
        if self.flow.is_open:
            self.flow.session.act(self.flow.close)


class FlowDialog(Dialog):
    def __init__(self, flow: Flow) -> None:
        super().__init__("")
        self.flow, self._painter = flow, Painter(flow)
        self._view: blocks.Dialog | None = None
        self._content: list[Widget] = []
        self._buttons: list[Widget] = []

    def refresh(self) -> None:
        old, view = self._view, self.flow.session.view_of(self.flow)
        assert isinstance(view, blocks.Dialog)
        self._view = view
        content = self._painter.draw_all(view.content, self._content)
        if content != self._content:
            self._content = content
            self.content.show(*content)
        if old is None or (old.title, old.icon, old.buttons) != (view.title, view.icon, view.buttons):
            self._buttons = self._painter.draw_all(view.buttons, self._buttons)
            self.frame(view.title, view.icon, self._buttons)

    def cancel(self) -> None:
        self._painter.send(Back())

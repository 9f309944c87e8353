"""The window, the stack of pages, and what happens to errors."""

from functools import partial
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.config import Config
from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from basics.errors import InputError
from companion.app import dialogs, theme
from companion.app.backdrop import Backdrop
from companion.app.drawing.frames import FlowDialog, FlowPage
from companion.app.host import KivyHost
from companion.app.page import Page
from companion.app.running import running_app
from companion.app.widgets.words import Reader
from companion.app.worker import Worker, on_ui_thread
from companion.flows.core.flow import Flow
from companion.flows.core.pictures import ART_FOLDER
from companion.flows.core.session import Session
from companion.games.protocol import RefusedError
from companion.hosts.pump import Pump
from companion.household.settings import Settings

BACK_KEY = 27
"""Escape on a keyboard, and the back button on Android."""

LAYOUT_PASSES = 200
"""Text wraps, its card grows, the card's column grows, and so on: more passes a frame than Kivy allows."""


class _BadInputAsDialog(ExceptionHandler):
    def handle_exception(self, error: BaseException) -> int:
        if not isinstance(error, RefusedError | InputError | OSError):
            return int(ExceptionManager.RAISE)
        session = running_app().session
        session.act(partial(session.complain, error))
        return int(ExceptionManager.PASS)


class NessieApp(App):
    title = "Nessie Companion"
    icon = str(ART_FOLDER / "icon.png")
    use_kivy_settings = False
    __events__ = ("on_flows",)

    def __init__(self, first: str | None = None) -> None:
        """`first` is a route to open on top of the home page."""
        super().__init__()
        self.worker = Worker()
        self.pages: list[Page] = []
        self.dialogs: list[dialogs.Dialog] = []
        self.wide = self.roomy = False
        self.host = KivyHost(self, self._follow_flows)
        self.session = Session(self.host)
        self._covered: dict[Page, list[Flow]] = {}
        """For each page of the app's own, the flows that were open when it was laid over them."""
        self._following = False
        self._first = first
        self._errors = _BadInputAsDialog()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def settings(self) -> Settings:
        return self.session.settings

    def build(self) -> Widget:
        Clock.max_iteration = LAYOUT_PASSES
        _use_only_window_input()
        root = Backdrop()
        self._stage, self._dialog_layer, self.toasts = FloatLayout(), FloatLayout(), FloatLayout()
        for layer in (self._stage, self._dialog_layer, self.toasts):
            root.add_widget(layer)
        root.bind(size=self._note_shape)
        return root

    def on_start(self) -> None:
        Window.softinput_mode = "below_target"
        Window.bind(on_keyboard=self._on_key)
        ExceptionManager.add_handler(self._errors)
        self._note_shape()
        self.session.start()
        self._pump = Pump(self.session)
        if first := self._first:
            on_ui_thread(lambda: self.open(first))

    def on_stop(self) -> None:
        Window.unbind(on_keyboard=self._on_key)
        ExceptionManager.remove_handler(self._errors)
        self._pump.close()
        self._leave_front()
        self.session.stop()
        while self.pages:
            self.pages.pop().on_close()
        self.worker.stop()
        self.host.close()

    def on_flows(self) -> None:
        """The session has changed. For a widget outside the flows' pages that shows part of it."""

    def open_settings(self, *_: object) -> bool:
        """Keeps F1 and Android's menu key from opening Kivy's own settings panel."""
        return False

    def keep(self, settings: Settings) -> None:
        self.session.act(partial(self.session.keep, settings))

    def sound(self, name: str) -> None:
        """Plays one of `sounds.TUNES`, unless muted."""
        self.session.sound(name)

    def open(self, route: str, **arguments: Any) -> None:
        self.session.act(partial(self.session.open, route, **arguments))

    def push(self, page: Page) -> None:
        self._change_pages(len(self.pages), page)

    def replace(self, page: Page) -> None:
        self._change_pages(len(self.pages) - 1, page)

    def pop(self) -> None:
        """Closes the front page without asking it."""
        self._change_pages(max(1, len(self.pages) - 1), None)

    def go_home(self, then: Page | None = None) -> None:
        """Closes every page but the first, and opens `then` on it."""
        self._change_pages(1, then)

    def back(self) -> None:
        if self.dialogs:
            self.dialogs[-1].cancel()
        elif not self.page.on_back():
            self.pop()

    def add_dialog(self, dialog: dialogs.Dialog) -> None:
        self.dialogs.append(dialog)
        self._dialog_layer.add_widget(dialog)

    def remove_dialog(self, dialog: dialogs.Dialog) -> None:
        if dialog in self.dialogs:
            _put_keyboard_away(dialog)
            self.dialogs.remove(dialog)
            self._dialog_layer.remove_widget(dialog)

    def _change_pages(self, keep: int, new: Page | None) -> None:
        self._leave_front()
        following, self._following = self._following, True
        try:
            while len(self.pages) > keep:
                self._covered.pop(self.page, None)
                self.pages.pop().on_close()
            if new is not None:
                self.pages.append(new)
                if not isinstance(new, FlowPage):
                    self._covered[new] = self.session.flows
            self._show_front()
        finally:
            self._following = following
        if not following:
            self.session.act(self.session.uncover if isinstance(self.page, FlowPage) else dialogs.nothing)

    def _show_front(self) -> None:
        page = self.page
        self._stage.add_widget(page)
        try:
            page.refresh()
        except (InputError, OSError):
            if len(self.pages) > 1:
                self.pop()
            raise
        page.on_show()

    def _follow_flows(self) -> None:
        """Brings the pages and dialogs into line with the session's flows, and redraws those in view."""
        if self._following:
            return
        self._following = True
        try:
            Window.allow_screensaver = self.session.camera is None
            self._follow_language()
            self._follow_pages()
            self._follow_dialogs()
            self.dispatch("on_flows")
        finally:
            self._following = False

    def _follow_language(self) -> None:
        if Reader.language != self.session.language:
            Reader.language = self.session.language
            for page in self.pages:
                if isinstance(page, FlowPage):
                    page.forget()

    def _follow_pages(self) -> None:
        flows = self.session.flows
        shown = [page.flow if isinstance(page, FlowPage) else None for page in self.pages]
        closed = [index for index, flow in enumerate(shown) if flow is not None and flow not in flows]
        for flow in [flow for flow in flows if not flow.is_dialog and flow not in shown]:
            self._change_pages(closed[0] if closed else len(self.pages), FlowPage(flow))
            closed = []
        if closed:
            self._change_pages(closed[0], None)
        if isinstance(self.page, FlowPage):
            self.page.refresh()

    def _follow_dialogs(self) -> None:
        wanted = [flow for flow in self.session.dialogs if flow not in self._covered.get(self.page, ())]
        shown = {dialog.flow: dialog for dialog in self.dialogs if isinstance(dialog, FlowDialog)}
        for flow, dialog in shown.items():
            if flow not in wanted:
                self.remove_dialog(dialog)
        for flow in wanted:
            if flow not in shown:
                shown[flow] = FlowDialog(flow)
                self.add_dialog(shown[flow])
            shown[flow].refresh()

    def _leave_front(self) -> None:
        for page in list(self._stage.children):
            _put_keyboard_away(page)
            self._stage.remove_widget(page)
            page.on_hide()

    def _note_shape(self, *_: object) -> None:
        before = self.wide, self.roomy
        self.wide, self.roomy = self.root.width > self.root.height, min(self.root.size) >= theme.ROOMY
        if self.pages and before != (self.wide, self.roomy):
            self.page.on_rotate()

    def _on_key(self, _window: object, key: int, *_: object) -> bool:
        """On the home page the key is left to the system, so that Android leaves the app."""
        if key != BACK_KEY or (len(self.pages) == 1 and not self.dialogs):
            return False
        on_ui_thread(self.back)
        return True


def _put_keyboard_away(widget: Widget) -> None:
    for inner in widget.walk(restrict=True):
        if isinstance(inner, TextInput):
            inner.focus = False


def _use_only_window_input() -> None:
    """On Linux, Kivy also reads raw devices, which makes a laptop's touchpad tap at random."""
    for name, provider in Config.items("input"):
        if provider.startswith("probesysfs"):
            Config.remove_option("input", name)

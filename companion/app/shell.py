"""The window, which shows the session's page and its dialogs."""

from functools import partial

from kivy.app import App
from kivy.clock import Clock
from kivy.config import Config
from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.app.backdrop import Backdrop
from companion.app.drawing.frames import DialogFrame, PageFrame, Toasts
from companion.app.drawing.painter import Painter
from companion.app.drawing.taps import TapGuard
from companion.app.host import KivyHost
from companion.app.widgets.words import Reader
from companion.flows.core.base import BaseFlow
from companion.flows.core.commands import Back
from companion.flows.core.pictures import ART_FOLDER
from companion.hosts.pump import Pump

BACK_KEY = 27
"""Escape on a keyboard, and the back button on Android."""

LAYOUT_PASSES = 200
"""Text wraps, its card grows, the card's column grows, and so on: more passes a frame than Kivy allows."""


class NessieApp(App):
    title = "Nessie Companion"
    icon = str(ART_FOLDER / "icon.png")
    use_kivy_settings = False

    def __init__(self, first: str | None = None) -> None:
        """`first` is a route to open on top of the home page."""
        super().__init__()
        self.toasts, self.taps = Toasts(), TapGuard()
        self.host = KivyHost(self._redraw, self.toasts.show)
        self.session = self.host.session
        self._frames: dict[BaseFlow, Widget] = {}
        """A covered page keeps its own, and so its place in a list."""
        self._stage = FloatLayout()
        self._first = first

    @property
    def page(self) -> Widget:
        return self._frames[self.session.page]

    @property
    def dialogs(self) -> list[Widget]:
        return [self._frames[flow] for flow in self.session.dialogs]

    def build(self) -> Widget:
        Clock.max_iteration = LAYOUT_PASSES
        _use_only_window_input()
        root = Backdrop()
        root.add_widget(self._stage)
        root.add_widget(self.toasts)
        return root

    def on_start(self) -> None:
        Window.softinput_mode = "below_target"
        Window.bind(on_keyboard=self._on_key, on_request_close=self._stays_open)
        self.session.start()
        self._pump = Pump(self.session)
        if self._first:
            self.session.post(partial(self.session.open, self._first))

    def on_stop(self) -> None:
        Window.unbind(on_keyboard=self._on_key, on_request_close=self._stays_open)
        self._pump.close()
        self._stage.clear_widgets()
        self.session.stop()
        self.host.close()

    def open_settings(self, *_: object) -> bool:
        """Keeps F1 and Android's menu key from opening Kivy's own settings panel."""
        return False

    def _redraw(self) -> None:
        session = self.session
        Window.allow_screensaver = session.camera is None
        if Reader.language != session.language:
            Reader.language, self._frames = session.language, {}
        self._frames = {
            flow: self._frames.get(flow)
            or (DialogFrame if flow.is_dialog else PageFrame)(Painter(session, flow, self.taps))
            for flow in session.flows
        }
        shown = [self.page, *self.dialogs]
        for frame in [frame for frame in self._stage.children if frame not in shown]:
            _put_keyboard_away(frame)
            self._stage.remove_widget(frame)
        for frame in shown:
            if frame.parent is None:
                self._stage.add_widget(frame, len(self._stage.children) if frame is self.page else 0)
            frame.refresh()

    def _stays_open(self, *_: object, **__: object) -> bool:
        ending = self.session.saving.may_end()
        self._redraw()
        return not ending

    def _on_key(self, _window: object, key: int, *_: object) -> bool:
        """On the home page the key is left to the system, so that Android leaves the app."""
        if key != BACK_KEY or len(self.session.flows) == 1:
            return False
        self.host.post(partial(self.session.send, Back()))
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

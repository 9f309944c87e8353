"""The window, the stack of pages, and what happens to errors."""

import pkgutil
from collections.abc import Callable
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
from companion.app.page import Page
from companion.app.sounds import play_sound
from companion.app.widgets.pictures import ART_FOLDER
from companion.app.worker import Worker, on_ui_thread
from companion.games.protocol import RefusedError
from companion.household.settings import Settings, load_settings, save_settings

BACK_KEY = 27
"""Escape on a keyboard, and the back button on Android."""

LAYOUT_PASSES = 200
"""Text wraps, its card grows, the card's column grows, and so on: more passes a frame than Kivy allows."""

ROUTES = {
    "home": "companion.app.home:HomePage",
    "how-to": "companion.app.how_to:HowToPage",
    "settings": "companion.app.settings:SettingsPage",
    "demo": "companion.app.nessie.demo:DemoPage",
    "finding-nessie": "companion.app.nessie.setup:SetupPage",
    "true-identity": "companion.app.true_identity.setup:SetupPage",
    "yakatabune": "companion.app.yakatabune.setup:SetupPage",
    "history": "companion.app.history.page:HistoryPage",
    "boxes": "companion.app.boxes.page:BoxesPage",
    "wizard": "companion.app.wizard.start:WelcomePage",
    "phone": "companion.app.phone:PhonePage",
}
"""Pages are imported when first opened, which keeps OpenCV out of start-up."""


class _BadInputAsDialog(ExceptionHandler):
    def handle_exception(self, error: BaseException) -> int:
        if isinstance(error, RefusedError):
            dialogs.tell("Not so fast!", str(error), icon="hand")
        elif isinstance(error, OSError) and error.filename:
            dialogs.tell("That did not work", f"{error.filename}: {error.strerror}", icon="warning")
        elif isinstance(error, InputError | OSError):
            dialogs.tell("That did not work", str(error), icon="warning")
        else:
            return int(ExceptionManager.RAISE)
        return int(ExceptionManager.PASS)


class NessieApp(App):
    title = "Nessie Companion"
    icon = str(ART_FOLDER / "icon.png")
    use_kivy_settings = False

    def __init__(self, first: str | None = None) -> None:
        """`first` is a route to open on top of the home page."""
        super().__init__()
        self.worker = Worker()
        self.pages: list[Page] = []
        self.dialogs: list[dialogs.Dialog] = []
        self.wide = self.roomy = False
        self.settings = Settings()
        self._first = first
        self._errors = _BadInputAsDialog()

    @property
    def page(self) -> Page:
        return self.pages[-1]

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
        self.open("home")
        on_ui_thread(self.reload_settings)
        if first := self._first:
            on_ui_thread(lambda: self.open(first))

    def on_stop(self) -> None:
        Window.unbind(on_keyboard=self._on_key)
        ExceptionManager.remove_handler(self._errors)
        self._leave_front()
        while self.pages:
            self.pages.pop().on_close()
        self.worker.stop()

    def open_settings(self, *_: object) -> bool:
        """Keeps F1 and Android's menu key from opening Kivy's own settings panel."""
        return False

    def reload_settings(self) -> None:
        self.settings = load_settings()

    def keep(self, settings: Settings) -> None:
        """The new settings take effect even if they cannot be saved."""
        self.settings = settings
        save_settings(settings)

    def sound(self, name: str) -> None:
        """Plays one of `sounds.TUNES`, unless muted."""
        if not self.settings.muted:
            play_sound(name)

    def open(self, route: str, **arguments: Any) -> None:
        make: Callable[..., Page] = pkgutil.resolve_name(ROUTES[route])
        self.push(make(**arguments))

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
        while len(self.pages) > keep:
            self.pages.pop().on_close()
        if new is not None:
            self.pages.append(new)
        page = self.page
        self._stage.add_widget(page)
        try:
            page.refresh()
        except (InputError, OSError):
            if len(self.pages) > 1:
                self.pop()
            raise
        page.on_show()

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

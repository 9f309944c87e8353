"""The running app, as pages and dialogs know it. The shell builds on them, and they only on this."""

from typing import Any, Protocol

from kivy.app import App
from kivy.uix.widget import Widget

from companion.app.worker import Worker
from companion.flows.core.session import Session
from companion.household.settings import Settings


class Shell(Protocol):
    session: Session
    worker: Worker
    pages: list[Widget]
    dialogs: list[Widget]
    toasts: Widget
    root: Widget
    wide: bool
    roomy: bool

    @property
    def page(self) -> Widget: ...

    @property
    def settings(self) -> Settings: ...

    def keep(self, settings: Settings) -> None: ...

    def sound(self, name: str) -> None: ...

    def open(self, route: str, **arguments: Any) -> None: ...

    def push(self, page: Widget) -> None: ...

    def replace(self, page: Widget) -> None: ...

    def pop(self) -> None: ...

    def go_home(self, then: Widget | None = None) -> None: ...

    def back(self) -> None: ...

    def add_dialog(self, dialog: Widget) -> None: ...

    def remove_dialog(self, dialog: Widget) -> None: ...

    def bind(self, **callbacks: Any) -> None: ...


def running_app() -> Shell:
    app: Shell = App.get_running_app()
    return app

"""The settings page."""

from dataclasses import replace
from functools import partial
from importlib import metadata

from kivy.uix.widget import Widget

from companion.android import ON_ANDROID
from companion.app import dialogs, theme
from companion.app.page import Page
from companion.app.widgets import Card, ListItem, Scroll, Text, Toggle
from companion.household.home import home


def _version() -> str:
    """An Android build holds the source but is not an installed package."""
    try:
        return metadata.version("nessie-companion")
    except metadata.PackageNotFoundError:
        return ""


class SettingsPage(Page):
    title = "Settings"

    def build(self) -> Widget:
        settings = self.app.settings
        forget = partial(
            dialogs.confirm, "Forget the names?", "Saved games keep theirs.", "Forget", self._forget_names
        )
        phone = ListItem(
            "phone", "Phones", partial(self.app.open, "phone"), detail="Use one as a camera or a scoreboard"
        )
        return Scroll(
            Toggle(
                "Sounds",
                not settings.muted,
                self._set_sound,
                detail="Turns, finds and fouls each have their own",
            ),
            Toggle(
                "Every foul stops play",
                settings.every_foul_halts,
                lambda on: self.app.keep(replace(self.app.settings, every_foul_halts=on)),
                detail="Otherwise only an occupied area does, and other fouls are reminders",
            ),
            None if ON_ANDROID else phone,
            ListItem("people", "Forget names", forget, detail=", ".join(settings.names))
            if settings.names
            else None,
            Card(
                Text(f"Nessie Companion {_version()}", "strong"),
                Text("An unofficial companion. You need the real games to play. Nothing is ever uploaded."),
                Text(f"Boxes and games are kept in {home()}", "small", color=theme.MUTED),
                color=theme.SAND,
            ),
        )

    def _set_sound(self, on: bool) -> None:
        self.app.keep(replace(self.app.settings, muted=not on))
        self.app.sound("lucky")

    def _forget_names(self) -> None:
        self.app.keep(replace(self.app.settings, names=()))
        self.refresh()

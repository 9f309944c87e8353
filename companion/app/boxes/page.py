"""The list of the household's boxes."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.app import dialogs, files, theme
from companion.app.boxes.details import DetailsPage
from companion.app.page import Page
from companion.app.widgets import Icon, ListItem, Notice, Scroll, Text, TextButton
from companion.app.wizard import draft
from companion.app.wizard.start import WelcomePage, open_wizard
from companion.household import shelf
from companion.household.shelf import ShelvedBox


def _look() -> tuple[list[ShelvedBox], list[ShelvedBox], Path]:
    return shelf.list_boxes(), list(map(shelf.describe, draft.unfinished())), shelf.box_path()


class BoxesPage(Page):
    title = "My boxes"

    def __init__(self) -> None:
        super().__init__()
        self._boxes: list[ShelvedBox] = []
        self._drafts: list[ShelvedBox] = []
        self._chosen: Path | None = None

    def on_show(self) -> None:
        self.app.worker.submit(_look, lambda found: self._show(*found))

    def _show(self, boxes: list[ShelvedBox], drafts: list[ShelvedBox], chosen: Path) -> None:
        self._boxes, self._drafts, self._chosen = boxes, drafts, chosen
        self.refresh()

    def build(self) -> Widget:
        only_sample = len(self._boxes) == 1 and not self._drafts
        advice = "To referee your own game, the app must learn your box. Tap New box: it takes five photos."
        drafts = (
            ListItem(
                "clock", box.name, partial(self._draft_menu, box), detail="Not finished", color=theme.SAND
            )
            for box in self._drafts
        )
        return Scroll(
            Notice(advice, "camera") if only_sample else None,
            *drafts,
            Text("Ready to play", "heading") if self._drafts else None,
            *map(self._item, self._boxes),
        )

    def _item(self, box: ShelvedBox) -> Widget:
        if box.problem:
            offer = partial(
                dialogs.confirm,
                "It cannot be opened",
                box.problem,
                "Delete",
                partial(self._delete, box),
                danger=True,
            )
            return ListItem(Icon("warning", 36, theme.CORAL), box.name, offer, detail="Cannot be opened")
        chosen = box.path == self._chosen
        remarks = ["New games use this one" * chosen, "Made up for the demo" * box.sample]
        icon = Icon("on", 36, theme.REED) if chosen else Icon("box", 36, theme.WATER)
        detail = ". ".join(filter(None, remarks))
        return ListItem(
            icon, box.name, lambda: self.app.push(DetailsPage(box)), detail=detail, selected=chosen
        )

    def footer(self) -> list[Widget]:
        return [
            TextButton(
                "Import", partial(files.open_file, "Choose a box", [".box"], self._import), icon="import"
            ),
            TextButton("New box", lambda: self.app.push(WelcomePage()), icon="plus", kind="primary"),
        ]

    def _import(self, file: Path) -> None:
        def added(path: Path) -> None:
            dialogs.toast(
                "You have this box already." if any(box.path == path for box in before) else "Box added."
            )
            shelf.choose(path)
            self.on_show()

        before = self._boxes
        dialogs.wait_for("Checking the box", lambda _: shelf.add_box(file), added)

    def _delete(self, box: ShelvedBox) -> None:
        self.app.worker.submit(partial(shelf.delete, box.path))
        self.on_show()

    def _draft_menu(self, box: ShelvedBox) -> None:
        def discard() -> None:
            self.app.worker.submit(partial(box.path.unlink, missing_ok=True))
            self.on_show()

        words = "The photos and taps that are not yet part of a finished box will be lost."
        ask = partial(dialogs.confirm, "Throw it away?", words, "Throw away", discard, danger=True)
        dialogs.menu(
            "Not finished", [("next", "Go on", partial(open_wizard, box.path)), ("trash", "Throw away", ask)]
        )

"""One box: what it knows, and what can be done with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.errors import InputError
from basics.labels import PARTS
from calibration import box_file
from calibration.source import MAX_NAME_LENGTH, Lesson
from companion.app import dialogs, files
from companion.app.page import Page
from companion.app.widgets import Card, Grid, Notice, PictureView, Row, Scroll, Text, TextButton, Tile
from companion.app.wizard.start import open_wizard
from companion.flows.play.tokens import token_name
from companion.household import shelf
from companion.household.shelf import ShelvedBox
from vision.arrays import Picture
from vision.box import Box

LONGEST_FILE_NAME = 50
"""Characters. At four bytes each, they still fit any file system."""


@dataclass(frozen=True, eq=False)
class _Contents:
    name: str
    box: Box | str
    """Or why it cannot be used."""
    lessons: list[tuple[Lesson, Picture]]
    chosen: bool


def _read(shelved: ShelvedBox) -> _Contents:
    chosen = shelf.box_path() == shelved.path
    try:
        source = box_file.read_source(shelved.path)
        lessons = [(lesson, box_file.lesson_face(lesson)) for lesson in source.lessons]
        return _Contents(source.name, shelf.open_box(shelved.path), lessons, chosen)
    except InputError as error:
        return _Contents(shelved.name, str(error), [], chosen)


def _overview(box: Box | str) -> Widget:
    if isinstance(box, str):
        return Notice(box, tone="warning")
    if box.lake is None:
        return Notice(
            f"This box knows {len(box.designs)} token designs but no lake, so it cannot referee a game."
        )
    faces = {design.label: design.face for design in reversed(box.designs)}
    parts = (PictureView(faces[part], height=44, circle=True) for part in PARTS if part in faces)
    divers = ", ".join(diver.color for diver in box.divers) or "no photos"
    facts = Text(f"{len(box.lake.areas)} areas\n{len(box.designs)} token designs\nDivers: {divers}")
    return Card(
        Row(PictureView(box.lake.opened, height=130, width=130), facts),
        Row(*parts, spacing=dp(4), size_hint_max_x=dp(420)),
    )


class DetailsPage(Page):
    def __init__(self, shelved: ShelvedBox) -> None:
        super().__init__()
        self.title, self._shelved = shelved.name, shelved
        self._contents: _Contents | None = None

    def on_show(self) -> None:
        self.app.worker.submit(partial(_read, self._shelved), self._show)

    def _show(self, contents: _Contents) -> None:
        self.title, self._contents = contents.name, contents
        self.refresh()

    def build(self) -> Widget:
        if self._contents is None:
            return Scroll(Notice("Opening the box", "bubbles"))
        own = not self._shelved.sample
        buttons = [
            TextButton("Rename", self._rename, icon="edit", kind="plain") if own else None,
            TextButton("Change", partial(open_wizard, self._shelved.path), icon="lake", kind="plain")
            if own
            else None,
            TextButton("Export", self._export, icon="export", kind="plain"),
            TextButton("Delete", self._ask_delete, icon="trash", kind="danger") if own else None,
        ]
        lessons = [
            Tile(
                PictureView(face, height=64, circle=True),
                token_name(lesson.label),
                partial(self._ask_unteach, lesson),
            )
            for lesson, face in self._contents.lessons
        ]
        taught = [
            Text("Taught during play", "heading"),
            Text("Tap one to unteach it."),
            Grid(*lessons, cell=100),
        ]
        return Scroll(
            _overview(self._contents.box), Grid(*buttons, cell=140, most=4), *(taught if lessons else ())
        )

    def footer(self) -> list[Widget]:
        contents = self._contents
        if contents is None or isinstance(contents.box, str) or contents.box.lake is None:
            return []
        if contents.chosen:
            return [Notice("New games use this box.", tone="good")]
        choose = partial(self._do, partial(shelf.choose, self._shelved.path))
        return [TextButton("Use this box", choose, icon="check", kind="primary")]

    def _do(self, work: Callable[[], object]) -> None:
        dialogs.wait_for("Saving", lambda _: work(), lambda _: self.on_show())

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._do(partial(shelf.rename, self._shelved.path, name))

        dialogs.ask_text("Name this box", rename, hint="Name", text=self.title, longest=MAX_NAME_LENGTH)

    def _export(self) -> None:
        name = re.sub(r"[^\w -]", "", self.title)[:LONGEST_FILE_NAME].strip() or "Nessie"
        files.save_file(
            "Export the box", f"{name}.box", partial(shelf.export_box, self._shelved.path, overwrite=True)
        )

    def _ask_unteach(self, lesson: Lesson) -> None:
        unteach = partial(self._do, partial(shelf.unteach, self._shelved.path, lesson.id))
        dialogs.confirm("Unteach this token?", "The box will forget this one picture.", "Unteach", unteach)

    def _ask_delete(self) -> None:
        def delete() -> None:
            dialogs.wait_for("Deleting", lambda _: shelf.delete(self._shelved.path), lambda _: self.app.pop())

        words = "Its photos will be gone for good. Games that were played with it are kept."
        dialogs.confirm("Delete this box?", words, "Delete", delete, danger=True)

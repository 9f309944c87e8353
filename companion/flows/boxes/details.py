"""One box: what it knows, and what can be done with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from basics.errors import InputError
from basics.labels import PARTS
from basics.languages import translate
from basics.messages import joined, message_of, msg, msg_n
from calibration import box_file
from calibration.source import Lesson
from calibration.values import MAX_NAME_LENGTH
from companion.flows.checking.overview import BoxTest
from companion.flows.checking.try_it import TryIt
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    Grid,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    Text,
    Tile,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import JobQueue
from companion.flows.core.session import Session
from companion.flows.history.transfer import save_telling
from companion.flows.play.tokens import token_name
from companion.flows.wastebin import ask_to_delete_box
from companion.flows.wizard.start import open_wizard
from companion.games.colors import color_word
from companion.household import shelf
from companion.household.shelf import ShelvedBox
from vision.arrays import Picture
from vision.box import Box


class Deed(StrEnum):
    LEARN = "learn"
    CHOOSE = "choose"
    TRY = "try"
    TEST = "test"
    RENAME = "rename"
    CHANGE = "change"
    EXPORT = "export"
    DELETE = "delete"


@dataclass(frozen=True)
class DoWithBox(Command):
    deed: Deed


@dataclass(frozen=True)
class Unteach(Command):
    lesson: int


@dataclass(frozen=True, eq=False)
class _Contents:
    name: str
    chosen: bool
    box: Box | None = None
    """None if it has a `problem`, or has to be learned again from its photos."""
    lessons: tuple[tuple[Lesson, Picture], ...] = ()
    problem: str | None = None


def _read(shelved: ShelvedBox) -> _Contents:
    chosen = shelf.box_path() == shelved.path
    try:
        source, computed = box_file.read_stored(shelved.path)
        lessons = tuple((lesson, box_file.lesson_face(lesson)) for lesson in source.lessons)
        name = shelf.shown_name(source.name)
        return _Contents(name, chosen, computed and box_file.with_lessons(computed, source), lessons)
    except InputError as error:
        return _Contents(shelved.name, chosen, problem=message_of(error))


class Details(Flow):
    def __init__(self, session: Session, shelved: ShelvedBox) -> None:
        super().__init__(session)
        self._shelved, self._name = shelved, shelved.name
        self._contents: _Contents | None = None

    def on_show(self) -> None:
        self.run(partial(_read, self._shelved), self._show)

    def view(self) -> Page:
        if (contents := self._contents) is None:
            return Page(self._name, Scroll((Notice(msg("Opening the box"), "bubbles"),)))
        own, box = not self._shelved.sample, contents.box
        checks = blocks(
            Button(msg("Try it"), DoWithBox(Deed.TRY), "eye") if box and box.lake else None,
            Button(msg("Test my box"), DoWithBox(Deed.TEST), "chart") if box else None,
        )
        buttons = blocks(
            Button(msg("Rename"), DoWithBox(Deed.RENAME), "edit", "plain") if own else None,
            Button(msg("Change"), DoWithBox(Deed.CHANGE), "lake", "plain") if own else None,
            Button(msg("Export"), DoWithBox(Deed.EXPORT), "export", "plain"),
            Button(msg("Delete"), DoWithBox(Deed.DELETE), "trash", "danger") if own else None,
        )
        lessons = tuple(
            Tile(
                token_name(lesson.label),
                Unteach(lesson.id),
                Image(self.picture(face), height=64, circle=True),
            )
            for lesson, face in contents.lessons
        )
        taught = (
            Text(msg("Taught from corrections"), "heading"),
            Text(msg("Tap one to unteach it.")),
            Grid(lessons, 100),
        )
        rows = blocks(
            self._overview(contents),
            Grid(checks, 150, 2) if checks else None,
            Grid(buttons, 150, 4),
            *(taught if lessons else ()),
        )
        return Page(self._name, Scroll(rows), footer=blocks(_footer(contents)))

    def _overview(self, contents: _Contents) -> Block:
        if contents.problem:
            return Notice(contents.problem, tone="warning")
        if (box := contents.box) is None:
            return Notice(msg("This version of the app has to learn the box again from its photos, once."))
        designs = msg_n("{n} token design", "{n} token designs", len(box.designs))
        if box.lake is None:
            return Notice(joined([designs, msg("This box has no lake, so it cannot referee a game.")], "\n"))
        faces = {design.label: design.face for design in reversed(box.designs)}
        parts = tuple(
            Image(self.picture(faces[part]), height=44, circle=True) for part in PARTS if part in faces
        )
        colors = joined((color_word(diver.color) for diver in box.divers), ", ")
        divers = msg("Divers: {colors}", colors=colors) if box.divers else msg("Divers: no photos")
        facts = Text(joined([msg_n("{n} area", "{n} areas", len(box.lake.areas)), designs, divers], "\n"))
        return Card(
            (Row((Image(self.picture(box.lake.opened), height=130, width=130), facts)), Row(parts, gap=4))
        )

    def _show(self, contents: _Contents) -> None:
        first, self._name, self._contents = self._contents is None, contents.name, contents
        if first and contents.box is None and contents.problem is None:
            self._learn()

    def _learn(self) -> None:
        def show(box: Box) -> None:
            """On a full disk the box could not be saved, but it can still be used."""
            if self._contents:
                self._contents = replace(self._contents, box=box)

        learn = partial(shelf.open_box, self._shelved.path)
        prompts.wait_for(self.session, msg("Learning your box"), learn, show, cancellable=True)

    def _save(self, work: Callable[[], object]) -> None:
        prompts.wait_for(
            self.session, msg("Saving"), lambda _: work(), lambda _: self.on_show(), queue=JobQueue.DISK
        )

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self._save(partial(shelf.rename, self._shelved.path, name))

        name = translate(self._name, self.session.language)
        prompts.ask_text(
            self.session, msg("Name this box"), rename, hint=msg("Name"), text=name, longest=MAX_NAME_LENGTH
        )

    def _export(self) -> None:
        name = shelf.file_name(translate(self._name, self.session.language), ".box")
        save_telling(self.session, msg("Export the box"), name, partial(shelf.export_box, self._shelved.path))

    @handles
    def _do(self, command: DoWithBox) -> None:
        box, own = self._contents.box if self._contents else None, not self._shelved.sample
        match command.deed:
            case Deed.LEARN:
                self._learn()
            case Deed.CHOOSE if box and box.lake:
                self._save(partial(shelf.choose, self._shelved.path))
            case Deed.TRY if box and box.lake:
                self.session.push(TryIt(self.session, box))
            case Deed.TEST if box:
                self.session.push(BoxTest(self.session, self._shelved.path))
            case Deed.RENAME if own:
                self._ask_name()
            case Deed.CHANGE if own:
                open_wizard(self, self._shelved.path)
            case Deed.EXPORT:
                self._export()
            case Deed.DELETE if own:
                ask_to_delete_box(self, self._shelved.path, self.close)

    @handles
    def _ask_unteach(self, command: Unteach) -> None:
        unteach = partial(self._save, partial(shelf.unteach, self._shelved.path, command.lesson))
        words = msg("The box will forget this one picture.")
        prompts.confirm(self.session, msg("Unteach this token?"), words, msg("Unteach"), unteach)


def _footer(contents: _Contents) -> Block | None:
    if contents.box is None:
        return (
            None
            if contents.problem
            else Button(msg("Learn it now"), DoWithBox(Deed.LEARN), "again", "primary")
        )
    if contents.box.lake is None:
        return None
    if contents.chosen:
        return Notice(msg("New games use this box."), tone="good")
    return Button(msg("Use this box"), DoWithBox(Deed.CHOOSE), "check", "primary")

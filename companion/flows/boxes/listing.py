"""The list of the household's boxes."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from basics.callbacks import Progress
from basics.messages import joined, msg
from companion.flows.boxes.details import Details
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Icon, Item, Notice, Page, Scroll, Text, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.flows.history.transfer import BIN_ITEM, DAMAGED, few_lines
from companion.flows.wastebin import ask_to_delete_box
from companion.flows.wizard.start import Welcome, open_wizard
from companion.household import shelf
from companion.household.shelf import ShelvedBox
from companion.library import wastebin


@dataclass(frozen=True)
class OpenBox(Command):
    file: str


@dataclass(frozen=True)
class OpenDraft(Command):
    file: str


@dataclass(frozen=True)
class ImportBox(Command):
    pass


@dataclass(frozen=True)
class TeachBox(Command):
    pass


def _look() -> tuple[list[ShelvedBox], list[ShelvedBox], Path, bool]:
    binned = any(not deleted.game for deleted in wastebin.contents().values())
    return shelf.list_boxes(), list(map(shelf.describe, shelf.drafts())), shelf.box_path(), binned


def _add(file: Path, progress: Progress) -> tuple[Path, list[str]]:
    damage = list[str]()
    shelf.choose_if_first(path := shelf.add_box(file, progress, damage.append))
    return path, damage


class Boxes(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._boxes: list[ShelvedBox] = []
        self._drafts: list[ShelvedBox] = []
        self._chosen: Path | None = None
        self._binned = False

    def on_show(self) -> None:
        self.run(_look, lambda found: self._show(*found))

    def view(self) -> Page:
        only_sample = len(self._boxes) == 1 and not self._drafts
        advice = msg(
            "To referee your own game, the app must learn your box. Tap New box: it takes six photos."
        )
        rows = blocks(
            Notice(advice, "camera") if only_sample else None,
            *(
                Item(box.name, OpenDraft(box.path.name), Icon("clock"), msg("Not finished"), "sand")
                for box in self._drafts
            ),
            Text(msg("Ready to play"), "heading") if self._drafts else None,
            *map(self._item, self._boxes),
            BIN_ITEM if self._binned else None,
        )
        footer = (
            Button(msg("Import"), ImportBox(), "import"),
            Button(msg("New box"), TeachBox(), "plus", "primary"),
        )
        return Page(msg("My boxes"), Scroll(rows), footer=footer)

    def _item(self, box: ShelvedBox) -> Block:
        command = OpenBox(box.path.name)
        if box.problem:
            return Item(box.name, command, Icon("warning", color="coral"), msg("Cannot be opened"))
        chosen = box.path == self._chosen
        remarks = [msg("New games use this one")] * chosen + [msg("Made up for the demo")] * box.sample
        icon = Icon("on", color="reed") if chosen else Icon("box")
        return Item(box.name, command, icon, joined(remarks, ". "), selected=chosen)

    def _show(self, boxes: list[ShelvedBox], drafts: list[ShelvedBox], chosen: Path, binned: bool) -> None:
        self._boxes, self._drafts, self._chosen, self._binned = boxes, drafts, chosen, binned

    def _import(self, file: Path) -> None:
        before = {box.path for box in self._boxes}

        def added(outcome: tuple[Path, list[str]]) -> None:
            path, damage = outcome
            if damage:
                prompts.tell(self.session, DAMAGED, few_lines(damage), icon="warning")
            self.session.toast(msg("You have this box already.") if path in before else msg("Box added."))
            self.on_show()

        prompts.wait_for(self.session, msg("Checking the box"), partial(_add, file), added, cancellable=True)

    @handles
    def _open(self, command: OpenBox) -> None:
        box = next((box for box in self._boxes if box.path.name == command.file), None)
        if box and box.problem:
            delete = partial(ask_to_delete_box, self, box.path, self.on_show)
            prompts.confirm(
                self.session, msg("It cannot be opened"), box.problem, msg("Delete"), delete, danger=True
            )
        elif box:
            self.session.push(Details(self.session, box))

    @handles
    def _open_draft(self, command: OpenDraft) -> None:
        if (box := next((box for box in self._drafts if box.path.name == command.file), None)) is None:
            return
        discard = partial(self.run, partial(box.path.unlink, missing_ok=True), lambda _: self.on_show())
        words = msg("The photos and taps that are not yet part of a finished box will be lost.")
        ask = partial(
            prompts.confirm,
            self.session,
            msg("Throw it away?"),
            words,
            msg("Throw away"),
            discard,
            danger=True,
        )
        options = [
            prompts.Option("next", msg("Go on"), partial(open_wizard, self, box.path)),
            prompts.Option("trash", msg("Throw away"), ask),
        ]
        prompts.menu(self.session, msg("Not finished"), options)

    @handles
    def _choose_file(self, _command: ImportBox) -> None:
        self.session.pick_file(msg("Choose a box"), [".box"], self._import)

    @handles
    def _teach(self, _command: TeachBox) -> None:
        self.session.push(Welcome(self.session, for_game=False))

"""The last step, with the name and the optional photos. It learns the box, and leads on to Try it."""

from dataclasses import dataclass, replace
from functools import partial

from basics.languages import translate
from basics.messages import msg
from calibration.calibrate import Calibration
from calibration.values import MAX_NAME_LENGTH
from companion.flows.checking.try_it import NewBox, TryIt
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Icon, Item, Page, Scroll, Text, badge
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.core.host import JobQueue
from companion.flows.wizard.draft import diver_title
from companion.flows.wizard.photo_step import PhotoStep
from companion.flows.wizard.shots import DiverShot, TileShot
from companion.flows.wizard.steps import Check, Next, Step, StepFlow
from companion.flows.wizard.tile_step import TileStep
from companion.games.colors import color_name
from companion.household import shelf
from vision.box import Box
from vision.lake.diver_colors import COMMON_COLORS

_CHECKS = {
    Check.LABELS: (msg("Which is which?"), "tap"),
    Check.LAKE: (msg("Check the lake"), "lake"),
}


@dataclass(frozen=True)
class NameBox(Command):
    pass


@dataclass(frozen=True)
class AddDiver(Command):
    pass


@dataclass(frozen=True)
class ChangeDiver(Command):
    color: str


@dataclass(frozen=True)
class ChangeTile(Command):
    pass


@dataclass(frozen=True)
class OpenStep(Command):
    index: int


def _item(index: int, step: Step) -> Item:
    words, icon = _CHECKS[step] if isinstance(step, Check) else (step.title, "camera")
    return Item(words, OpenStep(index), Icon(icon))


class FinishStep(StepFlow):
    def view(self) -> Page:
        source = self.draft.source
        tile = msg("The camera tile") if source.tile else msg("Add the camera tile")
        steps = [(index, step) for index, step in enumerate(self.wizard.steps[:-1]) if step != TileShot()]
        first = _CHECKS if self.wizard.changing else {}
        rows = (
            Item(msg("Name"), NameBox(), Icon("edit"), shelf.shown_name(source.name)),
            *(_item(index, step) for index, step in steps if step in first),
            Text(msg("If you like"), "heading"),
            Item(
                msg("Add a diver"),
                AddDiver(),
                Icon("person"),
                msg("A photo of each helps to tell their colors apart"),
            ),
            *(Item(diver_title(color), ChangeDiver(color), badge(color, 36)) for color in source.divers),
            Item(tile, ChangeTile(), Icon("picture"), msg("Its picture then fills up on screen")),
            Text(msg("Look again"), "heading"),
            *(_item(index, step) for index, step in steps if step not in first),
        )
        return self.page(
            msg("Change the box") if self.wizard.changing else msg("Nearly done"),
            Scroll(rows),
            Button(msg("Finish"), Next(), "check", "primary"),
        )

    def _take_diver(self, color: str) -> None:
        self.session.push(PhotoStep(self.wizard, DiverShot(color), aside=True, retake=True))

    def _shelve(self, learned: Calibration) -> None:
        """In the disk's queue, so that no earlier save can bring the draft back."""

        def try_it(box: Box) -> None:
            advice = tuple(finding.message for finding in learned.findings)
            self.wizard.hand_over(TryIt(self.session, box, NewBox(advice, self.wizard.for_game)))

        prompts.wait_for(
            self.session, msg("Saving"), lambda _: self.draft.shelve(learned.box), try_it, queue=JobQueue.DISK
        )

    @handles
    def _name(self, _command: NameBox) -> None:
        def rename(name: str) -> None:
            self.wizard.keep(replace(self.draft.source, name=shelf.checked_name(name)))

        name = translate(shelf.shown_name(self.draft.source.name), self.session.language)
        prompts.ask_text(
            self.session, msg("Name this box"), rename, hint=msg("Name"), text=name, longest=MAX_NAME_LENGTH
        )

    @handles
    def _add_diver(self, _command: AddDiver) -> None:
        options = [
            prompts.Option(badge(color, 36), color_name(color), partial(self._take_diver, color))
            for color in COMMON_COLORS
        ]
        prompts.menu(self.session, msg("Which color?"), options)

    @handles
    def _change_diver(self, command: ChangeDiver) -> None:
        source = self.draft.source
        others = {color: photo for color, photo in source.divers.items() if color != command.color}
        options = [
            prompts.Option("again", msg("Retake"), partial(self._take_diver, command.color)),
            prompts.Option("trash", msg("Remove"), partial(self.wizard.keep, replace(source, divers=others))),
        ]
        prompts.menu(self.session, diver_title(command.color), options)

    @handles
    def _change_tile(self, _command: ChangeTile) -> None:
        self.session.push(TileStep(self.wizard, aside=True))

    @handles
    def _open_step(self, command: OpenStep) -> None:
        if 0 <= command.index < len(steps := self.wizard.steps):
            self.wizard.go_to(steps[command.index])

    @handles
    def _finish(self, _command: Next) -> None:
        prompts.wait_for(
            self.session, msg("Learning your box"), self.draft.learn, self._shelve, cancellable=True
        )

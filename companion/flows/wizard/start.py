"""The ways into the wizard."""

from dataclasses import dataclass
from pathlib import Path

from basics.messages import msg
from companion.flows.core.blocks import Button, Image, Notice, Page, Scroll
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.wizard.draft import Draft, unfinished
from companion.flows.wizard.finish_step import FinishStep
from companion.flows.wizard.labels_step import LabelsStep
from companion.flows.wizard.lake_step import LakeStep
from companion.flows.wizard.photo_step import PhotoStep
from companion.flows.wizard.shots import TileShot
from companion.flows.wizard.steps import Check, Step, Wizard
from companion.flows.wizard.tile_step import TileStep


@dataclass(frozen=True)
class Start(Command):
    anew: bool


def _flow_for(wizard: Wizard, step: Step) -> Flow:
    if isinstance(step, Check):
        return {Check.LABELS: LabelsStep, Check.LAKE: LakeStep, Check.FINISH: FinishStep}[step](wizard)
    return TileStep(wizard) if isinstance(step, TileShot) else PhotoStep(wizard, step)


def _begin(session: Session, draft: Draft, for_game: bool = False) -> None:
    wizard = Wizard(session, draft, _flow_for, for_game)
    wizard.go_to(wizard.step)


def open_wizard(over: Flow, path: Path) -> None:
    """Goes on with a draft, or changes a shelved box."""

    def begin(draft: Draft) -> None:
        if over.session.page is over:
            _begin(over.session, draft)

    over.run(lambda: Draft.open(path), begin)


class Welcome(Flow):
    def __init__(self, session: Session, for_game: bool = True) -> None:
        super().__init__(session)
        self._for_game = for_game
        self._drafts: list[Path] | None = None

    def on_show(self) -> None:
        self.run(unfinished, lambda drafts: setattr(self, "_drafts", drafts))

    def view(self) -> Page:
        rows = (
            Image(art("nessie"), height=110),
            Notice(
                msg("Show the app your game once, and it can referee. Find good light and a plain table."),
                "sun",
            ),
            Notice(
                msg("Take six photos: a camera tile, both sides of the tokens, and the lake three times."),
                "camera",
            ),
            Notice(msg("Have them already? Choose all the files, or their folder, at once."), "folder"),
            Notice(msg("The app sorts the tokens, and you check that it is right."), "tap"),
        )
        footer = [Button(msg("Start"), Start(True), "next", "primary", enabled=self._drafts is not None)]
        if self._drafts:
            footer = [
                Button(msg("Start anew"), Start(True), kind="quiet"),
                Button(msg("Go on"), Start(False), "next", "primary"),
            ]
        return Page(msg("Teach your box"), Scroll(rows), footer=tuple(footer))

    @handles
    def _start(self, command: Start) -> None:
        def begin(draft: Draft) -> None:
            self.close()
            _begin(self.session, draft, self._for_game)

        drafts = [] if command.anew else self._drafts
        self.run(lambda: Draft.open(drafts[0]) if drafts else Draft.new(), begin)

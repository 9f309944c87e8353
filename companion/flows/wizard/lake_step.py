"""Shows the lake that was found, for the owner to correct or, where none was, to finish by hand."""

from dataclasses import dataclass

from basics.messages import msg
from calibration.lake import LakeError
from calibration.marking import projected
from calibration.names import LAKE_PHOTOS
from calibration.source import Source
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Notice, Page, Scroll
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.wizard import layout as layouts
from companion.flows.wizard.corners import OF_LAKE, ask_corners
from companion.flows.wizard.draft import LAKE_TITLES, Draft
from companion.flows.wizard.lake_editor import AcceptLake, LakeEditing
from companion.flows.wizard.photo_step import PhotoStep, Retake
from companion.flows.wizard.shots import Corners, LakeShot, with_areas, with_corners
from companion.flows.wizard.steps import StepFlow, Wizard
from companion.flows.wizard.verdicts import explain
from vision.box import Lake


@dataclass(frozen=True)
class MarkCorners(Command):
    pass


def _look(draft: Draft, source: Source) -> Lake | LakeError:
    try:
        return draft.lake(source)
    except LakeError as error:
        return error


class LakeStep(StepFlow, LakeEditing):
    def __init__(self, wizard: Wizard) -> None:
        super().__init__(wizard)
        self.news = None
        self._lake: Lake | LakeError | None = None

    def on_show(self) -> None:
        if self._lake is None:
            self._search()

    def view(self) -> Page:
        title = msg("Check the lake")
        if self._lake is None:
            return self.page(title, Scroll(()))
        if isinstance(self._lake, Lake):
            corners = Button(msg("Corners"), MarkCorners(), "lake", "quiet")
            return self.page(
                title, self.editor(), corners, Button(msg("Next"), AcceptLake(), "next", "primary")
            )
        by_hand = msg("Or mark the lake by hand: its corners in three photos, and then its areas.")
        return self.page(
            title,
            Scroll((Notice(explain(self._lake), tone="warning"), Notice(by_hand, "tap"))),
            Button(msg("By hand"), MarkCorners(), "tap", "quiet"),
            Button(msg("Retake"), Retake(), "again", "primary"),
        )

    def on_layout(self) -> None:
        if isinstance(self._lake, Lake):
            self.wizard.keep(
                with_areas(self.draft.source, projected(self._lake.to_closed_photo, self.layout))
            )

    def on_accept(self) -> None:
        """A layout that began with corners set by hand is kept as it is now, changed or not."""
        if self.draft.source.lake_edits.corners:
            self.on_layout()
        self.wizard.go(1)

    def _search(self) -> None:
        source = self.draft.source
        prompts.wait_for(
            self.session, msg("Finding the lake"), lambda _: _look(self.draft, source), self._show
        )

    def _show(self, found: Lake | LakeError) -> None:
        self._lake = found
        if isinstance(found, Lake):
            self.edit(layouts.from_areas(found.areas), found.empty)
            self.wizard.learn_ahead()

    def _ask_corners(self, names: tuple[str, ...]) -> None:
        def keep(corners: Corners) -> None:
            self.wizard.keep(with_corners(self.draft.source, names[0], corners))
            self._ask_corners(names[1:])

        if names:
            source = self.draft.source
            before = source.lake_edits.corners.get(names[0], ())
            ask_corners(self.session, source.lake[names[0]], LAKE_TITLES[names[0]], OF_LAKE, keep, before)
        else:
            self._search()

    @handles
    def _mark_corners(self, _command: MarkCorners) -> None:
        self._ask_corners(LAKE_PHOTOS)

    @handles
    def _retake(self, _command: Retake) -> None:
        if isinstance(self._lake, LakeError):
            shot = LakeShot(self._lake.photo)
            self.wizard.go_to(shot, PhotoStep(self.wizard, shot, retake=True))

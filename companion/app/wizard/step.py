"""What the wizard's pages share: the draft, the camera and the way from step to step."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from kivy.uix.widget import Widget

from calibration.names import GAME_LABELS, LAKE_PHOTOS
from calibration.source import Source
from companion.app import dialogs, theme
from companion.app.page import Page
from companion.app.running import running_app
from companion.app.widgets import Column, IconButton, Meter
from companion.app.wizard.draft import Draft
from companion.app.wizard.shots import SIDES, LakeShot, TokenShot
from companion.cameras.source import FrameSource


class Check(Enum):
    """The steps that take no photo."""

    SORT = auto()
    LAKE = auto()
    FINISH = auto()


Step: TypeAlias = TokenShot | LakeShot | Check


def steps_for(source: Source) -> list[Step]:
    """In the order of the game's own set-up, so that the box ends up ready to play.

    Tokens that came sorted into folders have no steps, and neither has the lake of a token-only box.
    """
    lake: list[Step] = [*map(LakeShot, LAKE_PHOTOS), Check.LAKE]
    if any(tokens.label for tokens in source.tokens):
        return [*(lake if source.lake else ()), Check.FINISH]
    return [*map(TokenShot, range(max(SIDES, len(source.tokens)))), Check.SORT, *lake, Check.FINISH]


def _is_done(step: Step, source: Source) -> bool:
    if step is Check.SORT:
        labels = {mark.label for tokens in source.tokens for mark in tokens.marks}
        return labels >= set(GAME_LABELS) and all(tokens.marks for tokens in source.tokens)
    return not isinstance(step, Check) and step.taken(source) is not None


class Wizard:
    def __init__(self, draft: Draft, page_for: "Callable[[Wizard, Step], Page]") -> None:
        """Starts at the first step that the draft has not got past."""
        self.app, self.draft, self._page_for = running_app(), draft, page_for
        self.camera: FrameSource | None = None
        self.turning = False
        """One step's page is giving way to another's, so the camera stays open."""
        self.step = next(step for step in self.steps if not _is_done(step, draft.source))

    @property
    def steps(self) -> list[Step]:
        return steps_for(self.draft.source)

    @property
    def share_done(self) -> float:
        return (self.steps.index(self.step) + 1) / len(self.steps)

    def keep(self, source: Source) -> None:
        """Takes a change, and saves it in the background."""
        self.draft.source = source
        self.app.worker.submit(self.draft.save)

    def go_to(self, step: Step, page: Page | None = None) -> None:
        self.step, self.turning = step, True
        try:
            self.app.replace(page or self._page_for(self, step))
        finally:
            self.turning = False

    def go(self, by: int) -> None:
        place = self.steps.index(self.step) + by
        if place < 0:
            self.leave()
        else:
            self.go_to(self.steps[place])

    def leave(self) -> None:
        self.app.pop()
        if self.draft.source.photos and (self.draft.path.exists() or self.app.worker.pending):
            dialogs.toast("Saved in My boxes.")

    def use_camera(self, camera: FrameSource | None) -> None:
        if self.camera:
            self.camera.close()
        self.camera = camera


class StepPage(Page):
    """A page in the wizard's sequence or, with `aside`, one that is opened on top of such a page."""

    def __init__(self, wizard: Wizard, aside: bool = False) -> None:
        super().__init__()
        self.wizard, self.draft, self.aside = wizard, wizard.draft, aside

    def header(self) -> Widget | None:
        bar = Meter(self.wizard.share_done, theme.SUN)
        bar.height /= 2
        return Column(
            super().header(), Column(bar, padding=[theme.MARGIN, bar.height / 2, theme.MARGIN, 0]), spacing=0
        )

    def actions(self) -> list[Widget]:
        return [] if self.aside else [IconButton("close", "Finish later", self.wizard.leave)]

    def go_on(self) -> None:
        if self.app.page is not self:
            return
        if self.aside:
            self.app.pop()
        else:
            self.wizard.go(1)

    def on_back(self) -> bool:
        if not self.aside:
            self.wizard.go(-1)
        return not self.aside

    def on_close(self) -> None:
        if not self.aside and not self.wizard.turning:
            self.wizard.use_camera(None)

"""The wizard's steps, and the way from one to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from basics.messages import msg
from calibration.names import GAME_LABELS, LAKE_PHOTOS
from calibration.source import Source
from companion.flows.core.blocks import Block, Column, Icon, IconButton, Meter, Page, Row, Text, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import Session
from companion.flows.wizard.draft import Draft
from companion.flows.wizard.shots import SIDES, LakeShot, TileShot, TokenShot


class Check(Enum):
    """The steps that take no photo."""

    LABELS = auto()
    LAKE = auto()
    FINISH = auto()


Step: TypeAlias = TileShot | TokenShot | LakeShot | Check


def steps_for(source: Source) -> list[Step]:
    """In the order of the game's own set-up, so that the box ends up ready to play.

    Tokens that came sorted into folders have no steps, and neither has the lake of a token-only box.
    """
    lake: list[Step] = [*map(LakeShot, LAKE_PHOTOS), Check.LAKE]
    if any(tokens.label for tokens in source.tokens):
        return [*(lake if source.lake else ()), Check.FINISH]
    tokens = map(TokenShot, range(max(SIDES, len(source.tokens))))
    return [TileShot(), *tokens, Check.LABELS, *lake, Check.FINISH]


def is_done(step: Step, source: Source) -> bool:
    """A draft that has other photos but no tile has skipped it."""
    if step is Check.LABELS:
        labels = {mark.label for tokens in source.tokens for mark in tokens.marks}
        return labels >= set(GAME_LABELS) and all(tokens.marks for tokens in source.tokens)
    if isinstance(step, TileShot):
        return bool(source.photos)
    return not isinstance(step, Check) and step.taken(source) is not None


class Wizard:
    """What the steps share. One step's flow is open at a time, and others may be opened on top of it."""

    def __init__(
        self, session: Session, draft: Draft, flow_for: "Callable[[Wizard, Step], Flow]", for_game: bool
    ) -> None:
        self.session, self.draft, self._flow_for = session, draft, flow_for
        self.for_game = for_game
        """It was opened from a new game's set-up, to which it returns."""
        self.changing = draft.is_shelved
        """The box is on the shelf already. The wizard then opens at its last page, which leads to all."""
        self.step = self.first_undone
        self.news: str | None = None
        """What became of the last photo, for the next step to show."""
        self._flow: Flow | None = None

    @property
    def steps(self) -> list[Step]:
        return steps_for(self.draft.source)

    @property
    def first_undone(self) -> Step:
        undone = (step for step in self.steps if not is_done(step, self.draft.source))
        return next(step for step in undone if not (self.changing and step is Check.LAKE))

    @property
    def share_done(self) -> float:
        return (self.steps.index(self.step) + 1) / len(self.steps)

    def keep(self, source: Source) -> None:
        """Takes a change, and saves it in the background."""
        self.draft.source = source
        self.draft.learner.keep_only(source)
        self._save()

    def _save(self, then: Action = tuple) -> None:
        self.session.run(
            self.draft.save, lambda _: then(), lambda _: self.session.saving.keep_draft(self.draft)
        )

    def learn_ahead(self) -> None:
        """While the owner sets up the next photo, or checks the lake."""
        self.session.run(self.draft.learn_ahead, queue=JobQueue.LONG)

    def go_to(self, step: Step, flow: Flow | None = None) -> None:
        self.step = step
        self.hand_over(flow or self._flow_for(self, step))

    def hand_over(self, flow: Flow) -> None:
        """Puts another flow in the step's place, and leaves the camera open for it."""
        old, self._flow = self._flow, flow
        if old:
            old.close()
        self.session.push(flow)

    def go(self, by: int) -> None:
        """Never past a step that is not done, which the page of all photos lets the owner leave out."""
        place = self.steps.index(self.step) + by
        if place < 0 or (self.changing and self.step is Check.FINISH):
            self.leave()
            return
        undone = (
            step
            for step in self.steps[1:place]
            if step is not Check.LAKE and not is_done(step, self.draft.source)
        )
        self.go_to(next(undone, self.steps[place]))

    def leave(self) -> None:
        if self._flow:
            self._flow.close()
        if self.draft.source.photos and (self.session.pending or self.draft.path.exists()):
            self._save(lambda: self.session.toast(msg("Saved in My boxes.")))

    def closed(self, flow: Flow) -> None:
        if flow is self._flow:
            self.session.use_camera(None)


@dataclass(frozen=True)
class Next(Command):
    pass


@dataclass(frozen=True)
class Leave(Command):
    pass


class StepFlow(Flow):
    """A page in the wizard's sequence or, with `aside`, one that is opened on top of such a page."""

    def __init__(self, wizard: Wizard, aside: bool = False) -> None:
        super().__init__(wizard.session)
        self.wizard, self.draft, self.aside = wizard, wizard.draft, aside
        self.news, wizard.news = wizard.news, None

    def page(self, title: str, body: Block, *footer: Block | None) -> Page:
        leave = None if self.aside else IconButton(msg("Finish later"), Leave(), "close")
        news = (
            Row((Icon("check", 20, "reed"), Text(self.news, "strong", color="reed"))) if self.news else None
        )
        rows = blocks(Meter(self.wizard.share_done, "sun"), news, body)
        return Page(title, Column(rows, fill=True, gap=6), actions=blocks(leave), footer=blocks(*footer))

    def on_back(self) -> None:
        if self.aside:
            self.close()
        else:
            self.wizard.go(-1)

    def on_close(self) -> None:
        self.wizard.closed(self)

    @handles
    def _leave(self, _command: Leave) -> None:
        self.wizard.leave()

"""Lets the owner take tokens out of a design that the app wrongly put them in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from basics.messages import msg
from calibration.designs import Face
from companion.flows.core.blocks import Button, Grid, Image, Notice, Page, Scroll, TapCard
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.flows.wizard.steps import Next


@dataclass(frozen=True)
class PickToken(Command):
    index: int


class Splitting(Flow):
    """It closes, and then hands over the tokens that were picked: some, but never all."""

    def __init__(self, session: Session, faces: Sequence[Face], then: Callable[[list[Face]], object]) -> None:
        super().__init__(session)
        self._faces, self._then, self._picked = faces, then, set[int]()

    def view(self) -> Page:
        cards = tuple(
            TapCard(
                msg("Token {number}", number=index + 1),
                PickToken(index),
                (Image(self.picture(face.picture), height=80, tablet_height=130, circle=True),),
                "sun" if index in self._picked else "white",
                selected=index in self._picked,
            )
            for index, face in enumerate(self._faces)
        )
        words = Notice(msg("Tap the tokens that do not belong with the others."), "tap")
        done = Button(msg("Take them out"), Next(), "check", "primary", enabled=self._divides)
        return Page(msg("Not all alike"), Scroll((words, Grid(cards, 92, 6, gap=6))), footer=(done,))

    @property
    def _divides(self) -> bool:
        return 0 < len(self._picked) < len(self._faces)

    @handles
    def _pick(self, command: PickToken) -> None:
        if 0 <= command.index < len(self._faces):
            self._picked ^= {command.index}

    @handles
    def _split(self, _command: Next) -> None:
        if self._divides:
            self.close()
            self._then([self._faces[index] for index in sorted(self._picked)])

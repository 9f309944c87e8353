"""Asking for a player or an area."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.flows.core import prompts
from companion.flows.core.blocks import Page, badge
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.lake import MAY_JUMP, Mark, divers_on, lake_map
from companion.flows.play.match import Match


@dataclass(frozen=True)
class PickArea(Command):
    area: int


def ask_player(match: Match, title: str, then: Callable[[str], object]) -> None:
    state = match.state
    options = [
        prompts.Option(badge(color, 36), state.setup.name(color), partial(then, color))
        for color in state.playing
    ]
    prompts.menu(match.session, title, options)


class AreaPicker(Flow):
    """It shows only where the divers stand now."""

    def __init__(self, match: Match, title: str, then: Callable[[int], object]) -> None:
        super().__init__(match.session)
        self._match, self._title, self._then = match, title, then

    def view(self) -> Page:
        state = self._match.state
        marks = {
            area: Mark(MAY_JUMP, "tap", divers_on(state.divers, area), command=PickArea(area))
            for area in state.setup.areas
        }
        return Page(self._title, lake_map(self, state.setup, self._match.box, marks))

    @handles
    def _pick(self, command: PickArea) -> None:
        self._then(command.area)
        self.session.remove(self)

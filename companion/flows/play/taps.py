"""Turning taps on the lake into moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from basics.messages import message_of, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Dialog, Icon, Row, Text
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.session import Session
from companion.flows.play.guidance import FOUL_LOOKS
from companion.flows.play.match import Match
from companion.games.finding_nessie.moves import Dive, FoulKind, Jump, Place
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import RefusedError

AreaMove = TypeVar("AreaMove", bound=Place | Dive | Jump)


@dataclass(frozen=True)
class TapArea(Command):
    area: int
    player: str
    """Who was to move when the lake was drawn."""


@dataclass(frozen=True)
class Allow(Command):
    pass


class _Refused(Flow):
    is_dialog = True

    def __init__(self, session: Session, refusal: RefusedError, allow: Action) -> None:
        super().__init__(session)
        self._icon, self._title = FOUL_LOOKS.get(refusal.reason, ("mask", msg("Near enough to dive")))
        self._text, self._then = message_of(refusal), allow

    def on_show(self) -> None:
        self.session.sound("foul")
        self.session.say(self._text, urgent=True)

    def view(self) -> Dialog:
        buttons = (
            Button(msg("Allow it"), Allow(), kind="quiet"),
            Button(msg("OK"), Back(), "check", "primary"),
        )
        return Dialog(self._title, (Row((Icon(self._icon, 64, "coral"), Text(self._text))),), buttons, "hand")

    @handles
    def _allow(self, _command: Allow) -> None:
        self.close()
        self._then()


def try_move(session: Session, move: AreaMove, play: Callable[[AreaMove], object]) -> None:
    """A foul is refused with its reason, and the players may allow it."""
    try:
        play(move)
    except RefusedError as refusal:
        if refusal.reason not in (*FoulKind, "must-dive"):
            raise
        session.push(_Refused(session, refusal, partial(play, replace(move, overruled=True))))


def mover(state: State) -> str | None:
    """Whose diver a tap on an area would move."""
    if state.phase is Phase.SETTING_UP:
        return state.unplaced[0]
    return state.player if state.phase is Phase.CHOOSING else None


def tap_area(match: Match, tap: TapArea) -> None:
    """Places the next diver, dives or jumps, whichever the area allows. A late tap does nothing."""
    state, game = match.state, match.game
    if tap.player != mover(state):
        return
    dive, jump = Dive(tap.player, tap.area), Jump(tap.player, tap.area)
    if state.phase is Phase.SETTING_UP:
        try_move(match.session, Place(tap.player, tap.area), game.play)
    elif state.divers.get(tap.player) is None:
        # The camera lost this diver, so only the players know whether the area is within reach.
        options = [
            prompts.Option("mask", msg("Dive"), partial(try_move, match.session, dive, game.play)),
            prompts.Option("jump", msg("Jump"), partial(try_move, match.session, jump, game.play)),
        ]
        prompts.menu(match.session, msg("A dive or a jump?"), options)
    else:
        move: Dive | Jump = dive if state.within_reach(tap.player, tap.area) else jump
        try_move(match.session, move, game.play)

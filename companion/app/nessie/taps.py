"""Turning taps into moves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from companion.app import dialogs
from companion.app.nessie.moments import FOUL_LOOKS
from companion.app.running import running_app
from companion.app.widgets import Text, TextButton
from companion.corrections import NessieGame
from companion.games.finding_nessie.moves import Dive, FoulKind, Jump, Place
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import RefusedError

AreaMove = TypeVar("AreaMove", bound=Place | Dive | Jump)


def try_move(move: AreaMove, play: Callable[[AreaMove], object]) -> None:
    """A foul is refused with its reason, and the players may allow it."""
    try:
        play(move)
    except RefusedError as refusal:
        if refusal.reason not in (*FoulKind, "must-dive"):
            raise
        icon, title = FOUL_LOOKS.get(refusal.reason, ("mask", "Near enough to dive"))
        allow = TextButton("Allow it", partial(play, replace(move, overruled=True)), kind="quiet")
        buttons = [allow, TextButton("OK", dialogs.nothing, kind="primary")]
        dialogs.Dialog(title, Text(str(refusal)), buttons=buttons, icon=icon).open()
        running_app().sound("foul")


def tap_area(game: NessieGame, area: int) -> None:
    """Places the next diver, dives or jumps, whichever the area allows."""
    state = game.state
    move: Place | Dive | Jump
    if state.phase is Phase.SETTING_UP:
        move = Place(state.unplaced[0], area)
    else:
        move = (Dive if state.within_reach(state.player, area) else Jump)(state.player, area)
    if isinstance(move, Dive) and state.phase is Phase.CHOOSING and state.divers.get(move.player) is None:
        # The camera lost this diver, so only the players know whether the area is within reach.
        dive, jump = partial(game.play, move), partial(game.play, Jump(move.player, area))
        dialogs.menu("A dive or a jump?", [("mask", "Dive", dive), ("jump", "Jump", jump)])
    else:
        try_move(move, game.play)

"""Draws a position of one of the small games in a replay."""

import pkgutil

from kivy.uix.widget import Widget

from companion.app.drawing.painter import Painter
from companion.flows.history.blocks import SmallGameBoard
from companion.flows.history.replay import Replay

BOARDS = {
    "true-identity": "companion.app.true_identity.board:Board",
    "yakatabune": "companion.app.yakatabune.board:Board",
}
"""Each draws one state of its game."""


def _board(block: SmallGameBoard, painter: Painter) -> Widget:
    assert isinstance(painter.flow, Replay) and painter.flow.saved
    return pkgutil.resolve_name(BOARDS[block.game])(painter.flow.saved.game.steps[block.step].state)


DRAWERS = {SmallGameBoard: _board}

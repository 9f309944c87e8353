"""Draws a position of one of the small games in a replay."""

from kivy.uix.widget import Widget

from companion.app.drawing.painter import Painter
from companion.flows.history.blocks import SmallGameBoard
from companion.flows.history.replay import Replay
from companion.flows.small_games.saved import board


def _board(block: SmallGameBoard, painter: Painter) -> Widget:
    assert isinstance(painter.flow, Replay) and painter.flow.saved
    return painter.draw(board(painter.flow.saved.game.steps[block.step].state))


DRAWERS = {SmallGameBoard: _board}

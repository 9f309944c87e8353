"""The river between its two players."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets import Column, Icon, PlayerChip, Row, Text
from companion.app.yakatabune.river import Invitation, RiverView
from companion.games.yakatabune.state import State


def _player_line(state: State, seat: int) -> Widget:
    """Name, fireworks yet to play, programs in hand, and awe."""
    player, cards = state.setup.players[seat], state.cards[seat]
    line = Row(PlayerChip(player.name, player.color, size=24, one_line=True), spacing=dp(3))
    for icon, number in (("firework", cards.deck + cards.hand), ("cards", cards.programs_held)):
        line.add(Icon(icon, 16, theme.MUTED), Text(f"{number}  ", "small", color=theme.MUTED, compact=True))
    line.add(Icon("star", 20, theme.CORAL), Text(f"{state.awe(seat)} awe", "strong", compact=True))
    return line


class Board(Column):
    """With no invitation it is only to look at, as in a replay."""

    def __init__(self, state: State, invitation: Invitation | None = None) -> None:
        river = RiverView(state, invitation or Invitation())
        super().__init__(_player_line(state, 1), river, _player_line(state, 0), fill=True, spacing=dp(2))

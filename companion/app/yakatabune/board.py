"""The river between its two players."""

from kivy.effects.scroll import ScrollEffect
from kivy.metrics import dp
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from basics.messages import msg
from companion.app import theme
from companion.app.widgets import Column, Icon, PlayerChip, Row, Text
from companion.app.yakatabune.river import Invitation, RiverView
from companion.games.yakatabune.state import State


def _player_line(state: State, seat: int) -> Widget:
    """Name, fireworks yet to play, programs in hand, and awe."""
    player, cards = state.setup.players[seat], state.cards[seat]
    line = Row(PlayerChip(player.shown_name, player.color, size=24, one_line=True), spacing=dp(3))
    for icon, number in (("firework", cards.deck + cards.hand), ("cards", cards.programs_held)):
        line.add(Icon(icon, 16, theme.MUTED), Text(f"{number}  ", "small", color=theme.MUTED, compact=True))
    line.add(
        Icon("star", 20, theme.CORAL), Text(msg("{awe} awe", awe=state.awe(seat)), "strong", compact=True)
    )
    return line


class _RiverWindow(ScrollView):
    """Scrolls a river that is too deep for the screen, starting at the cards that may be tapped."""

    def __init__(self, river: RiverView) -> None:
        super().__init__(
            do_scroll_x=False,
            bar_width=dp(4),
            bar_color=theme.SUN,
            bar_inactive_color=theme.SUN,
            scroll_timeout=250,
            effect_cls=ScrollEffect,
        )
        self._river, river.size_hint_y = river, None
        self.add_widget(river)
        self.bind(size=self._fit)

    def _fit(self, *_: object) -> None:
        river, invitation = self._river, self._river.invitation
        river.size = self.width, max(self.height, river.least_height)
        hidden = river.height - self.height
        self.do_scroll_y = hidden > 0
        if hidden > 0:
            spots = [invitation.chosen] if invitation.chosen else invitation.lit
            heights = [river.place_of(spot)[1] - river.y for spot in spots]
            self.scroll_y = min(max((min(heights) + max(heights) - self.height) / 2 / hidden, 0), 1)


class Board(Column):
    """With no invitation it is only to look at, as in a replay."""

    def __init__(self, state: State, invitation: Invitation | None = None) -> None:
        river = _RiverWindow(RiverView(state, invitation or Invitation()))
        super().__init__(_player_line(state, 1), river, _player_line(state, 0), fill=True, spacing=dp(2))

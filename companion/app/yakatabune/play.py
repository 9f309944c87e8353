"""Keeping the score of Yakatabune beside the real cards."""

from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import joined, msg
from companion.app import dialogs, theme
from companion.app.touch_games.play import MenuItem, TouchPlayPage, addressed_to, banner, winners_words
from companion.app.widgets import Card, Column, IconButton, Scroll, Split, Text
from companion.app.yakatabune.board import Board
from companion.app.yakatabune.prompts import Prompter, Taps
from companion.games.yakatabune import RULES
from companion.games.yakatabune.moves import Move
from companion.games.yakatabune.river import SEATS
from companion.games.yakatabune.setup import Setup
from companion.games.yakatabune.state import Phase, State
from companion.games.yakatabune.story import ENDINGS, applause_words

_BOARD_SHARE = 0.56
_TURNS_SHOWN = 4


class PlayPage(TouchPlayPage[State, Move]):
    title = msg("Yakatabune")
    rules = RULES
    how_to = (
        ("boat", msg("Lay seven boats in a row, and the starter fireworks as the app shows them.")),
        ("cards", msg("Each player draws two fireworks, and keeps two of three programs.")),
        ("firework", msg("On your turn, play a firework in the nearest free space on your side of a boat.")),
        ("swap", msg("Your rival uses its effect on what the boat shows, or draws a program.")),
        ("star", msg("Play any programs that your fireworks match, and take their bonus shifts.")),
        (
            "hand",
            msg("A boat with its limit of cards around it applauds the higher sum. Then draw a firework."),
        ),
        ("trophy", msg("After five applause tokens, or when fireworks or programs run out, most awe wins.")),
    )

    def forget_taps(self) -> None:
        self._taps = Taps()

    def on_back(self) -> bool:
        """The back key first takes back a half-entered move."""
        half_entered = self._taps != Taps()
        if half_entered:
            self._note(Taps())
        return half_entered

    def celebrate(self, before: State) -> None:
        state = self.state
        news = applause_words(before, state)
        if state.phase is Phase.OVER:
            self.app.sound("win")
        elif news:
            self.app.sound("lucky")
            dialogs.tell(msg("Applause!"), joined([*news, self._turn_down_words()]), icon="hand")
        elif state.awe(state.seat) > before.awe(state.seat):
            self.app.sound("photo")
        elif state.actor != before.actor:
            self.app.sound(f"turn-{state.actor + 1}")

    def menu_items(self) -> list[MenuItem]:
        if self.state.setup.edition or self.state.phase is Phase.OVER:
            return []
        return [("boat", msg("Change a boat's limit"), partial(self._note, Taps(fixing=True)))]

    def rematch_setup(self) -> Setup:
        return replace(self.state.setup, players=self.state.setup.players[::-1])

    def build(self) -> Widget:
        state = self.state
        if state.phase is Phase.OVER:
            return Split(Board(state), Scroll(self._result()), _BOARD_SHARE, 0.66)
        prompt = Prompter(state, self._taps, self.play, self._note).prompt()
        cancel = (
            IconButton("close", msg("Cancel"), partial(self._note, Taps())) if self._taps != Taps() else None
        )
        panel = Scroll(addressed_to(state.setup.players[state.actor], prompt.words, cancel), *prompt.answers)
        panel.column.spacing = dp(4)
        if self.app.wide:
            panel.column.add(self._latest_turns())
        tall_share = 0.55 if state.phase is Phase.MOORING else 0.75 if prompt.invitation.by_card else 0.7
        return Split(Board(state, prompt.invitation), panel, _BOARD_SHARE, tall_share)

    def on_rotate(self) -> None:
        self.refresh()

    def _latest_turns(self) -> Widget | None:
        """Helps the players to keep the real cards in step with the screen."""
        lines = [
            Text(passage.text) for passage in self.game.describe()[: -_TURNS_SHOWN - 1 : -1] if passage.text
        ]
        return Column(Card(*lines, color=theme.FOAM), padding=[0, dp(12), 0, 0]) if lines else None

    def _note(self, taps: Taps) -> None:
        self._taps = taps
        self.refresh()

    def _turn_down_words(self) -> str:
        if self.state.rules.only_column_turns:
            return msg("A winner's fireworks in that column turn face down (a house rule).")
        return msg("A winner's fireworks on the whole bank turn face down (a house rule).")

    def _result(self) -> Widget:
        state = self.state
        tallies = (
            Text(
                msg(
                    "{name}: {sum} from boats + {number} from programs",
                    name=state.name(seat),
                    sum=sum(state.boats_won(seat)),
                    number=state.awe(seat) - sum(state.boats_won(seat)),
                )
            )
            for seat in SEATS
        )
        tie = [msg("Ties go by a house rule.")] if state.awe(0) == state.awe(1) else []
        why = Text(joined([ENDINGS[state.ending], *tie]), "small") if state.ending else None
        cards = (
            Text(msg("Cards: {name}", name=state.setup.edition.name), "small")
            if state.setup.edition
            else None
        )
        return banner(winners_words(state.setup.players, state.winners), *tallies, why, cards)

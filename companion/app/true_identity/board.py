"""What everybody may see of a game. Verdicts and the secret appear only once their mystery is over."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import msg, msg_in
from companion.app import theme
from companion.app.true_identity.loch import Loch
from companion.app.widgets import Card, Column, DiverBadge, Icon, PlayerChip, Row, Text
from companion.games.true_identity.moves import Verdict
from companion.games.true_identity.state import Round, State

VERDICT_WORDS = {
    Verdict.FAR: msg_in("a guess", "Far"),
    Verdict.CLOSE: msg_in("a guess", "Close"),
    Verdict.RIGHT: msg_in("a guess", "Right"),
}
_SHIP_MARKS = {
    Verdict.FAR: ("back", msg_in("the ship has moved", "farther"), theme.CORAL),
    Verdict.CLOSE: ("next", msg_in("the ship has moved", "closer"), theme.REED),
    Verdict.RIGHT: ("star", msg_in("the ship has moved", "found!"), theme.HEATHER),
}


def round_cards(state: State) -> list[Widget]:
    """The latest round first."""
    rounds = state.mystery.rounds if state.mysteries else ()
    return [_round_card(state, number, played) for number, played in enumerate(rounds, 1)][::-1]


def _round_card(state: State, number: int, played: Round) -> Widget:
    mystery, hint = state.mystery, played.hint or msg("Round {number}", number=number)
    heading = Row(Icon("speech", 24, theme.WATER), Text(hint, "heading"), spacing=dp(6))
    if played.best:
        icon, words, color = _SHIP_MARKS[played.best]
        heading.add(Icon(icon, 18, color), Text(words, "small", color=color, compact=True))
    card = Card(heading, spacing=dp(4))
    for index, guess in enumerate(played.guesses if played.hint or mystery.outcome else ()):
        fanatic = state.setup.players[guess.fanatic]
        row = Row(DiverBadge(fanatic.color, 24), Text(guess.word or fanatic.name), spacing=dp(6))
        if mystery.outcome and played.verdicts[index] is not Verdict.FAR:
            row.add(Text(VERDICT_WORDS[played.verdicts[index]], "small", color=theme.REED, compact=True))
        card.add(row)
    return card


def score_card(state: State) -> Widget:
    ranked = sorted(zip(state.setup.players, state.scores, strict=True), key=lambda pair: -pair[1])
    rows = (
        Row(
            PlayerChip(player.shown_name, player.color, size=28, one_line=True),
            Text(str(score), "heading", compact=True),
        )
        for player, score in ranked
    )
    return Card(Text(msg("Points (a house rule)"), "small", color=theme.MUTED), *rows, spacing=dp(4))


class Board(Column):
    """A position in a replay."""

    def __init__(self, state: State) -> None:
        super().__init__(Loch(state.mystery if state.mysteries else None), fill=True)

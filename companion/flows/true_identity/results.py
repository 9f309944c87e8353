"""What everybody may see of a game. Verdicts and the secret appear only once their mystery is over."""

from basics.messages import joined, msg, msg_in
from companion.flows.core.blocks import Block, Blocks, Card, Icon, Row, Text, badge, blocks
from companion.flows.core.flow import Flow
from companion.flows.small_games.play import banner, winners_words
from companion.flows.true_identity.surprise import secret_picture
from companion.games.true_identity.moves import Verdict
from companion.games.true_identity.state import Round, State
from companion.games.true_identity.story import outcome_words

VERDICT_WORDS = {
    Verdict.FAR: msg_in("a guess", "Far"),
    Verdict.CLOSE: msg_in("a guess", "Close"),
    Verdict.RIGHT: msg_in("a guess", "Right"),
}
_SHIP_MARKS = {
    Verdict.FAR: ("back", msg_in("the ship has moved", "farther"), "coral"),
    Verdict.CLOSE: ("next", msg_in("the ship has moved", "closer"), "reed"),
    Verdict.RIGHT: ("star", msg_in("the ship has moved", "found!"), "heather"),
}


def round_cards(state: State) -> Blocks:
    """The latest round first."""
    return tuple(_round_card(state, number, each) for number, each in enumerate(state.mystery.rounds, 1))[
        ::-1
    ]


def _round_card(state: State, number: int, played: Round) -> Block:
    over, hint = state.mystery.outcome, played.hint or msg("Round {number}", number=number)
    rows = [Row((Icon("speech", 24), Text(hint, "heading")), gap=6)]
    if played.best:
        icon, words, color = _SHIP_MARKS[played.best]
        rows.append(Row((Icon(icon, 24, color), Text(words, "small", color=color)), gap=6))
    for index, guess in enumerate(played.guesses if played.hint or over else ()):
        fanatic, mark = state.setup.players[guess.fanatic], None
        if over and played.verdicts[index] is not Verdict.FAR:
            mark = Text(VERDICT_WORDS[played.verdicts[index]], "small", color="reed", compact=True)
        rows.append(
            Row(blocks(badge(fanatic.color, 24), Text(guess.word or fanatic.shown_name), mark), gap=6)
        )
    return Card(tuple(rows), gap=4)


def score_card(state: State) -> Block:
    ranked = sorted(zip(state.setup.players, state.scores, strict=True), key=lambda pair: -pair[1])
    rows = (
        Row(
            (
                badge(player.color, 28),
                Text(player.shown_name, "strong", one_line=True),
                Text(str(score), "heading", compact=True),
            )
        )
        for player, score in ranked
    )
    return Card((Text(msg("Points (a house rule)"), "small", color="muted"), *rows), gap=4)


def reveal(flow: Flow, state: State) -> Block:
    mystery = state.mystery
    headline = msg("Nessie was really... {secret}!", secret=mystery.secret)
    if not mystery.secret:
        headline = msg("{name}, tell everyone what Nessie was!", name=state.name(mystery.witness))
    story = Row(blocks(secret_picture(flow, mystery.secret, 64), Text(outcome_words(state, mystery))))
    return banner(headline, story, won=mystery.found)


def match_words(state: State) -> str:
    return joined([msg("The match is over."), winners_words(state.setup.players, state.winners)])

"""A game as the phone's page shows it, and what its buttons do. No area is ever named."""

from typing import Any

from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import Answer, FoulKind
from companion.games.finding_nessie.setup import LUCKY_FISH, PARTS
from companion.games.finding_nessie.state import Phase, Question, State
from companion.games.finding_nessie.story import label_words
from companion.games.protocol import RefusedError
from companion.remote.link import Table
from companion.tracking.live import LiveReferee
from companion.tracking.status import Alert

Json = dict[str, Any]


def board(table: Table) -> Json:
    game, status = table.referee.game, table.referee.status
    with game.lock:
        state, moment, can_undo, can_redo = game.state, _moment(table.referee), game.can_undo, game.can_redo
    headline, hint = _words(state)
    return {
        "moment": moment,
        "edition": table.edition,
        "pictures": sorted(table.pictures),
        "player": state.player,
        "winner": state.winner,
        "headline": headline,
        "hint": "Pull that token out to see all of it!" if status.cut_off else hint,
        "players": [
            {"color": color, "name": state.setup.name(color), "parts": sorted(state.tile(color))}
            for color in state.setup.colors
        ],
        "detector": status.detector.value,
        "advice": status.advice,
        "foul": _foul(state, status.alert),
        "question": _question(table.referee, state, state.questions[0]) if state.questions else None,
        "can_undo": can_undo,
        "can_redo": can_redo,
    }


def act(referee: LiveReferee, action: str, moment: str, labels: tuple[str, ...]) -> None:
    """Refused if the game has left the `moment` that the page showed, so two phones cannot both undo."""
    game = referee.game
    with game.lock:
        if moment != _moment(referee):
            raise RefusedError("stale", "The game has just moved on. Have another look.")
        if action == "undo":
            game.undo()
        elif action == "redo":
            game.redo()
        elif action == "answer" and game.state.questions:
            game.play(Answer(game.state.questions[0].number, labels))
        elif action == "overrule":
            referee.overrule()
        else:
            raise RefusedError("action", "That cannot be done now.")


def _moment(referee: LiveReferee) -> str:
    return f"{referee.game.id}-{len(referee.game.record.events)}"


def _words(state: State) -> tuple[str, str]:
    name = state.setup.name(state.player)
    if state.phase is Phase.SETTING_UP:
        waiting = ", ".join(map(state.setup.name, state.unplaced))
        return "Divers to the edge!", f"Waiting for {waiting}."
    if state.phase is Phase.OVER:
        return f"{name} wins!", "All six parts of Nessie are in the picture."
    if state.phase is Phase.DIVING:
        lucky = state.turns[-1].earns_extra
        return (
            f"{name} is diving",
            "A lucky fish! You go again." if lucky else "Look, clear the waters, close the lid.",
        )
    return f"{name} goes again" if state.extra else f"{name}'s turn", "Dive here or next door, or jump."


def _foul(state: State, alert: Alert | None) -> Json | None:
    """Uncleared waters cannot be put right once the lid is on, so that reminder stays for a turn."""
    if alert:
        return {"text": alert.message, "halts": alert.halts, "open": True}
    last = state.fouls[-1] if state.fouls else None
    if last and last.kind is FoulKind.WATERS_NOT_CLEARED and last.turn == len(state.turns):
        return {"text": foul_message(state, last.kind, last.player), "halts": False, "open": False}
    return None


def _question(referee: LiveReferee, state: State, question: Question) -> Json:
    name = state.setup.name(question.player)
    labels = question.candidates or (*PARTS, LUCKY_FISH)
    return {
        "number": question.number,
        "text": f"{name}, which token is this?" if question.candidates else f"{name}, what did you find?",
        "pictured": referee.token_picture(question.number) is not None,
        "several": not question.candidates,
        "choices": [{"label": label, "words": label_words(label)} for label in labels],
    }

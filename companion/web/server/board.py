"""A game as `GET state` tells it, always in English, and what `POST action` does. No area is ever named."""

from collections.abc import Mapping
from typing import Any

from basics.labels import LUCKY_FISH, PARTS
from basics.messages import msg
from companion.flows.play.match import Match
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import FoulKind
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.state import Phase, Question, State
from companion.games.protocol import RefusedError
from companion.tracking.status import Alert, Detector, Status
from vision.arrays import Picture

Json = dict[str, Any]


def board(match: Match) -> Json:
    game, state, status = match.game, match.state, match.status or Status(Detector.NO_CAMERA)
    headline, hint = _words(state)
    return {
        "moment": _moment(match),
        "edition": f"{id(match.pictures):x}{game.id}",
        "pictures": sorted(label_pictures(match)),
        "player": state.player,
        "winner": state.winner,
        "headline": headline,
        "hint": "Pull that token out to see all of it!" if status.cut_off else hint,
        "players": [
            {"color": color, "name": state.setup.name(color), "parts": sorted(state.tile(color))}
            for color in state.playing
        ],
        "detector": status.detector.value,
        "advice": status.advice,
        "foul": _foul(state, status.alert),
        "question": _question(match, state.questions[0]) if state.questions else None,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
    }


def label_pictures(match: Match) -> Mapping[str, Picture]:
    """What stands for each label: the pieces of the camera tile, and the answers to questions."""
    return {**match.pictures.tokens, **match.pictures.squares}


def act(match: Match, action: str, moment: str, labels: tuple[str, ...]) -> None:
    """Refused if the game has left the `moment` that was shown, so two phones cannot both undo."""
    if moment != _moment(match):
        raise RefusedError("stale", msg("The game has just moved on. Have another look."))
    if action == "undo":
        match.undo()
    elif action == "redo":
        match.redo()
    elif action == "answer" and match.state.questions:
        match.answer(match.state.questions[0].number, labels)
    elif action == "overrule":
        match.overrule()
    else:
        raise RefusedError("action", msg("That cannot be done now."))


def _moment(match: Match) -> str:
    return f"{match.game.id}-{len(match.game.record.events)}"


def _words(state: State) -> tuple[str, str]:
    name = state.setup.name(state.player)
    if state.phase is Phase.SETTING_UP:
        waiting = ", ".join(map(state.setup.name, state.unplaced))
        return "Divers to the edge!", f"Waiting for {waiting}."
    if state.phase is Phase.OVER and not state.winner:
        return "The game is over", "It was ended early, with no one winner."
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


def _question(match: Match, question: Question) -> Json:
    name = match.state.setup.name(question.player)
    labels = question.candidates or (*PARTS, LUCKY_FISH)
    return {
        "number": question.number,
        "text": f"{name}, which token is this?" if question.candidates else f"{name}, what did you find?",
        "pictured": match.token_picture(question.number) is not None,
        "several": not question.candidates,
        "choices": [{"label": label, "words": label_words(label)} for label in labels],
    }

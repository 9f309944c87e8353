"""The play page as plain English data, and a few of its actions, for programs. No area is ever named."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from basics.labels import LUCKY_FISH, PARTS
from basics.messages import msg
from companion.flows.core.session import PHONE, Session
from companion.flows.play.boxes import OpenBox, open_box, setup_for
from companion.flows.play.guidance import headline, prompt_for
from companion.flows.play.match import Match
from companion.flows.play.table import Play, current_match, start_game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import Doubt, FoulKind
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.state import Phase, Question, State
from companion.games.protocol import Player, RefusedError
from companion.household import shelf
from companion.tracking.status import Alert, Detector, Status
from vision.arrays import Picture

Json = dict[str, Any]


def game_in_play(session: Session) -> Json | None:
    play = next((flow for flow in session.flows if isinstance(flow, Play)), None)
    if play is None:
        return None
    match = play.match
    game, state, status = match.game, match.state, match.status or Status(Detector.NO_CAMERA)
    prompt = prompt_for(play, match)
    speaks_of_the_map = state.phase is Phase.CHOOSING and not prompt.warning
    return {
        "moment": _moment(match),
        "edition": f"{id(match.pictures):x}{game.id}",
        "pictures": sorted(label_pictures(session)),
        "player": state.player,
        "winner": state.winner,
        "headline": headline(state),
        "hint": "Dive here or next door, or jump." if speaks_of_the_map else prompt.text,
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


def label_pictures(session: Session) -> Mapping[str, Picture]:
    pictures = _match(session).pictures
    return {**pictures.tokens, **pictures.squares}


def token_in_doubt(session: Session, question: int) -> bytes | None:
    return _match(session).token_picture(question)


def act(session: Session, action: str, moment: str, labels: Sequence[str]) -> None:
    """Refused if the game has left the `moment` that was shown, so two phones cannot both undo."""
    match = _match(session)
    if moment != _moment(match):
        raise RefusedError("stale", msg("The game has just moved on. Have another look."))
    if action == "answer" and match.state.questions:
        match.answer(match.state.questions[0].number, labels)
    elif plain := {"undo": match.undo, "redo": match.redo, "overrule": match.overrule}.get(action):
        plain()
    else:
        raise RefusedError("action", msg("That cannot be done now."))


def usual_box(session: Session) -> OpenBox:
    """The one that a new game would have. It is slow the first time, so call it off the flows' thread."""
    path = shelf.box_path(session.given_box)
    return _opened(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _opened(path: Path, _changed_ns: int) -> OpenBox:
    return open_box(path)


def start(session: Session, box: OpenBox, players: Sequence[Player]) -> None:
    """With the phone as its camera."""
    match = current_match(session)
    if match and match.state.phase is not Phase.OVER:
        raise RefusedError("playing", msg("A game has already begun."))
    setup = setup_for(box, players)
    RULES.start(setup)
    if match is None:
        session.go_home()
    session.open_camera(PHONE)
    start_game(session, setup, box)


def start_by_color(session: Session, box: OpenBox, colors: Sequence[str]) -> None:
    """Whoever keeps their color for another game keeps their name."""
    match = current_match(session)
    known = {each.color: each for each in match.state.setup.players} if match else {}
    start(session, box, [known.get(color, Player(color.capitalize(), color)) for color in colors])


def _match(session: Session) -> Match:
    if match := current_match(session):
        return match
    raise RefusedError("no-game", msg("No game is being played."))


def _moment(match: Match) -> str:
    return f"{match.game.id}-{len(match.game.record.events)}"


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
    text = "which token is this?" if question.candidates else "what did you find?"
    choices: dict[str, str] = {
        label: label_words(label) for label in question.candidates or (*PARTS, LUCKY_FISH)
    }
    if question.doubt is Doubt.WATERS:
        text, choices = "was a token still showing?", {FoulKind.WATERS_NOT_CLEARED: "yes"}
    return {
        "number": question.number,
        "text": f"{name}, {text}",
        "pictured": match.token_picture(question.number) is not None,
        "several": not question.candidates and question.doubt is not Doubt.WATERS,
        "choices": [{"label": label, "words": words} for label, words in choices.items()],
    }

"""Applies one move to a state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from basics.messages import msg
from companion.games.colors import color_word
from companion.games.finding_nessie import amendments
from companion.games.finding_nessie.fouls import foul_message, fouls_of
from companion.games.finding_nessie.moves import (
    Answer,
    Ask,
    CallFoul,
    Clearing,
    Dive,
    Doubt,
    EndDive,
    Find,
    FoulKind,
    Gap,
    Jump,
    Move,
    MoveDiver,
    Place,
)
from companion.games.finding_nessie.setup import COPIES, LABELS
from companion.games.finding_nessie.state import Foul, Phase, Question, State, Turn
from companion.games.protocol import RefusedError

MAX_FINDS = 68
"""In one dive: there are no more tokens in the box."""

_NOT_NOW = {
    Phase.SETTING_UP: ("not-set-up", msg("First, every diver needs a starting area.")),
    Phase.CHOOSING: ("not-diving", msg("Choose an area and open its lid first.")),
    Phase.DIVING: ("still-diving", msg("First clear the waters and close the lid.")),
    Phase.OVER: ("game-over", msg("The game is over: Nessie has been found!")),
}


def apply(state: State, move: Move) -> State:
    """Raises RefusedError. If its reason is a `FoulKind`, the same move may be `overruled`."""
    any_time = isinstance(move, amendments.AFTER_THE_END)
    if not any_time:
        _expect(state, Phase.SETTING_UP, Phase.CHOOSING, Phase.DIVING)
    player, area = getattr(move, "player", None), getattr(move, "area", None)
    if player is not None and player not in (state.setup.colors if any_time else state.playing):
        raise RefusedError(
            "unknown-player", msg("Nobody is playing with the {color} diver.", color=color_word(player))
        )
    if area is not None and area not in state.setup.areas:
        raise RefusedError("unknown-area", msg("This lake has no area {area}.", area=area))
    return _HANDLERS[type(move)](state, move)


def insist(state: State, move: Move) -> State:
    """Keeps a turn that an edit has made illegal: it did happen, so its finds still count."""
    if not isinstance(move, Place | Dive | Jump | Gap):
        return state
    try:
        before = apply(state, EndDive()) if state.phase is Phase.DIVING else state
        if isinstance(move, Gap):
            return apply(before, move)
        after = apply(before, replace(move, overruled=True))
    except RefusedError:
        return state
    # Nobody fouled or overruled: the flag on the step is all that marks it.
    unmarked = after if isinstance(move, Place) else after.amended(len(after.turns), overruled=False)
    return replace(unmarked, fouls=state.fouls)


def _expect(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise RefusedError(*_NOT_NOW[state.phase])


def _stand(state: State, player: str, area: int | None) -> State:
    return replace(state, divers={**state.divers, player: area})


def _judge(state: State, move: Place | Dive | Jump, turn: int) -> State:
    """Refuses a foul, or notes that it was overruled. One that was called first is noted once."""
    fouls = list(state.fouls)
    for kind in fouls_of(state, move):
        if not move.overruled:
            raise RefusedError(kind, foul_message(state, kind, move.player))
        called = Foul(kind, move.player, turn)
        if called in fouls:
            fouls[fouls.index(called)] = replace(called, overruled=True)
        elif not any(called.is_same(foul) for foul in state.withdrawn):
            fouls.append(replace(called, overruled=True))
    return replace(state, fouls=tuple(fouls))


def _place(state: State, move: Place) -> State:
    if state.turns:
        raise RefusedError("already-started", msg("The game has begun, so divers move only on their turn."))
    return _stand(_judge(state, move, 0), move.player, move.area)


def _begin_turn(state: State, turn: Turn) -> State:
    turn = replace(turn, extra=state.may_go_again(turn.player))
    return _stand(replace(state, turns=(*state.turns, turn), due=None), turn.player, turn.area)


def _dive(state: State, move: Dive) -> State:
    _expect(state, Phase.CHOOSING)
    turn = Turn(move.player, move.area, dived=True, overruled=move.overruled)
    return _begin_turn(_judge(state, move, state.turn_number), turn)


def _jump(state: State, move: Jump) -> State:
    _expect(state, Phase.CHOOSING)
    judged = _judge(state, move, state.turn_number)
    near = state.divers.get(move.player) is not None and state.within_reach(move.player, move.area)
    if near and not move.overruled:
        raise RefusedError("must-dive", msg("That area is close enough to dive. Open its lid!"))
    return _begin_turn(judged, Turn(move.player, move.area, dived=False, overruled=move.overruled))


def _gap(state: State, move: Gap) -> State:
    """What nobody saw is never a foul."""
    _expect(state, Phase.CHOOSING)
    waters = Clearing.NOT_SEEN if move.dived else None
    return _begin_turn(state, Turn(move.player, move.area, move.dived, waters=waters, gap=True))


def _check_label(label: str) -> None:
    if label not in LABELS:
        raise RefusedError(
            "unknown-token", msg("There is no token called {label} in this game.", label=label)
        )


def _award(state: State, number: int, label: str) -> State:
    _check_label(label)
    turn = state.turns[number - 1]
    if turn.found.count(label) >= COPIES.get(label, MAX_FINDS) or len(turn.found) >= MAX_FINDS:
        raise RefusedError("too-many", msg("There are not that many of those in the whole lake."))
    if not turn.dived:
        state = state.amended(number, dived=True, waters=Clearing.NOT_SEEN)
    state = state.amended(number, found=(*turn.found, label))
    if state.winner and _won_in(state, turn.player) < _won_in(state, state.winner):
        state = replace(state, winner=turn.player)
    return amendments.decided(state)


def _won_in(state: State, player: str) -> int:
    """After how many turns their tile was full. A late answer can show that somebody had won earlier."""
    return sum(
        len(replace(state, turns=state.turns[:count]).tile(player)) < state.setup.goal
        for count in range(len(state.turns) + 1)
    )


def _find(state: State, move: Find) -> State:
    _expect(state, Phase.DIVING)
    return _award(state, len(state.turns), move.label)


def _end_dive(state: State, move: EndDive) -> State:
    _expect(state, Phase.DIVING)
    if move.waters is Clearing.NOT_CLEAR:
        foul = Foul(FoulKind.WATERS_NOT_CLEARED, state.player, len(state.turns), move.overruled)
        state = replace(state, fouls=(*state.fouls, foul))
    return state.amended(len(state.turns), waters=move.waters)


def _call_foul(state: State, move: CallFoul) -> State:
    foul = Foul(move.kind, move.player, _turn_of_foul(state, move))
    return replace(state, fouls=(*state.fouls, foul))


def _turn_of_foul(state: State, move: CallFoul) -> int:
    """Opening the lid after a jump, or leaving tokens in view, belongs to the turn just played."""
    if move.kind is FoulKind.START_OFF_EDGE:
        return 0
    if state.turns and state.turns[-1].player == move.player:
        afterthought = FoulKind.WATERS_NOT_CLEARED if state.turns[-1].dived else FoulKind.DIVE_AFTER_JUMP
        if move.kind is afterthought:
            return len(state.turns)
    return state.turn_number


def _ask(state: State, move: Ask) -> State:
    if not state.turns or state.turns[-1].player in state.dropped_out:
        raise RefusedError(*_NOT_NOW[Phase.CHOOSING])
    if any(question.number == move.question for question in state.questions):
        raise RefusedError("asked-already", msg("That question has been asked already."))
    if move.doubt is Doubt.TOKEN and not move.candidates:
        raise RefusedError("no-candidates", msg("A question about a token needs something to choose from."))
    for label in move.candidates:
        _check_label(label)
    question = Question(move.question, move.doubt, state.turns[-1].player, len(state.turns), move.candidates)
    following = max(state.next_question, move.question + 1)
    return replace(state, questions=(*state.questions, question), next_question=following)


def _answer(state: State, move: Answer) -> State:
    asked = next((question for question in state.questions if question.number == move.question), None)
    if asked is None:
        raise RefusedError("no-such-question", msg("That question has been answered already."))
    for label in move.labels:
        state = _award(state, asked.turn, label)
    return replace(state, questions=tuple(question for question in state.questions if question is not asked))


def _move_diver(state: State, move: MoveDiver) -> State:
    _expect(state, Phase.CHOOSING, Phase.DIVING)
    if move.area is not None and state.others_on(move.area, move.player):
        kind = FoulKind.OCCUPIED_AREA
        raise RefusedError("area-taken", foul_message(state, kind, move.player))
    if state.phase is Phase.DIVING and state.player == move.player and move.area is not None:
        state = state.amended(len(state.turns), area=move.area)
    return _stand(state, move.player, move.area)


_HANDLERS: dict[type, Callable[[State, Any], State]] = {
    Place: _place,
    Dive: _dive,
    Jump: _jump,
    Find: _find,
    EndDive: _end_dive,
    Gap: _gap,
    CallFoul: _call_foul,
    Ask: _ask,
    Answer: _answer,
    MoveDiver: _move_diver,
    **amendments.HANDLERS,
}

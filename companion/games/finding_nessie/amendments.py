"""The moves with which players put the referee right, or change who is playing. None takes a turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from basics.labels import PARTS
from basics.messages import msg
from companion.games.finding_nessie.moves import (
    Answer,
    Clearing,
    DropOut,
    EndNow,
    FoulKind,
    GivePart,
    GiveTurn,
    NamePart,
    Recolor,
    Rename,
    Reseat,
    TakePart,
    WithdrawFoul,
)
from companion.games.finding_nessie.part_names import with_name
from companion.games.finding_nessie.setup import PLAYER_COUNTS
from companion.games.finding_nessie.state import Foul, Gift, Phase, Question, State, Turn
from companion.games.protocol import Player, RefusedError

AFTER_THE_END = (Answer, GivePart, TakePart, WithdrawFoul, Rename, Recolor, NamePart)
"""These are allowed in a game that is over, and for a player who has dropped out."""

Owned = TypeVar("Owned", Turn, Foul, Question, Gift)


def _lid_closed(state: State) -> State:
    if state.phase is not Phase.DIVING:
        return state
    return state.amended(len(state.turns), waters=Clearing.NOT_SEEN)


def _with_turn_for(state: State, player: str) -> State:
    """Left to follow from the turns where it can, so that a late answer can still bring an extra turn."""
    unprompted = replace(state, due=None)
    return unprompted if unprompted.player == player else replace(state, due=player)


def _give_turn(state: State, move: GiveTurn) -> State:
    return replace(_lid_closed(state), due=move.player)


def _check_part(label: str) -> None:
    if label not in PARTS:
        raise RefusedError("unknown-token", msg("Only a part of Nessie can go on a camera tile."))


def decided(state: State) -> State:
    """Whoever has won stays the winner for as long as their tile is full."""
    if state.ended_early:
        leaders = state.leaders
        return replace(state, winner=leaders[0] if len(leaders) == 1 else None)
    full = [color for color in state.playing if len(state.tile(color)) >= state.setup.goal]
    return state if state.winner in full else replace(state, winner=next(iter(full), None))


def _give_part(state: State, move: GivePart) -> State:
    _check_part(move.label)
    if move.label in state.tile(move.player):
        return state
    return decided(replace(state, gifts=(*state.gifts, Gift(move.player, move.label))))


def _take_part(state: State, move: TakePart) -> State:
    _check_part(move.label)
    turns = tuple(
        replace(turn, found=tuple(label for label in turn.found if label != move.label))
        if turn.player == move.player
        else turn
        for turn in state.turns
    )
    gifts = tuple(gift for gift in state.gifts if gift != Gift(move.player, move.label))
    return decided(replace(state, turns=turns, gifts=gifts))


def _withdraw_foul(state: State, move: WithdrawFoul) -> State:
    """The nearest is meant, because taking an earlier turn out changes the numbers of later ones."""
    alike = [foul for foul in state.fouls if (foul.kind, foul.player) == (move.kind, move.player)]
    if not alike:
        raise RefusedError("no-such-foul", msg("That foul is no longer in the game."))
    foul = min(alike, key=lambda each: abs(each.turn - move.turn))
    waters = state.turns[foul.turn - 1].waters if 0 < foul.turn <= len(state.turns) else None
    if foul.kind is FoulKind.WATERS_NOT_CLEARED and waters is Clearing.NOT_CLEAR:
        state = state.amended(foul.turn, waters=Clearing.NOT_SEEN)
    fouls = tuple(other for other in state.fouls if not other.is_same(foul))
    return replace(state, fouls=fouls, withdrawn=(*state.withdrawn, foul))


def _with_players(state: State, change: Callable[[Player], Player]) -> State:
    return replace(state, setup=replace(state.setup, players=tuple(map(change, state.setup.players))))


def _rename(state: State, move: Rename) -> State:
    if any(state.setup.name(color) == move.name for color in state.setup.colors if color != move.player):
        raise RefusedError("name-taken", msg("Each player needs a name of their own."))
    return _with_players(
        state, lambda player: replace(player, name=move.name) if player.color == move.player else player
    )


def _name_part(state: State, move: NamePart) -> State:
    _check_part(move.label)
    names = with_name(state.setup.part_names, move.label, move.name)
    return replace(state, setup=replace(state.setup, part_names=names))


def _recolor(state: State, move: Recolor) -> State:
    if not move.color:
        raise RefusedError("player-colors", msg("Every player needs a diver's color."))

    def new(color: str) -> str:
        return {move.player: move.color, move.color: move.player}.get(color, color)

    def repainted(player: Player) -> Player:
        nameless = player.name == player.color.capitalize()
        return Player(new(player.color).capitalize() if nameless else player.name, new(player.color))

    def handed_over(things: tuple[Owned, ...]) -> tuple[Owned, ...]:
        return tuple(replace(thing, player=new(thing.player)) for thing in things)

    return replace(
        _with_players(state, repainted),
        divers={new(color): area for color, area in state.divers.items()},
        turns=handed_over(state.turns),
        fouls=handed_over(state.fouls),
        withdrawn=handed_over(state.withdrawn),
        questions=handed_over(state.questions),
        gifts=handed_over(state.gifts),
        winner=state.winner and new(state.winner),
        due=state.due and new(state.due),
        seats=tuple(map(new, state.seats)),
        dropped_out=frozenset(map(new, state.dropped_out)),
    )


def _reseat(state: State, move: Reseat) -> State:
    if sorted(move.players) != sorted(state.playing):
        raise RefusedError("seats", msg("Every player needs exactly one seat."))
    return _with_turn_for(replace(state, seats=(*move.players, *sorted(state.dropped_out))), state.player)


def _drop_out(state: State, move: DropOut) -> State:
    if len(state.playing) <= min(PLAYER_COUNTS):
        raise RefusedError("player-count", msg("A game needs two players. You can end it now instead."))
    if state.player == move.player:
        state = replace(_lid_closed(state), due=state.after(move.player))
    return replace(
        state,
        dropped_out=state.dropped_out | {move.player},
        divers={color: area for color, area in state.divers.items() if color != move.player},
        questions=tuple(question for question in state.questions if question.player != move.player),
    )


def _end_now(state: State, _move: EndNow) -> State:
    return decided(replace(state, ended_early=True))


HANDLERS: dict[type, Callable[[State, Any], State]] = {
    GiveTurn: _give_turn,
    GivePart: _give_part,
    TakePart: _take_part,
    WithdrawFoul: _withdraw_foul,
    Rename: _rename,
    Recolor: _recolor,
    Reseat: _reseat,
    DropOut: _drop_out,
    EndNow: _end_now,
    NamePart: _name_part,
}

"""Swapping, shifting and flipping: which cards may be touched, and what becomes of them."""

from contextlib import suppress

from basics.messages import msg
from companion.games.protocol import RefusedError
from companion.games.yakatabune.cards import COLUMNS, Effect, Target
from companion.games.yakatabune.moves import Flip, Shift, Swap
from companion.games.yakatabune.refusals import Reason
from companion.games.yakatabune.river import River, Spot
from companion.games.yakatabune.state import Phase, State

Touch = Swap | Shift | Flip

_EFFECT_OF = {Swap: Effect.SWAP, Shift: Effect.SHIFT, Flip: Effect.FLIP}


def usable_effects(state: State) -> tuple[Effect, ...]:
    """With no edition the app cannot see the card, so the players may name any effect."""
    if state.phase is Phase.PROGRAMS:
        return (Effect.SHIFT,) if state.shifts else ()
    if not state.setup.edition:
        return tuple(Effect)
    effect = state.latest_firework.effect
    return (effect,) if effect else ()


def allowed_targets(state: State) -> tuple[Target, ...]:
    """An effect goes by the boat where its firework was played. Empty if that has yet to be told."""
    if state.phase is Phase.ANSWERING and state.placed:
        return state.face(state.placed.column).targets
    return (Target.OWN,)


def _target_at(state: State, spot: Spot) -> Target:
    if spot.seat is None:
        return Target.BOATS
    return Target.OWN if spot.seat == state.actor else Target.RIVAL


def _check_card(state: State, spot: Spot) -> None:
    if not state.river.holds(spot):
        raise RefusedError(Reason.NO_SUCH_CARD, msg("There is no card there."))
    if _target_at(state, spot) not in allowed_targets(state):
        raise RefusedError(Reason.WRONG_TARGET, msg("That is not one of the cards that you may change now."))
    if spot.seat is None and state.rules.scored_boats_stay and state.river.moorings[spot.column].applause:
        raise RefusedError(Reason.BOAT_SCORED, msg("A scored boat stays as it is (a house rule)."))


def _check_swap(state: State, move: Swap) -> None:
    _check_card(state, move.other)
    if move.other == move.spot or (move.other.seat is None) != (move.spot.seat is None):
        raise RefusedError(Reason.OUT_OF_REACH, msg("Swap two boats, or two fireworks."))
    if move.other.seat != move.spot.seat and not state.rules.swap_across:
        raise RefusedError(Reason.OUT_OF_REACH, msg("Swap two cards on the same bank (a house rule)."))
    if not state.rules.swap_anywhere and move.other not in move.spot.neighbors(
        state.rules.diagonal_neighbors
    ):
        raise RefusedError(Reason.OUT_OF_REACH, msg("Only neighbors can be swapped (a house rule)."))


def _check_shift(state: State, move: Shift) -> None:
    if move.to not in move.spot.neighbors(state.rules.diagonal_neighbors) or move.to in state.river.cards:
        raise RefusedError(Reason.OUT_OF_REACH, msg("Shift a card to an empty space next to it."))
    if move.spot.seat is None:
        if not state.rules.boats_shift:
            raise RefusedError(Reason.OUT_OF_REACH, msg("Boats cannot be shifted (a house rule)."))
        _check_card(state, move.to)


def _check(state: State, move: Touch) -> None:
    if _EFFECT_OF[type(move)] not in usable_effects(state):
        if state.phase is Phase.PROGRAMS:
            raise RefusedError(Reason.NO_SHIFTS, msg("Now you can only use a program's bonus shifts."))
        raise RefusedError(Reason.WRONG_EFFECT, msg("That firework does not have this effect."))
    _check_card(state, move.spot)
    if isinstance(move, Swap):
        _check_swap(state, move)
    elif isinstance(move, Shift):
        _check_shift(state, move)
    elif move.spot.seat is None and not state.river.moorings[move.spot.column].boat.back:
        raise RefusedError(Reason.NO_BACK, msg("That boat has no other side."))


def touched(state: State, move: Touch) -> River:
    """The river after an effect or a bonus shift."""
    _check(state, move)
    if isinstance(move, Flip):
        return state.river.flipped(move.spot)
    return state.river.exchanged(move.spot, move.other if isinstance(move, Swap) else move.to)


def legal_touches(state: State, effect: Effect) -> list[Touch]:
    """Every way to use this effect now, so that a screen can light the cards up."""
    table = [*(Spot(column, 0) for column in range(COLUMNS)), *sorted(state.river.cards)]
    spots = [spot for spot in table if _target_at(state, spot) in allowed_targets(state)]
    tries: list[Touch]
    if effect is Effect.SWAP:
        tries = [Swap(spot, other) for spot in spots for other in spots]
    elif effect is Effect.SHIFT:
        tries = [Shift(spot, to) for spot in spots for to in spot.neighbors(state.rules.diagonal_neighbors)]
    else:
        tries = [Flip(spot) for spot in spots]
    legal = []
    for move in tries:
        with suppress(RefusedError):
            _check(state, move)
            legal.append(move)
    return legal

"""The end of a turn: scoring the full boats, drawing a firework, and seeing whether the game is over."""

from dataclasses import replace

from companion.games.yakatabune.cards import APPLAUSE_TOKENS, COLUMNS, SMALLEST_LIMIT
from companion.games.yakatabune.river import SEATS, Applause
from companion.games.yakatabune.state import Ending, Phase, State


def leader(state: State, column: int) -> int | None:
    first, second = (state.total(seat, column) for seat in SEATS)
    return None if first == second else int(second > first)


def _is_due(state: State, column: int) -> bool:
    """Whether the boat is to be scored now, or might be once its limit is told."""
    if state.river.moorings[column].applause:
        return False
    if state.river.crowd(column) < (state.face(column).limit or SMALLEST_LIMIT):
        return False
    return leader(state, column) is not None or not state.rules.ties_wait


def due_column(state: State) -> int | None:
    """The next boat to score, from the starting player's left, while tokens last."""
    if state.tokens_placed == APPLAUSE_TOKENS:
        return None
    return next((column for column in range(COLUMNS) if _is_due(state, column)), None)


def settle(state: State) -> State:
    """Ends the turn, or stops in `Phase.SCORING` at a boat whose limit or awe is needed and not known."""
    while (column := due_column(state)) is not None:
        face, winner = state.face(column), leader(state, column)
        awe = 0 if winner is None else face.awe
        if face.limit is None or awe is None:
            return replace(state, phase=Phase.SCORING, shifts=0)
        scored = replace(state.river.moorings[column], applause=Applause(winner, awe))
        river = state.river.with_mooring(column, scored)
        if winner is not None:
            river = river.turned_down(winner, column if state.rules.only_column_turns else None)
        state = replace(state, river=river)
    return _pass_turn(_draw(state))


def _draw(state: State) -> State:
    cards = state.cards[state.seat]
    drawn = min(cards.deck, 1)
    return state.with_cards(state.seat, replace(cards, deck=cards.deck - drawn, hand=cards.hand + drawn))


def _ending(state: State) -> Ending | None:
    """Both players get the same number of fireworks, however the house rule counts them."""
    if state.tokens_placed == APPLAUSE_TOKENS:
        return Ending.APPLAUSE
    if not any(cards.hand if state.rules.play_out_hands else cards.deck for cards in state.cards):
        return Ending.FIREWORKS
    return Ending.PROGRAMS if state.pile == 0 else None


def _pass_turn(state: State) -> State:
    ending = _ending(state)
    phase = Phase.OVER if ending else Phase.PLACING
    return replace(state, phase=phase, ending=ending, seat=1 - state.seat, placed=None, shifts=0)

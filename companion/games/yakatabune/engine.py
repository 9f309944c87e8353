"""Checks each move and gives the state after it."""

from dataclasses import replace

from basics.messages import msg
from companion.games.protocol import RefusedError
from companion.games.yakatabune.cards import COLUMNS, LARGEST_NUMBER, SMALLEST_LIMIT, BoatFace, Program
from companion.games.yakatabune.effects import Touch, touched
from companion.games.yakatabune.moves import (
    DrawProgram,
    EndTurn,
    Flip,
    MoorBoats,
    Move,
    Place,
    PlayProgram,
    Shift,
    Swap,
    TellBoat,
)
from companion.games.yakatabune.refusals import Reason
from companion.games.yakatabune.river import Laid, Mooring
from companion.games.yakatabune.scoring import settle
from companion.games.yakatabune.state import Phase, State

_MOVES_IN = {
    Phase.MOORING: (MoorBoats,),
    Phase.PLACING: (Place, TellBoat),
    Phase.ANSWERING: (Swap, Shift, Flip, DrawProgram, TellBoat),
    Phase.PROGRAMS: (PlayProgram, Shift, EndTurn, TellBoat),
    Phase.SCORING: (TellBoat,),
    Phase.OVER: (),
}
_WHAT_COMES_NEXT = {
    Phase.MOORING: msg("First say how the boats lie."),
    Phase.PLACING: msg("First play a firework."),
    Phase.ANSWERING: msg("First the opponent uses the firework's effect or draws a program."),
    Phase.PROGRAMS: msg("Play a program, or end the turn."),
    Phase.SCORING: msg("First say what the boat shows."),
    Phase.OVER: msg("The game is over."),
}


def apply(state: State, move: Move) -> State:
    if type(move) not in _MOVES_IN[state.phase]:
        raise RefusedError(Reason.NOT_NOW, _WHAT_COMES_NEXT[state.phase])
    match move:
        case MoorBoats():
            return _moor(state, move.names)
        case TellBoat():
            return _tell(state, move)
        case Place():
            return _place(state, move)
        case Swap() | Shift() | Flip():
            return _touch(state, move)
        case DrawProgram():
            return _draw_program(state, move.last)
        case PlayProgram():
            return _play_program(state, move.program)
        case EndTurn():
            return settle(state)


def _check_column(column: int) -> None:
    if column not in range(COLUMNS):
        raise RefusedError(Reason.NO_SUCH_COLUMN, msg("There are only {columns} boats.", columns=COLUMNS))


def _check_number(number: int | None, least: int = 0) -> None:
    if number is not None and not least <= number <= LARGEST_NUMBER:
        raise RefusedError(
            Reason.OUT_OF_RANGE,
            msg(
                "That must be a number from {least} to {largest_number}.",
                least=least,
                largest_number=LARGEST_NUMBER,
            ),
        )


def _moor(state: State, names: tuple[str, ...]) -> State:
    boats = {boat.name: boat for boat in state.setup.edition.boats} if state.setup.edition else {}
    if not len(names) == len(boats.keys() & names) == COLUMNS:
        raise RefusedError(
            Reason.NO_SUCH_CARD, msg("Choose {columns} different boats of this edition.", columns=COLUMNS)
        )
    moorings = tuple(Mooring(boats[name]) for name in names)
    return replace(state, phase=Phase.PLACING, river=replace(state.river, moorings=moorings))


def _tell(state: State, move: TellBoat) -> State:
    """A slip can be put right by telling again, until the boat is scored."""
    _check_column(move.column)
    _check_number(move.limit, SMALLEST_LIMIT)
    _check_number(move.awe)
    if state.setup.edition:
        raise RefusedError(Reason.BOAT_KNOWN, msg("The edition already says what this boat shows."))
    mooring, known = state.river.moorings[move.column], state.face(move.column)
    if mooring.applause and (move.limit, move.awe) != (None, None):
        raise RefusedError(Reason.BOAT_SCORED, msg("This boat has been scored. Use undo to change that."))
    awe = known.awe if move.awe is None else move.awe
    face = BoatFace(move.limit or known.limit, awe, move.targets or known.targets)
    told = replace(mooring, boat=replace(mooring.boat, face=face))
    state = replace(state, river=state.river.with_mooring(move.column, told))
    return settle(state) if state.phase is Phase.SCORING else state


def _place(state: State, move: Place) -> State:
    _check_column(move.column)
    _check_number(move.firework.value)
    if not state.is_open(move.column):
        raise RefusedError(
            Reason.BOAT_SCORED, msg("That boat has been scored. Choose another (a house rule).")
        )
    if state.setup.edition and move.firework not in state.unplayed_fireworks():
        raise RefusedError(Reason.NO_SUCH_CARD, msg("Your deck has no such firework left."))
    cards, spot = state.cards[state.seat], state.river.nearest_free(state.seat, move.column)
    cards = replace(cards, hand=cards.hand - 1, fireworks_played=(*cards.fireworks_played, move.firework))
    river = state.river.with_card(spot, Laid(move.firework))
    return replace(state.with_cards(state.seat, cards), phase=Phase.ANSWERING, river=river, placed=spot)


def _touch(state: State, move: Touch) -> State:
    is_bonus = state.phase is Phase.PROGRAMS
    return replace(state, river=touched(state, move), phase=Phase.PROGRAMS, shifts=state.shifts - is_bonus)


def _draw_program(state: State, last: bool) -> State:
    cards = state.cards[state.actor]
    state = state.with_cards(state.actor, replace(cards, programs_held=cards.programs_held + 1))
    if state.pile is None:
        return replace(state, phase=Phase.PROGRAMS, pile=0 if last else None)
    return replace(state, phase=Phase.PROGRAMS, pile=state.pile - 1)


def _play_program(state: State, program: Program) -> State:
    """Bonus shifts are used before the next program is played, or they are lost."""
    _check_number(program.awe)
    _check_number(program.shifts)
    cards = state.cards[state.seat]
    if not cards.programs_held:
        raise RefusedError(Reason.NO_PROGRAM, msg("You have no program left in your hand."))
    if state.setup.edition and program not in state.unplayed_programs():
        raise RefusedError(Reason.NO_SUCH_CARD, msg("No such program is left to play."))
    if state.setup.edition and not state.matches(program):
        raise RefusedError(Reason.NO_PATTERN, msg("Your fireworks do not make that pattern yet."))
    played = (*cards.programs_played, program)
    cards = replace(cards, programs_held=cards.programs_held - 1, programs_played=played)
    return replace(state.with_cards(state.seat, cards), shifts=program.shifts)

"""A game told turn by turn. Boats are numbered from 1, at the starting player's left."""

from collections.abc import Sequence

from companion.games.passages import gather_passages
from companion.games.protocol import Passage, Step
from companion.games.yakatabune.moves import (
    DrawProgram,
    Flip,
    MoorBoats,
    Move,
    Place,
    PlayProgram,
    Shift,
    Swap,
)
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.state import Ending, State

ENDINGS = {
    Ending.APPLAUSE: "The last applause token is placed.",
    Ending.FIREWORKS: "The fireworks have run out.",
    Ending.PROGRAMS: "The programs have run out.",
}


def describe(start: State, steps: Sequence[Step[State, Move]]) -> list[Passage]:
    def words_for(index: int) -> str:
        before, after = steps[index - 1].state if index else start, steps[index].state
        ending = ENDINGS[after.ending] if after.ending else ""
        return " ".join(
            filter(None, (_move_words(before, steps[index].move), *applause_words(before, after), ending))
        )

    return gather_passages(steps, _turn_of, words_for)


def _turn_of(step: Step[State, Move]) -> tuple[int, int | None]:
    turn = step.state.turns
    return turn, (turn - 1) % 2 if turn else None


def applause_words(before: State, after: State) -> list[str]:
    """One sentence for each boat that a move has scored."""
    if after.tokens_placed <= before.tokens_placed:
        return []
    return [
        f"Boat {column + 1} is tied, and nobody gets its awe."
        if token.winner is None
        else f"Boat {column + 1} applauds {after.name(token.winner)}: {token.awe} awe."
        for column, (was, now) in enumerate(zip(before.river.moorings, after.river.moorings, strict=True))
        if (token := now.applause) and not was.applause
    ]


def _card_words(state: State, spot: Spot) -> str:
    if spot.seat is None:
        return f"boat {spot.column + 1}"
    laid = state.river.cards[spot]
    card = laid.firework.value if laid.face_up else "face-down card"
    return f"{state.name(spot.seat)}'s {card} at boat {spot.column + 1}"


def _shift_words(move: Shift) -> str:
    if move.to.column != move.spot.column:
        return f"to {'place' if move.to.seat is None else 'boat'} {move.to.column + 1}"
    return "toward the boat" if abs(move.to.row) < abs(move.spot.row) else "away from the boat"


def _move_words(state: State, move: Move) -> str:
    name = state.name(state.actor)
    match move:
        case MoorBoats():
            return f"The boats are {', '.join(move.names)}."
        case Place():
            return f"{name} plays a {move.firework.value} at boat {move.column + 1}."
        case Swap():
            return f"{name} swaps {_card_words(state, move.spot)} and {_card_words(state, move.other)}."
        case Shift():
            return f"{name} shifts {_card_words(state, move.spot)} {_shift_words(move)}."
        case Flip():
            return f"{name} flips {_card_words(state, move.spot)}."
        case DrawProgram():
            return f"{name} draws a program."
        case PlayProgram():
            return f"{name} completes {move.program.name or 'a program'}: {move.program.awe} awe."
        case _:
            return ""

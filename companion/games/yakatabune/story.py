"""A game told turn by turn. Boats are numbered from 1, at the starting player's left."""

from collections.abc import Sequence

from basics.messages import Message, joined, msg, msg_in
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
    Ending.APPLAUSE: msg("The last applause token is placed."),
    Ending.FIREWORKS: msg("The fireworks have run out."),
    Ending.PROGRAMS: msg("The programs have run out."),
}


def describe(start: State, steps: Sequence[Step[State, Move]]) -> list[Passage]:
    def words_for(index: int) -> str:
        before, after = steps[index - 1].state if index else start, steps[index].state
        ending = ENDINGS[after.ending] if after.ending else ""
        return joined(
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
        msg("Boat {number} is tied, and nobody gets its awe.", number=column + 1)
        if token.winner is None
        else msg(
            "Boat {number} applauds {name}: {awe} awe.",
            number=column + 1,
            name=after.name(token.winner),
            awe=token.awe,
        )
        for column, (was, now) in enumerate(zip(before.river.moorings, after.river.moorings, strict=True))
        if (token := now.applause) and not was.applause
    ]


def _card_words(state: State, spot: Spot) -> str:
    """Always the object of its sentence."""
    boat = spot.column + 1
    if spot.seat is None:
        return msg_in("what is swapped, shifted or flipped", "boat {number}", number=boat)
    laid, name = state.river.cards[spot], state.name(spot.seat)
    if not laid.face_up:
        words = msg_in("what is swapped, shifted or flipped", "{name}'s face-down card at boat {number}")
    else:
        words = msg_in("what is swapped, shifted or flipped", "{name}'s {value} at boat {number}")
    return words.fill(name=name, value=laid.firework.value, number=boat)


def _shift_words(move: Shift) -> Message:
    if move.to.column != move.spot.column:
        if move.to.seat is None:
            return msg("{name} shifts {card} to place {number}.")
        return msg("{name} shifts {card} to boat {number}.")
    if abs(move.to.row) < abs(move.spot.row):
        return msg("{name} shifts {card} toward the boat.")
    return msg("{name} shifts {card} away from the boat.")


def _move_words(state: State, move: Move) -> str:
    name = state.name(state.actor)
    match move:
        case MoorBoats():
            return msg("The boats are {names}.", names=", ".join(move.names))
        case Place():
            return msg(
                "{name} plays a {value} at boat {number}.",
                name=name,
                value=move.firework.value,
                number=move.column + 1,
            )
        case Swap():
            return msg(
                "{name} swaps {card} and {other}.",
                name=name,
                card=_card_words(state, move.spot),
                other=_card_words(state, move.other),
            )
        case Shift():
            return _shift_words(move).fill(
                name=name, card=_card_words(state, move.spot), number=move.to.column + 1
            )
        case Flip():
            return msg("{name} flips {card}.", name=name, card=_card_words(state, move.spot))
        case DrawProgram():
            return msg("{name} draws a program.", name=name)
        case PlayProgram(program=program) if program.name:
            return msg(
                "{name} completes {program}: {awe} awe.", name=name, program=program.name, awe=program.awe
            )
        case PlayProgram():
            return msg("{name} completes a program: {awe} awe.", name=name, awe=move.program.awe)
        case _:
            return ""

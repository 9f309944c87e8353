"""A game told turn by turn: which steps belong to which turn, and the words for them."""

from collections.abc import Sequence

from companion.games.finding_nessie.moves import Answer, CallFoul, FoulKind, Move
from companion.games.finding_nessie.setup import LOOKALIKE, LUCKY_FISH, NOTHING
from companion.games.finding_nessie.state import State, Turn
from companion.games.protocol import Passage, Step

Steps = Sequence[Step[State, Move]]

_FOULS = {
    FoulKind.OCCUPIED_AREA: "went to an occupied area",
    FoulKind.WATERS_NOT_CLEARED: "left a token showing",
    FoulKind.OUT_OF_TURN: "played out of turn",
    FoulKind.DIVE_AFTER_JUMP: "dived after a jump",
    FoulKind.START_OFF_EDGE: "started away from the edge",
}


def label_words(label: str) -> str:
    return {LUCKY_FISH: "a lucky fish", LOOKALIKE: "a look-alike"}.get(label, label.replace("-", " "))


def steps_by_turn(steps: Steps) -> dict[int, list[int]]:
    """The indices of each turn's steps. Turn 0 is the set-up. A late answer goes with its dive."""
    turns: dict[int, list[int]] = {}
    for index, step in enumerate(steps):
        turn = len(step.state.turns)
        if isinstance(step.move, CallFoul) and not step.flag:
            turn = step.state.fouls[-1].turn
        elif isinstance(step.move, Answer) and not step.flag:
            asked = steps[index - 1].state.questions
            turn = next(question.turn for question in asked if question.number == step.move.question)
        turns.setdefault(turn, []).append(index)
    return dict(sorted(turns.items()))


def describe(steps: Steps) -> list[Passage]:
    """It is a memory game, so no area is named until somebody has won."""
    passages = []
    for number, indices in steps_by_turn(steps).items():
        state = steps[-1].state
        turn = state.turns[number - 1] if 0 < number <= len(state.turns) else None
        opening = [_turn_words(state, turn)] if turn else [] if number else ["The divers take their places."]
        flags = [f"No longer fits: {flag}" for index in indices if (flag := steps[index].flag)]
        text = " ".join([*opening, *_remarks(state, number), *flags[:1]])
        player = state.setup.colors.index(turn.player) if turn else None
        passages.append(Passage(number, player, text, tuple(indices)))
    return passages


def _turn_words(state: State, turn: Turn) -> str:
    words = f"{state.setup.name(turn.player)} {'dives' if turn.dived else 'jumps'}"
    if state.winner and turn.area is not None:
        words += f" {'at' if turn.dived else 'to'} area {turn.area}"
    if turn.extra:
        words += " on an extra turn"
    if finds := [label_words(label) for label in dict.fromkeys(turn.found) if label != NOTHING]:
        words += f" and finds {', '.join(finds)}"
    return f"{words}. The camera missed this turn." if turn.gap else f"{words}."


def _remarks(state: State, number: int) -> list[str]:
    remarks = [
        f"Foul{', overruled' if foul.overruled else ''}: {state.setup.name(foul.player)} {_FOULS[foul.kind]}."
        for foul in state.fouls
        if foul.turn == number
    ]
    if any(question.turn == number for question in state.questions):
        remarks.append("A question about this dive has no answer.")
    return remarks

"""Gathers one sentence for each step into a passage for each turn."""

from collections.abc import Callable, Sequence
from itertools import groupby

from basics.messages import joined, msg
from companion.games.protocol import MoveT, Passage, StateT, Step


def gather_passages(
    steps: Sequence[Step[StateT, MoveT]],
    turn_of: Callable[[Step[StateT, MoveT]], tuple[int, int | None]],
    words_for: Callable[[int], str],
) -> list[Passage]:
    """`turn_of` gives a step's turn and that turn's player. `words_for` takes the index of a legal step."""
    passages = []
    for (turn, player), group in groupby(range(len(steps)), lambda index: turn_of(steps[index])):
        indices = tuple(group)
        told = (
            msg("No longer fits: {flag}", flag=steps[n].flag) if steps[n].flag else words_for(n)
            for n in indices
        )
        passages.append(Passage(turn, player, joined(filter(None, told)), indices))
    return passages

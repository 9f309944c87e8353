"""A referee's second thoughts change the moves, and stay out of undo and redo."""

import random

import pytest

from companion.game import Draft, Game
from companion.games.finding_nessie.moves import Jump
from companion.games.finding_nessie.setup import LABELS
from tests.games.finding_nessie.table import dive, new_game


def moves(game):
    return [step.move for step in game.steps]


def two_dives(chance):
    return [
        move
        for color, areas in (("red", (1, 2)), ("blue", (3, 4)))[: chance.randrange(3)]
        for move in dive(color, chance.choice(areas), *chance.sample(LABELS[:5], chance.randrange(4)))
    ]


@pytest.mark.parametrize("seed", range(25))
def test_undo_and_redo_go_as_if_the_last_thought_had_been_the_first(seed):
    chance, game = random.Random(seed), new_game()
    set_up = moves(game)
    for _ in range(4):
        thought = two_dives(chance)
        game.revise(len(set_up), [Draft(move) for move in thought])
        assert moves(game) == set_up + thought
        assert not game.can_redo
    for left in reversed(range(len(thought))):
        game.undo()
        assert moves(game) == set_up + thought[:left]
    while game.redo():
        pass
    assert moves(game) == moves(Game.resume(game.record)) == set_up + thought


def test_listeners_hear_of_a_revision_once_and_of_new_moves_as_usual():
    game, heard = new_game(), []
    start = len(game.steps)
    game.revise(start, [Draft(move) for move in dive("red", 1, "part-1")])
    game.listen(heard.append)
    game.revise(start, [Draft(Jump("red", 11))])
    assert [(change.revision, change.move) for change in heard] == [(True, None), (False, Jump("red", 11))]
    assert heard[0].before.tile("red") == {"part-1"}
    assert not heard[0].after.turns

import pytest

from companion.corrections import add_find, change_find, change_turn, remove_find, remove_turn
from companion.games.finding_nessie.moves import Answer, Ask, Dive, Doubt, Gap, Jump
from companion.games.finding_nessie.setup import PARTS
from companion.games.protocol import RefusedError
from tests.games.finding_nessie.table import dive, new_game


@pytest.fixture
def game():
    moves = [*dive("red", 2, "lucky-fish"), *dive("red", 3, "part-1"), Jump("blue", 14), *dive("red", 4)]
    return new_game(2, *moves)


def flags(game):
    return [step.flag.reason for step in game.steps if step.flag]


def test_a_find_is_added_changed_and_removed(game):
    add_find(game, 1, "part-2")
    change_find(game, 2, "part-1", "lookalike")
    assert game.state.tile("red") == {"part-2"}
    remove_find(game, 1, "part-2")
    assert (game.state.tile("red"), flags(game)) == (set(), [])


def test_later_turns_are_kept_and_flagged(game):
    remove_find(game, 1, "lucky-fish")
    assert flags(game) == ["out-of-turn"]
    assert (len(game.state.turns), game.state.tile("red"), game.state.fouls) == (4, {"part-1"}, ())
    assert "No longer fits" in game.describe()[2].text


def test_moves_after_an_earlier_win_are_kept_but_do_nothing(game):
    for part in PARTS[1:]:
        add_find(game, 1, part)
    assert (game.state.winner, len(game.state.turns), set(flags(game))) == ("red", 2, {"game-over"})
    remove_find(game, 1, "part-6")
    assert (len(game.state.turns), flags(game)) == (4, [])


@pytest.mark.parametrize(
    ("correct", "turns"),
    [
        (
            lambda game: change_turn(game, 2, Jump("red", 12)),
            [(2, True), (12, False), (14, False), (4, True)],
        ),
        (lambda game: change_turn(game, 3, Dive("blue", 8)), [(2, True), (3, True), (8, True), (4, True)]),
        (lambda game: remove_turn(game, 2), [(2, True), (14, False), (4, True)]),
    ],
)
def test_a_whole_turn_is_corrected_and_undone_in_one_step(game, correct, turns):
    before = game.state
    correct(game)
    assert [(turn.area, turn.dived) for turn in game.state.turns] == turns
    game.undo()
    assert game.state == before


@pytest.mark.parametrize("area", [2, None])
def test_finds_of_a_missed_turn(area):
    game = new_game(2, Gap("red", area, dived=True), Ask(1, Doubt.UNSEEN_DIVE), *dive("blue", 4))
    game.play(Answer(1, ("part-1", "part-2")))
    change_find(game, 1, "part-1", "part-3")
    remove_find(game, 1, "part-2")
    add_find(game, 1, "part-4")
    assert (game.state.tile("red"), flags(game)) == ({"part-3", "part-4"}, [])
    assert game.state.turns[0].gap


@pytest.mark.parametrize(
    "correct",
    [
        lambda game: add_find(game, 3, "part-1"),
        lambda game: add_find(game, 9, "part-1"),
        lambda game: remove_find(game, 1, "part-1"),
        lambda game: change_turn(game, 1, Jump("red", 4)),
    ],
)
def test_an_impossible_correction_changes_nothing(game, correct):
    before = game.record
    with pytest.raises(RefusedError):
        correct(game)
    assert game.record == before

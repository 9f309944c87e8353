import pytest

from basics.messages import Message
from companion import corrections
from companion.games.finding_nessie.moves import (
    CallFoul,
    Clearing,
    Dive,
    DropOut,
    EndDive,
    EndNow,
    Find,
    FoulKind,
    GivePart,
    GiveTurn,
    Jump,
    Recolor,
    Rename,
    Reseat,
    TakePart,
    WithdrawFoul,
)
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import Player, RefusedError
from tests.games.finding_nessie.table import dive, new_game


def story(game):
    return " ".join(passage.text for passage in game.describe())


def test_giving_the_turn_ends_a_dive_and_play_goes_on_clockwise_from_there():
    game = new_game(3, Dive("red", 1), Find("lucky-fish"), GiveTurn("green"))
    assert (game.state.phase, game.state.player, game.state.extra) == (Phase.CHOOSING, "green", False)
    with pytest.raises(RefusedError, match="Green's turn"):
        game.play(Dive("red", 1))
    for move in dive("green", 16):
        game.play(move)
    assert (game.state.player, game.state.fouls) == ("red", ())


def test_a_turn_that_is_given_back_is_no_extra_turn():
    state = new_game(2, *dive("red", 1), GiveTurn("red"), *dive("red", 1, "lucky-fish")).state
    assert (state.player, state.extra, state.turns[-1].extra) == ("red", True, False)


def test_a_sixth_part_that_is_given_wins_and_taking_one_takes_the_win_back():
    game = new_game(2, *dive("red", 1, *PARTS[:5]), GivePart("red", "part-6"))
    assert game.state.winner == "red"
    game.play(TakePart("red", "part-1"))
    assert (game.state.winner, game.state.player, game.state.tile("red")) == (None, "blue", set(PARTS[1:]))
    assert "Red gets part 6 by hand. Red gives back part 1." in story(game)


def test_a_part_that_was_taken_can_be_found_again_or_put_back_into_its_turn():
    game = new_game(2, Dive("red", 1), Find("part-1"), TakePart("red", "part-1"), Find("part-1"), EndDive())
    assert game.state.tile("red") == {"part-1"}
    game.play(TakePart("red", "part-1"))
    corrections.add_find(game, 1, "part-2")
    corrections.change_find(game, 1, "part-2", "part-1")
    assert game.state.tile("red") == {"part-1"}


def test_any_foul_can_be_withdrawn_and_its_turn_stays():
    game = new_game(
        2, Dive("red", 1), Find("part-1"), EndDive(Clearing.NOT_CLEAR), Dive("red", 2, True), EndDive()
    )
    for move in dive("blue", 4):
        game.play(move)
    for foul in game.state.fouls:
        game.play(WithdrawFoul(foul.kind, foul.player, foul.turn))
    state = game.state
    assert (state.fouls, len(state.withdrawn), state.tile("red")) == ((), 2, {"part-1"})
    assert state.turns[0].waters is Clearing.NOT_SEEN
    assert "Foul" not in story(game)


def test_a_withdrawn_foul_stays_so_when_its_move_stands_or_an_earlier_turn_goes():
    kind = FoulKind.OCCUPIED_AREA
    game = new_game(
        2, *dive("red", 1), *dive("blue", 4), CallFoul(kind, "red", 4), WithdrawFoul(kind, "red", 3)
    )
    game.play(Jump("red", 4, overruled=True))
    assert not game.state.fouls
    corrections.remove_turn(game, 1)
    assert not game.state.fouls


def test_a_player_keeps_tile_and_place_under_another_name_and_color():
    game = new_game(2, *dive("red", 2, "part-1"), Rename("red", "Player 1"), Recolor("red", "blue"))
    state = game.state
    assert state.setup.players == (Player("Player 1", "blue"), Player("Red", "red"))
    assert (state.tile("blue"), state.divers, state.player) == ({"part-1"}, {"blue": 2, "red": 4}, "red")
    corrections.change_turn(game, 1, Dive("blue", 5))
    assert (game.state.divers["blue"], any(step.flag for step in game.steps)) == (5, False)
    with pytest.raises(RefusedError, match="name of their own"):
        game.play(Rename("red", "Player 1"))


def test_new_seats_leave_the_turn_where_it_is():
    game = new_game(3, *dive("red", 1), Reseat(("red", "green", "blue")))
    assert game.state.player == "blue"
    for move in dive("blue", 4):
        game.play(move)
    assert game.state.player == "red"


def test_whoever_drops_out_is_skipped_frees_their_area_and_cannot_win():
    game = new_game(3, Dive("red", 2), Find("part-1"), Find("lucky-fish"), DropOut("red"))
    assert (game.state.player, game.state.playing) == ("blue", ("blue", "green"))
    for move in [Jump("blue", 2), *dive("green", 16, "part-2")]:
        game.play(move)
    assert game.state.player == "blue"
    with pytest.raises(RefusedError, match="needs two players"):
        game.play(DropOut("blue"))
    game.play(EndNow())
    assert game.state.winners == ("green",)


@pytest.mark.parametrize(("red", "blue", "winners"), [(2, 1, (0,)), (1, 1, (0, 1)), (0, 0, ())])
def test_ending_now_lets_the_most_parts_win(red, blue, winners):
    game = new_game(2, *dive("red", 1, *PARTS[:red]), *dive("blue", 4, *PARTS[:blue]), EndNow())
    assert (game.summary.finished, game.summary.winners) == (True, winners)
    assert "House rule" in story(game)
    assert all(isinstance(passage.text, Message) for passage in game.describe())

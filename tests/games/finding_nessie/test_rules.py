from dataclasses import replace

import pytest

from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import (
    Answer,
    Ask,
    CallFoul,
    Clearing,
    Dive,
    Doubt,
    EndDive,
    Find,
    FoulKind,
    Gap,
    Jump,
    MoveDiver,
    Place,
)
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import Foul, Phase
from companion.games.protocol import Player, RefusedError
from tests.games.finding_nessie.table import LAKE, dive, new_game, setup_for


def refusal(game, move):
    before = game.record
    with pytest.raises(RefusedError) as caught:
        game.play(move)
    assert game.record == before
    return caught.value.reason


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"players": (Player("", "red"),)}, "player-count"),
        ({"players": tuple(Player("", color) for color in "abcde")}, "player-count"),
        ({"players": (Player("", "red"), Player("", "Red"))}, "player-colors"),
        ({"starter": 2}, "starter"),
        ({"lake": LAKE[:5]}, "lake"),
        ({"lake": tuple(replace(area, edge=False) for area in LAKE)}, "lake"),
    ],
)
def test_a_set_up_that_cannot_be_played(changes, reason):
    with pytest.raises(RefusedError) as caught:
        Game.start(RULES, replace(setup_for(), **changes))
    assert caught.value.reason == reason


def test_divers_start_on_separate_edge_areas():
    game = Game.start(RULES, replace(setup_for(), starter=1))
    game.play(Place("red", 1))
    assert refusal(game, Place("blue", 1)) == "occupied-area"
    assert refusal(game, Place("blue", 6)) == "start-off-edge"
    assert refusal(game, Dive("red", 1)) == "not-set-up"
    game.play(Place("blue", 6, overruled=True))
    assert game.state.fouls == (Foul(FoulKind.START_OFF_EDGE, "blue", 0, overruled=True),)
    assert (game.state.phase, game.state.player) == (Phase.CHOOSING, "blue")


def test_the_three_kinds_of_turn_go_round_clockwise():
    game = new_game(3)
    assert game.state.dive_areas == [1, 2, 5, 6]
    assert game.state.jump_areas == [3, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    for move in [*dive("red", 1), *dive("blue", 7), Jump("green", 2)]:
        game.play(move)
    assert game.state.divers == {"red": 1, "blue": 7, "green": 2}
    assert (game.state.player, game.state.turn_number) == ("red", 4)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Dive("blue", 4), "out-of-turn"),
        (Jump("red", 4), "occupied-area"),
        (Dive("red", 11), "dive-after-jump"),
        (Jump("red", 2), "must-dive"),
        (Find("part-1"), "not-diving"),
        (EndDive(), "not-diving"),
        (Dive("pink", 1), "unknown-player"),
        (Dive("red", 99), "unknown-area"),
        (Answer(1), "no-such-question"),
        (MoveDiver("red", 4), "area-taken"),
    ],
)
def test_an_illegal_move_is_refused_by_name(move, reason):
    assert refusal(new_game(), move) == reason


def test_a_dive_must_end_before_the_next_turn():
    game = new_game(2, Dive("red", 1), Find("part-1"), Find("part-1"))
    assert refusal(game, Dive("blue", 4)) == "still-diving"
    assert refusal(game, Find("part-1")) == "too-many"
    assert refusal(game, Place("red", 2)) == "already-started"


def test_only_new_parts_go_on_the_tile():
    first = dive("red", 1, "part-1", "part-2", "lookalike", "nothing")
    game = new_game(2, *first, *dive("blue", 4), *dive("red", 1, "part-1"))
    assert (game.state.tile("red"), game.summary.scores) == ({"part-1", "part-2"}, (2, 0))


def test_any_number_of_lucky_fish_gives_one_extra_turn_and_that_gives_none():
    game = new_game(2, *dive("red", 1, "lucky-fish", "lucky-fish"))
    assert (game.state.player, game.state.extra) == ("red", True)
    for move in dive("red", 2, "lucky-fish"):
        game.play(move)
    assert (game.state.player, game.state.extra) == ("blue", False)


def test_the_sixth_part_wins_at_once_and_can_be_undone():
    game = new_game(2, Dive("red", 1), *map(Find, PARTS))
    assert (game.summary.finished, game.summary.winners) == (True, (0,))
    assert refusal(game, EndDive()) == "game-over"
    game.undo()
    assert (game.state.winner, game.state.phase) == (None, Phase.DIVING)


@pytest.mark.parametrize("waters", Clearing)
def test_only_waters_seen_not_to_be_clear_are_a_foul(waters):
    game = new_game(2, Dive("red", 1), EndDive(waters))
    fouls = (Foul(FoulKind.WATERS_NOT_CLEARED, "red", 1),) if waters is Clearing.NOT_CLEAR else ()
    assert (game.state.fouls, game.state.player) == (fouls, "blue")


def test_a_foul_that_is_called_and_then_overruled_is_noted_once():
    game = new_game(3, CallFoul(FoulKind.OCCUPIED_AREA, "red"))
    assert not game.state.turns
    game.play(Jump("red", 4, overruled=True))
    assert game.state.fouls == (Foul(FoulKind.OCCUPIED_AREA, "red", 1, overruled=True),)
    game.play(Dive("blue", 4))


def test_a_lid_opened_after_a_jump_belongs_to_the_jump():
    game = new_game(2, Jump("red", 11), CallFoul(FoulKind.DIVE_AFTER_JUMP, "red"))
    assert game.state.fouls[0].turn == 1


@pytest.mark.parametrize(("player", "area"), [("red", 1), ("green", 16)])
def test_after_an_overruled_turn_out_of_order_either_may_go_on(player, area):
    game = new_game(3, Jump("blue", 14, overruled=True), Dive(player, area))
    assert len(game.state.fouls) == 1


def test_a_question_awards_nothing_until_it_is_answered():
    doubt = Ask(1, Doubt.TOKEN, ("lucky-fish", "nothing"))
    game = new_game(2, Dive("red", 1), doubt, EndDive())
    assert (game.state.player, game.state.turns[0].found) == ("blue", ())
    game.play(Answer(1, ("lucky-fish",)))
    assert (game.state.player, game.state.questions) == ("red", ())


def test_a_late_answer_can_win():
    missed = [Gap("red", 2, dived=True), Ask(1, Doubt.UNSEEN_DIVE)]
    game = new_game(2, *missed, Dive("blue", 4), Answer(1, PARTS))
    assert game.state.winner == "red"


def test_a_diver_that_was_lost_from_sight_may_dive_anywhere():
    game = new_game(2, Gap("red", None, dived=False), *dive("blue", 4), Dive("red", 15))
    assert not game.state.fouls


def test_no_area_is_told():
    game = new_game(2, *dive("red", 2, "part-1"), Jump("blue", 14), Dive("red", 6))
    assert [passage.text for passage in game.describe()] == [
        "The divers take their places.",
        "Red dives and finds part 1.",
        "Blue jumps.",
        "Red dives.",
    ]
    for part in PARTS[1:]:
        game.play(Find(part))
    assert game.describe()[1].text == "Red dives and finds part 1."


@pytest.mark.parametrize(("found", "winner"), [(PARTS[:5], "blue"), (PARTS, "red")])
def test_a_question_outlives_the_win_and_the_tile_that_was_full_first_wins(found, winner):
    missed = [Gap("red", 2, dived=True), Ask(1, Doubt.UNSEEN_DIVE)]
    game = new_game(2, *missed, Dive("blue", 4), *map(Find, PARTS), Answer(1, found))
    assert (game.state.tile("red"), game.state.winner, game.state.questions) == (set(found), winner, ())


@pytest.mark.parametrize("found", [(), ("part-1",)])
def test_an_unseen_jump_was_a_dive_if_something_was_found(found):
    game = new_game(2, Gap("red", None, dived=False), Ask(1, Doubt.UNSEEN_DIVE), Answer(1, found))
    assert (game.state.turns[0].dived, game.state.player) == (bool(found), "blue")

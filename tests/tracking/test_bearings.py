"""Beginning, losing track and finding it again."""

from dataclasses import replace

import pytest

from basics.errors import InputError
from companion.tracking.layout import lake_of
from companion.tracking.tracker import Tracker
from tests.games.finding_nessie.table import setup_for
from tests.tracking.stage import SEEN_LAKE, Stage, token
from vision.box import Box


def play_without_green(stage, rounds):
    for color in ("red", "blue", "green", *("red", "blue") * (rounds + 1)):
        stage.dive(color, stage.divers[color], "nothing")


@pytest.mark.parametrize("order", [("red", "green", "blue"), ("red", "yellow", "green", "blue")])
@pytest.mark.parametrize("jumps", [False, True])
def test_a_wrong_seating_order_is_put_right_and_nobody_is_blamed(order, jumps):
    stage = Stage(len(order), attended=True)
    for turn, color in enumerate(order * 2):
        if jumps and turn == 1:
            stage.stand(color, 7, rest_s=2)
        else:
            stage.dive(color, stage.divers[color], "part-1")
    stage.wait(4)
    assert [turn[0] for turn in stage.turns] == list(order * 2)
    assert stage.state.after("red") == order[1]
    assert (stage.fouls, stage.state.questions, stage.tracker.lost) == ([], (), None)
    assert "order" in stage.tracker.new_order


def test_a_table_that_keeps_contradicting_is_asked_about_and_play_goes_on():
    stage = Stage(3, attended=True)
    play_without_green(stage, 2)
    assert stage.tracker.lost.divers == stage.divers
    assert len(stage.fouls) <= 1
    events = stage.game.record.events
    stage.dive("red", 2, "part-1")
    assert stage.game.record.events == events
    stage.tracker.resync(stage.divers, "green")
    assert (stage.tracker.lost, stage.state.player, stage.state.divers) == (None, "green", stage.divers)
    asked = [(question.player, question.candidates) for question in stage.state.questions]
    assert asked[-1] == ("red", ("part-1",))
    assert ("green", ()) in asked
    stage.dive("green", 15, "part-2")
    assert stage.turns[-1] == ("green", 15, True, "part-2")


def test_the_answer_is_one_step_of_undo():
    stage = Stage(3, attended=True)
    play_without_green(stage, 2)
    before = stage.state
    stage.tracker.resync({"red": 4, "blue": 1, "green": 16}, "blue")
    assert stage.state.divers == {"red": 4, "blue": 1, "green": 16}
    stage.game.undo()
    assert stage.state == before


def test_with_nobody_to_ask_it_goes_on_with_a_warning():
    stage = Stage(3)
    play_without_green(stage, 2)
    stage.dive("red", 2, "part-1")
    assert stage.tracker.lost is None
    assert "lost track" in stage.tracker.warnings[0]
    assert stage.state.tile("red") == {"part-1"}
    assert len(stage.fouls) <= 1


def test_a_new_game_waits_until_the_table_is_reset():
    stage = Stage(starts={}, await_reset=True)
    stage.open, stage.divers = {6: [token("part-6")]}, {"blue": 11}
    stage.tracker = Tracker(stage.game, SEEN_LAKE, await_reset=True)
    stage.wait(5)
    assert "every lid" in stage.tracker.waiting
    stage.close_lid(6)
    stage.stand("red", 1, rest_s=3)
    assert "edge" in stage.tracker.waiting
    assert not stage.game.record.events
    stage.stand("blue", 4)
    stage.dive("red", 1, "part-1")
    assert (stage.tracker.waiting, stage.turns, stage.fouls) == (None, [("red", 1, True, "part-1")], [])


def test_the_players_can_begin_anyway():
    stage = Stage(starts={"red": 6, "blue": 4}, await_reset=True)
    assert stage.tracker.waiting
    stage.tracker.begin_anyway()
    stage.dive("red", 6, "part-1")
    assert (stage.tracker.waiting, stage.turns) == (None, [("red", 6, True, "part-1")])


@pytest.mark.parametrize("first", ["red", "blue"])
@pytest.mark.parametrize("red", [1, 6])
def test_footage_that_begins_in_the_middle_of_a_game(first, red):
    stage = Stage(3, starts={"red": red, "blue": 15, "green": 4})
    order = [first, stage.state.after(first)]
    for color in order:
        stage.dive(color, stage.divers[color], "part-1")
    assert stage.turns == [(color, stage.divers[color], True, "part-1") for color in order]
    assert not stage.fouls


def test_a_diver_of_another_color_is_named_at_once():
    stage = Stage(starts={"red": 1})
    assert stage.tracker.wrong_colors is None
    stage.strangers["green"] = 4
    stage.wait(1.2)
    assert stage.tracker.wrong_colors.message.startswith("I see green and red divers, but not blue")
    stage.stand("blue", 8)
    assert stage.tracker.wrong_colors is None


def test_footage_that_begins_again_at_zero_goes_on_with_the_game():
    stage = Stage()
    stage.dive("red", 1, "part-1")
    stage.time_s = 0.0
    stage.wait(1)
    stage.dive("blue", 4, "part-2")
    assert stage.turns == [("red", 1, True, "part-1"), ("blue", 4, True, "part-2")]


def moved(lake, move):
    return replace(lake, areas=tuple(replace(area, center=move(area)) for area in lake.areas))


def test_only_the_games_own_lake_will_do():
    setup = setup_for()
    larger = moved(SEEN_LAKE, lambda area: (2 * area.center[0] + 5, 2 * area.center[1] + area.id % 2))
    assert lake_of(Box((), larger), setup) is larger
    staggered = moved(SEEN_LAKE, lambda area: (area.center[0] + area.center[1] % 200 / 2, area.center[1]))
    with pytest.raises(InputError, match="another lake"):
        lake_of(Box((), staggered), setup)

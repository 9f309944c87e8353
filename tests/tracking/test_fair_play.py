import pytest

from companion.games.finding_nessie.moves import Clearing, Doubt
from companion.games.finding_nessie.setup import PARTS
from tests.tracking.stage import Stage, token

DOUBTFUL = token("unknown", confidence=0.5, candidates=("part-2", "lookalike"))


def diving(*tokens, look_s=1.2):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, *tokens, look_s=look_s)
    return stage


def test_stay_step_and_jump():
    stage = Stage(3)
    stage.dive("red", 1, "part-1", "nothing")
    stage.dive("blue", 7, "lookalike", step_first=True)
    stage.stand("green", 9)
    stage.dive("red", 2)
    assert stage.turns == [
        ("red", 1, True, "nothing", "part-1"),
        ("blue", 7, True, "lookalike"),
        ("green", 9, False),
        ("red", 2, True),
    ]
    assert not stage.fouls
    assert stage.state.turns[0].waters is Clearing.CLEAR


def test_a_lucky_fish_gives_an_extra_turn_in_the_same_area():
    stage = Stage()
    stage.dive("red", 1, "lucky-fish")
    stage.dive("red", 1, "lucky-fish")
    stage.dive("blue", 4)
    assert [(turn.player, turn.extra) for turn in stage.state.turns] == [
        ("red", False),
        ("red", True),
        ("blue", False),
    ]


def test_a_token_is_awarded_within_a_second_of_the_lid_coming_off():
    assert diving("part-1", look_s=0.6).state.tile("red") == {"part-1"}


def test_a_pulled_token_counts_after_a_short_rest():
    stage = diving(token("part-3", whole=False))
    assert stage.tracker.cut_off
    assert not stage.state.tile("red")
    stage.push(1, "part-3", look_s=0.3)
    assert not stage.tracker.cut_off
    assert stage.state.tile("red") == {"part-3"}


@pytest.mark.parametrize(("listed_s", "awarded"), [(0.15, False), (0.45, True)])
def test_under_a_finger_a_rest_counts_and_a_hitch_does_not(listed_s, awarded):
    stage = diving()
    stage.wait(0.3, hand=1, moving=True)
    stage.open[1] = [token("part-3")]
    stage.wait(listed_s, hand=1)
    stage.push(1)
    stage.close_lid(1)
    assert bool(stage.state.tile("red")) == awarded
    assert not stage.state.questions


def test_one_misreading_of_a_lookalike_awards_nothing():
    stage = diving("lookalike", look_s=0.6)
    stage.open[1] = [token("part-1")]
    stage.wait(0.15)
    stage.open[1] = [token("lookalike")]
    stage.wait(0.6)
    stage.push(1)
    stage.close_lid(1)
    assert stage.turns == [("red", 1, True, "lookalike")]


def test_a_doubt_is_asked_once_and_awards_nothing():
    stage, pictures = diving(DOUBTFUL, DOUBTFUL), []
    stage.game.listen(lambda change: pictures.append(change.picture))
    stage.wait(2.8)
    assert [question.candidates for question in stage.state.questions] == [("part-2", "lookalike")]
    stage.push(1)
    stage.close_lid(1)
    assert len(stage.state.questions) == 1
    assert pictures[0].startswith(b"\xff\xd8")
    assert not stage.state.tile("red")


@pytest.mark.parametrize("look_s", [1, 4])
@pytest.mark.parametrize("label", ["part-2", "lookalike"])
def test_a_doubt_that_a_better_look_settles_leaves_no_question(label, look_s):
    stage = diving(DOUBTFUL, look_s=look_s)
    stage.push(1, label)
    stage.push(1)
    stage.close_lid(1)
    assert stage.turns == [("red", 1, True, label)]
    assert not stage.state.questions


@pytest.mark.parametrize(
    ("candidates", "asked"), [(("part-2", "lookalike"), 1), (("lookalike", "part-2"), 0)]
)
def test_a_doubt_about_a_part_on_the_tile_is_asked_only_if_that_is_likeliest(candidates, asked):
    stage = Stage()
    stage.dive("red", 1, "part-2")
    stage.dive("blue", 4)
    stage.dive("red", 1, token("unknown", confidence=0.5, candidates=candidates))
    assert len(stage.state.questions) == asked


def test_three_of_a_part_at_once_are_a_question():
    stage = Stage()
    stage.dive("red", 1, "part-2", "part-2", "part-2")
    assert not stage.state.tile("red")
    assert len(stage.state.questions) == 1


def test_the_sixth_part_wins_with_the_lid_off_and_what_follows_is_ignored():
    stage = Stage()
    stage.dive("red", 1, *PARTS[:5])
    stage.dive("blue", 4)
    stage.lift("red")
    stage.open_lid(2, "part-6", "lucky-fish")
    assert stage.state.winner == "red"
    events = stage.game.record.events
    stage.close_lid(2)
    stage.dive("blue", 4, "part-1")
    assert stage.game.record.events == events
    assert stage.turns[-1] == ("red", 2, True, "lucky-fish", "part-6")


def test_a_stray_reach_and_a_lifted_diver_are_no_moves():
    stage = Stage()
    stage.wait(2, hand=6, hides=True)
    stage.lift("blue")
    stage.wait(5)
    stage.stand("blue", 4)
    stage.stand("red", 1)
    assert (stage.turns, stage.fouls) == ([], [])


def test_a_diver_misread_for_a_moment_with_no_hand_near_makes_no_event():
    stage = Stage()
    events = stage.game.record.events
    for area in (11, 1):
        stage.divers["red"] = area
        stage.wait(0.75)
    stage.wait(3)
    assert stage.game.record.events == events


def test_a_dive_is_followed_after_an_unnoticed_finger_passed_for_the_diver():
    stage = Stage()
    for unseen in ({"red"}, set()):
        stage.unseen = unseen
        stage.wait(0.3)
    del stage.divers["red"]
    stage.open[1] = [token("part-1")]
    stage.wait(1.5)
    assert stage.turns == [("red", 1, True, "part-1")]


def test_a_diver_misread_as_a_token_in_an_open_area_awards_nothing():
    stage = Stage()
    stage.unseen.add("red")
    stage.open[1] = [token("part-1")]
    stage.wait(3)
    assert stage.turns == []


def test_a_diver_that_falls_onto_the_next_lid_has_not_moved():
    stage = Stage()
    stage.dive("red", 1)
    stage.fallen.add("red")
    stage.divers["red"] = 2
    stage.wait(4)
    stage.dive("blue", 4)
    stage.fallen.clear()
    stage.dive("red", 5)
    assert stage.turns == [("red", 1, True), ("blue", 4, True), ("red", 5, True)]
    assert not stage.fouls


def test_a_diver_that_falls_onto_a_lid_that_is_taken_makes_no_foul():
    stage = Stage(3)
    stage.dive("red", 2)
    stage.dive("blue", 3)
    stage.fallen.add("red")
    stage.stand("red", 3, rest_s=4)
    stage.fallen.clear()
    stage.stand("red", 2, rest_s=2)
    stage.dive("green", stage.divers["green"])
    assert ([turn[0] for turn in stage.turns], stage.fouls) == (["red", "blue", "green"], [])


def test_a_diver_parked_on_a_far_lid_has_not_jumped():
    stage = Stage(3)
    stage.stand("red", 11, rest_s=0.9)
    stage.open_lid(2, "part-1")
    stage.push(2)
    stage.close_lid(2)
    stage.stand("red", 2)
    assert (stage.turns, stage.fouls) == ([("red", 2, True, "part-1")], [])


@pytest.mark.parametrize(("then", "turns"), [(14, [("red", 14, False)]), (1, [])])
def test_second_thoughts_about_a_jump(then, turns):
    stage = Stage()
    stage.stand("red", 11)
    stage.stand("red", then, rest_s=3.5)
    assert (stage.turns, stage.fouls) == (turns, [])


def test_a_lid_that_is_fitted_twice_is_one_dive():
    stage = diving("lucky-fish")
    stage.push(1)
    stage.close_lid(1)
    stage.open_lid(1)
    stage.close_lid(1)
    assert stage.turns == [("red", 1, True, "lucky-fish")]


def test_a_lid_left_off_does_not_hold_up_the_next_dive():
    stage = diving("part-1")
    stage.push(1)
    stage.lift("blue")
    stage.open_lid(4, "part-2", look_s=2)
    assert stage.turns == [("red", 1, True, "part-1"), ("blue", 4, True, "part-2")]


def test_footage_from_before_the_set_up():
    stage = Stage(starts={})
    stage.open = {area: [token("part-1")] for area in range(1, 17)}
    for area in range(1, 17):
        stage.wait(1.5)
        stage.close_lid(area)
    stage.stand("blue", 8)
    stage.stand("blue", 4)
    stage.stand("red", 1)
    assert stage.state.divers == {"red": 1, "blue": 4}
    stage.dive("red", 2)
    assert (stage.turns, stage.fouls) == ([("red", 2, True)], [])


def test_a_search_that_a_hand_hid_throughout_is_a_question():
    stage = Stage()
    stage.lift("red")
    stage.open[1] = [token("part-1")]
    stage.wait(2, hand=1, moving=True)
    stage.close_lid(1)
    assert [question.doubt for question in stage.state.questions] == [Doubt.UNSEEN_DIVE]


def test_a_lid_left_off_over_a_token_is_no_second_dive():
    stage = Stage(starts={"red": 1, "blue": 3})
    stage.lift("red")
    stage.open_lid(1, "part-1", look_s=4)
    stage.dive("blue", 2)
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=4)
    assert (stage.turns, stage.fouls) == ([("red", 1, True, "part-1"), ("blue", 2, True)], [])


def test_a_reach_over_a_lid_that_has_long_looked_open_is_no_dive():
    stage = Stage()
    stage.open[2] = []
    stage.wait(5)
    stage.wait(1, hand=2)
    stage.wait(8)
    stage.dive("red", 5)
    assert stage.turns == [("red", 5, True)]

"""Missing time of every kind is noticed, and each player is asked once about it."""

import random
from dataclasses import replace

import pytest

from companion.games.finding_nessie.moves import Answer, Doubt, GiveTurn
from companion.tracking.continuity import FROZEN, TOO_SLOW, Cuts, Look
from companion.tracking.rests import Sighting
from companion.tracking.tracker import Tracker
from tests.games.finding_nessie.table import new_game
from tests.tracking.stage import SEEN_LAKE, Stage, token
from tests.tracking.test_blindness import asked, assert_honest
from vision.observation import AreaSighting, AreaState


def cut(stage):
    """The tracker gets no look, and its clock stands still."""
    stage.camera, stage.clock_runs = lambda look: None, False


def frozen(stage):
    last = replace(stage.eyes.look(None, False, False), fresh=False, repeated=True)
    stage.camera = lambda look: last


def slow(stage):
    looks = iter(range(10**6))
    stage.camera = lambda look: None if next(looks) % 14 else look


def mend(stage):
    stage.camera, stage.clock_runs = lambda look: look, True


@pytest.mark.parametrize("spoil", [cut, frozen, slow])
@pytest.mark.parametrize("turns", [1, 2, 5])
def test_whole_turns_that_the_camera_did_not_deliver(spoil, turns):
    chance, players = random.Random(turns), 2 + turns % 3
    stage, truth = Stage(players), new_game(players)
    for count, camera in ((1, mend), (turns, spoil), (0, mend), (2, mend)):
        camera(stage)
        for _ in range(count):
            stage.take_turn(truth, chance)
        stage.wait(0.45)
    stage.wait(4)
    assert_honest(stage, truth.state)
    assert asked(stage)
    last = truth.state.turns[-1]
    assert stage.turns[-1] == (last.player, last.area, last.dived, *last.found)


def test_a_picture_that_freezes_with_a_lid_off_is_named_and_asked_about():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1)
    frozen(stage)
    stage.push(1, "part-1")
    stage.push(1, look_s=2)
    assert stage.tracker.advice == FROZEN
    mend(stage)
    stage.wait(0.6)
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=4)
    assert (stage.turns, asked(stage), stage.tracker.advice) == ([("red", 1, True)], ["red"], None)


def test_a_device_that_cannot_keep_up_says_so():
    stage = Stage()
    slow(stage)
    stage.wait(7)
    assert stage.tracker.advice == TOO_SLOW


def test_hurried_dives_are_asked_about_and_are_no_fouls():
    stage = Stage()
    for color in ("red", "blue") * 2:
        stage.lift(color)
        stage.open_lid(area := {"red": 1, "blue": 4}[color], "nothing", look_s=0.9)
        stage.close_lid(area)
        stage.stand(color, area, rest_s=0.6)
    stage.wait(2)
    assert asked(stage) == ["red", "blue"] * 2
    assert not stage.fouls


def test_a_fish_and_its_extra_turn_out_of_sight_are_one_question_and_no_third_dive():
    stage = Stage(attended=True)
    stage.lift("red")
    stage.open_lid(1)
    stage.covered = True
    stage.close_lid(1)
    stage.stand("red", 1)
    stage.dive("red", 1, "part-3")
    stage.covered = False
    stage.wait(5)
    assert [(each.player, each.doubt) for each in stage.state.questions] == [("red", Doubt.UNSEEN_TIME)]
    stage.game.play(Answer(1, ("lucky-fish", "part-3")))
    stage.wait(4)
    assert stage.state.player == "blue" or stage.tracker.doubts_the_turn


def test_once_everybody_has_played_out_of_sight_only_they_know_whose_turn_it_is():
    stage = Stage(attended=True)
    stage.covered = True
    for color, area in (("red", 2), ("blue", 4), ("red", 1)):
        stage.dive(color, area)
    stage.covered = False
    stage.wait(5)
    for number in (1, 2):
        assert not stage.tracker.doubts_the_turn
        stage.game.play(Answer(number))
        stage.wait(0.3)
    assert stage.tracker.doubts_the_turn
    stage.game.play(GiveTurn("blue"))
    assert not stage.tracker.doubts_the_turn


def test_footage_that_ends_out_of_sight_or_in_mid_dive_leaves_questions():
    hidden, diving = Stage(), Stage()
    hidden.dive("red", 1)
    hidden.covered = True
    hidden.wait(10)
    diving.lift("red")
    diving.open_lid(1)
    for stage in (hidden, diving):
        stage.tracker.finish()
    assert (asked(hidden), asked(diving)) == (["blue"], ["red"])


@pytest.mark.parametrize("step_s", [0.15, 0.7, 1.4])
@pytest.mark.parametrize("stall_s", [0, 2])
def test_a_rematch_on_the_table_as_it_was_left_never_opens_with_a_foul(step_s, stall_s):
    stage = Stage(starts={})
    stage.tracker, stage.step_s = Tracker(stage.game, SEEN_LAKE, attended=True, await_reset=True), step_s
    stage.wait(step_s)
    stage.time_s += stall_s
    stage.divers = {"red": 1, "blue": 6}
    stage.wait(15)
    assert "edge" in stage.tracker.waiting
    assert not stage.game.record.events


def test_a_jump_that_nobody_saw_is_asked_about():
    stage = Stage(unseen={"red"})
    stage.dive("red", 1)
    stage.dive("blue", 4)
    stage.stand("red", 11)
    stage.dive("blue", 4)
    assert (stage.turns[2], asked(stage)) == (("red", None, False), ["red"])


@pytest.mark.parametrize(("afterwards", "questions"), [(["nothing"], []), ([], ["red"])])
def test_a_head_over_the_opening_is_asked_about_only_if_something_has_gone(afterwards, questions):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.covered = True
    stage.push(1, *afterwards)
    stage.covered = False
    stage.wait(1)
    stage.push(1)
    stage.close_lid(1)
    assert asked(stage) == questions


def test_a_cut_from_the_middle_of_one_dive_to_the_middle_of_another():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing", look_s=2)
    stage.open, stage.divers = {3: []}, {"red": 1}
    stage.wait(0.6, hand=8)
    stage.push(3)
    stage.close_lid(3)
    stage.stand("blue", 3, rest_s=4)
    assert stage.turns == [("red", 1, True, "nothing"), ("blue", 3, True)]
    assert (stage.fouls, asked(stage)) == ([], ["red", "blue"])


def test_a_whole_round_in_areas_that_a_shadow_hides_is_asked_about():
    stage = Stage()
    stage.dive("red", 1)
    stage.hidden = {1, 2, 3, 4}
    stage.dive("blue", 4, "part-1")
    stage.dive("red", 2, "part-2")
    stage.dive("blue", 8)
    stage.wait(4)
    assert (set(asked(stage)), stage.fouls) == ({"red", "blue"}, [])


def test_a_hidden_dive_before_an_extra_turn_in_view_is_asked_about():
    stage = Stage()
    stage.dive("red", 1)
    stage.hidden = {4}
    stage.dive("blue", 4, "lucky-fish", "part-1")
    stage.dive("blue", 8)
    assert asked(stage) == ["blue"]


@pytest.mark.parametrize("areas", [[4], [8, 12]])
def test_lids_that_look_open_in_one_reading_of_the_lake_are_no_cut(areas):
    stage = Stage(step_s=0.125)
    stage.dive("red", 1)
    stage.open, stage.unseen = {area: [] for area in areas}, {"blue"}
    stage.wait(0.25)
    stage.open, stage.unseen = {}, set()
    stage.wait(2)
    stage.dive("blue", 4)
    assert stage.tracker.table.dark_until_s < 0
    assert (len(stage.turns), asked(stage)) == (2, [])


def test_looks_that_cannot_tell_a_token_do_not_outvote_the_one_that_names_it():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, replace(token("unknown", whole=False, confidence=0), wholeness=0.4, candidates=()))
    stage.open[1] = [token("part-2")]
    stage.wait(1)
    stage.push(1)
    stage.close_lid(1)
    assert (stage.turns, asked(stage)) == ([("red", 1, True, "part-2")], [])


def test_print_that_passes_for_a_diver_as_a_hand_takes_it_is_no_cut():
    stage = Stage()
    stage.dive("red", 1)
    stage.divers["blue"] = 12
    stage.wait(0.45, hand=4, hides=True)
    stage.divers["blue"] = 4
    stage.wait(2)
    assert stage.tracker.table.dark_until_s < 0


def test_a_diver_that_a_quick_hand_takes_back_from_a_shared_lid_is_no_cut():
    stage = Stage(step_s=0.25)
    home = stage.divers["red"]
    stage.stand("red", stage.divers["blue"], rest_s=3)
    stage.wait(0.25, min(stage.game.setup.areas[home].neighbors))
    stage.divers["red"] = home
    stage.wait(0.25, min(stage.game.setup.areas[home].neighbors))
    stage.wait(2)
    stage.dive("red", home)
    assert (stage.turns, stage.state.questions) == ([("red", home, True)], ())


def look(off=(), tokens=(), hand=None, **divers):
    """A diver is given by its area, or by that and how far aside it stands."""
    areas = {
        area.id: AreaSighting(
            area.id, AreaState.OPEN if area.id in off else AreaState.CLOSED, touched=area.id == hand
        )
        for area in SEEN_LAKE.areas
    }
    places = {color: it if isinstance(it, tuple) else (it, 0) for color, it in divers.items()}
    seen = {color: Sighting(area, (aside, 0), 1.0) for color, (area, aside) in places.items()}
    return Look(0, areas, hand is not None, set(tokens), seen)


def cuts_in(*looks, step_s=0.25):
    cuts = Cuts(SEEN_LAKE)
    found = (cuts.see(each._replace(time_s=number * step_s)) for number, each in enumerate(looks))
    return list(filter(None, found))


@pytest.mark.parametrize(
    ("before", "after", "is_cut"),
    [
        pytest.param(look([3], [3]), look(red=7), True, id="a lid closes as a diver comes"),
        pytest.param(look([3]), look(red=3), True, id="an empty area gets its lid and its diver at once"),
        pytest.param(look([3], [3], hand=9), look(red=3, hand=9), True, id="a dive ends in no time"),
        pytest.param(look([3], [3]), look([9], [9]), True, id="one lid closes and another opens"),
        pytest.param(look(red=7), look(red=(7, 5)), True, id="a diver shifts by itself"),
        pytest.param(look(red=7), look(red=(7, 5), hand=12), False, id="a sleeve hides some of a diver"),
        pytest.param(look(red=7), look(red=(7, 5), blue=7), False, id="a guest hides some of a diver"),
        pytest.param(look(red=7), look(red=12), True, id="a diver leaps by itself"),
        pytest.param(look(red=7, hand=8), look(red=12), False, id="a quick hand carries a diver"),
        pytest.param(look(red=7), look([3], [3], hand=3), True, id="a diver goes as a far lid opens"),
        pytest.param(look(red=7), look([3], [3], hand=7), False, id="an arm hides a diver as a lid opens"),
    ],
)
def test_two_changes_between_two_looks_are_a_cut_in_either_order(before, after, is_cut):
    for one, other in ((before, after), (after, before)):
        assert cuts_in(*[one] * 6, *[other] * 6) == [(1.25, 1.5)] * is_cut


def test_a_diver_that_a_hand_brings_onto_a_lid_that_lies_face_down_is_no_cut():
    assert cuts_in(*[look([3])] * 6, look(hand=3), *[look(red=3)] * 6) == []


def test_a_token_that_passes_for_a_diver_who_then_shows_where_it_stood_is_no_cut():
    misread = [*[look(red=7)] * 4, look(red=3), look(red=3), look([3], [3]), look([3], [3])]
    assert cuts_in(*misread, *[look([3], [3], red=(7, 5))] * 4) == []
    assert (1.25, 1.5) in cuts_in(*misread, *[look([3], [3], red=12)] * 4)


def test_divers_that_a_shadow_leaves_are_no_cut():
    shaded, lit = look(red=7), look(red=(7, 5), blue=12)
    shaded.divers["red"] = shaded.divers["red"]._replace(confidence=0.6)
    lit.divers["blue"] = lit.divers["blue"]._replace(confidence=0.7)
    assert cuts_in(*[shaded] * 6, *[lit] * 6) == []


def test_changes_are_no_cut_if_they_are_undone_at_once_or_had_the_time():
    before, after = look([3], [3]), look(red=7)
    assert cuts_in(*[before] * 6, after, after, *[before] * 6) == []
    assert cuts_in(*[before] * 6, *[after] * 6, step_s=0.5) == []


def test_a_player_whose_diver_has_moved_across_a_cut_in_anothers_dive_is_asked():
    stage = Stage()
    stage.dive("red", 1)
    stage.dive("blue", 4)
    stage.lift("red")
    stage.open_lid(1, "part-1")
    stage.divers["blue"] = 5
    stage.wait(1.5)
    stage.push(1)
    stage.close_lid(1)
    stage.stand("red", 1)
    stage.dive("blue", 5)
    assert {question.player for question in stage.state.questions} == {"red", "blue"}

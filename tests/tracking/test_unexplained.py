"""What the table does not explain is asked: a cut in mid-action, a diver out of sight, a lid face down."""

import random
from dataclasses import replace

import pytest

from companion.games.finding_nessie.moves import Answer, Doubt
from tests.games.finding_nessie.table import new_game
from tests.tracking.stage import Stage, token
from tests.tracking.test_blindness import asked, assert_honest
from tests.tracking.test_gaps import cut, mend
from vision.observation import AreaSighting, AreaState


def test_a_cut_from_an_open_lid_to_its_diver_on_it_is_no_foul():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing", look_s=2.4)
    stage.wait(0.15, hand=2)
    cut(stage)
    stage.push(1, "part-1")
    stage.push(1)
    stage.close_lid(1)
    stage.stand("red", 1)
    mend(stage)
    stage.wait(4)
    assert (stage.fouls, asked(stage)) == ([], ["red"])


def test_tokens_that_leave_with_no_push_are_asked_about():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, token("part-1", whole=False), look_s=2)
    stage.open[1] = []
    stage.wait(1)
    stage.close_lid(1)
    assert (stage.fouls, asked(stage)) == ([], ["red"])


def test_a_search_that_is_first_seen_with_the_last_push_under_way_is_asked_about():
    stage = Stage()
    stage.lift("red")
    stage.open[1] = []
    stage.push(1, look_s=2)
    stage.close_lid(1)
    assert asked(stage) == ["red"]


@pytest.mark.parametrize("step_s", [0.15, 0.4])
@pytest.mark.parametrize("players", [2, 3])
def test_a_dive_on_the_spot_that_is_cut_out_makes_nobody_out_of_turn(players, step_s):
    stage = Stage(players, step_s=step_s)
    stage.dive("red", 1)
    stage.wait(1, hand=8)
    cut(stage)
    stage.dive("blue", 4, "part-1")
    stage.placings["blue"] += 1
    mend(stage)
    stage.wait(0.8, hand=8)
    player = stage.state.after("blue")
    stage.dive(player, stage.divers[player])
    stage.wait(3)
    assert not stage.fouls
    assert "blue" in asked(stage)


def test_divers_that_show_elsewhere_only_for_a_moment_after_a_cut_give_it_away():
    stage = Stage()
    stage.dive("red", 1)
    cut(stage)
    stage.dive("blue", 8, "part-1")
    stage.dive("red", 2, "part-2")
    mend(stage)
    stage.wait(0.45)
    stage.dive("blue", 12)
    assert (stage.fouls, sorted(asked(stage))) == ([], ["blue", "red"])


def test_a_diver_put_on_a_taken_lid_during_anothers_dive_is_a_foul():
    stage = Stage(3)
    stage.lift("red")
    stage.open_lid(1)
    stage.stand("blue", 16, rest_s=0.6)
    stage.push(1)
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=3)
    assert stage.fouls == [("occupied-area", "blue", 2)]


def test_a_jump_before_the_last_lid_is_on_counts():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "part-1")
    stage.stand("blue", 14, rest_s=0.6)
    stage.push(1)
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=4)
    assert (stage.turns, stage.fouls) == ([("red", 1, True, "part-1"), ("blue", 14, False)], [])


@pytest.mark.parametrize("area", [4, 11], ids=["taken", "a jump away"])
def test_a_foul_dive_by_a_diver_out_of_sight_is_called_or_asked_about(area):
    stage = Stage(unseen={"red"})
    stage.dive("red", 1)
    stage.dive("blue", 4)
    stage.dive("red", area, "part-1")
    stage.wait(4)
    assert stage.fouls or asked(stage)


def test_where_a_diver_has_jumped_out_of_sight_is_asked_once():
    stage = Stage(unseen={"red"}, attended=True)
    stage.dive("red", 1)
    stage.dive("blue", 4)
    stage.stand("red", 11)
    stage.dive("blue", 4)
    stage.game.play(Answer(1))
    stage.wait(0.3)
    assert stage.tracker.lost.divers == {"red": None, "blue": 4}
    stage.tracker.resync({"red": 11, "blue": 4}, "red")
    stage.dive("red", 12, "part-1")
    assert (stage.tracker.lost, stage.turns[-1]) == (None, ("red", 12, True, "part-1"))


def face_down(stage, area):
    """From now on the lid looks like an opening in which nothing can be read."""

    def misread(it):
        lid_on = it.id == area and it.state is AreaState.CLOSED
        return AreaSighting(area, AreaState.OPEN, touched=it.touched) if lid_on else it

    stage.camera = lambda look: replace(
        look, areas=tuple(map(misread, look.areas)), divers=tuple(it for it in look.divers if it.area != area)
    )


@pytest.mark.parametrize("between", ["dive", "jump"])
def test_a_find_under_a_lid_that_looked_open_goes_to_no_earlier_dive(between):
    stage = Stage()
    face_down(stage, 1)
    stage.dive("red", 1, "part-1")
    if between == "dive":
        stage.dive("blue", 4)
    else:
        stage.stand("blue", 14, rest_s=3)
    stage.dive("red", 1, "part-2")
    stage.wait(4)
    assert [turn[0] for turn in stage.turns] == ["red", "blue", "red"]
    assert (stage.state.tile("red"), stage.fouls) == ({"part-1"}, [])
    assert (3, ("part-2",)) in [(each.turn, each.candidates) for each in stage.state.questions]


def test_two_dives_in_a_row_out_of_sight_are_covered_by_their_question():
    stage = Stage()
    stage.dive("red", 1)
    stage.hidden = {4}
    stage.dive("blue", 4, "lucky-fish")
    stage.dive("blue", 4, "part-1")
    stage.hidden = set()
    stage.dive("red", 1)
    assert [(each.player, each.doubt) for each in stage.state.questions] == [("blue", Doubt.UNSEEN_TIME)]


def test_an_answer_about_one_hidden_dive_does_not_cover_the_next():
    stage = Stage(3, attended=True)
    stage.dive("red", 1)
    stage.hidden = {4}
    for _ in range(2):
        stage.dive("blue", 4, "part-1")
        stage.dive("green", 16)
        assert asked(stage) == ["blue"]
        stage.game.play(Answer(stage.state.questions[0].number))
        stage.dive("red", 1)


@pytest.mark.parametrize("seed", range(8))
def test_missing_time_that_begins_and_ends_at_any_moment(seed):
    chance, players = random.Random(seed), 2 + seed % 3
    stage, truth = Stage(players, seed=seed), new_game(players)
    first = chance.randrange(20, 100)
    missing, looks = range(first, first + chance.randrange(30, 250)), iter(range(10**6))

    def camera(look):
        delivered = next(looks) not in missing
        stage.clock_runs = delivered or seed % 2
        return look if delivered else None

    stage.camera = camera
    for _ in range(11):
        stage.take_turn(truth, chance)
    stage.wait(4)
    assert_honest(stage, truth.state)


@pytest.mark.parametrize("area", [2, 5])
def test_joining_a_diver_is_a_foul_although_an_open_question_leaves_the_turn_in_doubt(area):
    stage = Stage(starts={"red": 1, "blue": 16})
    stage.dive("red", 1, replace(token("unknown"), candidates=()))
    stage.stand("blue", area, rest_s=3)
    stage.stand("red", area, rest_s=3)
    stage.stand("red", 1, rest_s=2)
    stage.dive("red", 1)
    assert stage.fouls == [("occupied-area", "red", 3)]


def test_joining_a_diver_is_a_foul_while_a_hand_passes_over_a_lid_that_looks_open():
    stage = Stage()
    face_down(stage, 14)
    stage.wait(4)
    stage.dive("red", 1)
    stage.lift("blue")
    stage.wait(0.3, hand=14, moving=True)
    stage.divers["blue"] = 1
    stage.wait(3)
    stage.stand("blue", 4, rest_s=2)
    stage.dive("blue", 4)
    assert stage.fouls == [("occupied-area", "blue", 2)]


def test_a_jump_off_a_lid_that_lies_face_down_and_looks_open_for_a_while_is_no_dive():
    stage = Stage()
    stage.lift("red")
    stage.open[1] = []
    stage.wait(0.3)
    stage.stand("red", 11, rest_s=3)
    del stage.open[1]
    stage.wait(1.5)
    stage.dive("blue", 4)
    assert (stage.turns, stage.state.questions) == ([("red", 11, False), ("blue", 4, True)], ())


def test_a_diver_that_stood_by_is_not_blamed_for_a_lid_that_still_looks_open_when_it_is_lifted():
    stage = Stage(unseen={"red"})
    stage.lift("red")
    stage.open_lid(1, "part-1", look_s=4)
    stage.push(1)
    stage.lift("blue")
    stage.close_lid(1)
    stage.open_lid(4)
    stage.close_lid(4)
    stage.stand("blue", 4)
    assert (stage.turns, stage.fouls) == ([("red", 1, True, "part-1"), ("blue", 4, True)], [])


def test_an_empty_opening_beside_a_search_is_no_dive():
    stage = Stage(3)
    stage.lift("red")
    stage.open_lid(1, "part-1", look_s=3.5)
    stage.open[2] = []
    stage.push(1, look_s=2)
    del stage.open[2]
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=4)
    assert (stage.turns, stage.fouls, stage.state.questions) == ([("red", 1, True, "part-1")], [], ())


def faintly(look):
    return replace(look, divers=tuple(replace(it, confidence=0.6) for it in look.divers))


def test_a_cut_that_brings_a_lid_and_its_diver_under_a_hand_is_no_foul():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing", look_s=2.4)
    stage.open = {}
    stage.camera = faintly
    stage.divers["red"] = 1
    stage.wait(0.6, hand=2)
    stage.wait(3)
    assert (stage.fouls, asked(stage)) == ([], ["red"])


@pytest.mark.parametrize(("odd", "fouls"), [(False, [("out-of-turn", "green", 2)]), (True, [])])
def test_nobody_is_out_of_turn_just_after_a_step_that_may_be_a_cut(odd, fouls):
    stage = Stage(3)
    stage.dive("red", 1)
    stage.wait(0.6, hand=13)
    stage.unseen = {"red", "green"} if odd else set()
    stage.wait(1.2, hand=13)
    stage.unseen = set()
    stage.wait(0.9, hand=13)
    stage.stand("green", 15, rest_s=3)
    assert stage.fouls == fouls
    assert stage.tracker.table.dark_until_s < 0


def test_a_shadow_that_passes_for_an_unseen_diver_on_a_lid_just_left_is_no_quiet_jump():
    stage = Stage(3, unseen={"blue"})
    for color in ("red", "blue", "green", "red"):
        stage.dive(color, stage.divers[color])
    stage.stand("blue", 9)
    area = stage.divers["green"]
    stage.lift("green")
    stage.wait(0.3, beside := min(stage.game.setup.areas[area].neighbors), hides=True)
    stage.open[beside], stage.divers["blue"], stage.unseen = [], area, set()
    stage.camera = faintly
    stage.wait(2.4)
    stage.unseen = {"blue"}
    stage.close_lid(beside)
    stage.stand("green", beside, rest_s=4)
    assert ("blue" in asked(stage), stage.fouls) == (True, [])


@pytest.mark.parametrize("step_first", [False, True])
def test_a_dive_whose_lid_was_missed_is_asked_about_though_its_extra_turn_follows(step_first):
    stage = Stage()
    stage.dive("red", 1)
    stage.lids_missed = True
    stage.lift("blue")
    stage.open_lid(4, "lucky-fish", "part-2", look_s=4)
    stage.push(4)
    stage.close_lid(4)
    stage.stand("blue", 4)
    stage.lids_missed = False
    stage.dive("blue", 8, step_first=step_first)
    stage.dive("red", 1)
    assert (asked(stage), stage.fouls) == (["blue"], [])


@pytest.mark.parametrize("candidates", [("lookalike",), ("nothing",), ("lookalike", "part-2")])
def test_a_token_that_no_design_fits_is_asked_about_whatever_it_is_most_like(candidates):
    stage = Stage()
    stage.dive("red", 1, "part-2")
    stage.dive("blue", 4)
    stage.dive("red", 1, token("unknown", confidence=0.1, candidates=candidates))
    assert [(each.doubt, each.turn) for each in stage.state.questions] == [(Doubt.UNSEEN_DIVE, 3)]


def test_a_doubtful_sliver_that_fades_with_the_light_is_no_cut_that_excuses_a_foul():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, token("unknown", whole=False, confidence=0))
    stage.open[1] = []
    stage.wait(1.5)
    stage.push(1, "part-1")
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=2)
    assert (stage.fouls, asked(stage)) == ([("waters-not-cleared", "red", 1)], [])


@pytest.mark.parametrize("taken_back", [False, True])
def test_a_shared_area_is_not_explained_away_by_taking_its_host_for_parked(taken_back):
    stage = Stage(3)
    stage.dive("red", 1, token("unknown", confidence=0.4, candidates=("lucky-fish",)))
    stage.stand("red", 10, rest_s=3)
    stage.dive("blue", 4)
    stage.stand("green", 10, rest_s=3)
    if taken_back:
        stage.stand("green", 16, rest_s=3)
    assert (stage.fouls, stage.state.divers["red"]) == ([("occupied-area", "green", 4)], 10)

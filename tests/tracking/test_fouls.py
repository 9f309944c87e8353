import random
from dataclasses import replace

import pytest

from companion.games.finding_nessie.moves import Clearing, Doubt, FoulKind
from tests.tracking.stage import Stage, token
from vision.observation import Waters

SLIVER = token("nothing", whole=False)


def test_a_token_seen_after_the_last_push_is_a_foul():
    stage = Stage()
    stage.dive("red", 1, "nothing", leaves=[SLIVER])
    assert stage.fouls == [("waters-not-cleared", "red", 1)]
    assert not stage.tracker.alert.halts
    stage.dive("blue", 4)
    assert len(stage.turns) == 2
    assert stage.tracker.alert is None


@pytest.mark.parametrize("hides", [False, True])
def test_clearing_and_closing_in_one_motion_is_not(hides):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.wait(0.75, hand=1, moving=True, hides=hides)
    stage.close_lid(1)
    assert stage.state.turns[0].waters is Clearing.NOT_SEEN
    assert not stage.fouls


@pytest.mark.parametrize(("hides", "doubts"), [(True, [Doubt.WATERS]), (False, [])])
def test_a_slow_lid_over_a_token_is_asked_about_unless_a_push_was_seen(hides, doubts):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing", look_s=2.4)
    stage.wait(1.5, hand=1, moving=True, hides=hides)
    stage.close_lid(1)
    stage.stand("red", 1)
    assert (stage.fouls, [question.doubt for question in stage.state.questions]) == ([], doubts)


def test_a_glimpse_between_the_push_and_the_lid_is_not():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.wait(0.75, hand=1, hides=True)
    stage.wait(0.15)
    stage.close_lid(1)
    assert stage.state.turns[0].waters is Clearing.NOT_SEEN


@pytest.mark.parametrize("halting", [(), (FoulKind.WATERS_NOT_CLEARED,)])
def test_opening_the_lid_again_to_clear_the_waters_is_no_dive(halting):
    stage = Stage(halting=halting)
    stage.dive("red", 1, leaves=[SLIVER])
    stage.dive("red", 1, "part-1")
    assert stage.tracker.alert is None
    stage.dive("blue", 4)
    assert stage.turns == [("red", 1, True), ("blue", 4, True)]
    assert stage.fouls == [("waters-not-cleared", "red", 1)]


def test_uncleared_waters_can_be_overruled():
    stage = Stage(halting=[FoulKind.WATERS_NOT_CLEARED])
    stage.dive("red", 1, leaves=[SLIVER])
    stage.tracker.overrule()
    assert stage.state.fouls[0].overruled
    assert stage.tracker.alert is None


@pytest.mark.parametrize("halting", [(), (FoulKind.OCCUPIED_AREA,)])
def test_a_diver_left_on_an_occupied_area_and_taken_off_again(halting):
    stage = Stage(halting=halting)
    stage.stand("red", 4, rest_s=3)
    assert stage.tracker.alert.halts == bool(halting)
    stage.dive("red", 2, "part-1")
    assert stage.turns == [("red", 2, True, "part-1")]
    assert stage.fouls == [("occupied-area", "red", 1)]
    assert stage.tracker.alert is None


def test_in_a_video_an_occupied_area_that_is_not_put_right_is_overruled():
    stage = Stage(3)
    stage.stand("red", 16, rest_s=3)
    stage.dive("blue", 4)
    assert stage.turns == [("red", 16, False), ("blue", 4, True)]
    assert [(foul.kind, foul.turn, foul.overruled) for foul in stage.state.fouls] == [
        ("occupied-area", 1, True)
    ]


def test_at_the_table_an_occupied_area_halts_play_until_it_is_overruled():
    stage = Stage(3, halting=[FoulKind.OCCUPIED_AREA])
    stage.stand("red", 16, rest_s=3)
    stage.lift("blue")
    stage.open_lid(4, "part-1")
    assert stage.turns == []
    stage.tracker.overrule()
    stage.wait(0.3)
    assert stage.turns == [("red", 16, False), ("blue", 4, True, "part-1")]


def test_a_lid_opened_at_an_occupied_area_awards_nothing():
    stage = Stage(starts={"red": 3, "blue": 4}, await_reset=True)
    stage.lift("red")
    stage.lift("blue")
    stage.open_lid(4, "part-1")
    stage.push(4)
    stage.close_lid(4)
    stage.stand("blue", 4)
    stage.stand("red", 3)
    stage.dive("red", 2)
    assert (stage.turns, stage.fouls) == ([("red", 2, True)], [("occupied-area", "red", 1)])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_dive_out_of_turn_that_is_put_right_makes_no_turn(players):
    stage = Stage(players, await_reset=True)
    stage.dive("blue", 4, "part-1")
    stage.dive("red", 1)
    stage.dive("blue", 4)
    assert stage.turns == [("red", 1, True), ("blue", 4, True)]
    assert stage.fouls == [("out-of-turn", "blue", 1)]


def test_a_dive_out_of_turn_that_play_goes_on_from_is_overruled():
    stage = Stage(3, await_reset=True)
    stage.dive("blue", 3, "part-1")
    stage.dive("green", 16)
    stage.dive("red", 1)
    assert stage.turns == [("blue", 3, True, "part-1"), ("green", 16, True), ("red", 1, True)]
    assert stage.fouls == [("out-of-turn", "blue", 1)]
    assert stage.state.fouls[0].overruled


@pytest.mark.parametrize("area", [15, 9])
def test_a_diver_moved_out_of_turn_and_put_back(area):
    stage = Stage(3)
    stage.dive("red", 1)
    stage.stand("green", area, rest_s=3)
    assert "It is Blue's turn" in stage.tracker.alert.message
    stage.stand("green", 16)
    stage.dive("blue", 4)
    assert stage.turns == [("red", 1, True), ("blue", 4, True)]
    assert stage.fouls == [("out-of-turn", "green", 2)]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("step_first", [False, True])
def test_a_dive_after_a_jump_leaves_only_the_jump(step_first, players):
    stage = Stage(players)
    stage.dive("red", 11, "part-1", step_first=step_first)
    stage.dive("blue", 4)
    assert stage.turns == [("red", 11, False), ("blue", 4, True)]
    assert stage.fouls == [("dive-after-jump", "red", 1)]


@pytest.mark.parametrize("step_first", [False, True])
def test_the_players_can_let_a_dive_after_a_jump_stand(step_first):
    stage = Stage()
    stage.dive("red", 11, "part-1", step_first=step_first)
    stage.tracker.overrule()
    assert stage.turns == [("red", 11, True, "part-1")]
    assert [foul.overruled for foul in stage.state.fouls] == [True]


def test_a_start_off_the_edge_that_is_put_right():
    stage = Stage(starts={"red": 1})
    stage.stand("blue", 7, rest_s=2)
    assert stage.tracker.alert.kind is FoulKind.START_OFF_EDGE
    stage.stand("blue", 8)
    assert stage.tracker.alert is None
    assert (stage.state.divers, stage.fouls) == ({"red": 1, "blue": 8}, [("start-off-edge", "blue", 0)])


@pytest.mark.parametrize("jumps", [False, True])
def test_a_start_off_the_edge_that_is_not(jumps):
    stage = Stage(starts={"red": 1})
    stage.stand("blue", 7, rest_s=2)
    if jumps:
        stage.stand("red", 14)
    else:
        stage.dive("red", 1)
    stage.dive("blue", 7)
    assert stage.turns == [("red", 14 if jumps else 1, not jumps), ("blue", 7, True)]
    assert stage.fouls == [("start-off-edge", "blue", 0)]


def test_a_foul_on_the_table_when_the_footage_ends_stands():
    stage = Stage(3, await_reset=True)
    stage.lift("blue")
    stage.open_lid(4, "part-1")
    assert stage.turns == []
    stage.tracker.finish()
    assert stage.turns == [("blue", 4, True, "part-1")]


def test_a_flickering_patch_of_a_divers_color_is_no_start_off_the_edge():
    stage = Stage(starts={"red": 1})
    stage.stand("blue", 6, rest_s=0)
    for _ in range(6):
        for unseen, seconds in ((set(), 0.6), ({"blue"}, 0.45)):
            stage.unseen = unseen
            stage.wait(seconds)
    assert not stage.fouls
    stage.unseen = set()
    stage.wait(8)
    assert stage.fouls == [(FoulKind.START_OFF_EDGE, "blue", 0)]


@pytest.mark.parametrize("hand", [1, 3])
def test_a_foul_is_seen_although_the_hand_was_caught_only_on_its_way(hand):
    stage = Stage()
    stage.lift("red")
    stage.wait(0.15, hand=hand)
    stage.divers["red"] = 4
    stage.wait(2.5)
    stage.stand("red", 1)
    assert stage.fouls == [("occupied-area", "red", 1)]


@pytest.mark.parametrize(("clearness", "waters"), [(0.05, Clearing.NOT_SEEN), (0.01, Clearing.NOT_CLEAR)])
@pytest.mark.parametrize("candidates", [(), ("nothing",)])
def test_an_unnamed_patch_is_a_foul_only_if_it_is_a_token_beyond_doubt(clearness, waters, candidates):
    stage = Stage()
    stage.camera = lambda look: replace(look, areas=[replace(it, clearness=clearness) for it in look.areas])
    stage.dive("red", 1, leaves=[replace(token("unknown", whole=False), candidates=candidates)])
    assert stage.state.turns[0].waters is waters
    assert [each.doubt for each in stage.state.questions] == [Doubt.WATERS] * (waters is Clearing.NOT_SEEN)


@pytest.mark.parametrize(("clearness", "doubts"), [(0.5, [Doubt.WATERS]), (0.55, [])])
def test_waters_that_as_likely_as_not_hold_a_token_are_asked_about_though_none_is_listed(clearness, doubts):
    def unsure(area):
        return replace(area, waters=Waters.NOT_SEEN, clearness=clearness) if area.waters == "clear" else area

    stage = Stage()
    stage.camera = lambda look: replace(look, areas=list(map(unsure, look.areas)))
    stage.dive("red", 1, "nothing")
    assert (stage.fouls, [each.doubt for each in stage.state.questions]) == ([], doubts)


def leave_a_doubt(stage, color, area):
    usual = stage.camera
    stage.camera = lambda look: replace(look, areas=[replace(it, clearness=0.05) for it in look.areas])
    stage.dive(color, area, leaves=[SLIVER])
    stage.camera = usual


def test_doubtful_waters_give_no_extra_turn_and_may_be_looked_at_again():
    stage = Stage()
    leave_a_doubt(stage, "red", 1)
    assert not stage.state.may_go_again("red")
    stage.dive("red", 1)
    stage.dive("blue", 4)
    assert (stage.turns, stage.fouls) == ([("red", 1, True), ("blue", 4, True)], [])


def test_a_lid_that_looks_open_for_one_more_look_does_not_hide_the_foul():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, SLIVER, look_s=2.4)
    stage.wait(0.15, hand=1, moving=True)
    stage.camera = lambda look: replace(
        look, tokens=(), areas=[replace(it, waters=Waters.NOT_SEEN) for it in look.areas]
    )
    stage.wait(0.15)
    del stage.open[1]
    stage.wait(2)
    assert stage.fouls == [("waters-not-cleared", "red", 1)]


def test_a_token_that_the_last_look_misses_with_no_push_is_asked_about():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing", look_s=2.4)
    stage.camera = lambda look: replace(
        look, tokens=(), areas=[replace(it, waters=Waters.NOT_SEEN, clearness=0.5) for it in look.areas]
    )
    stage.wait(0.15)
    stage.close_lid(1)
    stage.stand("red", 1)
    assert (stage.fouls, [each.doubt for each in stage.state.questions]) == ([], [Doubt.WATERS])


def test_joining_a_diver_that_the_camera_cannot_make_out_is_a_foul():
    stage = Stage(unseen={"red"})
    stage.dive("red", 1)
    stage.stand("blue", 1, rest_s=3)
    stage.stand("blue", 4)
    assert stage.fouls == [("occupied-area", "blue", 2)]


def test_two_divers_that_are_found_on_one_lid_after_a_gap_are_a_foul():
    stage = Stage()
    stage.dive("red", 1)
    stage.covered = True
    stage.stand("blue", 1, rest_s=3.5)
    stage.covered = False
    stage.wait(4)
    assert stage.fouls == [("occupied-area", "blue", 2)]
    assert stage.turns == [("red", 1, True)]


def test_an_extra_jump_after_a_fish_that_the_camera_missed_is_a_question():
    stage = Stage(3, attended=True)
    stage.dive("red", 1)
    stage.stand("red", 11, rest_s=2)
    stage.dive("blue", 4)
    assert (stage.turns[1:], stage.fouls) == ([("red", 11, False), ("blue", 4, True)], [])
    assert [(question.player, question.turn) for question in stage.state.questions] == [("red", 1)]


def test_two_divers_that_pass_for_an_open_area_are_a_foul():
    stage = Stage(3)
    stage.lift("red")
    stage.wait(0.3, hand=4, hides=True)
    stage.unseen, stage.open[4], stage.glare = {"blue"}, [], True
    stage.wait(3)
    stage.close_lid(4)
    stage.unseen, stage.glare = set(), False
    stage.divers["red"] = 1
    stage.dive("red", 1)
    assert (stage.turns, stage.fouls) == ([("red", 1, True)], [("occupied-area", "red", 1)])


def test_a_starter_who_is_placed_last_and_off_the_edge_has_not_jumped():
    stage = Stage(starts={"blue": 4})
    stage.stand("red", 6, rest_s=3)
    stage.dive("red", 6)
    stage.dive("blue", 4)
    assert stage.turns == [("red", 6, True), ("blue", 4, True)]
    assert stage.fouls == [("start-off-edge", "red", 0)]


def test_a_flicker_just_before_the_lid_is_no_push():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.push(1, SLIVER)
    stage.wait(0.25, moving=True)
    stage.wait(stage.step_s)
    stage.close_lid(1)
    stage.stand("red", 1)
    assert stage.fouls == [("waters-not-cleared", "red", 1)]


def test_flickers_between_the_last_readings_are_no_push():
    stage = Stage(step_s=0.125)
    stage.lift("red")
    stage.open_lid(1, "nothing", look_s=2.4)
    for _ in range(2):
        stage.wait(stage.step_s, hand=1, moving=True)
        stage.wait(stage.step_s)
    stage.close_lid(1)
    stage.wait(2)
    assert stage.fouls == [("waters-not-cleared", "red", 1)]


@pytest.mark.parametrize(("hands", "fouls"), [((8, 9), 1), ((None, 9), 0), ((9, 9), 0)])
def test_a_lid_that_closes_between_two_looks_needs_a_reach_under_way_for_a_foul(hands, fouls):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.push(1, SLIVER)
    stage.wait(stage.step_s, hands[0])
    del stage.open[1]
    stage.wait(stage.step_s, hands[1])
    stage.wait(2)
    assert len(stage.fouls) == fouls


@pytest.mark.parametrize("seed", range(24))
def test_guests_that_stand_off_center_between_jumps_have_not_merely_fallen(seed):
    stage, chance = Stage(), random.Random(seed)
    areas = stage.game.setup.areas
    stage.dive("red", 1)
    stage.dive("blue", 4)
    stage.stand("red", 7, rest_s=3)
    for color, other in [("blue", "red"), ("red", "blue")] * 3:
        home, taken = stage.divers[color], stage.divers[other]
        stage.fallen.add(color)
        stage.stand(color, taken, rest_s=3)
        stage.fallen.clear()
        stage.stand(color, home, rest_s=2)
        far = set(areas) - {home, taken, *areas[home].neighbors}
        stage.stand(color, chance.choice(sorted(far & areas[taken].neighbors or far)), rest_s=3)
    assert [foul[:2] for foul in stage.fouls] == [("occupied-area", "blue"), ("occupied-area", "red")] * 3


def test_a_shared_area_is_called_though_a_sleeve_has_just_passed_for_the_diver_that_was_there():
    stage = Stage()
    stage.divers["blue"] = 14
    stage.wait(0.6, 14)
    stage.lift("red")
    stage.unseen.add("blue")
    stage.wait(1.5, 4, hides=True)
    stage.stand("red", 4, rest_s=0.5)
    stage.divers["blue"], stage.unseen = 4, set()
    stage.wait(2.5)
    stage.dive("red", 2)
    assert (stage.turns, stage.fouls) == ([("red", 2, True)], [("occupied-area", "red", 1)])


@pytest.mark.parametrize(("later_s", "fouls"), [(0.45, 1), (0.0, 0)])
def test_a_diver_that_follows_the_lid_shows_that_a_hand_closed_it(later_s, fouls):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.push(1, SLIVER)
    del stage.open[1]
    stage.wait(later_s)
    stage.divers["red"] = 1
    stage.wait(2)
    assert len(stage.fouls) == fouls


def test_a_shared_area_is_called_while_a_crooked_lid_still_looks_open():
    stage = Stage(players=3)
    first, guest, host = stage.game.setup.colors
    stage.lift(first)
    stage.open_lid(1, "nothing")
    stage.push(1)
    home = stage.divers[guest]
    stage.stand(guest, stage.divers[host], rest_s=0.6)
    for _ in range(5):
        stage.wait(0.3, 1, moving=True)
        stage.wait(0.3)
    stage.stand(guest, home, rest_s=0.6)
    stage.close_lid(1)
    stage.stand(first, 1, rest_s=4)
    assert [foul[:2] for foul in stage.fouls] == [(FoulKind.OCCUPIED_AREA, guest)]


def reading_waters_as(stage, waters, clearness):
    def camera(look):
        areas = (replace(it, waters=waters, clearness=clearness) if it.id == 1 else it for it in look.areas)
        return replace(look, areas=tuple(areas), tokens=look.tokens * (waters is not Waters.CLEAR))

    usual, stage.camera = stage.camera, camera
    stage.wait(0.15)
    stage.camera = usual


def test_a_lid_that_passes_for_clear_waters_as_it_comes_down_excuses_nobody():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.push(1, SLIVER)
    stage.wait(0.15, 1, moving=True)
    reading_waters_as(stage, Waters.CLEAR, 0.6)
    stage.close_lid(1)
    stage.stand("red", 1)
    assert stage.fouls == [("waters-not-cleared", "red", 1)]


@pytest.mark.parametrize(("label", "fouls"), [("unknown", 0), ("nothing", 1)])
def test_what_was_in_doubt_and_has_not_moved_is_a_foul_only_once_it_is_named(label, fouls):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.push(1, token(label, whole=False), look_s=0)
    reading_waters_as(stage, Waters.NOT_SEEN, 0.3)
    stage.wait(1)
    stage.close_lid(1)
    stage.stand("red", 1)
    assert len(stage.fouls) == fouls


def test_a_diver_that_is_always_faint_is_called_for_a_shared_area():
    stage = Stage()

    def camera(look):
        divers = (replace(it, confidence=0.5) if it.color == "red" else it for it in look.divers)
        return replace(look, divers=tuple(divers))

    stage.camera, home = camera, stage.divers["red"]
    stage.wait(6)
    stage.stand("red", stage.divers["blue"], rest_s=2.5)
    stage.stand("red", home)
    stage.dive("red", home)
    assert stage.fouls == [("occupied-area", "red", 1)]


def test_a_shared_area_is_called_though_the_hand_was_missed_and_the_guest_seems_to_shift():
    stage = Stage()
    home = stage.divers["red"]
    stage.lift("red")
    stage.divers["red"] = stage.divers["blue"]
    stage.wait(1.5)
    stage.placings["red"] += 1
    stage.wait(1.5)
    stage.stand("red", home)
    stage.dive("red", home)
    assert stage.fouls == [("occupied-area", "red", 1)]


def test_a_shared_area_is_called_in_an_extra_turn_whose_fish_is_still_in_question():
    stage = Stage()
    stage.dive("red", 1, token("unknown", confidence=0.4, candidates=("lucky-fish", "nothing")))
    stage.stand("red", 4, rest_s=2.1)
    stage.stand("red", 1)
    stage.dive("red", 1)
    assert stage.fouls == [("occupied-area", "red", 2)]


def test_a_lid_that_may_be_lifted_to_clear_or_for_an_extra_dive_is_asked_about():
    stage = Stage()
    stage.dive("red", 1, token("unknown", confidence=0.4, candidates=("lucky-fish",)), leaves=[SLIVER])
    stage.dive("red", 1, "part-2")
    stage.dive("blue", 4)
    assert [each.doubt for each in stage.state.questions] == [Doubt.TOKEN, Doubt.UNSEEN_TIME]


def test_a_lid_that_looks_open_again_for_a_moment_does_not_excuse_a_token_left_showing():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.close_lid(1)
    stage.open[1] = ()
    stage.wait(0.15, 1, moving=True)
    del stage.open[1]
    stage.wait(1.5)
    assert stage.state.turns[0].waters is Clearing.NOT_CLEAR

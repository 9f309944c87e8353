"""Never wrong in silence, and never a foul for what the camera failed to see."""

import random
from dataclasses import replace
from itertools import groupby

import pytest

from companion.games.finding_nessie.moves import Answer, Doubt
from companion.games.finding_nessie.setup import PARTS
from companion.tracking.finds import lacks_lookalikes
from tests.games.finding_nessie.table import new_game
from tests.tracking.eyes import UNKIND, Errors
from tests.tracking.stage import BLANK, Stage, token
from vision.box import Box, Design


def asked(stage):
    return [question.player for question in stage.state.questions]


def order(state):
    """Two dives in a row that were both missed are one gap."""
    return [player for player, _ in groupby(turn.player for turn in state.turns)]


def assert_honest(stage, truth):
    """Nobody is blamed, nobody gains a part, and whoever lacks one has been asked."""
    assert not stage.fouls
    for color in truth.playing:
        assert stage.state.tile(color) <= truth.tile(color)
        assert stage.state.tile(color) == truth.tile(color) or color in asked(stage)


def test_a_token_under_glare_is_asked_about():
    stage = Stage()
    stage.glare = True
    stage.dive("red", 1, "part-1")
    assert [question.doubt for question in stage.state.questions] == [Doubt.UNSEEN_DIVE]


def test_one_weak_reading_is_one_vote_however_long_it_is_repeated():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, token("part-1", confidence=0.6), look_s=4)
    assert not stage.state.tile("red")
    assert [question.candidates for question in stage.state.questions] == [("part-1",)]


def test_two_fresh_looks_that_agree_are_enough():
    stage = Stage()
    stage.dive("red", 1, token("part-1", confidence=0.7))
    assert (stage.state.tile("red"), asked(stage)) == ({"part-1"}, [])


def test_a_token_that_may_be_whole_is_asked_about():
    stage = Stage()
    stage.dive("red", 1, replace(token("part-1", whole=False), wholeness=0.45))
    assert (stage.state.tile("red"), asked(stage)) == (set(), ["red"])


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("area", [1, 2])
def test_one_missed_lid_spoils_no_later_turn(area, players):
    stage = Stage(players)
    stage.lids_missed = True
    stage.dive("red", area, "part-1")
    stage.lids_missed = False
    later = [(color, stage.divers[color], True, "part-2") for color in (*stage.state.playing[1:], "red")]
    for color, own, _, label in later:
        stage.dive(color, own, label)
    assert stage.turns == [("red", area, True), *later]
    assert (stage.fouls, asked(stage)) == ([], ["red"])


def test_a_diver_far_from_where_it_stood_may_have_dived_twice():
    stage = Stage()
    stage.covered = True
    stage.dive("red", 6, "lucky-fish")
    stage.dive("red", 11, "part-1")
    stage.covered = False
    stage.wait(4.5)
    assert (stage.turns, asked(stage)) == ([("red", 11, True)], ["red"])


def test_a_round_out_of_sight_in_which_everybody_stayed_put_is_asked_about():
    stage = Stage()
    stage.covered = True
    stage.dive("red", 1, "part-1")
    stage.dive("blue", 4, "part-2")
    stage.covered = False
    stage.wait(4.5)
    assert asked(stage) == ["red", "blue"]


def test_an_early_answer_about_missed_turns_does_not_make_the_next_player_foul():
    stage = Stage(3)
    stage.covered = True
    stage.dive("red", 2, "part-1")
    stage.dive("blue", 4)
    stage.covered = False
    stage.wait(4.5)
    stage.game.play(Answer(1, ("part-1",)))
    stage.dive("green", 16, "part-2")
    assert (stage.state.tile("red"), stage.state.tile("green"), stage.fouls) == ({"part-1"}, {"part-2"}, [])


def test_a_player_who_goes_again_is_asked_about_a_lucky_fish():
    stage = Stage(3)
    stage.dive("red", 1)
    stage.dive("red", 2, "part-1")
    stage.dive("blue", 4)
    assert (len(stage.turns), stage.fouls, asked(stage)) == (3, [], ["red"])
    assert stage.state.tile("red") == {"part-1"}


def test_a_find_that_may_be_either_players_is_not_awarded():
    stage = Stage(starts={"red": 1, "blue": 3})
    stage.covered = True
    stage.lift("red")
    stage.lift("blue")
    stage.wait(12)
    stage.covered = False
    stage.wait(1)
    stage.open_lid(2, "part-1")
    stage.push(2)
    stage.close_lid(2)
    stage.wait(4)
    assert not stage.state.tile("red") | stage.state.tile("blue")
    assert ("part-1",) in [question.candidates for question in stage.state.questions]


def test_a_jump_that_was_taken_back_is_no_step_of_undo():
    stage = Stage()
    stage.stand("red", 11)
    assert stage.turns == [("red", 11, False)]
    stage.stand("red", 1)
    stage.dive("red", 1)
    for _ in range(2):
        stage.game.undo()
    assert stage.turns == []
    stage.game.undo()
    assert (stage.turns, stage.state.divers) == ([], {"red": 1})


@pytest.mark.parametrize("seed", range(12))
def test_however_many_turns_pass_out_of_sight(seed):
    chance, players = random.Random(seed), 2 + seed % 3
    stage, truth = Stage(players, seed=seed), new_game(players)
    for count, covered in ((2, False), (1 + seed % 7, True), (3, False)):
        stage.covered = covered
        for _ in range(count):
            stage.take_turn(truth, chance)
    stage.wait(4)
    assert_honest(stage, truth.state)
    last = truth.state.turns[-1]
    assert stage.turns[-1] == (last.player, last.area, last.dived, *last.found)


@pytest.mark.parametrize("seed", range(6))
def test_passing_errors_change_nothing(seed):
    stage = Stage(2 + seed % 3, errors=Errors(flicker=0.05), seed=seed, step_s=(0.12, 0.19)[seed % 2])
    truth = stage.play_at_random(random.Random(seed), turns=20)
    assert stage.turns == [(turn.player, turn.area, turn.dived, *turn.found) for turn in truth.turns]
    assert (stage.state.winner, stage.fouls, stage.state.questions) == (truth.winner, [], ())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", sorted(vars(UNKIND).keys() - {"flicker"}))
def test_each_kind_of_lasting_error(kind, seed):
    stage = Stage(2 + seed, errors=Errors(**{kind: 2 * getattr(UNKIND, kind)}), seed=seed)
    truth = stage.play_at_random(random.Random(seed), turns=12)
    stage.wait(6)
    assert_honest(stage, truth)
    assert order(stage.state) in (order(truth), order(truth)[:-1]), "Only a last jump can leave no trace."


@pytest.mark.parametrize("seed", range(6))
def test_all_kinds_of_error_at_once(seed):
    stage = Stage(2 + seed % 3, errors=UNKIND, seed=seed)
    truth = stage.play_at_random(random.Random(seed), turns=14)
    stage.wait(6)
    assert_honest(stage, truth)


@pytest.mark.parametrize("seed", range(6))
def test_with_a_diver_that_is_never_seen_every_find_goes_to_the_right_player(seed):
    stage = Stage(2 + seed % 3, unseen={"blue"}, seed=seed)
    truth = stage.play_at_random(random.Random(seed), turns=20)
    stage.wait(4)
    dives = [(turn.player, turn.area, True, *turn.found) for turn in truth.turns if turn.dived]
    assert [turn for turn in stage.turns if turn[2]] == dives
    assert not stage.fouls


def test_a_dive_that_ends_between_two_videos_is_asked_about():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.tracker.cut()
    stage.open, stage.divers["red"] = {}, 1
    stage.wait(4.5)
    assert (stage.turns, asked(stage)) == ([("red", 1, True, "nothing")], ["red"])


def test_a_device_that_is_too_slow_to_see_every_find_asks():
    stage = Stage(step_s=0.55)
    stage.dive("red", 1, "nothing")
    stage.wait(2)
    assert (stage.turns, asked(stage)) == ([("red", 1, True, "nothing")], ["red"])


def test_a_token_that_only_the_near_rim_hides_counts():
    stage = Stage()
    stage.dive("red", 1, replace(token("part-1", whole=False), wholeness=0.9))
    assert (stage.state.tile("red"), asked(stage)) == ({"part-1"}, [])


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("taught", [3, 5, 6])
def test_missing_lookalikes_are_noticed_whether_or_not_the_backs_were_photographed(sides, taught):
    designs = [*(Design(part, BLANK, 2) for part in PARTS), *[Design("lookalike", BLANK)] * taught]
    assert lacks_lookalikes(Box(tuple(designs * sides), None)) == (taught < 6)


@pytest.mark.parametrize(("confidence", "tile"), [(0.82, set()), (0.9, {"part-1"})])
def test_with_a_lookalike_untaught_only_a_sure_part_counts(confidence, tile):
    stage = Stage(wary=True)
    stage.dive("red", 1, token("part-1", confidence=confidence))
    assert (stage.state.tile("red"), asked(stage)) == (tile, [] if tile else ["red"])

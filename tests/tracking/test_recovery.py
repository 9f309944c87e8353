import random
from contextlib import suppress

import pytest

from companion.game import Game
from companion.games.finding_nessie.moves import (
    Answer,
    Dive,
    Doubt,
    DropOut,
    EndDive,
    EndNow,
    Find,
    FoulKind,
    Jump,
    Recolor,
    Reseat,
)
from companion.games.finding_nessie.setup import LABELS, PARTS
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import RefusedError
from companion.tracking.tracker import Tracker
from tests.games.finding_nessie.table import any_move
from tests.tracking.eyes import CENTERS, Errors
from tests.tracking.stage import SEEN_LAKE, Stage


def restart(stage):
    stage.game = Game.resume(stage.game.record)
    stage.tracker = Tracker(stage.game, SEEN_LAKE)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("area", [1, 2])
def test_a_dive_that_the_camera_missed_is_a_gap_and_a_question(area, players):
    stage = Stage(players)
    stage.covered = True
    stage.dive("red", area, "part-1")
    stage.covered = False
    stage.wait(1)
    stage.dive("blue", 4, "part-2")
    assert stage.turns == [("red", area, True), ("blue", 4, True, "part-2")]
    assert [turn.gap for turn in stage.state.turns] == [True, False]
    assert [(question.doubt, question.turn) for question in stage.state.questions] == [(Doubt.UNSEEN_TIME, 1)]
    assert not stage.fouls


def test_several_missed_turns_are_caught_up_in_order():
    stage = Stage(4)
    stage.covered = True
    stage.dive("red", 2)
    stage.dive("blue", 4)
    stage.stand("green", 1)
    stage.covered = False
    stage.wait(1.5)
    assert stage.turns == [("red", 2, True), ("blue", 4, True), ("green", 1, True)]
    assert [question.player for question in stage.state.questions] == ["red", "blue", "green"]
    assert all(turn.gap for turn in stage.state.turns)
    assert not stage.fouls


def test_a_lost_lake_in_which_nothing_happened_makes_no_turn():
    stage = Stage()
    stage.covered = True
    stage.wait(20)
    stage.covered = False
    stage.wait(10)
    stage.dive("red", 1)
    assert (stage.turns, stage.state.questions) == ([("red", 1, True)], ())


def test_a_missed_lucky_fish_is_not_called_out_of_turn():
    stage = Stage(3)
    stage.covered = True
    stage.dive("red", 2, "lucky-fish")
    stage.covered = False
    stage.wait(6)
    stage.dive("red", 6, "part-1")
    assert [(turn.player, turn.extra) for turn in stage.state.turns] == [("red", False), ("red", True)]
    assert not stage.fouls


def test_a_lake_lost_in_mid_dive_is_no_foul():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, "nothing")
    stage.covered = True
    stage.push(1, "part-1")
    stage.push(1)
    stage.close_lid(1)
    stage.covered = False
    stage.stand("red", 1)
    assert (stage.state.phase, stage.fouls, len(stage.state.questions)) == (Phase.CHOOSING, [], 1)
    assert not stage.state.tile("red")


def test_an_unseen_jump_gets_its_area_when_the_diver_turns_up():
    stage = Stage(3)
    stage.unseen.add("red")
    stage.stand("red", 11)
    stage.dive("blue", 4)
    assert stage.turns[0] == ("red", None, False)
    stage.unseen.clear()
    stage.wait(2)
    assert stage.turns == [("red", 11, False), ("blue", 4, True)]


def test_a_step_with_no_dive_passes_the_turn_without_a_foul():
    stage = Stage()
    stage.stand("red", 6)
    stage.dive("blue", 4)
    assert (stage.turns, stage.fouls) == ([("red", 6, False), ("blue", 4, True)], [])


def test_the_diver_put_on_the_lid_shows_whose_dive_it_was():
    stage = Stage(starts={"red": 1, "blue": 3})
    stage.covered = True
    stage.dive("red", 1)
    stage.lift("blue")
    stage.covered, stage.hidden = False, {1, 3}
    stage.open_lid(2, "part-1")
    stage.push(2)
    stage.close_lid(2)
    stage.hidden = set()
    stage.stand("blue", 2)
    assert (stage.turns, stage.fouls) == ([("red", 1, True), ("blue", 2, True, "part-1")], [])


def test_what_the_players_undo_is_not_done_again():
    stage = Stage()
    stage.stand("red", 11)
    stage.game.undo()
    stage.wait(5)
    assert stage.turns == []
    stage.lift("red")
    stage.open_lid(1, "part-1")
    stage.game.undo()
    stage.wait(3)
    assert stage.turns == [("red", 1, True)]
    stage.game.undo()
    stage.wait(3)
    assert stage.turns == []


def test_an_undone_win_lets_the_dive_go_on():
    stage = Stage()
    stage.lift("red")
    stage.open_lid(1, *PARTS)
    stage.game.undo()
    stage.push(1)
    stage.close_lid(1)
    assert (stage.state.winner, stage.state.player, len(stage.state.tile("red"))) == (None, "blue", 5)


def test_what_is_tapped_and_also_seen_counts_once():
    stage = Stage()
    stage.game.play(Dive("red", 2))
    stage.game.play(Find("part-1"))
    stage.wait(3)
    stage.dive("red", 2, "part-1", "part-2")
    stage.game.play(Jump("blue", 14))
    stage.wait(3)
    stage.stand("blue", 14)
    assert stage.turns == [("red", 2, True, "part-1", "part-2"), ("blue", 14, False)]
    assert not stage.fouls


def test_a_late_answer_counts_for_its_dive():
    stage = Stage()
    stage.covered = True
    stage.dive("red", 1)
    stage.covered = False
    stage.lift("blue")
    stage.open_lid(4)
    stage.game.play(Answer(1, ("part-4",)))
    stage.push(4, "part-5")
    assert (stage.state.tile("red"), stage.state.tile("blue")) == ({"part-4"}, {"part-5"})


@pytest.mark.parametrize("closed_meanwhile", [False, True])
def test_a_game_resumed_in_mid_dive(closed_meanwhile):
    stage = Stage()
    stage.lift("red")
    stage.open_lid(2, "part-1")
    stage.covered = True
    if closed_meanwhile:
        stage.close_lid(2)
        stage.stand("red", 2)
    restart(stage)
    stage.covered = False
    stage.wait(1.5)
    if not closed_meanwhile:
        stage.push(2)
        stage.close_lid(2)
        stage.stand("red", 2)
    assert (stage.turns, stage.state.player) == ([("red", 2, True, "part-1")], "blue")


def test_the_camera_joins_a_game_that_was_played_by_taps():
    stage = Stage()
    for move in (Jump("red", 11), Dive("blue", 3), EndDive()):
        stage.game.play(move)
    stage.divers = {"red": 11, "blue": 3}
    restart(stage)
    stage.wait(2)
    stage.dive("red", 12, "part-1")
    assert stage.turns[2:] == [("red", 12, True, "part-1")]


def make_mischief(stage, chance):
    color, area = chance.choice(stage.game.setup.colors), chance.choice(list(CENTERS))
    kind = chance.randrange(10)
    if kind < 3:
        stage.stand(color, area, chance.choice([0.3, 1, 2, 6]))
    elif kind < 6 and color in stage.divers:
        area = chance.choice([area, stage.divers[color]])
        stage.dive(color, area, chance.choice(LABELS[3:]), leaves=["nothing"] * chance.randrange(2))
    elif kind == 6:
        stage.close_lid(next(iter(stage.open))) if stage.open else stage.open_lid(area, "lucky-fish")
    elif kind == 7:
        stage.covered, stage.unseen = chance.random() < 0.3, {color} if chance.random() < 0.4 else set()
    elif kind == 8:
        chance.choice([stage.game.undo, stage.game.redo, stage.tracker.overrule])()
    else:
        move = any_move(stage.state, chance)
        with suppress(RefusedError):
            if not isinstance(move, Recolor | Reseat | DropOut | EndNow):
                stage.game.play(move)


@pytest.mark.parametrize("seed", range(20))
def test_after_any_chaos_fair_play_is_followed_again(seed):
    chance = random.Random(seed)
    stage = Stage(
        2 + seed % 3, halting=chance.sample(list(FoulKind), seed % 2), errors=Errors(flicker=0.05), seed=seed
    )
    for _ in range(30):
        make_mischief(stage, chance)
    stage.covered, stage.unseen, stage.open, stage.eyes.errors = False, set(), {}, Errors()
    stage.tracker.halting = frozenset()
    stage.divers = dict(zip(stage.game.setup.colors, (1, 4, 16, 13), strict=False))
    stage.wait(3)
    for _ in range(3):
        for color in stage.game.setup.colors:
            stage.dive(color, stage.divers[color], "nothing")
    last_round = [(color, area, True, "nothing") for color, area in sorted(stage.divers.items())]
    assert sorted(stage.turns[-len(last_round) :]) == last_round
    assert Game.resume(stage.game.record).state == stage.state

"""When the referee's questions show, and what they say."""

from dataclasses import replace

import numpy as np
import pytest

from companion.cameras.source import Frame
from companion.flows.play import for_programs
from companion.flows.play.referee import Referee
from companion.games.finding_nessie.setup import PARTS
from tests.flows.play.staging import BOX, LAKE, PICTURE
from tests.flows.play.steps import match, state, table
from tests.tracking.stage import Stage
from tests.tracking.test_fouls import leave_a_doubt
from vision.box import Box
from vision.observation import Observation, Trouble


def dive_under_glare(stage, color, area):
    stage.glare = True
    stage.dive(color, area, "part-1")
    stage.glare = False


def test_after_a_gap_each_player_is_asked_once_and_then_whose_turn_it_is(user, staged):
    stage = staged()
    stage.dive("red", 1)
    stage.covered = True
    for color, area in (("blue", 3), ("red", 2), ("blue", 4)):
        stage.dive(color, area)
    stage.covered = False
    stage.wait(5)
    for turn, name in ((2, "Blue"), (3, "Red")):
        assert user.sees(f"Turn {turn}, your latest.") and user.sees(f"{name}, what did you find then")
        user.tap("Nothing")
        stage.wait(0.6)
    assert user.sees("Whose turn is it?")
    user.tap("Red")
    stage.dive("red", 2, "part-2")
    assert (state(user).tile("red"), state(user).fouls, state(user).questions) == ({"part-2"}, (), ())


def test_a_question_gives_way_to_a_foul_and_comes_back(user, staged):
    stage = staged()
    dive_under_glare(stage, "red", 1)
    assert user.sees("What was found?")
    stage.stand("blue", 1, rest_s=3)
    assert not user.sees("What was found?")
    assert table(user).prompt.title == "That spot is taken"
    stage.stand("blue", 4)
    assert user.sees("What was found?")


def test_a_question_can_be_answered_after_another_player_has_won(user, staged):
    stage = staged()
    dive_under_glare(stage, "red", 1)
    stage.dive("blue", 4, *PARTS)
    assert state(user).winner == "blue"
    user.tap("Later")
    user.tap("Question")
    user.tap("Part 1")
    user.tap("That's all")
    assert (state(user).tile("red"), state(user).winner) == ({"part-1"}, "blue")


def test_a_video_is_refereed_first_and_asks_when_it_has_ended(user, staged):
    stage = staged(address="video:/films/game.mp4")
    dive_under_glare(stage, "red", 1)
    stage.lift("blue")
    stage.open_lid(4)
    assert not user.sees("What was found?")
    user.session.camera.finished = True
    user.session.act(user.session.camera_changed)
    assert [question.player for question in state(user).questions] == ["red", "blue"]
    assert match(user).status.advice == "The video has ended."
    assert user.sees("Turn 1, at 0:0")


def test_a_new_seating_order_is_announced(user, staged):
    stage = staged(3)
    for color in ("red", "green", "blue", "red"):
        stage.dive(color, stage.divers[color])
    assert any("another order" in sentence for sentence in user.host.spoken)
    assert (state(user).player, state(user).fouls) == ("green", ())


def test_the_advice_names_a_covered_lens_and_a_lake_partly_out_of_the_picture(user, staged):
    stage = staged()
    stage.camera = lambda _look: Observation(trouble=Trouble.COVERED)
    stage.wait(0.5)
    assert "lens" in table(user).prompt.text
    stage.camera = lambda look: replace(
        look, areas=(replace(look.areas[0], out_of_picture=True), *look.areas[1:])
    )
    stage.wait(0.5)
    assert "out of the picture" in table(user).prompt.text


def test_a_box_that_was_taught_again_upside_down_gets_the_games_numbers():
    stage = Stage(starts={"red": 1, "blue": 3})
    stage.dive("red", 2)
    turned = replace(LAKE, areas=tuple(replace(area, outline=np.flipud(area.outline)) for area in LAKE.areas))
    referee = Referee(stage.game, replace(BOX, box=Box((), turned), lake=turned), live=True)

    def as_the_box_sees_it(look):
        numbers = {17 - old.id: new.id for old, new in zip(LAKE.areas, referee.box.lake.areas, strict=True)}
        divers = tuple(replace(diver, area=numbers[diver.area]) for diver in look.divers)
        referee.conclude(Frame(PICTURE, stage.time_s), replace(look, divers=divers), frozenset())

    stage.camera = as_the_box_sees_it
    stage.wait(6)
    assert [area.id for area in referee.box.lake.areas] == list(range(16, 0, -1))
    assert (stage.turns, stage.state.questions) == ([("red", 2, True)], ())


@pytest.mark.parametrize(("answer", "fouls"), [("Yes", [("waters-not-cleared", "red", 1)]), ("No", [])])
def test_doubtful_waters_are_shown_and_become_a_foul_only_if_the_player_says_so(user, staged, answer, fouls):
    stage = staged()
    leave_a_doubt(stage, "red", 1)
    assert user.sees("Red, was a token still showing") and match(user).dive_photo(1, "waters")
    user.tap(answer)
    assert (stage.fouls, state(user).questions, state(user).player) == (fouls, (), "blue")
    user.session.act(match(user).undo)
    assert (stage.fouls, len(state(user).questions)) == ([], 1)


def test_a_program_answers_about_the_waters_with_the_choice_that_it_is_offered(user, staged):
    stage = staged()
    leave_a_doubt(stage, "red", 1)
    stage.dive("blue", 4)
    game = for_programs.game_in_play(user.session)
    [choice] = game["question"]["choices"]
    user.session.act(lambda: for_programs.act(user.session, "answer", game["moment"], [choice["label"]]))
    assert (stage.fouls, state(user).questions) == ([("waters-not-cleared", "red", 1)], ())

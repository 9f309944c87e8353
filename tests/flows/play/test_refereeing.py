"""Play by camera, on an imagined table."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from basics.errors import InputError
from calibration.photos import decode_picture
from companion.flows.play.blocks import WatchedLake
from companion.flows.play.evidence import SIDE
from companion.games.finding_nessie.moves import Ask, CallFoul, Doubt, EndDive
from companion.library.library import Library
from tests.flows.play.steps import match, state, table, tap_area
from tests.tracking.stage import token
from tools.driver.figures import lakes
from vision.observation import Observation, Trouble


def is_ringed(picture):
    return (
        picture.shape[:2] == (SIDE, SIDE) and (picture[..., 2] > picture[..., 0] + np.int16(80)).sum() > 1000
    )


def test_a_foul_shows_its_picture_beside_the_lake_and_keeps_it_for_the_end(user, staged):
    stage = staged()
    stage.stand("red", 4, rest_s=2.5)
    assert table(user).splash is None
    assert isinstance(table(user).stage, WatchedLake)
    assert is_ringed(user.session.picture(table(user).prompt.evidence))
    assert user.host.spoken[-1] == "Red, another diver is already there. Choose a free area."

    stage.dive("red", 1, "part-1")
    assert (table(user).prompt.evidence, table(user).prompt.warning) == (None, False)
    game = match(user).game
    (call,) = (step for step in game.steps if isinstance(step.move, CallFoul))
    assert is_ringed(decode_picture(Library().pictures(game.id)[call.event], "kept"))
    user.tap("Fix")
    assert not hasattr(user.find("Withdraw the foul").picture, "key")
    user.press_back()
    for name in ("Menu", "End now: most parts wins", "End now", "Menu", "Fix something"):
        user.tap(name)
    assert is_ringed(user.session.picture(user.find("Withdraw the foul").picture.key))


def test_a_token_left_showing_is_pictured_and_its_reminder_ends_with_the_next_turn(user, staged):
    stage = staged()
    stage.dive("red", 1, "nothing", leaves=["nothing"])
    assert table(user).prompt.title == "Clear the waters"
    assert is_ringed(user.session.picture(table(user).prompt.evidence))
    stage.lift("blue")
    stage.open_lid(4, "part-1")
    assert table(user).prompt.title == "Click!"
    user.wait(10)
    assert table(user).prompt.title == "Blue dives"


def test_a_foul_keeps_its_picture_when_it_is_allowed(user, staged):
    staged().dive("red", 1, "nothing", leaves=["nothing"])
    user.tap("Allow it")
    game = match(user).game
    (ending,) = (step for step in game.steps if isinstance(step.move, EndDive))
    assert ending.move.overruled
    assert is_ringed(decode_picture(Library().pictures(game.id)[ending.event], "kept"))


def test_a_foul_is_withdrawn_on_the_spot_and_is_not_called_again(user, staged):
    stage = staged()
    stage.stand("red", 4, rest_s=2.5)
    user.tap("No foul")
    stage.wait(4)
    assert (state(user).fouls, table(user).prompt.warning) == ((), False)
    assert "Sorry, Red. That was no foul." in user.host.spoken


def test_the_tokens_of_an_undone_dive_are_not_offered_for_the_next(user, staged):
    stage = staged()
    stage.dive("red", 1, token("nothing"))
    passed_over = [replace(token("nothing"), area=1)]
    while state(user).turns[-1].waters:
        user.tap("Undo")
    match(user).notes.see(Observation(tokens=tuple(passed_over)))
    assert match(user).notes.passed_over(1)
    while state(user).turns:
        user.tap("Undo")
    user.tap("Show the map")
    tap_area(user, 2)
    assert (len(state(user).turns), match(user).notes.passed_over(1)) == (1, [])


def test_a_new_game_says_that_it_waits_for_the_table_and_awards_nothing(user, staged):
    stage = staged()
    stage.lift("red")
    stage.open_lid(1, *(f"part-{number}" for number in range(1, 7)), look_s=2)
    assert user.sees("Red wins!")
    camera = user.session.camera
    user.tap("Play again")
    stage.wait(5)
    assert user.session.camera is camera and not camera.finished
    assert user.sees("put every lid on") and "put every lid on" in user.host.spoken[-1]
    assert (state(user).turns, state(user).tile("red")) == ((), set())
    stage.close_lid(1)
    stage.stand("red", 1, rest_s=3)
    assert user.sees("Red's turn")


def test_divers_of_other_colors_are_named_and_can_be_taken_over(user, staged):
    stage = staged(starts={"red": 1})
    stage.strangers["green"] = 4
    stage.wait(2)
    assert user.sees("I see green and red divers")
    assert sum("I see green and red divers" in sentence for sentence in user.host.spoken) == 1
    user.tap("Use these colors")
    stage.game = SimpleNamespace(setup=state(user).setup)  # The stage sights the colors of its game's set-up.
    stage.divers["green"] = stage.strangers.pop("green")
    stage.wait(3)
    assert (state(user).divers, user.sees("Red's turn")) == ({"red": 1, "green": 4}, True)


def test_a_referee_that_has_lost_track_asks_where_things_stand_and_goes_on(user, staged):
    stage = staged(3)
    for color in ("red", "blue", "green", *("red", "blue") * 3):
        stage.dive(color, stage.divers[color], "nothing")
    assert user.sees("Where are the divers?")
    assert any("I have lost track" in sentence for sentence in user.host.spoken)
    user.press_back()
    user.tap("Question")
    user.tap("Blue")
    tap_area(user, 8)
    stage.divers["blue"] = 8
    user.tap("They stand there")
    user.tap("Green")
    while state(user).questions:
        user.tap("Nothing")
    assert (state(user).player, state(user).divers) == ("green", stage.divers)
    stage.wait(2)
    stage.dive("green", 15, "part-2")
    assert state(user).tile("green") == {"part-2"}


def test_a_game_goes_on_across_cameras(user, staged):
    stage = staged()
    stage.dive("red", 2, "part-1")
    for name in ("Menu", "Play by taps only"):
        user.tap(name)
    assert user.sees("Taps only") and lakes([table(user).stage])
    user.tap("Use a camera")
    user.tap("Ready")
    stage.time_s = 0.0
    stage.wait(2)
    stage.dive("blue", 4, "part-2")
    assert [turn.found for turn in state(user).turns] == [("part-1",), ("part-2",)]


def test_the_detector_says_what_is_wrong_and_a_long_loss_is_spoken(user, staged):
    stage = staged()
    stage.tracker.see(Observation(trouble=Trouble.TOO_DARK), stage.time_s + 1)
    assert user.sees("Too dark") and user.sees("lamp")
    user.wait(3)
    assert user.host.spoken[-1] == "It is too dark to see. Switch on a lamp."
    user.tap("Pause")
    assert user.sees("Paused") and user.session.frame_reader is None


@pytest.mark.parametrize("error", [InputError("The box cannot be read."), ZeroDivisionError()])
def test_a_failure_is_shown_and_refereeing_goes_on(user, staged, error):
    stage = staged()
    stage.tracker.see(error, stage.time_s)
    assert user.sees("Stopped") and table(user).prompt.warning
    stage.wait(5)
    stage.dive("red", 1, "part-1")
    assert state(user).tile("red") == {"part-1"}


def test_a_question_that_is_answered_elsewhere_closes_and_counts_as_a_correction(user, staged):
    stage = staged()
    stage.dive("red", 1, "nothing")
    user.session.act(lambda: stage.game.play(Ask(9, Doubt.TOKEN, ("part-1", "lookalike"))))
    user.settle()
    assert user.sees("Which token is this?")
    assert user.host.spoken[-1].startswith("Red, which token is this?")
    user.session.act(lambda: match(user).answer(9, ["lookalike"]))
    assert not user.sees("Which token is this?")
    assert "Blue" in user.host.spoken[-1] and "turn" in user.host.spoken[-1]
    assert [(each.turn, each.right) for each in match(user).notes.corrections] == [(1, "lookalike")]


@pytest.mark.parametrize("put_off", [False, True])
def test_a_question_whose_number_passes_to_another_is_asked_afresh(user, staged, put_off):
    stage = staged()
    stage.dive("red", 1, "nothing")
    first, second = (Ask(1, Doubt.TOKEN, (part, "lookalike")) for part in ("part-1", "part-2"))
    user.session.act(lambda: stage.game.play(first))
    user.settle()
    if put_off:
        user.press_back()
    user.session.act(lambda: stage.game.replace(len(stage.game.steps) - 1, second))
    user.settle()
    user.tap("Part 2")
    assert state(user).tile("red") == {"part-2"}

"""The thread and its states. Vision is replaced, and each frame's picture is its observation."""

import queue
from dataclasses import replace

import pytest

from basics.errors import InputError
from companion.cameras.source import Frame
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.tracking import live
from companion.tracking.status import Detector
from tests.games.finding_nessie.table import setup_for
from tests.tracking.stage import SEEN_LAKE, Stage
from vision.box import Box
from vision.observation import Observation, Trouble

BOX = Box((), SEEN_LAKE)
PATIENCE_S = 20


class PassThrough:
    def __init__(self, box, colors):
        self.wants = None

    def see(self, picture, time_s):
        if isinstance(picture, Exception):
            raise picture
        return picture


class Camera:
    problem, finished = None, False

    def __init__(self):
        self.frames = queue.Queue()

    def see(self, observation, time_s):
        self.frames.put(Frame(observation, time_s))

    def read(self, wants):
        try:
            return self.frames.get(timeout=0.01)
        except queue.Empty:
            return None


@pytest.fixture
def referee(monkeypatch):
    monkeypatch.setattr(live, "Watcher", PassThrough)
    monkeypatch.setattr(live, "RETRY_S", 0.01)
    referee = live.LiveReferee(Game.start(RULES, setup_for()), BOX)
    referee.heard = queue.Queue()
    referee.listen(referee.heard.put)
    yield referee
    referee.close()


def film(referee, **options):
    """A table whose observations go to a new camera."""
    stage, camera = Stage(**options), Camera()
    stage.tracker = camera
    referee.watch(camera)
    stage.wait(2)
    return stage, camera


def wait_for(referee, condition):
    while not condition(status := referee.heard.get(timeout=PATIENCE_S)):
        pass
    return status


def catch_up(referee, stage):
    return wait_for(referee, lambda status: status.frame and status.frame.time_s == stage.time_s)


def test_a_game_goes_on_across_cameras(referee):
    stage, _ = film(referee)
    stage.dive("red", 2, "part-1")
    assert catch_up(referee, stage).detector is Detector.WATCHING
    referee.watch(None)
    wait_for(referee, lambda status: status.detector is Detector.NO_CAMERA)
    stage, _ = film(referee, starts={"red": 2, "blue": 4})
    stage.dive("blue", 4, "part-2")
    catch_up(referee, stage)
    assert [turn.found for turn in referee.game.state.turns] == [("part-1",), ("part-2",)]


def test_an_occupied_area_halts_until_it_is_overruled(referee):
    stage, _ = film(referee)
    stage.stand("red", 4, rest_s=2)
    assert catch_up(referee, stage).alert.halts
    referee.overrule()
    assert referee.status.alert is None
    assert referee.game.state.turns[0].overruled


def test_the_detector_says_what_is_wrong(referee):
    stage, camera = film(referee)
    camera.see(Observation(trouble=Trouble.TOO_DARK), stage.time_s + 1)
    assert "lamp" in wait_for(referee, lambda status: status.detector is Detector.TOO_DARK).advice
    camera.problem = "Unplugged."
    assert wait_for(referee, lambda status: status.detector is Detector.NO_CAMERA).advice == "Unplugged."
    referee.paused = True
    wait_for(referee, lambda status: status.detector is Detector.PAUSED)


@pytest.mark.parametrize("error", [InputError("The disk is full."), ZeroDivisionError()])
def test_a_failure_is_shown_and_refereeing_goes_on(referee, error):
    stage, camera = film(referee)
    camera.see(error, stage.time_s)
    assert wait_for(referee, lambda status: status.detector is Detector.FAILED).advice
    stage.wait(1)
    stage.dive("red", 1, "part-1")
    catch_up(referee, stage)
    assert referee.game.state.tile("red") == {"part-1"}


def test_a_box_with_another_lake_is_refused():
    with pytest.raises(InputError, match="another lake"):
        live.LiveReferee(
            Game.start(RULES, setup_for()), Box((), replace(SEEN_LAKE, areas=SEEN_LAKE.areas[1:]))
        )

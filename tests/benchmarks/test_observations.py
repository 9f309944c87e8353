from pathlib import Path

from benchmarks import observations
from tests.tracking.stage import Stage
from vision.observation import Observation, Trouble

BOX = Path(__file__).parents[2] / "sample_images" / "sample.box"


def test_a_video_is_watched_again_only_when_it_or_the_players_change(tmp_path, monkeypatch):
    watched, video = [], tmp_path / "game.mp4"
    look = Stage().eyes.look(None, False, False)
    monkeypatch.setattr(observations, "watch", lambda *what: watched.append(what) or [(0.0, look)])
    for footage, colors in ((b"a", ["red"]), (b"a", ["red"]), (b"b", ["red"]), (b"b", ["blue"])):
        video.write_bytes(footage)
        [(_, kept)] = observations.recorded(video, BOX, colors, tmp_path)
        assert kept.divers == look.divers
    assert len(watched) == 3


def test_a_replay_warns_as_the_command_does():
    recording = [(time_s, Observation(trouble=Trouble.TOO_DARK)) for time_s in range(5)]
    referee = observations.replay(recording, BOX, ["red", "yellow"])
    assert not referee.game.state.turns
    assert "too dark" in referee.warnings[0]

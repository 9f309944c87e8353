"""`track` and `demo`, through the real pipeline on the sample game."""

import errno
import json
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from basics.callbacks import quietly
from calibration.box_file import load_box
from companion.cameras.footage import open_footage
from companion.cameras.source import Frame
from companion.cli.main import main
from companion.games.finding_nessie.setup import Setup
from companion.household.demo import DEMO_PLAYERS, demo_footage_path
from companion.household.home import sample_folder
from companion.household.shelf import sample_path
from companion.library.library import Library
from companion.records.writer import RecordFile
from companion.tracking.layout import lake_layout
from companion.tracking.video import VideoReferee

FOOTAGE = str(demo_footage_path())


def scoring(turn):
    return turn["player"], turn["dived"], turn["extra"], {*turn["found"]} - {"nothing", "lookalike"}


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    """The set-up and the first find, as a video file."""
    path = tmp_path_factory.mktemp("footage") / "first dive.avi"
    frames = list(islice(open_footage(demo_footage_path()).frames(lambda time_s: time_s < 8), 100))
    rate = (len(frames) - 1) / (frames[-1].time_s - frames[0].time_s)
    return Path(film(path, frames, rate))


def test_the_demo_plays_to_its_winner(capsys):
    assert main(["demo", "--json"]) == 0
    game = json.loads(capsys.readouterr().out)
    truth = json.loads((sample_folder() / "demo" / "game.json").read_text())
    assert list(map(scoring, game["turns"])) == list(map(scoring, truth["turns"]))
    assert [{key: foul[key] for key in ("kind", "player", "turn")} for foul in game["fouls"]] == truth[
        "fouls"
    ]
    assert (game["winner"], game["questions"]) == (truth["winner"], [])


def test_a_tracked_video_is_recorded_replayed_and_kept(opening, tmp_path, capsys):
    record = tmp_path / "game.jsonl"
    record.write_text("an older game")
    players = " Red=Player 1 , YELLOW"
    assert (
        main(
            [
                "track",
                str(opening),
                "--players",
                players,
                "--out",
                str(record),
                "--force",
                "--library",
                "--json",
            ]
        )
        == 0
    )
    tracked = json.loads(capsys.readouterr().out)
    assert [player["name"] for player in tracked["players"]] == ["Player 1", "Yellow"]
    assert tracked["tiles"]["red"]
    assert main(["replay", str(record), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == tracked
    assert len(Library().pictures(tracked["id"])) >= len(tracked["tiles"]["red"])


def test_a_truncated_video_gives_the_game_so_far_and_a_warning(opening, tmp_path, capsys):
    cut = tmp_path / "cut.avi"
    cut.write_bytes(opening.read_bytes()[: opening.stat().st_size * 3 // 4])
    assert main(["track", str(cut), "--players", "red,yellow"]) == 0
    printed = capsys.readouterr()
    assert "Red dives" in printed.out
    assert "truncated" in printed.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([FOOTAGE, "--players", "red"], "2 to 4 players, not 1"),
        ([FOOTAGE, "--players", "red,blue,green,yellow,pink"], "not 5"),
        ([FOOTAGE, "--players", "red,Red"], "Only one player"),
        ([FOOTAGE, "--players", "red,=Player"], "needs a diver's color"),
        ([FOOTAGE, "--players", "red,plaid"], "'plaid' is not a diver color"),
        (["missing.mp4", "--players", "red,blue"], "missing.mp4"),
        (["kept.txt", "--players", "red,blue"], "kept.txt: this is not a video"),
        ([FOOTAGE, "--players", "red,blue", "--box", "kept.txt"], "kept.txt"),
        ([FOOTAGE, "--players", "red,blue", "--out", "kept.txt"], "already exists"),
        ([FOOTAGE, "--players", "red,blue", "--out", "nowhere/game.jsonl"], "no folder"),
        (["kept.txt", "--players", "red,blue", "--out", "kept.txt", "--force"], "that this command reads"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("kept.txt").write_text("kept")
    assert main(["track", "--out", "game.jsonl", "--box", str(sample_path()), *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert Path("kept.txt").read_text() == "kept"
    assert not Path("game.jsonl").exists()


def test_a_color_that_the_box_has_no_photo_of_is_remarked_on(opening, capsys):
    assert main(["track", str(opening), "--players", "red,blue"]) == 0
    assert "no photo of a blue diver" in capsys.readouterr().err


def film(path, frames, rate):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, frames[0].picture.shape[1::-1])
    for frame in frames:
        writer.write(frame.picture)
    writer.release()
    return str(path)


def track(capsys, *arguments, status=0):
    assert main(["track", *map(str, arguments), "--players", "red,yellow", "--json"]) == status
    printed = capsys.readouterr()
    return json.loads(printed.out), printed.err


def test_several_videos_are_one_game(opening, tmp_path, capsys):
    frames = list(open_footage(opening).frames())
    rate, half = 1 / frames[1].time_s, len(frames) // 2
    halves = film(tmp_path / "a.avi", frames[:half], rate), film(tmp_path / "b.avi", frames[half:], rate)
    assert track(capsys, *halves)[0]["turns"] == track(capsys, opening)[0]["turns"]


def test_a_time_lapse_is_named_and_is_no_game(tmp_path, capsys):
    frames = list(open_footage(demo_footage_path()).frames(lambda time_s: round(time_s * 10) % 4 == 0))
    fast = film(tmp_path / "fast.avi", frames, len(frames) / 10)
    game, warnings = track(capsys, fast, "--library")
    assert "time-lapse" in warnings
    assert (game["turns"], game["fouls"], Library().games()) == ([], [], [])


def test_footage_with_no_game_adds_none_to_the_library(tmp_path, capsys):
    black = film(tmp_path / "black.avi", [Frame(np.zeros((240, 320, 3), np.uint8), 0.0)] * 10, 10)
    assert "nothing was added" in track(capsys, black, "--library")[1]
    assert not Library().games()


def test_a_game_that_the_library_cannot_take_is_still_printed(opening, capsys):
    Library().path.mkdir(parents=True)
    game, warnings = track(capsys, opening, "--library", status=2)
    assert game["tiles"]["red"]
    assert "The game was not saved" in warnings


def test_a_game_whose_record_cannot_be_written_is_still_printed(opening, tmp_path, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(RecordFile, "_append", full)
    game, warnings = track(capsys, opening, "--out", tmp_path / "game.jsonl", status=2)
    assert game["tiles"]["red"]
    assert "no space left" in warnings


def test_the_debug_folder_tells_why_a_turn_was_decided_so(opening, tmp_path, capsys):
    track(capsys, opening, "--debug", tmp_path / "why")
    turn = tmp_path / "why" / "turn-01"
    assert "in the end: Dive(red" in (turn / "why.txt").read_text()
    assert list(turn.glob("*s-seen.jpg"))


@pytest.mark.parametrize(("until_s", "asked"), [(39.8, {"red"}), (60, {"red", "yellow"})])
def test_turns_that_are_missing_from_the_demo_are_asked_about(until_s, asked):
    demo, box = open_footage(demo_footage_path()), load_box(sample_path())
    with_gap = SimpleNamespace(
        duration_s=0,
        frames=lambda wants: demo.frames(lambda at_s: not 21.8 <= at_s < until_s and wants(at_s)),
    )
    referee = VideoReferee(Setup(DEMO_PLAYERS, lake_layout(box.lake)), box)
    referee.follow(with_gap, quietly)
    state = referee.game.state
    assert asked <= {question.player for question in state.questions}
    assert [foul.kind for foul in state.fouls] == ["occupied-area"] * (until_s < 40)
    assert state.tile("yellow") == {"part-1", "part-2", "part-6"}
    assert (state.turns[-1].player, "part-2" in state.turns[-1].found) == ("red", True)

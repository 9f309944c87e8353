"""`track` and `demo`, through the real pipeline on the sample game."""

import json
from itertools import islice
from pathlib import Path

import cv2
import pytest

from companion.cameras.footage import open_footage
from companion.cli.main import main
from companion.household.demo import demo_footage_path
from companion.household.home import sample_folder
from companion.household.shelf import sample_path
from companion.library.library import Library

FOOTAGE = str(demo_footage_path())


def scoring(turn):
    return turn["player"], turn["dived"], turn["extra"], {*turn["found"]} - {"nothing", "lookalike"}


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    """The set-up and the first find, as a video file."""
    path = tmp_path_factory.mktemp("footage") / "first dive.avi"
    frames = list(islice(open_footage(demo_footage_path()).frames(lambda time_s: time_s < 8), 100))
    rate = (len(frames) - 1) / (frames[-1].time_s - frames[0].time_s)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, frames[0].picture.shape[1::-1])
    for frame in frames:
        writer.write(frame.picture)
    writer.release()
    return path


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

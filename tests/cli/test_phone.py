"""`nessie phone` as a process of its own, with Chromium for the phone and the sample game for its camera."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from calibration.photos import encode_jpeg
from companion.cameras.footage import open_footage
from companion.cli.main import main
from companion.demo import demo_footage_path
from companion.home import home
from companion.library.library import Library
from tests.cameras.waiting import until
from tests.remote.browser import open_browser, write_camera_film
from tests.remote.conftest import LOOPBACK, Phone

FILM_RATE = 5
LEAD_IN_S = 3
"""For the page to start sending."""

COMMAND = ["phone", "--host", LOOPBACK, "--port", "0"]


@contextmanager
def nessie_phone(*options):
    """Yields what it printed at the start, and a phone that has followed the link."""
    command = [sys.executable, "-X", "utf8", "-m", "companion", *COMMAND, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed and (line := process.stdout.readline()):
                printed += line
            url = re.search(r"https://\S+", printed)[0]
            yield printed, Phone(url, home() / "phone" / f"{LOOPBACK}.pem", "scoreboard")
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0 or sys.platform == "win32"


def scan(printed):
    """Each character is two squares of the code, and what is drawn is light."""
    lines = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    squares = [[char in half for char in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.pad(np.array(squares[:-1], np.uint8) * 255, 4, constant_values=255)
    return cv2.QRCodeDetector().detectAndDecode(picture.repeat(8, 0).repeat(8, 1))[0]


def sample_film():
    due_s = -LEAD_IN_S
    for frame in open_footage(demo_footage_path()).frames():
        while due_s < frame.time_s + 0.01:
            yield frame.picture
            due_s += 1 / FILM_RATE


def show_the_set_up(phone):
    """The film will not wait, so the lake is found and the divers are placed before it starts."""
    still = encode_jpeg(next(sample_film()))
    until(lambda: phone.request("frame", still) and "turn" in phone.state()["game"]["headline"], pause_s=0.2)


@pytest.fixture
def film(tmp_path):
    yield write_camera_film(tmp_path / "game.y4m", sample_film(), FILM_RATE)
    (tmp_path / "game.y4m").unlink()  # Half a gigabyte, and pytest keeps its folders.


def test_the_sample_game_is_followed_to_its_winner_through_a_browser(film):
    truth = json.loads(demo_footage_path().with_suffix(".json").read_text())
    with nessie_phone("--players", "red=Player 1,yellow") as (_, scoreboard), open_browser(film) as browser:
        show_the_set_up(scoreboard)
        browser.get(scoreboard.url.geturl())
        browser.tap("Use this one as the camera")
        until(lambda: "wins!" in browser.text(), patience_s=truth["seconds"] + 30, pause_s=1)
        assert "Player 1 wins!" in browser.text()
        seen = scoreboard.state()
    assert (seen["camera"], seen["game"]["winner"]) == ("another", truth["winner"])
    [listed] = Library().games()
    state = Library().resume(listed.id).state
    for color in truth["players"]:
        found = {label for turn in truth["turns"] if turn["player"] == color for label in turn["found"]}
        assert state.tile(color) == found - {"lucky-fish"}


def test_players_are_chosen_on_the_phone_and_the_game_can_be_resumed():
    with nessie_phone() as (printed, phone):
        assert scan(printed) == phone.url.geturl()
        assert "red" in phone.state()["colors"]
        tries = [("red",), ("red", "plaid"), ("blue", "red"), ("red", "green")]
        assert [phone.act("start", *colors).status for colors in tries] == [409, 400, 204, 409]
    with nessie_phone("--resume") as (_, phone):
        assert [player["name"] for player in phone.state()["game"]["players"]] == ["Blue", "Red"]
    assert len(Library().games()) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--players", "red"], "2 to 4 players"),
        (["--players", "red,plaid"], "plaid"),
        (["--box", "missing.box"], "missing.box"),
        (["--host", "kitchen"], "not an address"),
        (["--resume"], "no unfinished game"),
    ],
)
def test_bad_input_exits_with_its_cause_and_saves_nothing(capsys, options, cause):
    assert main([*COMMAND, *options]) == 2
    assert cause in capsys.readouterr().err
    assert Library().games() == []

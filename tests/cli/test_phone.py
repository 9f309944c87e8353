"""`nessie phone`: as a process of its own, and with Chromium for a phone that films the sample game."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager

import numpy as np
import pytest

from calibration.photos import encode_jpeg
from companion.cameras.footage import open_footage
from companion.cli.main import main
from companion.cli.phone_host import Host
from companion.cli.track import parse_players
from companion.household.demo import demo_footage_path
from companion.household.home import home
from companion.household.shelf import sample_path
from companion.library.database import LibraryError
from companion.library.library import Library
from companion.web.server.link import Link
from companion.web.server.server import PhoneServer
from tests.cameras.waiting import until
from tests.web.browser import open_browser
from tests.web.conftest import LOOPBACK, Phone
from tests.web.scanning import scan_code
from tests.web.stepped_film import SteppedFilm

COMMAND = ["phone", "--host", LOOPBACK, "--port", "0"]


def scoreboard_at(url):
    return Phone(url, home() / "phone" / f"{LOOPBACK}.pem", "scoreboard")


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
            yield printed, scoreboard_at(url)
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0 or sys.platform == "win32"


def scan(printed):
    """Each character is two squares of the code, and what is drawn is light."""
    lines = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    squares = [[char in half for char in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.pad(np.array(squares[:-1], np.uint8) * 255, 4, constant_values=255)
    return scan_code(picture.repeat(8, 0).repeat(8, 1))


def test_the_sample_game_is_followed_to_its_winner_through_a_browser(tmp_path, monkeypatch):
    truth = json.loads(demo_footage_path().with_suffix(".json").read_text())
    film = SteppedFilm(tmp_path / "camera.y4m", open_footage(demo_footage_path()).frames())
    monkeypatch.setattr("companion.web.server.link.Feed", lambda *_: film)
    link = Link()
    with (
        closing(Host(link, sample_path())) as host,
        closing(PhoneServer(link, LOOPBACK, 0)) as server,
        open_browser(film.path) as browser,
    ):
        host.start(parse_players("red=Player 1,yellow"))
        browser.get(server.url)
        while host.wins.empty():
            until(lambda before=film.delivered: film.delivered > before or not host.wins.empty())
        browser.sees("Player 1 wins!")
        seen = scoreboard_at(server.url).state()
    assert (seen["camera"], seen["game"]["winner"]) == ("another", truth["winner"])
    [listed] = Library().games()
    state = Library().resume(listed.id).state
    for color in truth["players"]:
        found = {label for turn in truth["turns"] if turn["player"] == color for label in turn["found"]}
        assert state.tile(color) == found - {"lucky-fish"}


def test_the_command_referees_the_frames_that_it_is_sent():
    still = encode_jpeg(next(open_footage(demo_footage_path()).frames()).picture)
    with nessie_phone("--players", "red=Player 1,yellow") as (_, phone):
        until(
            lambda: phone.request("frame", still) and phone.state()["game"]["headline"] == "Player 1's turn",
            patience_s=300,
            pause_s=0.2,
        )


def test_players_are_chosen_on_the_phone_and_the_game_can_be_resumed():
    with nessie_phone() as (printed, phone):
        assert scan(printed) == phone.url.geturl()
        assert "red" in phone.state()["colors"]
        tries = [("red",), ("red", "plaid"), ("blue", "red"), ("red", "green")]
        assert [phone.act("start", *colors).status for colors in tries] == [409, 400, 204, 409]
    with nessie_phone() as (_, phone):
        until(lambda: '"Resume"' in phone.request("screen").body.decode())
    with nessie_phone("--resume") as (_, phone):
        assert [player["name"] for player in phone.state()["game"]["players"]] == ["Blue", "Red"]
    assert len(Library().games()) == 1


def test_a_game_that_cannot_be_saved_is_reported_and_fails_the_command(capsys, monkeypatch):
    def full(*_):
        raise LibraryError("library.sqlite3: the disk is full.")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Library, "extend", full)
    monkeypatch.setattr("companion.cli.phone._invite", interrupt)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main([*COMMAND, "--players", "red,yellow"]) == 2
    assert "Not saved: library.sqlite3: the disk is full." in capsys.readouterr().err


def test_a_link_holds_until_a_new_one_is_asked_for():
    paths = []
    for options in ([], [], ["--new-link"]):
        with nessie_phone(*options) as (_, phone):
            paths.append(phone.url.path)
    assert paths[0] == paths[1] != paths[2]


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

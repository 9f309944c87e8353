"""A family's first evening on a phone: once with no computer, and once over `nessie phone`."""

import json
from contextlib import closing
from itertools import islice

import pytest

from companion.cameras.footage import open_footage
from companion.cli.main import main
from companion.cli.phone_host import Host
from companion.household.demo import demo_footage_path
from companion.household.home import sample_folder
from companion.library.library import Library
from companion.tracking.report import game_json
from companion.web.server.link import Link
from companion.web.server.server import PhoneServer
from tests.site.films import FilmForServer, FilmForWorker
from tests.site.phone import install, tiles
from tests.web.browser import open_browser
from tests.web.conftest import LOOPBACK
from tests.web.stepped_film import RATE, evenly

PHOTOS = [
    sample_folder() / "photos" / "tile.jpg",
    *sorted(sample_folder().glob("unsorted/*.jpg")),
    *sorted(sample_folder().glob("photos/lake-*.jpg")),
]
TRUTH = json.loads(demo_footage_path().with_suffix(".json").read_text())

MID_DIVE_S = 6
"""By then the first dive has shown both its parts, and its lid is still off."""


def pictures():
    return evenly(open_footage(demo_footage_path()).frames())


def teach_the_box(browser):
    browser.tap("My boxes", "New box", "Start", "From a file")
    browser.choose_files(*PHOTOS)
    browser.tap("Next", "All are right")
    browser.sees("17 of 17 areas")
    browser.tap("Next", "Finish")
    browser.sees("Your box is ready")
    browser.tap("New game")
    browser.until(lambda: browser.find("By camera"))


def play_to_the_win(browser, film):
    """Returns the picture of the table as it was left."""
    browser.tap("Color of player 2")
    browser.sees("Choose a color")  # Until then, "Yellow" may be a player's name on the page.
    browser.tap("Yellow", "By camera", "Ready")
    browser.sees("Divers to the edge!")
    for picture in pictures():
        film.show(picture)
        if "Red wins!" in browser.text():
            break
    browser.sees("Red wins!")
    assert tiles(browser) == [[1, 2, 3, 4, 5, 6], [1, 2, 6]]
    return picture


def start_a_rematch(browser, film, table):
    browser.tap("Play again")
    browser.until(lambda: tiles(browser) == [[], []])
    for _ in range(4 * RATE):
        film.show(table)
    browser.sees("Set the lake up again")
    assert tiles(browser) == [[], []]


def add_a_missed_part_in_the_first_dive(browser, film):
    for picture in islice(pictures(), MID_DIVE_S * RATE):
        film.show(picture)
    browser.until(lambda: tiles(browser) == [[1, 5], []])
    browser.tap("Pause", "Add a find")
    browser.sees("What was found?")
    browser.tap("Part 6")
    browser.until(lambda: 6 in tiles(browser)[0])
    browser.sees("Red dives")


def kill_the_tab(browser, film):
    page = browser.page_process()
    browser.switch_to.new_window("tab")
    page.kill()
    # Until Chromium has reaped it, a new page is sent to the service worker in it, and never loads.
    browser.until(lambda: not page.is_running(), "the tab's process to end")
    browser.prepare_tab()
    film.attach(browser)


def spend_the_evening(browser, film, reopen, folder):
    """Returns a backup, and the parts that Red had when the tab was killed."""
    teach_the_box(browser)
    start_a_rematch(browser, film, play_to_the_win(browser, film))
    add_a_missed_part_in_the_first_dive(browser, film)
    before = tiles(browser)
    assert browser.errors() == []
    kill_the_tab(browser, film)
    reopen()
    browser.sees("Red dives")
    assert tiles(browser) == before
    browser.tap("Back")
    browser.until(lambda: browser.find("Leave") or browser.find("House games"))
    browser.tap(*["Leave"] * bool(browser.find("Leave")), "House games", "Files", "Make a backup")
    folder.mkdir()
    return browser.save_file(folder), before[0]


@pytest.fixture
def check_on_the_desktop(tmp_path, monkeypatch, capsys):
    def check(backup, parts):
        monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "desktop"))
        assert main(["games", "restore", str(backup)]) == 0
        library = Library()
        states = [library.resume(game.id).state for game in library.games()]
        won, rematch = sorted(states, key=lambda state: state.winner is None)
        assert rematch.tile("red") == {f"part-{number}" for number in parts}

        (box,) = (tmp_path / "desktop").glob("boxes/*.box")
        capsys.readouterr()
        track = ["track", str(demo_footage_path()), "--box", str(box), "--players", "red,yellow", "--json"]
        assert main(track) == 0
        native, report = json.loads(capsys.readouterr().out), game_json(won)
        assert report["winner"] == native["winner"] == TRUTH["winner"]
        assert len(report["turns"]) == len(TRUTH["turns"])
        assert [*map(essence, report["turns"])] == [*map(essence, native["turns"])]

    return check


def essence(turn):
    """Tokens that do nothing are found or not by where a frame falls."""
    counted = {label for label in turn["found"] if label not in ("lookalike", "nothing")}
    return turn["player"], turn["area"], turn["dived"], turn["extra"], counted


def test_with_no_computer_and_no_network(tmp_path, check_on_the_desktop):
    def reopen():
        browser.get(address)
        browser.tap("Resume")

    film = FilmForWorker(tmp_path / "camera.y4m", next(pictures()))
    with open_browser(film.path) as browser:
        film.attach(browser)
        address = install(browser)
        browser.refresh()
        evening = spend_the_evening(browser, film, reopen, tmp_path / "downloads")
    check_on_the_desktop(*evening)


def test_over_nessie_phone(tmp_path, monkeypatch, check_on_the_desktop):
    film, link = FilmForServer(tmp_path / "camera.y4m", next(pictures())), Link()
    monkeypatch.setattr("companion.web.server.link.Feed", film.feed)
    with (
        closing(Host(link, None)),
        closing(PhoneServer(link, LOOPBACK, 0)) as server,
        open_browser(film.path) as browser,
    ):
        browser.get(server.url)
        evening = spend_the_evening(browser, film, lambda: browser.get(server.url), tmp_path / "downloads")
    check_on_the_desktop(*evening)

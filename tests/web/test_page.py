"""The page in a real browser, over HTTPS."""

from contextlib import closing
from urllib.parse import urlsplit

import pytest

from calibration.photos import decode_picture
from companion.flows.core.blocks import Button, Grid, Icon, Page, Tile
from companion.flows.core.commands import Back
from companion.flows.core.flow import Flow
from companion.games.finding_nessie.moves import Ask, CallFoul, Dive, Doubt, Find, FoulKind
from companion.tracking.status import Alert, Detector, Status
from companion.web.server.server import PhoneServer
from tests.cameras.films import scene
from tests.cameras.waiting import until
from tests.web.browser import open_browser
from tests.web.conftest import LOOPBACK
from tests.web.tables import ask_photo, lay_table, play
from tools.driver.browser import write_camera_film

DENY_CAMERA = "navigator.mediaDevices.getUserMedia = () => Promise.reject({name: 'NotAllowedError'})"
SLOW_CAMERA = """
const devices = navigator.mediaDevices, open = devices.getUserMedia.bind(devices);
devices.getUserMedia = (wish) => new Promise((wake) => setTimeout(wake, 2000)).then(() => open(wish));
"""
LINES_OF_LABELS = """
return [...document.querySelectorAll(".tile .text, .button > span:last-child")].map((text) => {
    const range = new Range();
    range.selectNodeContents(text);
    return range.getClientRects().length;
});
"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with open_browser(write_camera_film(tmp_path_factory.mktemp("film") / "still.y4m", scene(1))) as browser:
        yield browser


@pytest.fixture
def browser(chromium, server):
    yield chromium
    chromium.get("about:blank")
    chromium.resize(360, 640)
    assert chromium.errors() == []


def fresh_frame(camera):
    camera.read()
    return until(camera.read)


def test_a_wrong_secret_shows_only_advice(browser, server):
    browser.get(f"{server.url[:-2]}/")
    assert browser.text() == "This link is wrong or out of date. Scan the code on the computer again."
    assert browser.execute_script("return [innerWidth, getComputedStyle(document.body).fontSize]") == [
        360,
        "22px",
    ]


def test_the_camera_comes_back_after_a_wifi_drop_a_lock_a_turn_and_a_reload(browser, server, link):
    camera = link.open_camera()
    browser.get(server.url)
    assert fresh_frame(camera).picture[5, 5, 2] > 230

    browser.set_wifi(False)
    browser.sees("does not answer")
    assert "phone" in until(lambda: camera.problem)
    browser.set_wifi(True)
    until(lambda: not camera.problem and "does not answer" not in browser.text())

    browser.execute_script("document.querySelector('video').srcObject.getTracks()[0].stop()")
    for disturb in (lambda: None, lambda: browser.resize(640, 360), browser.refresh):
        disturb()
        assert fresh_frame(camera).time_s < fresh_frame(camera).time_s


def test_a_second_phone_is_a_scoreboard_until_it_asks_to_be_the_camera(browser, server, link):
    game, camera = lay_table(link).game, link.open_camera()
    link.claim_camera("the propped phone")
    browser.get(server.url)
    browser.sees("Blue's turn")
    browser.tap("Undo")
    browser.sees("Red dives")
    browser.sees("Taken back: ")
    assert game.can_redo
    assert "Scoreboard" in browser.text()
    assert camera.latest() is None
    browser.tap("Use this one as the camera")
    until(camera.read)


def test_fouls_and_questions_are_settled_on_the_phone_and_names_stay_text(browser, server, link):
    name = "<img src=x><b>Player 2</b>"
    referee = lay_table(link, ("W" * 40, name, "", ""))
    referee.status = Status(Detector.WATCHING, alert=Alert(FoulKind.OCCUPIED_AREA, "blue", f"{name}!", True))
    play(link, CallFoul(FoulKind.OCCUPIED_AREA, "blue"))
    browser.get(server.url)
    browser.sees(f"{name}!")
    browser.tap("Allow it")
    browser.until(lambda: not browser.find("Allow it"), "the tap to arrive before the question does")
    play(link, Dive("blue", 71), Ask(1, Doubt.TOKEN, ("part-3", "lookalike")), Ask(2, Doubt.UNSEEN_DIVE))
    browser.sees(f"{name}, tap the one that matches.")
    assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    browser.tap("Part 3")
    browser.sees(f"{name}, what did you find?")
    browser.tap("Part 4", "Lucky fish", "That's all", "Close lid")
    browser.sees("goes again")
    assert referee.status.alert is None
    assert referee.game.state.tile("blue") == {"part-3", "part-4"}


def test_a_calibration_photo_is_taken_with_the_shutter(browser, server, link):
    link.has_window = True
    photos = []
    ask_photo(link, "Put all the lids on.", photos.append)
    browser.get(server.url)
    browser.sees("Put all the lids on.")
    browser.tap("Take the photo")
    assert decode_picture(until(lambda: photos)[0], "photo")[5, 5, 2] > 230


def test_a_shutter_that_is_tapped_while_the_camera_starts_still_takes_the_photo(browser, server, link):
    link.has_window = True
    photos = []
    browser.get(server.url)
    browser.execute_script(SLOW_CAMERA)
    ask_photo(link, "Put all the lids on.", photos.append)
    browser.tap("Take the photo")
    assert decode_picture(until(lambda: photos)[0], "photo")[5, 5, 2] > 230


def test_a_lost_network_says_to_stop_and_shows_no_stale_game(browser, server, link):
    lay_table(link)
    browser.get(server.url)
    browser.sees("Watching")
    browser.set_wifi(False)
    browser.sees("Stop playing")
    assert "Watching" not in browser.text()
    browser.set_wifi(True)
    browser.sees("Blue's turn")


def test_quick_undos_all_count(browser, server, link):
    game = lay_table(link).game
    steps = len(game.steps)
    browser.get(server.url)
    undo = browser.until(lambda: browser.find("Undo"))
    browser.execute_script("for (const _ of [1, 2, 3]) arguments[0].click()", undo)
    until(lambda: len(game.steps) == steps - 3)


def test_a_phone_that_denies_its_camera_does_not_take_the_role(browser, server, link):
    link.open_camera()
    link.claim_camera("the propped phone")
    browser.get(server.url)
    browser.execute_script(DENY_CAMERA)
    browser.tap("Use this one as the camera")
    browser.sees("may not use the camera")
    assert link.camera_phone == "the propped phone"


def test_a_scoreboard_stays_one_when_the_server_restarts(browser, server, link):
    link.open_camera()
    link.claim_camera("the propped phone")
    browser.get(server.url)
    browser.sees("Scoreboard")
    server.close()
    browser.sees("Stop playing")
    with closing(PhoneServer(link, LOOPBACK, urlsplit(server.url).port)):
        browser.sees("Use this one as the camera")
        assert link.camera_phone is None


def test_the_camera_is_not_asked_for_again_after_a_rest(browser, server, link):
    track = "return document.querySelector('video').srcObject.getTracks()[0]"
    camera = link.open_camera()
    browser.get(server.url)
    until(camera.read)
    first = browser.execute_script(f"{track}.id")
    camera.close()
    until(lambda: not browser.execute_script(f"{track}.enabled"))
    until(link.open_camera().read)
    assert browser.execute_script(f"{track}.id") == first


def test_a_phone_with_no_voice_is_told_once_how_to_get_one(browser, server, link):
    lay_table(link)
    browser.get(server.url)
    browser.sees("Blue's turn")
    browser.execute_script("speechSynthesis.getVoices = () => []")
    play(link, Dive("blue", 71), Find("part-1"))
    browser.sees("Add a voice")
    browser.until(lambda: "Add a voice" not in browser.text())
    browser.tap("Undo")
    browser.until(lambda: "Taken back" in browser.text())
    assert "Add a voice" not in browser.text()


def test_a_long_word_on_a_tile_or_a_button_is_not_broken(browser, server, link):
    words = ("Фиолетовый", "Коричневый", "Glücksfisch", "Rot")

    class Tiles(Flow):
        def view(self):
            tiles = Grid([Tile(word, Back(), Icon("edit")) for word in words], cell=90)
            return Page("Tiles", tiles, footer=[Button("Попробовать", Back(), icon="edit")] * 2)

    link.change(lambda: link.session.push(Tiles(link.session)))
    browser.resize(320, 640)
    browser.get(server.url)
    browser.sees("Glücksfisch")
    assert browser.execute_script(LINES_OF_LABELS) == [1] * (len(words) + 2)

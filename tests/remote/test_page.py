"""The page in a real browser, over HTTPS."""

import pytest

from calibration.photos import decode_picture
from companion.games.finding_nessie.moves import Ask, Dive, Doubt, FoulKind
from companion.tracking.status import Alert, Detector, Status
from tests.cameras.films import scene
from tests.cameras.waiting import until
from tests.remote.browser import open_browser, write_camera_film
from tests.remote.tables import lay_table


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with open_browser(write_camera_film(tmp_path_factory.mktemp("film") / "still.y4m", scene(1))) as browser:
        yield browser


@pytest.fixture
def browser(chromium, server):
    yield chromium
    chromium.get("about:blank")
    chromium.resize(360, 640)
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []


def fresh_frame(camera):
    camera.read()
    return until(camera.read)


def test_a_wrong_secret_shows_only_advice(browser, server):
    browser.get(f"{server.url[:-2]}/")
    assert browser.text() == "This link is wrong or out of date. Scan the code on the computer again."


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
    browser.sees("Red is diving")
    assert game.can_redo
    assert "Scoreboard" in browser.text()
    assert camera.latest() is None
    browser.tap("Use this one as the camera")
    until(camera.read)


def test_fouls_and_questions_are_settled_on_the_phone_and_names_stay_text(browser, server, link):
    name = "<img src=x><b>Player 2</b>"
    referee = lay_table(link, ("W" * 40, name, "", ""))
    referee.status = Status(Detector.WATCHING, alert=Alert(FoulKind.OCCUPIED_AREA, "blue", f"{name}!", True))
    referee.game.play(Dive("blue", 71))
    referee.game.play(Ask(1, Doubt.TOKEN, ("part-3", "lookalike")))
    referee.game.play(Ask(2, Doubt.UNSEEN_DIVE))
    browser.get(server.url)
    browser.sees(f"{name}, which token is this?")
    assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    for words in ("Let it stand", "part 3", "part 4", "a lucky fish", "That is all"):
        browser.tap(words)
    browser.sees("You go again")
    assert referee.status.alert is None
    assert referee.game.state.tile("blue") == {"part-3", "part-4"}


def test_a_calibration_photo_is_taken_with_the_shutter(browser, server, link):
    photos = []
    link.ask_photo("Put all the lids on.", photos.append)
    browser.get(server.url)
    browser.sees("Put all the lids on.")
    browser.tap("Take the photo")
    assert decode_picture(until(lambda: photos)[0], "photo")[5, 5, 2] > 230

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from calibration.photos import encode_jpeg
from companion.household.home import home
from companion.web.server import network, server
from companion.web.server.phone_page import PhonePage, qr_picture
from tests.cameras.films import scene
from tests.web.conftest import LOOPBACK, Phone
from tests.web.scanning import scan_code
from tools.driver.nessie import match, place_divers


@pytest.fixture
def on_loopback(monkeypatch):
    monkeypatch.setattr(server, "choose_addresses", lambda _: network.choose_addresses(LOOPBACK))
    monkeypatch.setattr(server, "USUAL_PORT", 0)


class PhoneBesideApp(Phone):
    """The app answers on its own thread, which is the test's, so it is kept running during a request."""

    def request(self, *arguments, **query):
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(super().request, *arguments, **query)
            self.ui.wait_until(answer.done)
        return answer.result()


def scan(ui):
    address = scan_code(qr_picture(ui.app.host.phones.server.url)[..., 0])
    phone = PhoneBesideApp(address, home() / "phone" / f"{LOOPBACK}.pem", "first")
    phone.ui = ui
    return phone


def test_the_picker_hands_over_a_phone_that_scans_the_code(ui, on_loopback, monkeypatch):
    monkeypatch.setattr("companion.flows.desktop.cameras.list_cameras", list)
    cameras = []
    ui.act(lambda: ui.app.host.choose_camera(lambda camera, _: cameras.append(camera)))
    assert ui.app.host.phones is None
    ui.tap("Use my phone")
    assert ui.sees("not private")
    ui.check_layout()
    phone = scan(ui)
    phone.request("frame", encode_jpeg(scene(1)))
    ui.wait_until(lambda: cameras)
    assert cameras[0].read().picture.shape == scene(1).shape
    cameras[0].close()
    assert not ui.app.host.phones.link.wants_frames

    ui.open("phone")
    ui.tap("Switch phones off")
    with pytest.raises(ConnectionRefusedError):
        phone.state()


def test_quitting_the_app_stops_the_server(ui, on_loopback):
    ui.open("phone")
    phone = scan(ui)
    ui.restart()
    with pytest.raises(ConnectionRefusedError):
        phone.state()


def test_with_no_network_it_says_so_and_offers_another_try(ui, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", list)
    ui.open("phone")
    assert ui.sees("not on a home network")
    assert ui.find("Try again")


def test_a_scoreboard_shows_the_apps_game_and_its_undo_reaches_the_app(ui, on_loopback):
    ui.tap("New game")
    ui.tap("By taps")
    place_divers(ui)
    game = match(ui).game
    ui.open("phone")
    ui.tap("Done")
    phone = scan(ui)
    assert phone.state()["game"]["headline"] == "Red's turn"
    assert phone.request("label/part-1").headers["Content-Type"] == "image/png"
    phone.act("undo")
    assert game.state.unplaced == ["yellow"]
    ui.go_home()
    assert phone.state()["game"] is None


def test_a_phone_shows_the_apps_flows_and_taps_on_them(ui, on_loopback):
    def front():
        return json.loads(phone.request("screen").body)["views"][-1]

    ui.open("phone")
    phone = scan(ui)
    assert front()["title"] == "Connected!"
    ui.tap("Done")
    phone.request(
        "command", json.dumps({"flow": front()["flow"], "command": {"type": "open", "route": "settings"}})
    )
    assert ui.sees("Every foul stops play")
    assert front()["title"] == "Settings"


def test_a_phone_can_neither_see_nor_tap_the_computers_files(ui, on_loopback):
    ui.open("phone")
    phone = scan(ui)
    ui.tap("Done")
    ui.act(lambda: ui.app.session.pick_file("Open", [".box"], print))
    (view,) = json.loads(phone.request("screen").body)["views"]
    phone.request("command", json.dumps({"flow": view["flow"], "command": {"type": "back"}}))
    assert view["title"] == "Connected!" and ui.find("Folder above")


def test_the_link_stays_the_same_until_phones_are_switched_off(ui, on_loopback):
    links = []
    for leave in (ui.restart, lambda: ui.tap("Switch phones off"), ui.settle):
        ui.open("phone")
        links.append(scan(ui).url.path)
        leave()
    assert links[0] == links[1] != links[2]


def test_a_resumed_game_asks_before_it_listens_for_its_phone_again(ui, on_loopback, monkeypatch):
    def send_a_frame():
        scan(ui).request("frame", encode_jpeg(scene(1)))
        ui.wait_until(lambda: not isinstance(ui.app.session.page, PhonePage))

    monkeypatch.setattr("companion.flows.desktop.cameras.list_cameras", list)
    for name in ("New game", "By camera", "Use the sample", "Use my phone"):
        ui.tap(name)
    send_a_frame()
    ui.settle()
    ui.tap("Ready")
    for name in ("Back", "Leave", "Resume"):
        ui.tap(name)
    assert ui.app.host.phones.link.wants_frames

    ui.restart()
    ui.tap("Resume")
    assert ui.app.host.phones is None
    ui.tap("Show the code")
    send_a_frame()
    assert ui.app.session.camera.latest().picture.shape == scene(1).shape

import pytest

from calibration.photos import encode_jpeg
from companion.app.camera import CameraPicker
from companion.app.phone import PhonePage, link, qr_picture
from companion.household.home import home
from companion.remote import network, server
from tests.cameras.films import scene
from tests.remote.conftest import LOOPBACK, Phone
from tests.remote.scanning import scan_code
from tools.driver.nessie import match, place_divers


@pytest.fixture
def on_loopback(monkeypatch):
    monkeypatch.setattr(server, "choose_addresses", lambda _: network.choose_addresses(LOOPBACK))
    monkeypatch.setattr(server, "USUAL_PORT", 0)


def scan():
    address = scan_code(qr_picture(PhonePage.server.url)[..., 0])
    return Phone(address, home() / "phone" / f"{LOOPBACK}.pem", "first")


def test_the_picker_hands_over_a_phone_that_scans_the_code(ui, on_loopback, monkeypatch):
    monkeypatch.setattr("companion.app.camera.list_cameras", list)
    cameras = []
    ui.open(CameraPicker(cameras.append))
    assert PhonePage.server is None
    ui.tap("Use my phone")
    assert ui.sees("not private")
    ui.check_layout()
    phone = scan()
    phone.request("frame", encode_jpeg(scene(1)))
    ui.wait_until(lambda: cameras)
    assert cameras[0].read().picture.shape == scene(1).shape
    cameras[0].close()
    assert not link.wants_frames

    ui.open("phone")
    ui.tap("Switch phones off")
    with pytest.raises(ConnectionRefusedError):
        phone.state()


def test_quitting_the_app_stops_the_server(ui, on_loopback):
    ui.open("phone")
    phone = scan()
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
    phone = scan()
    assert phone.state()["game"]["headline"] == "Red's turn"
    assert phone.request("label/part-1").headers["Content-Type"] == "image/png"
    phone.act("undo")
    assert game.state.unplaced == ["yellow"]
    ui.app.go_home()
    assert phone.state()["game"] is None


def test_a_resumed_game_asks_before_it_listens_for_its_phone_again(ui, on_loopback, monkeypatch):
    def send_a_frame():
        scan().request("frame", encode_jpeg(scene(1)))
        ui.wait_until(lambda: not isinstance(ui.app.page, PhonePage))

    monkeypatch.setattr("companion.app.camera.list_cameras", list)
    for name in ("New game", "By camera", "Use the sample", "Use my phone"):
        ui.tap(name)
    send_a_frame()
    ui.settle()
    ui.tap("Ready")
    for name in ("Back", "Leave", "Resume"):
        ui.tap(name)
    assert link.wants_frames

    ui.restart()
    ui.tap("Resume")
    assert PhonePage.server is None
    ui.tap("Show the code")
    send_a_frame()
    assert ui.app.session.camera.latest().picture.shape == scene(1).shape

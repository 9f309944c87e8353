import re
import socket
from contextlib import closing
from pathlib import Path

import pytest

from basics.errors import InputError
from calibration.photos import encode_jpeg, encode_png
from companion.games.finding_nessie.moves import Ask, Clearing, Dive, Doubt, EndDive
from companion.remote import limits
from companion.remote import server as server_module
from companion.remote.routes import make_app
from companion.remote.server import PhoneServer
from tests.cameras.films import scene
from tests.remote.conftest import LOOPBACK
from tests.remote.tables import lay_table

JPEG = encode_jpeg(scene(1))


def test_every_route_needs_the_secret(link, phone):
    rules = list(make_app(link, "wrong").url_map.iter_rules())
    assert len(rules) > 10
    for rule in rules:
        path, body = re.sub("<.*>", "1", rule.rule), JPEG if "POST" in rule.methods else None
        assert phone.request(path, body).status == 403
        assert phone.request(path.removeprefix("/wrong"), body).status == 403
    page = phone.request("")
    assert page.status == 200
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_a_sender_outside_the_local_network_is_refused(link):
    client = make_app(link, "secret").test_client()
    statuses = [
        client.get("/secret/state", environ_base={"REMOTE_ADDR": ip}) for ip in ("10.0.0.9", "93.184.216.34")
    ]
    assert [response.status_code for response in statuses] == [200, 403]


def test_one_phone_is_the_camera_until_another_takes_over(link, phone, second_phone):
    camera = link.open_camera()
    assert phone.request("frame", JPEG).status == 204
    assert camera.read().picture.shape == scene(1).shape
    assert second_phone.request("frame", JPEG).status == 409
    assert camera.read() is None
    assert (phone.state()["camera"], second_phone.state()["camera"]) == ("you", "another")
    second_phone.act("be-camera")
    assert [each.request("frame", JPEG).status for each in (phone, second_phone)] == [409, 204]
    camera.close()
    assert not phone.state()["wants_frames"]


@pytest.mark.parametrize("body", [b"", b"words", JPEG[:-200], encode_png(scene(1))], ids=len)
def test_a_malformed_frame_is_refused_and_the_next_is_taken(link, phone, second_phone, body):
    camera = link.open_camera()
    assert second_phone.request("frame", body).status == 400
    assert camera.latest() is None
    assert phone.request("frame", JPEG).status == 204


def test_size_is_limited(phone, monkeypatch):
    assert phone.request("frame", b"", {"Content-Length": limits.MAX_PICTURE_BYTES + 1}).status == 413
    assert phone.request("action", b" " * 3000).status == 413
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    assert b"too many pixels" in phone.request("frame", JPEG).body


def test_rate_is_limited_for_each_address(phone, monkeypatch):
    now = [0.0]
    rate = limits.RateLimit(lambda: now[0])
    assert sum(rate.allows("a") for _ in range(100)) == limits.REQUESTS_PER_SECOND
    assert rate.allows("b")
    now[0] += 1
    assert rate.allows("a")
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0)
    assert phone.request("state").status == 429


@pytest.mark.parametrize(
    "body", ["", "[]", '{"action": 1}', '{"action": "answer", "words": [1]}', "[" * 1500], ids=len
)
def test_a_malformed_action_is_refused(link, phone, body):
    lay_table(link)
    assert phone.request("action", body).status == 400


def test_two_phones_that_tap_undo_together_undo_once(link, phone, second_phone):
    game = lay_table(link).game
    steps, moment = len(game.steps), phone.state()["game"]["moment"]
    assert [each.act("undo", moment=moment).status for each in (phone, second_phone)] == [204, 409]
    assert len(game.steps) == steps - 1
    phone.act("redo")
    assert len(game.steps) == steps


def test_the_board_tells_fouls_and_questions_but_no_area(link, phone):
    game = lay_table(link).game
    for move in (Dive("blue", 71), Ask(1, Doubt.TOKEN, ("part-3", "lookalike")), EndDive(Clearing.NOT_CLEAR)):
        game.play(move)
    board = phone.state()["game"]
    assert board["foul"]["text"].startswith("Blue, a token was still showing")
    assert not re.search(r"area|7\d", str({**board, "moment": "", "edition": ""}))
    assert phone.request("question/1").headers["Content-Type"] == "image/jpeg"
    assert phone.act("answer", "treasure").status == 409
    assert phone.act("answer", "part-3").status == 204
    assert game.state.tile("blue") == {"part-3"}


def test_a_photo_is_taken_only_when_asked_for(link, phone):
    photos = []
    assert phone.request("photo", JPEG).status == 409
    link.ask_photo("Lids on", photos.append)
    assert [phone.request("photo", body).status for body in (b"words", JPEG)] == [400, 204]
    assert photos == [JPEG]


def test_a_phone_that_falls_silent_while_connecting_holds_up_no_other(server, phone):
    server._server.timeout = 600
    with socket.create_connection((LOOPBACK, phone.url.port)):
        assert phone.request("state").status == 200


def test_a_port_in_use_is_refused_if_chosen_and_avoided_if_not(link, phone, monkeypatch):
    with pytest.raises(InputError, match="in use"):
        PhoneServer(link, LOOPBACK, phone.url.port)
    monkeypatch.setattr(server_module, "USUAL_PORT", phone.url.port)
    with closing(PhoneServer(link, LOOPBACK)) as other:
        assert phone.url.netloc not in other.url
        assert phone.url.path not in other.url


def test_it_stops_listening_when_closed(server, phone):
    server.close()
    with pytest.raises(ConnectionRefusedError):
        phone.state()


def test_the_page_has_the_apps_colors():
    package = Path(server_module.__file__).parents[1]
    app = "".join((package / "app" / name).read_text("utf-8") for name in ("theme.py", "widgets/badges.py"))
    style = (package / "remote" / "page" / "style.css").read_text("utf-8")
    assert set(re.findall(r"#[0-9a-f]{6}\b", style)) <= set(re.findall("#[0-9a-f]{6}", app))

import re
from contextlib import closing

import pytest
import wakepy

from basics.errors import InputError
from calibration.photos import encode_jpeg, encode_png
from companion.flows.core.looks import PALETTE
from companion.games.finding_nessie.moves import Ask, Clearing, Dive, Doubt, EndDive
from companion.web.assets import PAGE_FOLDER
from companion.web.server import limits
from companion.web.server import server as server_module
from companion.web.server.pairing import forget_phones
from companion.web.server.routes import make_app
from companion.web.server.server import PhoneServer
from tests.cameras.films import scene
from tests.cameras.waiting import until
from tests.web.conftest import LOOPBACK
from tests.web.tables import ask_photo, lay_table, play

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
    play(link, Dive("blue", 71), Ask(1, Doubt.TOKEN, ("part-3", "lookalike")), EndDive(Clearing.NOT_CLEAR))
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
    ask_photo(link, "Lids on", photos.append)
    assert [phone.request("photo", body).status for body in (b"words", JPEG)] == [400, 204]
    assert photos == [JPEG]


def test_a_port_in_use_is_refused_if_chosen_and_avoided_if_not(link, phone, monkeypatch):
    with pytest.raises(InputError, match="in use"):
        PhoneServer(link, LOOPBACK, phone.url.port)
    monkeypatch.setattr(server_module, "USUAL_PORT", phone.url.port)
    with closing(PhoneServer(link, LOOPBACK)) as other:
        assert phone.url.netloc not in other.url


def test_it_stops_listening_when_closed(server, phone):
    server.close()
    with pytest.raises(ConnectionRefusedError):
        phone.state()


def test_a_link_survives_a_restart_until_phones_are_forgotten(link, server, phone):
    server.close()
    with closing(PhoneServer(link, LOOPBACK, phone.url.port)):
        assert phone.request("state").status == 200
    forget_phones()
    with closing(PhoneServer(link, LOOPBACK, phone.url.port)):
        assert phone.request("state").status == 403


def test_the_computer_stays_awake_while_it_listens(server):
    assert [mode.name for mode in until(wakepy.global_modes)] == ["keep.running"]
    server.close()
    assert wakepy.global_modes() == []


def test_a_frame_that_was_held_up_keeps_the_time_when_it_was_taken(link, phone):
    camera, stamps = link.open_camera(), []
    for taken in (1000, 995, "nan"):
        assert phone.request("frame", JPEG, taken=taken).status == 204
        stamps.append(camera.read().time_s)
    assert stamps[0] == stamps[1] < stamps[2]


def test_the_page_has_only_the_apps_colors():
    styles = "".join(path.read_text("utf-8") for path in PAGE_FOLDER.rglob("*.css"))
    assert not re.findall(r"#[0-9a-f]{3,8}\b", styles)
    assert "deep" in set(re.findall(r"var\(--([\w-]+)", styles)) & set(PALETTE)

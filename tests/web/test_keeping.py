from dataclasses import replace

from companion.flows.desktop import cameras
from tests.flows.play.test_saving import full


def test_a_phone_is_not_shown_the_address_that_is_being_typed_on_the_computer(link, phone, monkeypatch):
    session = link.session

    def ask():
        session.keep(replace(session.settings, camera="rtsp://user:secret@127.0.0.1/"))
        session.push(cameras.CameraPicker(session, print))
        session.send(cameras.Use("network"))

    monkeypatch.setattr(cameras, "list_cameras", list)
    link.change(ask)
    assert "secret" in str(link.call(lambda: session.view_of(session.flows[-1])))
    for route in ("screen", "state"):
        answer = phone.request(route)
        assert answer.status == 200 and b"secret" not in answer.body


def test_the_first_phone_gets_its_screen_on_a_full_disk(phone, monkeypatch):
    monkeypatch.setattr("companion.web.server.pairing.write_private", full)
    assert phone.request("screen").status == 200

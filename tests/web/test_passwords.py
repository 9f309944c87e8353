from dataclasses import replace

from companion.flows.desktop import cameras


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

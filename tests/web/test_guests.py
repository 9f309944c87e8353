"""The first phone to join is the family's. The second is a guest's."""

import json
from contextlib import closing

import pytest

from companion.web.file_dialogs import OfferFile
from companion.web.server import guests
from companion.web.server.pairing import forget_phones
from companion.web.server.server import PhoneServer
from tests.web.conftest import LOOPBACK, Phone
from tests.web.tables import lay_table


def front(phone):
    return json.loads(phone.request("screen").body)["views"][-1]


def tap(phone, command, view=None):
    body = json.dumps({"flow": (view or front(phone))["flow"], "command": command})
    assert phone.request("command", body).status == 204


def say_yes(family, guest, for_good=False):
    tap(guest, {"type": "command"})
    tap(family, {"type": "say-yes", "for_good": for_good})


@pytest.fixture
def guest(phone, second_phone):
    front(phone)
    return second_phone


def test_a_guest_watches_and_plays(link, phone, guest):
    game = lay_table(link).game
    assert front(guest)["flow"] == front(phone)["flow"]
    steps = len(game.steps)
    assert guest.act("undo").status == 204
    assert len(game.steps) == steps - 1


@pytest.mark.parametrize("route", ["history", "boxes", "settings", "wizard"])
def test_a_guest_neither_sees_nor_commands_what_the_family_keeps(link, phone, guest, route):
    tap(guest, {"type": "open", "route": route})
    assert front(guest)["flow"] == "guest"
    tap(guest, {"type": "go-home"}, front(phone))
    assert len(link.session.flows) > 1
    tap(guest, {"type": "back"})
    assert len(link.session.flows) == 1


def test_a_guest_downloads_nothing_until_the_family_says_yes(link, phone, guest):
    link.change(lambda: link.session.push(OfferFile(link.session, "Backup", "weekly.zip", b"all our games")))
    key = link.session.flows[-1].key
    assert phone.request("resource", key=key).body == b"all our games"
    assert guest.request("resource", key=key).status == 404
    tap(guest, {"type": "command"})
    tap(guest, {"type": "say-yes", "for_good": True}, front(phone))
    tap(phone, {"type": "back"})
    assert guest.request("resource", key=key).status == 404
    say_yes(phone, guest)
    assert guest.request("resource", key=key).body == b"all our games"


def test_a_yes_runs_out(link, phone, guest, monkeypatch):
    tap(phone, {"type": "open", "route": "boxes"})
    say_yes(phone, guest)
    assert front(guest)["flow"] != "guest"
    later = link.session.host.now_s() + 60 * guests.YES_MINUTES
    monkeypatch.setattr(link.session.host, "now_s", lambda: later)
    assert front(guest)["flow"] == "guest"


@pytest.mark.parametrize(("for_good", "shown"), [(False, False), (True, True)])
def test_only_the_familys_phones_are_remembered(link, server, phone, guest, certificate, for_good, shown):
    tap(phone, {"type": "open", "route": "boxes"})
    say_yes(phone, guest, for_good)
    server.close()
    with closing(PhoneServer(link, LOOPBACK, phone.url.port)):
        assert (front(guest)["flow"] != "guest", front(phone)["flow"] != "guest") == (shown, True)
    forget_phones()
    with closing(PhoneServer(link, LOOPBACK, 0)) as anew:
        seen = [front(Phone(anew.url, certificate, name))["flow"] for name in ("second", "first")]
        assert [flow == "guest" for flow in seen] == [False, True]

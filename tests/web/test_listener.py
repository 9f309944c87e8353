"""Connections that stall, and bodies that are not wanted."""

import socket
from contextlib import ExitStack, closing

import pytest

from companion.web.server import listener
from tests.web.conftest import LOOPBACK


@pytest.fixture
def never_timing_out(monkeypatch):
    """So that `state` can be answered only beside the stalled connections, not after them."""
    monkeypatch.setattr(listener, "SILENCE_S", 600)


@pytest.mark.parametrize("count", [1, 18, 100])
def test_phones_that_fall_silent_while_connecting_hold_up_no_other(never_timing_out, phone, count):
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(socket.create_connection((LOOPBACK, phone.url.port)))
        assert phone.request("state").status == 200


def test_slow_uploads_hold_up_no_other_phone(never_timing_out, phone):
    with ExitStack() as stack:
        for _ in range(16):
            upload = stack.enter_context(closing(phone.connect()))
            upload.request(
                "POST", f"{phone.url.path}frame?phone=slow", bytes(1000), {"Content-Length": 99_000}
            )
        assert phone.request("state").status == 200


def test_an_upload_that_stalls_is_given_up(phone, monkeypatch):
    monkeypatch.setattr(listener, "SILENCE_S", 0.05)
    assert phone.request("frame", bytes(1000), {"Content-Length": 99_000}).status == 400


@pytest.mark.parametrize("path", ["/wrong/files", "files"])
def test_an_upload_without_the_secret_or_from_a_guest_is_refused_before_its_body_is_sent(
    never_timing_out, phone, path
):
    assert phone.request(path, b"x", {"Content-Length": 490_000_000}).status == 403

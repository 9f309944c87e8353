"""Connections that stall, and one that is not HTTPS."""

import http.client
import socket
from contextlib import ExitStack, closing

import pytest

from tests.web.conftest import LOOPBACK


@pytest.fixture
def never_timing_out(server):
    """So that `state` can be answered only beside the stalled connections, not after them."""
    server._listener.timeout = 600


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


@pytest.mark.parametrize("path", ["", "/"])
def test_an_address_typed_with_http_is_explained(phone, path):
    with closing(http.client.HTTPConnection(phone.url.netloc, timeout=30)) as connection:
        connection.request("GET", path or phone.url.path)
        response = connection.getresponse()
        assert (response.status, response.headers["Content-Type"]) == (400, "text/html")
        assert b"must begin with https://" in response.read()

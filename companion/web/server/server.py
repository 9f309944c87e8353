"""The phones' server. While it listens, the computer stays awake."""

import threading
from contextlib import suppress
from ipaddress import IPv4Address

from wakepy import keep

from basics.errors import InputError
from basics.messages import msg
from companion.web.server.certificate import certificate_for
from companion.web.server.link import Link
from companion.web.server.listener import Listener
from companion.web.server.network import choose_addresses, local_addresses
from companion.web.server.pairing import pairing_secret
from companion.web.server.routes import make_app

USUAL_PORT = 8642
"""A link, an accepted warning and a granted camera all hold for one port, so the same one is tried first."""


class PhoneServer:
    def __init__(self, link: Link, host: str | None = None, port: int | None = None) -> None:
        """Without a port it takes the usual one, or any free one if that is in use."""
        listening, self._address = choose_addresses(host)
        self._link, secret = link, pairing_secret()
        self._listener = self._listen(listening, port, secret)
        self.url = f"https://{self._address}:{self._listener.port}/{secret}/"
        self._closed = threading.Event()
        self._waker = threading.Thread(target=self._keep_awake, name="awake", daemon=True)
        self._waker.start()

    @property
    def reachable(self) -> bool:
        """Whether the computer still has the address in `url`."""
        return self._address.is_loopback or self._address in local_addresses()

    def close(self) -> None:
        self._listener.stop()
        self._closed.set()
        self._waker.join()
        self._link.camera_phone = None

    def _keep_awake(self) -> None:
        """wakepy must begin and end on one thread, and a server is started and closed from several."""
        with keep.running(on_fail="pass"):
            self._closed.wait()

    def _listen(self, address: IPv4Address, port: int | None, secret: str) -> Listener:
        app, certificate = make_app(self._link, secret), certificate_for(self._address)
        for attempt in (USUAL_PORT, 0) if port is None else (port,):
            with suppress(OSError):
                return Listener(str(address), attempt, app, certificate)
        raise InputError(
            msg(
                "Cannot listen on {address}, port {port}. "
                "The port is in use, or the address is not this computer's.",
                address=str(address),
                port=port or USUAL_PORT,
            )
        )

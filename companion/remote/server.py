"""The HTTPS server. It listens from when it is made until it is closed, and each one has a new secret."""

import logging
import secrets
import socket
import ssl
import threading
from typing import Any

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from basics.errors import InputError
from companion.remote import limits
from companion.remote.certificate import certificate_for
from companion.remote.link import Link
from companion.remote.network import choose_addresses, local_addresses
from companion.remote.routes import make_app

USUAL_PORT = 8642
"""A browser remembers an accepted warning and a granted camera by port, so the same one is tried first."""

SECRET_BYTES = 16

THREADS = 16
"""A browser opens up to six connections, and one left by a locked phone holds a thread for `TIMEOUT_S`."""

TIMEOUT_S = 5


class _LateHandshake(BuiltinSSLAdapter):
    """cheroot shakes hands on its one accepting thread, where a phone losing Wi-Fi would hold up the rest."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _QuietServer(wsgi.Server):
    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: Any = False) -> None:
        """Every browser breaks off its first connections, to show its warning."""
        logging.getLogger(__name__).debug(msg, exc_info=traceback)


class PhoneServer:
    def __init__(self, link: Link, host: str | None = None, port: int | None = None) -> None:
        """Without a port it takes the usual one, or any free one if that is in use."""
        listening, reachable = choose_addresses(host)
        secret, certificate = secrets.token_urlsafe(SECRET_BYTES), str(certificate_for(reachable))
        app = make_app(link, secret)
        for attempt in (USUAL_PORT, 0) if port is None else (port,):
            server = _QuietServer(
                (str(listening), attempt), app, THREADS, timeout=TIMEOUT_S, shutdown_timeout=1
            )
            server.ssl_adapter = _LateHandshake(certificate, certificate)
            server.max_request_body_size = limits.MAX_PICTURE_BYTES
            server.max_request_header_size = limits.MAX_HEADER_BYTES
            try:
                server.prepare()
                break
            except OSError:
                continue
        else:
            raise InputError(
                f"Cannot listen on {listening}, port {port or USUAL_PORT}. "
                "The port is in use, or the address is not this computer's."
            )
        self.url = f"https://{reachable}:{server.bind_addr[1]}/{secret}/"
        self._link, self._server, self._address = link, server, reachable
        threading.Thread(target=server.serve, name="phone-server", daemon=True).start()

    @property
    def reachable(self) -> bool:
        """Whether the computer still has the address in `url`."""
        return self._address.is_loopback or self._address in local_addresses()

    def close(self) -> None:
        self._server.stop()
        self._link.camera_phone = None

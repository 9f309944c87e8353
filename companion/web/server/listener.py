"""HTTPS for a few phones on poor Wi-Fi, where a connection that stalls must hold up no other."""

import logging
import re
import socket
import ssl
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from companion.web.server import limits
from companion.web.server.signposts import NOT_HTTPS, language_of, signpost

SILENCE_S = 5
"""A connection that says nothing for this long is closed."""

_TLS_HANDSHAKE = b"\x16"
"""The first byte that a browser sends for https://."""


class _LateHandshake(BuiltinSSLAdapter):
    """cheroot shakes hands on its one accepting thread, where a phone losing Wi-Fi would hold up the rest."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class Listener(wsgi.Server):
    """Each request has a thread of its own, where cheroot's fixed pool would make it queue."""

    def __init__(self, address: str, port: int, app: Flask, certificate: Path) -> None:
        """Raises OSError if it cannot listen there."""
        super().__init__((address, port), app, 1, request_queue_size=64, timeout=SILENCE_S)
        self.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        self.max_request_body_size = limits.MAX_FILE_BYTES
        self.max_request_header_size = limits.MAX_HEADER_BYTES
        self.keep_alive_conn_limit = limits.MAX_CONNECTIONS
        self._room = threading.Semaphore(limits.MAX_CONNECTIONS)
        self.prepare()
        threading.Thread(target=self.serve, name="phone-server", daemon=True).start()

    def process_conn(self, conn: HTTPConnection) -> None:
        if self._room.acquire(blocking=False):
            threading.Thread(target=self._answer, args=[conn], name="phone-request", daemon=True).start()
        else:
            conn.close()

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: Any = False) -> None:
        """Every browser breaks off its first connections, to show its warning."""
        logging.getLogger(__name__).debug(msg, exc_info=traceback)

    def _answer(self, connection: HTTPConnection) -> None:
        stays_open = False
        try:
            with suppress(OSError):
                stays_open = _is_https(connection.socket) and connection.communicate()  # type: ignore[no-untyped-call]
            with suppress(OSError):
                self.put_conn(connection) if stays_open else connection.close()
        finally:
            self._room.release()


def _is_https(peer: ssl.SSLSocket) -> bool:
    """Someone who typed http:// is told so, past the TLS layer."""
    if peer.version() or socket.socket.recv(peer, 1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
        return True
    request = socket.socket.recv(peer, limits.MAX_HEADER_BYTES).decode("latin-1")
    wanted = re.search(r"(?im)^accept-language:(.*)", request)
    page = signpost(NOT_HTTPS, language_of(wanted[1] if wanted else ""))
    head = f"HTTP/1.1 400 Bad Request\r\nContent-Type: text/html\r\nContent-Length: {len(page)}\r\n\r\n"
    socket.socket.sendall(peer, head.encode() + page)
    return False

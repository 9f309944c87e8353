"""HTTPS for a few phones on poor Wi-Fi, where a connection that stalls must hold up no other."""

import asyncio
import socket
import threading
from pathlib import Path
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.web.server import limits

SILENCE_S = 5
"""A request whose body stops coming for this long is given up."""


class Listener:
    """It serves from when it is made until `stop`. A body is read only as far as `app` asks for it."""

    def __init__(self, address: str, port: int, app: Flask, certificate: Path) -> None:
        """Raises OSError if it cannot listen there."""
        listening = socket.create_server((address, port))
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        self.port: int = listening.getsockname()[1]
        self._app = WSGIMiddleware(app, limits.MAX_REQUESTS)  # type: ignore[arg-type]
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            ssl_certfile=certificate,
            h11_max_incomplete_event_size=limits.MAX_HEADER_BYTES,
        )
        self._server = uvicorn.Server(config)
        serving = self._server.serve([listening])
        self._thread = threading.Thread(target=asyncio.run, args=[serving], name="phone-server", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = self._server.force_exit = True
        self._thread.join()

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        async def receive_in_time() -> Any:
            return await asyncio.wait_for(receive(), SILENCE_S)

        await self._app(scope, receive_in_time, send)

"""A folder served over HTTP on loopback, under a sub-path as on GitHub Pages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SUB_PATH = "/nessie-companion/"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, fetched: list[Path], *args: Any, **kwargs: Any) -> None:
        self._fetched = fetched
        super().__init__(*args, **kwargs)

    def translate_path(self, path: str) -> str:
        inside = path.startswith(SUB_PATH)
        file = super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/outside")
        self._fetched.append(Path(file, "index.html") if file.endswith("/") else Path(file))
        return file

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def served(folder: Path, fetched: list[Path] | None = None) -> Iterator[str]:
    """Yields the site's address. The files that are asked for are added to `fetched`."""
    handler = partial(_Handler, [] if fetched is None else fetched, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()

"""The data folder lives in memory. This tells what the browser's storage needs in order to match it.

A file is stored in chunks, so that one move rewrites a few pages of the library and not all of it.
"""

import hashlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

CHUNK_BYTES = 1 << 16
CLOCK_STEP_NS = 20_000_000
"""A file written this recently could be written again with no change in its time."""


@dataclass(frozen=True)
class _Stored:
    stamp: tuple[int, ...] | None
    """None if the file may have changed without showing it."""
    digests: list[bytes]


Change = tuple[str, int, bytes | None]
"""A file's path in the folder, a chunk's number, and its new content or None to delete it."""


def _files_in(folder: os.PathLike[str], prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each with its path in the folder. It runs before every screen, for which `rglob` is too slow."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry


class Mirror:
    def __init__(self, folder: Path) -> None:
        """What is in the folder now counts as stored."""
        self._folder = folder
        self._stored: dict[str, _Stored] = {}
        self._offered: dict[str, _Stored] = {}
        self._compare(None)
        self.confirm()

    def changes(self) -> list[Change]:
        """All that has changed since the last `confirm`. It must be stored whole or not at all."""
        changes: list[Change] = []
        self._compare(changes)
        for name, stored in self._stored.items():
            kept = len(self._offered[name].digests) if name in self._offered else 0
            changes += [(name, number, None) for number in range(kept, len(stored.digests))]
        return changes

    def confirm(self) -> None:
        """The last `changes` are stored."""
        self._stored = self._offered

    def _compare(self, changes: list[Change] | None) -> None:
        self._offered = {}
        for name, path in _files_in(self._folder) if self._folder.is_dir() else ():
            status = path.stat()
            stamp = status.st_ino, status.st_size, status.st_mtime_ns
            before = self._stored.get(name, _Stored(None, []))
            if stamp == before.stamp:
                self._offered[name] = before
                continue
            is_settled = time.time_ns() - status.st_mtime_ns > CLOCK_STEP_NS
            digests = []
            with Path(path).open("rb") as file:
                chunks = iter(partial(file.read, CHUNK_BYTES), b"") if status.st_size else [b""]
                for number, chunk in enumerate(chunks):
                    digests.append(hashlib.sha1(chunk, usedforsecurity=False).digest())
                    if changes is not None and digests[-1:] != before.digests[number : number + 1]:
                        changes.append((name, number, chunk))
            self._offered[name] = _Stored(stamp if is_settled else None, digests)

"""An MP4 or MOV file is a row of boxes, each of which states its size and kind."""

import os
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

_FIRST_KINDS = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MOST_BOXES = 100_000


def is_mp4(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(8)[4:] in _FIRST_KINDS


def boxes(path: Path) -> Iterator[tuple[bytes, int, int]]:
    """The kind, start and stated size of each. Another kind of file has none."""
    with path.open("rb") as file:
        length, start = file.seek(0, os.SEEK_END), 0
        for _ in range(_MOST_BOXES if is_mp4(path) else 0):
            file.seek(start)
            size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
            size = long_size if size == 1 else size
            if size < 8:
                return
            yield kind, start, size
            if (start := start + size) >= length:
                return


def creation_time(path: Path) -> datetime | None:
    """From the header with which the index begins. Editors often leave it at zero."""
    with path.open("rb") as file:
        for start in (start for kind, start, _ in boxes(path) if kind == b"moov"):
            file.seek(start + 12)
            kind, version, seconds = struct.unpack(">4sB3xI", file.read(12).ljust(12, b"\0"))
            if kind == b"mvhd" and version == 0 and seconds:
                return datetime(1904, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
    return None


def is_cut_mp4(path: Path) -> bool:
    length = path.stat().st_size
    return any(
        kind in (b"mdat", b"moov", b"moof") and start + size > length for kind, start, size in boxes(path)
    )

"""Clips: footage as a zip of JPEG pictures, which needs no FFmpeg. See docs/programmers/footage.md."""

import itertools
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

import cv2
import numpy as np

from basics.archive import Archive
from basics.errors import InputError
from basics.files import atomic_write
from basics.json_files import check_format
from basics.messages import msg
from calibration.photos import decode_picture
from companion.cameras.source import Frame, Wants, every_frame
from vision.arrays import Picture

VERSION = 1

REPEAT_MS = 100
"""A picture that stays is given again this often, as a camera would."""

MAX_MEMBERS = 50_000
MAX_MEMBER_BYTES = 20_000_000
"""Several times a 4K JPEG."""

_FORMAT = "nessie-clip"
_HEADER = "clip.json"
_MEMBER = re.compile(r"([0-9]{8})(?:_([0-9]{1,5})_([0-9]{1,5}))?\.jpg")
_BLOCK = 16
"""Patches lie on JPEG's own grid of blocks, so their edges do not show."""


class Clip:
    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.problem: str | None = None
        self.recorded: datetime | None = None
        self._path = path
        self._changes: dict[int, list[re.Match[str]]] = {}
        with Archive(self._path, MAX_MEMBERS) as archive:
            if _HEADER not in archive:
                raise InputError(msg("{path}: is a zip file, not a video.", path=path))
            check_format(archive.read_json(_HEADER), _FORMAT, VERSION, path)
            for member in filter(None, map(_MEMBER.fullmatch, sorted(archive.names))):
                self._changes.setdefault(int(member[1]), []).append(member)
        if not self._changes:
            raise InputError(msg("{path}: the clip holds no pictures.", path=path))
        self.duration_s = max(self._changes) / 1000

    def frames(self, wants: Wants = every_frame, start_s: float = 0.0) -> Iterator[Frame]:
        picture: Picture | None = None
        with Archive(self._path, MAX_MEMBERS) as archive:
            for start, end in itertools.pairwise([*self._changes, max(self._changes) + 1]):
                picture = self._changed(picture, self._changes[start], archive)
                for time_ms in range(start, end, REPEAT_MS):
                    if time_ms / 1000 >= start_s and wants(time_ms / 1000):
                        yield Frame(picture, time_ms / 1000)

    def _changed(self, before: Picture | None, members: list[re.Match[str]], archive: Archive) -> Picture:
        picture = np.zeros((0, 0, 3), np.uint8) if before is None else before.copy()
        for member in members:
            piece = decode_picture(archive.read(member[0], MAX_MEMBER_BYTES), f"{self._path}: {member[0]}")
            if member[2] is None:
                picture = piece
                continue
            place = picture[int(member[3]) :, int(member[2]) :][: piece.shape[0], : piece.shape[1]]
            if place.shape != piece.shape:
                raise InputError(
                    msg("{path}: {member} lies outside the picture.", path=self._path, member=member[0])
                )
            place[:] = piece
        return picture


def write_clip(path: Path, frames: Iterable[Frame], quality: int = 80) -> None:
    """Stores only what differs from the frame before, so rendered footage from a fixed camera is small."""
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps({"format": _FORMAT, "version": VERSION}))
        before: Picture | None = None
        for frame, following in itertools.pairwise(itertools.chain(frames, [None])):
            assert frame is not None
            pieces = _differences(before if following else None, frame.picture)
            for place, piece in pieces.items():
                options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
                name = f"{round(frame.time_s * 1000):08}{place}.jpg"
                archive.writestr(zipfile.ZipInfo(name), cv2.imencode(".jpg", piece, options)[1].tobytes())
            before = frame.picture.copy()


def _differences(before: Picture | None, picture: Picture) -> dict[str, Picture]:
    """The rectangles that changed, by the ending of their member's name."""
    if before is None or before.shape != picture.shape:
        return {"": picture}
    changed = (before != picture).any(axis=2)
    for axis in (0, 1):
        changed = np.logical_or.reduceat(changed, np.arange(0, changed.shape[axis], _BLOCK), axis)
    rectangles = cv2.connectedComponentsWithStats(changed.astype(np.uint8))[2][1:, :4] * _BLOCK
    return {f"_{x}_{y}": picture[y : y + height, x : x + width] for x, y, width, height in rectangles}

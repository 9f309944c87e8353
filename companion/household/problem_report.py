"""A problem report: the box, the last seconds that the camera saw, and what the players corrected.

It is a local file for `nessie evaluate`. See docs/programmers/app-formats.md.
"""

import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics.archive import Archive
from basics.errors import InputError
from basics.files import MEGABYTE, atomic_write
from basics.json_files import check_format
from basics.messages import message_of, msg
from basics.shapes import MalformedError, Word, decode, encode, keyed
from calibration.box_file import load_box, share_box
from calibration.photos import decode_face, decode_picture, encode_png
from companion.household import diagnostics
from companion.household.recent_frames import RecentFrame
from vision.arrays import Picture
from vision.box import Box

FORMAT = "nessie-report"
VERSION = 1
SUFFIX = ".nessie-report"

MAX_FRAMES = 400
MAX_CORRECTIONS = 1000
MAX_FRAME_BYTES = 8 * MEGABYTE

_INDEX, _BOX = "report.json", "box.box"


@dataclass(frozen=True)
class StoredFrame:
    time_s: float
    jpeg: bytes

    @property
    def picture(self) -> Picture:
        return decode_picture(self.jpeg, msg("The report's frame at {seconds} s", seconds=f"{self.time_s:g}"))


@dataclass(frozen=True, eq=False)
class Correction:
    """A token that the players say was misread. None stands for no token."""

    time_s: float
    turn: int
    area: int | None
    seen: str | None
    right: str | None
    face: Picture | None = None


@dataclass(frozen=True, eq=False)
class Report:
    box: Box
    colors: tuple[str, ...]
    frames: tuple[StoredFrame, ...]
    corrections: tuple[Correction, ...]
    about: Mapping[str, str] = field(default_factory=dict)
    """The program's version, the device, the camera and the last error."""


@dataclass(frozen=True)
class _FrameEntry:
    time_s: float
    file: str


@dataclass(frozen=True)
class _CorrectionEntry:
    time_s: float
    turn: int
    area: int | None = None
    seen: Word | None = None
    right: Word | None = None
    face: str | None = None


@dataclass(frozen=True)
class _Index:
    colors: tuple[Word, ...]
    frames: tuple[_FrameEntry, ...]
    corrections: tuple[_CorrectionEntry, ...]
    about: dict[str, str] | None = None


def write_report(
    path: Path,
    box_path: Path,
    colors: Sequence[str],
    frames: Sequence[StoredFrame | RecentFrame],
    corrections: Sequence[Correction],
    about: Mapping[str, str] | None = None,
) -> None:
    """No name goes into it. Frames that are alike share one file."""
    files = {jpeg: f"frames/{n}.jpg" for n, jpeg in enumerate(dict.fromkeys(frame.jpeg for frame in frames))}
    entries = []
    for number, item in enumerate(corrections[-MAX_CORRECTIONS:]):
        face = None if item.face is None else files.setdefault(encode_png(item.face), f"faces/{number}.png")
        entries.append(
            _CorrectionEntry(round(item.time_s, 3), item.turn, item.area, item.seen, item.right, face)
        )
    listed = tuple(_FrameEntry(round(frame.time_s, 3), files[frame.jpeg]) for frame in frames)
    index = {
        "format": FORMAT,
        "version": VERSION,
        **encode(
            _Index(tuple(colors), listed, tuple(entries), {**diagnostics.facts(), **(about or {})}), _Index
        ),
    }
    with atomic_write(path) as stream, zipfile.ZipFile(stream, "w", strict_timestamps=False) as archive:
        archive.writestr(_INDEX, json.dumps(index, indent=1))
        with archive.open(_BOX, "w") as box:
            share_box(box_path, box)
        for data, name in files.items():
            archive.writestr(name, data)


def is_report(path: Path) -> bool:
    """By its content, since mail programs rename files."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return path.suffix.lower() == SUFFIX
    with Archive(path) as archive:
        return _INDEX in archive


def read_report(path: Path) -> Report:
    with Archive(path) as archive:
        index = _read_index(archive)
        names = {entry.file for entry in index.frames}
        jpegs = {name: archive.read(name, MAX_FRAME_BYTES) for name in names}
        frames = tuple(StoredFrame(entry.time_s, jpegs[entry.file]) for entry in index.frames)
        corrections = tuple(_read_correction(archive, entry) for entry in index.corrections)
        with archive.unpacked(_BOX) as box:
            return Report(load_box(box), index.colors, frames, corrections, index.about or {})


def _read_index(archive: Archive) -> _Index:
    try:
        data = keyed(archive.read_json(_INDEX), _INDEX)
        check_format(data, FORMAT, VERSION, archive.path)
        index: _Index = decode(data, _Index, "report")
    except MalformedError as error:
        raise InputError(msg("{file}: {problem}.", file=archive.path, problem=message_of(error))) from error
    if len(index.frames) > MAX_FRAMES or len(index.corrections) > MAX_CORRECTIONS:
        raise InputError(
            msg(
                "{file}: has over {frames} frames or {corrections} corrections.",
                file=archive.path,
                frames=MAX_FRAMES,
                corrections=MAX_CORRECTIONS,
            )
        )
    return replace(index, frames=tuple(sorted(index.frames, key=lambda entry: entry.time_s)))


def _read_correction(archive: Archive, entry: _CorrectionEntry) -> Correction:
    face = None
    if entry.face:
        face = decode_face(archive.read(entry.face, MEGABYTE), f"{archive.path}: {entry.face}")
    return Correction(entry.time_s, entry.turn, entry.area, entry.seen, entry.right, face)

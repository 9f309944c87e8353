"""The box file: a zip of the owner's photos and edits, with the box computed from them as a cache."""

import hashlib
import json
import re
import zipfile
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from basics.archive import MAX_UNPACKED_BYTES, Archive
from basics.callbacks import Progress, Warn, quietly
from basics.errors import InputError
from basics.files import atomic_write, check_size
from basics.messages import joined, message_of, msg
from calibration import cache, manifest
from calibration.photos import MAX_PHOTO_BYTES, decode_face, suffix_of
from calibration.pixels import only_pixels
from calibration.source import Lesson, PhotoFile, Source, Tile
from vision.arrays import Picture
from vision.box import Box, Design
from vision.geometry import cut_out, rectangle

TILE_SIDE = 900
"""Pixels: the longer side of the camera tile's picture, enough for a tablet."""

_NAME_DIGITS = 24
_PHOTO_MEMBER = re.compile(rf"photos/[0-9a-f]{{{_NAME_DIGITS}}}\.[a-z]+")
_CACHE_INDEX, _CACHE_PICTURE = "cache/index.json", re.compile(r"cache/[a-z0-9-]+\.(png|jpg)")
_FIXED_DATE = (2026, 1, 1, 0, 0, 0)
"""For every member, so that the same box is always the same bytes."""
_fresh_pixels: WeakKeyDictionary[PhotoFile, bytes] = WeakKeyDictionary()
"""Of photos that have just been taken, which the wizard saves again after every step."""


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    member = zipfile.ZipInfo(name, _FIXED_DATE)
    member.external_attr = 0o644 << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED)


def _member_name(photo: PhotoFile, data: bytes) -> str:
    """After its content as it was first stored. The name then holds in every copy, and so does the cache."""
    if photo.member and _PHOTO_MEMBER.fullmatch(photo.member):
        return photo.member
    return f"photos/{hashlib.sha256(data).hexdigest()[:_NAME_DIGITS]}{suffix_of(data) or ''}"


def _pixels_of(photo: PhotoFile) -> bytes:
    data = _fresh_pixels.get(photo) or only_pixels(photo.read(), photo.name)
    if photo.path is None:
        _fresh_pixels[photo] = data
    return data


def _write(
    stream: IO[bytes],
    source: Source,
    read: Callable[[PhotoFile], bytes | None],
    cache_for: Callable[[str], dict[str, bytes]],
) -> None:
    """Copies the photos one at a time. One for which `read` gives None is left out."""
    with zipfile.ZipFile(stream, "w") as archive:
        members: dict[PhotoFile, str] = {}
        total = 0
        for photo in dict.fromkeys(source.photos):
            if (data := read(photo)) is None:
                continue
            if (name := _member_name(photo, data)) not in members.values():
                total += len(data)
                check_size(msg("{box}, with all its photos", box=source.name), total, MAX_UNPACKED_BYTES // 2)
                _add(archive, name, data)
            members[photo] = name
        source, name_of = _with_only(source, members), members.__getitem__
        _add(archive, manifest.MANIFEST, json.dumps(manifest.encode(source, name_of), indent=1).encode())
        for name, data in cache_for(cache.fingerprint(source, name_of)).items():
            _add(archive, name, data)


def _with_only(source: Source, photos: Container[PhotoFile]) -> Source:
    return replace(
        source,
        lake={name: photo for name, photo in source.lake.items() if photo in photos},
        tokens=tuple(item for item in source.tokens if item.photo in photos),
        divers={color: photo for color, photo in source.divers.items() if photo in photos},
        tile=source.tile if source.tile and source.tile.photo in photos else None,
        lessons=tuple(lesson for lesson in source.lessons if lesson.face in photos),
    )


def save_box(path: Path, source: Source, computed: Box | None, overwrite: bool = False) -> None:
    """`computed` is what `calibrate` made of `source`, or None to store no cache."""
    with atomic_write(path, overwrite) as stream:
        _write(stream, source, _pixels_of, lambda mark: cache.encode(computed, mark) if computed else {})


def copy_box(
    path: Path,
    stream: IO[bytes],
    change: Callable[[Source], Source] = lambda source: source,
    read: Callable[[PhotoFile], bytes | None] = PhotoFile.read,
) -> None:
    """For a `change` that leaves the cache true. The cache comes along, whichever version made it."""
    source = read_source(path)
    stored = cache.fingerprint(source, _stored_name)

    def cache_for(mark: str) -> dict[str, bytes]:
        with suppress(InputError), Archive(path) as archive:
            index = archive.read_json(_CACHE_INDEX)
            if isinstance(index, dict) and index.get("source") == stored:
                names = filter(_CACHE_PICTURE.fullmatch, archive.names)
                pictures = {name: only_pixels(archive.read(name, MAX_PHOTO_BYTES), name) for name in names}
                return {_CACHE_INDEX: json.dumps(index | {"source": mark}).encode(), **pictures}
        return {}

    _write(stream, change(source), read, cache_for)


def sparing(read: Callable[[PhotoFile], bytes], warn: Warn) -> Callable[[PhotoFile], bytes | None]:
    """For `copy_box`: a photo that cannot be read costs only itself."""

    def attempt(photo: PhotoFile) -> bytes | None:
        try:
            return read(photo)
        except InputError as error:
            warn(joined([message_of(error), msg("That photo is left out, and the rest of the box is kept.")]))
            return None

    return attempt


def share_box(path: Path, stream: IO[bytes], warn: Warn = quietly) -> None:
    """The one way for a box to leave the house. An earlier version stored more of a photo than its pixels."""
    copy_box(path, stream, read=sparing(_pixels_of, warn))


def _stored_name(photo: PhotoFile) -> str:
    return photo.member or ""


def read_source(path: Path) -> Source:
    with Archive(path) as archive:
        return manifest.read(archive)


def read_stored(path: Path, *, older: bool = False) -> tuple[Source, Box | None]:
    """The source, and the cache if it can be used. `older` takes an earlier version's. No photo is read."""
    with Archive(path) as archive:
        source = manifest.read(archive)
        return source, cache.read(archive, cache.fingerprint(source, _stored_name), older=older)


def covers(whole: Source, part: Source) -> bool:
    """Whether one stored box has the photos and edits of another, and its lessons and parts' names."""

    def taught(source: Source) -> set[tuple[str, str]]:
        return {(lesson.label, _stored_name(lesson.face)) for lesson in source.lessons}

    def shown(source: Source) -> object:
        return cache.fingerprint(source, _stored_name)

    def tile(source: Source) -> object:
        return source.tile and (_stored_name(source.tile.photo), source.tile.corners)

    kept = taught(whole) >= taught(part) and whole.parts.items() >= part.parts.items()
    return shown(whole) == shown(part) and tile(part) in (None, tile(whole)) and kept


def recompute(source: Source, progress: Progress = quietly) -> Box:
    from calibration.calibrate import calibrate  # A box with a fresh cache never needs this code.

    return calibrate(source, progress).box


def learn_again(path: Path, source: Source, progress: Progress = quietly) -> Box:
    """What an earlier version learned is kept if this one refuses the photos, or a token's have been lost."""
    with Archive(path) as archive:
        earlier = cache.read(archive, cache.fingerprint(source, _stored_name), older=True)
    try:
        learned = recompute(source, progress)
    except InputError:
        if earlier is None:
            raise
        return earlier
    return earlier if earlier and set(earlier.labels) - set(learned.labels) else learned


def lesson_face(lesson: Lesson) -> Picture:
    return decode_face(lesson.face.read(), lesson.face)


def with_lessons(computed: Box, source: Source) -> Box:
    """Lessons stay out of the cache, so teaching and unteaching need no calibration."""
    taught = (Design(lesson.label, lesson_face(lesson)) for lesson in source.lessons)
    return replace(computed, designs=(*computed.designs, *taught))


def load_box(path: Path) -> Box:
    """Quick with a usable cache; without one it calibrates again. The file is never changed."""
    source, computed = read_stored(path)
    return with_lessons(computed or learn_again(path, source), source)


def tile_picture(tile: Tile) -> Picture:
    """The finished picture of Nessie, cut out of its photo and straightened."""
    corners = np.array(tile.corners, np.float32)
    if not (tile.corners and cv2.isContourConvex(corners)):
        return tile.photo.open(TILE_SIDE).picture
    photo = tile.photo.open()
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    shape = np.array([top + bottom, left + right])
    width, height = (max(1, round(side)) for side in shape * TILE_SIDE / shape.max())
    to_original = cv2.getPerspectiveTransform(rectangle(width, height), corners)
    return cut_out(photo.picture, np.linalg.inv(photo.to_original) @ to_original, (width, height))


def read_tile(path: Path) -> Picture | None:
    tile = read_source(path).tile
    return tile_picture(tile) if tile else None

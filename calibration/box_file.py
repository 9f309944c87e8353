"""The box file: a zip of the owner's photos and edits, with the box computed from them as a cache."""

import hashlib
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from basics.archive import MAX_UNPACKED_BYTES, Archive
from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.files import atomic_write, check_size
from basics.messages import msg
from calibration import cache, manifest
from calibration.location import without_location
from calibration.photos import decode_face, suffix_of
from calibration.source import Lesson, PhotoFile, Source, Tile
from vision.arrays import Picture
from vision.box import Box, Design
from vision.geometry import cut_out, rectangle

TILE_SIDE = 900
"""Pixels: the longer side of the camera tile's picture, enough for a tablet."""

_NAME_DIGITS = 24
_FIXED_DATE = (2026, 1, 1, 0, 0, 0)
"""For every member, so that the same box is always the same bytes."""


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    member = zipfile.ZipInfo(name, _FIXED_DATE)
    member.external_attr = 0o644 << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED)


def _add_photos(archive: zipfile.ZipFile, source: Source) -> dict[PhotoFile, str]:
    """Copies them one at a time, unchanged but for their location. Each is named after its content."""
    members: dict[PhotoFile, str] = {}
    total = 0
    for photo in source.photos:
        data = without_location(photo.read())
        name = f"photos/{hashlib.sha256(data).hexdigest()[:_NAME_DIGITS]}{suffix_of(data) or ''}"
        if name not in members.values():
            total += len(data)
            check_size(msg("{box}, with all its photos", box=source.name), total, MAX_UNPACKED_BYTES // 2)
            _add(archive, name, data)
        members[photo] = name
    return members


def save_box(path: Path, source: Source, computed: Box | None, overwrite: bool = False) -> None:
    """`computed` is what `calibrate` made of `source`, or None to store no cache."""
    with atomic_write(path, overwrite) as stream, zipfile.ZipFile(stream, "w") as archive:
        members = _add_photos(archive, source)
        listing = manifest.encode(source, members.__getitem__)
        _add(archive, manifest.MANIFEST, json.dumps(listing, indent=1).encode())
        if computed is not None:
            for name, data in cache.encode(computed, cache.fingerprint(source, members.__getitem__)).items():
                _add(archive, name, data)


def _stored_name(photo: PhotoFile) -> str:
    return photo.member or ""


def read_source(path: Path) -> Source:
    with Archive(path) as archive:
        return manifest.read(archive)


def read_stored(path: Path) -> tuple[Source, Box | None]:
    """The source, and the cache if it can be used. No photo is read."""
    with Archive(path) as archive:
        source = manifest.read(archive)
        return source, cache.read(archive, cache.fingerprint(source, _stored_name))


def same_content(first: Source, second: Source) -> bool:
    """Whether two sources, both read from box files, differ in no more than their name."""
    return manifest.encode(replace(first, name=second.name), _stored_name) == manifest.encode(
        second, _stored_name
    )


def recompute(source: Source, progress: Progress = quietly) -> Box:
    from calibration.calibrate import calibrate  # A box with a fresh cache never needs this code.

    return calibrate(source, progress).box


def learn_again(path: Path, source: Source, progress: Progress = quietly) -> Box:
    """If this version refuses photos that an earlier one took, what that one learned is kept."""
    try:
        return recompute(source, progress)
    except InputError:
        with Archive(path) as archive:
            if earlier := cache.read(archive, cache.fingerprint(source, _stored_name), older=True):
                return earlier
        raise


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
    if not tile.corners:
        return tile.photo.open(TILE_SIDE).picture
    photo, corners = tile.photo.open(), np.array(tile.corners, np.float32)
    if not cv2.isContourConvex(corners):
        return tile.photo.open(TILE_SIDE).picture
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    shape = np.array([top + bottom, left + right])
    width, height = (max(1, round(side)) for side in shape * TILE_SIDE / shape.max())
    to_original = cv2.getPerspectiveTransform(rectangle(width, height), corners)
    return cut_out(photo.picture, np.linalg.inv(photo.to_original) @ to_original, (width, height))


def read_tile(path: Path) -> Picture | None:
    tile = read_source(path).tile
    return tile_picture(tile) if tile else None

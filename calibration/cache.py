"""The computed box as members of a box file, so that opening one needs no calibration."""

import hashlib
import json
from dataclasses import dataclass, fields, replace
from typing import Annotated

import cv2
import numpy as np

from basics.archive import Archive
from basics.errors import InputError
from basics.files import MEGABYTE
from basics.limits import Between, Check, Length
from basics.shapes import decode
from calibration import manifest
from calibration.photos import decode_photo, encode_jpeg, encode_png
from calibration.source import Source
from calibration.values import MAX_AREAS, Name, Neighbors, Number, Place, Quad, Whole, linked
from vision.arrays import Array, Picture, Point
from vision.box import CLOSE_UP_SIZE, FACE_SIZE, Area, Box, Design, Diver, Lake

RECOGNIZER_VERSION = 8
"""Raise it whenever calibration would make a different `Box` of the same photos, then remake sample.box."""
MAX_DESIGNS = 4_000

_INDEX, _FACES = "cache/index.json", "cache/faces.png"
_CLOSE_UP = "cache/close-up-{}.jpg"
_LAKE_PICTURES = ("empty", "opened", "closed")
_FACES_PER_ROW = 16
_MAX_PICTURE_BYTES = 120 * MEGABYTE
_MAX_LAKE_PIXELS = 16_000_000
_MAX_OUTLINE_POINTS = 20_000


def fingerprint(source: Source, store: manifest.Store) -> str:
    """Changes with whatever calibration reads. The name, the tile, lessons and the parts' looks are not."""
    read = manifest.encode(replace(source, name="", tile=None, lessons=(), parts={}), store)
    as_floats = json.loads(json.dumps(read), parse_int=float)
    return hashlib.sha256(json.dumps(as_floats, sort_keys=True).encode()).hexdigest()


def _face_at(sheet: Picture, index: int) -> Picture:
    top, left = (FACE_SIZE * step for step in divmod(index, _FACES_PER_ROW))
    return sheet[top : top + FACE_SIZE, left : left + FACE_SIZE]


def _sheet_shape(faces: int) -> tuple[int, int, int]:
    return -(-faces // _FACES_PER_ROW) * FACE_SIZE, _FACES_PER_ROW * FACE_SIZE, 3


def _for_json(value: Area | Diver | Array | np.generic | frozenset[int]) -> object:
    if isinstance(value, Area | Diver):
        return vars(value)
    return sorted(value) if isinstance(value, frozenset) else value.tolist()


def encode(box: Box, source_fingerprint: str) -> dict[str, bytes]:
    """The members to store, by name."""
    sheet = np.zeros(_sheet_shape(len(box.designs)), np.uint8)
    for place, design in enumerate(box.designs):
        _face_at(sheet, place)[:] = design.face
    index = {
        "recognizer": RECOGNIZER_VERSION,
        "source": source_fingerprint,
        "designs": [{"label": design.label, "copies": design.copies} for design in box.designs],
        "divers": box.divers,
        "lake": box.lake and {field.name: getattr(box.lake, field.name) for field in fields(_Lake)},
    }
    members = {_INDEX: json.dumps(index, default=_for_json).encode(), _FACES: encode_png(sheet)}
    for place, design in enumerate(box.designs):
        if design.close_up is not None:
            members[_CLOSE_UP.format(place)] = encode_jpeg(design.close_up, 90)
    if box.lake:
        members |= {f"cache/{name}.png": encode_png(getattr(box.lake, name)) for name in _LAKE_PICTURES}
    return members


def _picture(archive: Archive, member: str, max_pixels: int) -> Picture:
    return decode_photo(archive.read(member, _MAX_PICTURE_BYTES), member, max_pixels=max_pixels).picture


_Level = Annotated[int, Between(0, 255)]
_Row = tuple[Number, Number, Number]


@dataclass(frozen=True)
class _Design:
    label: Name
    copies: Whole


@dataclass(frozen=True)
class _Diver:
    color: Name
    bgr: tuple[_Level, _Level, _Level]


@dataclass(frozen=True)
class _Area:
    id: Whole
    center: Place
    neighbors: Neighbors
    edge: bool
    outline: Annotated[tuple[Place, ...], Length(3, _MAX_OUTLINE_POINTS)]


@dataclass(frozen=True)
class _Lake:
    corners: Quad
    token_radius: Number
    to_closed_photo: tuple[_Row, _Row, _Row]
    areas: Annotated[tuple[_Area, ...], Length(1, MAX_AREAS), Check(linked)]


@dataclass(frozen=True)
class _Index:
    recognizer: int
    source: str
    designs: Annotated[tuple[_Design, ...], Length(1, MAX_DESIGNS)]
    divers: Annotated[tuple[_Diver, ...], Length(0, manifest.MAX_DIVERS)]
    lake: _Lake | None


def _designs(archive: Archive, designs: tuple[_Design, ...]) -> tuple[Design, ...]:
    shape = _sheet_shape(len(designs))
    sheet = _picture(archive, _FACES, shape[0] * shape[1])
    if sheet.shape != shape:
        raise ValueError("the faces do not match the designs")

    def close_up(member: str) -> Picture | None:
        return _picture(archive, member, CLOSE_UP_SIZE**2) if member in archive else None

    return tuple(
        Design(design.label, _face_at(sheet, place).copy(), design.copies, close_up(_CLOSE_UP.format(place)))
        for place, design in enumerate(designs)
    )


def _shape_on(picture: Picture, points: tuple[Point, ...]) -> Array:
    """A polygon that encloses something and lies on or near the picture."""
    polygon, side = np.array(points, np.float32), max(picture.shape)
    if np.abs(polygon - side / 2).max() > side or cv2.contourArea(polygon) < 1:
        raise ValueError("a shape is not on the lake")
    return polygon


def _lake(archive: Archive, lake: _Lake) -> Lake:
    empty, opened, closed = (
        _picture(archive, f"cache/{name}.png", _MAX_LAKE_PIXELS) for name in _LAKE_PICTURES
    )
    to_photo = np.array(lake.to_closed_photo)
    areas = tuple(
        Area(area.id, area.center, _shape_on(empty, area.outline), area.neighbors, area.edge)
        for area in lake.areas
    )
    at_infinity = any(abs(to_photo[2] @ (*area.center, 1)) < 1e-9 for area in areas)
    tokens_fit = 1 <= lake.token_radius <= min(empty.shape[:2])
    if at_infinity or not tokens_fit or not empty.shape == opened.shape == closed.shape:
        raise ValueError("the lake's parts do not match")
    return Lake(empty, opened, closed, _shape_on(empty, lake.corners), areas, lake.token_radius, to_photo)


def read(archive: Archive, source_fingerprint: str, *, older: bool = False) -> Box | None:
    """None if the cache is absent, damaged, for other photos and edits, or from another recognizer.

    With `older`, one from an earlier recognizer will do.
    """
    try:
        index: _Index = decode(archive.read_json(_INDEX), _Index, _INDEX)
        usable = index.recognizer == RECOGNIZER_VERSION or (older and index.recognizer < RECOGNIZER_VERSION)
        if not usable or index.source != source_fingerprint:
            return None
        return Box(
            _designs(archive, index.designs),
            _lake(archive, index.lake) if index.lake else None,
            tuple(Diver(diver.color, diver.bgr) for diver in index.divers),
        )
    except (InputError, ValueError):
        return None

"""The computed box as members of a box file, so that opening one needs no calibration."""

import hashlib
import json
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from basics.errors import InputError
from basics.files import MEGABYTE, Archive
from calibration import manifest, values
from calibration.photos import decode_photo, encode_png
from calibration.source import Source
from vision.arrays import Picture
from vision.box import FACE_SIZE, Area, Box, Design, Diver, Lake

RECOGNIZER_VERSION = 1
"""Raise it whenever calibration would make a different `Box` of the same photos, then remake sample.box."""
MAX_DESIGNS = 4_000

_INDEX, _FACES = "cache/index.json", "cache/faces.png"
_LAKE_PICTURES = ("empty", "opened", "closed")
_FACES_PER_ROW = 16
_MAX_PICTURE_BYTES = 120 * MEGABYTE
_MAX_LAKE_PIXELS = 16_000_000
_MAX_OUTLINE_POINTS = 20_000


def fingerprint(source: Source, store: manifest.Store) -> str:
    """Changes with whatever calibration reads. The name, the tile and lessons are not among that."""
    read = manifest.encode(replace(source, name="", tile=None, lessons=()), store)
    as_floats = json.loads(json.dumps(read), parse_int=float)
    return hashlib.sha256(json.dumps(as_floats, sort_keys=True).encode()).hexdigest()


def _face_at(sheet: Picture, index: int) -> Picture:
    top, left = (FACE_SIZE * step for step in divmod(index, _FACES_PER_ROW))
    return sheet[top : top + FACE_SIZE, left : left + FACE_SIZE]


def _sheet_shape(faces: int) -> tuple[int, int, int]:
    return -(-faces // _FACES_PER_ROW) * FACE_SIZE, _FACES_PER_ROW * FACE_SIZE, 3


def _encode_lake(lake: Lake) -> dict[str, Any]:
    return {
        "corners": lake.corners.tolist(),
        "token_radius": float(lake.token_radius),
        "to_closed_photo": lake.to_closed_photo.tolist(),
        "areas": [
            {
                "id": int(area.id),
                "center": list(map(float, area.center)),
                "outline": area.outline.tolist(),
                "neighbors": sorted(map(int, area.neighbors)),
                "edge": bool(area.edge),
            }
            for area in lake.areas
        ],
    }


def encode(box: Box, source_fingerprint: str) -> dict[str, bytes]:
    """The members to store, by name."""
    sheet = np.zeros(_sheet_shape(len(box.designs)), np.uint8)
    for place, design in enumerate(box.designs):
        _face_at(sheet, place)[:] = design.face
    index = {
        "recognizer": RECOGNIZER_VERSION,
        "source": source_fingerprint,
        "designs": [{"label": design.label, "copies": int(design.copies)} for design in box.designs],
        "divers": [{"color": diver.color, "bgr": list(map(int, diver.bgr))} for diver in box.divers],
        "lake": box.lake and _encode_lake(box.lake),
    }
    members = {_INDEX: json.dumps(index).encode(), _FACES: encode_png(sheet)}
    if box.lake:
        members |= {f"cache/{name}.png": encode_png(getattr(box.lake, name)) for name in _LAKE_PICTURES}
    return members


def _picture(archive: Archive, member: str, max_pixels: int) -> Picture:
    return decode_photo(archive.read(member, _MAX_PICTURE_BYTES), member, max_pixels=max_pixels).picture


def _designs(archive: Archive, listed: Any) -> tuple[Design, ...]:
    designs = list(map(values.table, values.items(listed, MAX_DESIGNS, 1)))
    shape = _sheet_shape(len(designs))
    sheet = _picture(archive, _FACES, shape[0] * shape[1])
    if sheet.shape != shape:
        raise ValueError("the faces do not match the designs")
    return tuple(
        Design(values.text(design["label"]), _face_at(sheet, place).copy(), values.whole(design["copies"]))
        for place, design in enumerate(designs)
    )


def _diver(diver: dict[str, Any]) -> Diver:
    blue, green, red = (values.whole(level, 0, 255) for level in values.items(diver["bgr"], 3, 3))
    return Diver(values.text(diver["color"]), (blue, green, red))


def _shape_on(picture: Picture, listed: Any, most: int, least: int) -> Any:
    """A polygon that encloses something and lies on or near the picture."""
    polygon, side = np.array(values.points(listed, most, least), np.float32), max(picture.shape)
    if np.abs(polygon - side / 2).max() > side or cv2.contourArea(polygon) < 1:
        raise ValueError("a shape is not on the lake")
    return polygon


def _lake(archive: Archive, lake: dict[str, Any]) -> Lake:
    empty, opened, closed = (
        _picture(archive, f"cache/{name}.png", _MAX_LAKE_PIXELS) for name in _LAKE_PICTURES
    )
    rows = values.items(lake["to_closed_photo"], 3, 3)
    to_photo = np.array([[values.number(cell) for cell in values.items(row, 3, 3)] for row in rows])
    areas = tuple(
        Area(
            area["id"],
            area["center"],
            _shape_on(empty, area["outline"], _MAX_OUTLINE_POINTS, 3),
            area["neighbors"],
            area["edge"],
        )
        for area in values.area_fields(lake["areas"])
    )
    at_infinity = any(abs(to_photo[2] @ (*area.center, 1)) < 1e-9 for area in areas)
    if not areas or at_infinity or not empty.shape == opened.shape == closed.shape:
        raise ValueError("the lake's parts do not match")
    token_radius = values.number(lake["token_radius"], 1, min(empty.shape[:2]))
    return Lake(empty, opened, closed, _shape_on(empty, lake["corners"], 4, 4), areas, token_radius, to_photo)


def read(archive: Archive, source_fingerprint: str) -> Box | None:
    """None if the cache is absent, damaged, from another recognizer or for other photos and edits."""
    try:
        index = values.table(archive.read_json(_INDEX))
        if index["recognizer"] != RECOGNIZER_VERSION or index["source"] != source_fingerprint:
            return None
        return Box(
            _designs(archive, index["designs"]),
            None if index["lake"] is None else _lake(archive, values.table(index["lake"])),
            tuple(_diver(values.table(diver)) for diver in values.items(index["divers"], 64)),
        )
    except (InputError, KeyError, ValueError):
        return None

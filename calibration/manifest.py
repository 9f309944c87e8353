"""A box's source as JSON: the `box.json` inside a box file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from basics.archive import Archive
from basics.errors import InputError
from basics.json_files import check_format
from basics.labels import PARTS
from basics.limits import Between, Check, Length, MalformedError, MisfitError
from basics.messages import msg
from basics.shapes import decode
from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.names import LAKE_PHOTOS
from calibration.source import MAX_PHOTOS, Lesson, Mark, PartLook, PhotoFile, Source, Tile, TokenPhoto
from calibration.values import MAX_AREAS, MAX_COORDINATE, Corners, Name, Place, StoredArea, Whole, linked
from vision.box import UNKNOWN

MANIFEST = "box.json"
FORMAT, VERSION = "nessie-box", 2
"""Version 2 adds `parts`. A box without them is written as version 1, so its cache stays true."""
MAX_MARKS = 1_000
MAX_LESSONS = 500
MAX_DIVERS = 64

Store = Callable[[PhotoFile], str]
"""Gives the name that a photo has in the box file."""
Find = Callable[[str], PhotoFile]


def _encode_edits(edits: LakeEdits) -> dict[str, Any]:
    areas = [vars(area) | {"neighbors": sorted(area.neighbors)} for area in edits.areas or ()]
    return {"corners": dict(edits.corners), "areas": None if edits.areas is None else areas}


def encode(source: Source, store: Store) -> dict[str, Any]:
    tile = source.tile
    return {
        "format": FORMAT,
        "version": VERSION if source.parts else 1,
        "name": source.name,
        "lake": {name: store(photo) for name, photo in source.lake.items()},
        "tokens": [
            {"photo": store(item.photo), "label": item.label, "marks": [vars(mark) for mark in item.marks]}
            for item in source.tokens
        ],
        "divers": {color: store(photo) for color, photo in source.divers.items()},
        "tile": tile and {"photo": store(tile.photo), "corners": list(tile.corners)},
        "lake_edits": _encode_edits(source.lake_edits),
        "lessons": [
            {"id": item.id, "label": item.label, "face": store(item.face)} for item in source.lessons
        ],
        **({"parts": {label: vars(look) for label, look in source.parts.items()}} if source.parts else {}),
    }


def _taught(label: str) -> str:
    if label == UNKNOWN:
        raise MisfitError(msg("{place} cannot be {word}"), word=UNKNOWN)
    return label


_Label = Annotated[Name, Check(_taught)]
_LakePhoto: Any = Literal[LAKE_PHOTOS]


@dataclass(frozen=True)
class _Mark:
    center: Place
    label: _Label


@dataclass(frozen=True)
class _Tokens:
    photo: Name
    label: _Label | None
    marks: Annotated[tuple[_Mark, ...], Length(0, MAX_MARKS)]


@dataclass(frozen=True)
class _Tile:
    photo: Name
    corners: Annotated[
        Any, Check(lambda corners: decode(corners, Corners, "tile.corners") if corners else ())
    ]


@dataclass(frozen=True)
class _Area(StoredArea):
    radius: Annotated[float, Between(1, MAX_COORDINATE)]


@dataclass(frozen=True)
class _Edits:
    corners: dict[_LakePhoto, Corners]
    areas: Annotated[tuple[_Area, ...], Length(0, MAX_AREAS), Check(linked)] | None


@dataclass(frozen=True)
class _Lesson:
    id: Whole
    label: _Label
    face: Name


@dataclass(frozen=True)
class _Manifest:
    name: Name
    lake: dict[_LakePhoto, Name]
    tokens: Annotated[tuple[_Tokens, ...], Length(0, MAX_PHOTOS)]
    divers: Annotated[dict[Name, Name], Length(0, MAX_DIVERS)]
    tile: _Tile | None
    lake_edits: _Edits
    lessons: Annotated[tuple[_Lesson, ...], Length(0, MAX_LESSONS)]
    parts: Annotated[dict[Name, PartLook], Length(0, len(PARTS))] = field(default_factory=dict)


def _lake_edits(edits: _Edits) -> LakeEdits:
    if edits.areas is None:
        return LakeEdits(edits.corners)
    areas = (AreaEdit(area.id, area.center, area.radius, area.neighbors, area.edge) for area in edits.areas)
    return LakeEdits(edits.corners, tuple(areas))


def _source(stored: _Manifest, find: Find) -> Source:
    return Source(
        name=stored.name,
        lake={name: find(photo) for name, photo in stored.lake.items()},
        tokens=tuple(
            TokenPhoto(
                find(item.photo), item.label, tuple(Mark(mark.center, mark.label) for mark in item.marks)
            )
            for item in stored.tokens
        ),
        divers={color: find(photo) for color, photo in stored.divers.items()},
        tile=Tile(find(stored.tile.photo), stored.tile.corners) if stored.tile else None,
        lake_edits=_lake_edits(stored.lake_edits),
        lessons=tuple(Lesson(item.id, item.label, find(item.face)) for item in stored.lessons),
        parts=stored.parts,
    )


def read(archive: Archive) -> Source:
    def find(member: str) -> PhotoFile:
        if member not in archive:
            raise MalformedError(msg("the photo {name} is missing", name=member))
        return PhotoFile(archive.path, member)

    manifest = archive.read_json(MANIFEST) if MANIFEST in archive else {}
    check_format(manifest, FORMAT, VERSION, archive.path)
    try:
        return _source(decode(manifest, _Manifest, ""), find)
    except MalformedError as error:
        problem = msg(
            "{path}: is damaged: in {name}, {cause}.", path=archive.path, name=MANIFEST, cause=error
        )
        raise InputError(problem) from error

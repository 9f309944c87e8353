"""A box's source as JSON: the `box.json` inside a box file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from basics import shapes
from basics.archive import Archive
from basics.errors import InputError
from basics.json_files import check_format
from basics.labels import PARTS
from basics.limits import Check, Length, MalformedError
from basics.messages import msg
from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.source import MAX_PHOTOS, Lesson, Mark, PartLook, PhotoFile, Source, Tile, TokenPhoto
from calibration.values import Label, LakePhotoName, Name, Quad, Whole

MANIFEST = "box.json"
FORMAT, VERSION = "nessie-box", 2
"""Version 2 adds `parts`. A box without them is written as version 1, so its cache stays true."""
MAX_MARKS = 1_000
MAX_LESSONS = 500
MAX_DIVERS = 64

Store = Callable[[PhotoFile], str]
"""Gives the name that a photo has in the box file."""


def encode(source: Source, store: Store) -> dict[str, Any]:
    tile, edits = source.tile, source.lake_edits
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
        "lake_edits": {"corners": edits.corners, "areas": shapes.encode(edits.areas, tuple[AreaEdit, ...])},
        "lessons": [
            {"id": item.id, "label": item.label, "face": store(item.face)} for item in source.lessons
        ],
        **({"parts": {label: vars(look) for label, look in source.parts.items()}} if source.parts else {}),
    }


@dataclass(frozen=True)
class _Tokens:
    photo: Name
    label: Label | None
    marks: Annotated[tuple[Mark, ...], Length(0, MAX_MARKS)]


@dataclass(frozen=True)
class _Tile:
    photo: Name
    corners: Annotated[
        Any, Check(lambda corners: shapes.decode(corners, Quad, "tile.corners") if corners else ())
    ]


@dataclass(frozen=True)
class _Lesson:
    id: Whole
    label: Label
    face: Name


@dataclass(frozen=True)
class _Manifest:
    name: Name
    lake: dict[LakePhotoName, Name]
    tokens: Annotated[tuple[_Tokens, ...], Length(0, MAX_PHOTOS)]
    divers: Annotated[dict[Name, Name], Length(0, MAX_DIVERS)]
    tile: _Tile | None
    lake_edits: LakeEdits
    lessons: Annotated[tuple[_Lesson, ...], Length(0, MAX_LESSONS)]
    parts: Annotated[dict[Name, PartLook], Length(0, len(PARTS))] = field(default_factory=dict)


def read(archive: Archive) -> Source:
    def find(member: str) -> PhotoFile:
        if member not in archive:
            raise MalformedError(msg("the photo {name} is missing", name=member))
        return PhotoFile(archive.path, member)

    manifest = archive.read_json(MANIFEST) if MANIFEST in archive else {}
    check_format(manifest, FORMAT, VERSION, archive.path)
    try:
        stored: _Manifest = shapes.decode(manifest, _Manifest, "")
        return Source(
            name=stored.name,
            lake={name: find(photo) for name, photo in stored.lake.items()},
            tokens=tuple(TokenPhoto(find(item.photo), item.label, item.marks) for item in stored.tokens),
            divers={color: find(photo) for color, photo in stored.divers.items()},
            tile=Tile(find(stored.tile.photo), stored.tile.corners) if stored.tile else None,
            lake_edits=stored.lake_edits,
            lessons=tuple(Lesson(item.id, item.label, find(item.face)) for item in stored.lessons),
            parts=stored.parts,
        )
    except MalformedError as error:
        problem = msg(
            "{path}: is damaged: in {name}, {cause}.", path=archive.path, name=MANIFEST, cause=error
        )
        raise InputError(problem) from error

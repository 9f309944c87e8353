"""A box's source as JSON: the `box.json` inside a box file."""

from collections.abc import Callable
from typing import Any

from basics.errors import InputError
from basics.files import Archive, check_format
from calibration import values
from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.names import LAKE_PHOTOS
from calibration.source import MAX_PHOTOS, Lesson, Mark, PhotoFile, Source, Tile, TokenPhoto
from vision.box import UNKNOWN

MANIFEST = "box.json"
FORMAT, VERSION = "nessie-box", 1
MAX_MARKS = 1_000
MAX_LESSONS = 500

Store = Callable[[PhotoFile], str]
"""Gives the name that a photo has in the box file."""
Find = Callable[[Any], PhotoFile]


def _encode_edits(edits: LakeEdits) -> dict[str, Any]:
    areas = [vars(area) | {"neighbors": sorted(area.neighbors)} for area in edits.areas or ()]
    return {"corners": dict(edits.corners), "areas": None if edits.areas is None else areas}


def encode(source: Source, store: Store) -> dict[str, Any]:
    tile = source.tile
    return {
        "format": FORMAT,
        "version": VERSION,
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
    }


def _label(value: Any) -> str:
    if value == UNKNOWN:
        raise ValueError(f"{UNKNOWN} cannot be a label")
    return values.text(value)


def _by_lake_photo(value: Any) -> dict[str, Any]:
    found = values.table(value)
    if not set(found) <= set(LAKE_PHOTOS):
        raise ValueError(f"the lake's photos are {', '.join(LAKE_PHOTOS)}")
    return found


def _token_photo(item: dict[str, Any], find: Find) -> TokenPhoto:
    marks = map(values.table, values.items(item["marks"], MAX_MARKS))
    return TokenPhoto(
        find(item["photo"]),
        None if item["label"] is None else _label(item["label"]),
        tuple(Mark(values.point(mark["center"]), _label(mark["label"])) for mark in marks),
    )


def _tile(item: dict[str, Any], find: Find) -> Tile:
    return Tile(find(item["photo"]), values.points(item["corners"], 4, 4) if item["corners"] else ())


def _edits(edits: dict[str, Any]) -> LakeEdits:
    corners = {name: values.points(found, 4, 4) for name, found in _by_lake_photo(edits["corners"]).items()}
    if edits["areas"] is None:
        return LakeEdits(corners)
    areas = (
        AreaEdit(
            area["id"], area["center"], values.number(area["radius"], 1), area["neighbors"], area["edge"]
        )
        for area in values.area_fields(edits["areas"])
    )
    return LakeEdits(corners, tuple(areas))


def _source(manifest: dict[str, Any], find: Find) -> Source:
    tokens = map(values.table, values.items(manifest["tokens"], MAX_PHOTOS))
    lessons = map(values.table, values.items(manifest["lessons"], MAX_LESSONS))
    return Source(
        name=values.text(manifest["name"]),
        lake={name: find(photo) for name, photo in _by_lake_photo(manifest["lake"]).items()},
        tokens=tuple(_token_photo(item, find) for item in tokens),
        divers={values.text(color): find(photo) for color, photo in values.table(manifest["divers"]).items()},
        tile=None if manifest["tile"] is None else _tile(values.table(manifest["tile"]), find),
        lake_edits=_edits(values.table(manifest["lake_edits"])),
        lessons=tuple(
            Lesson(values.whole(item["id"]), _label(item["label"]), find(item["face"])) for item in lessons
        ),
    )


def read(archive: Archive) -> Source:
    def find(member: Any) -> PhotoFile:
        if values.text(member) not in archive:
            raise ValueError(f"the photo {member} is missing")
        return PhotoFile(archive.path, member)

    manifest = archive.read_json(MANIFEST) if MANIFEST in archive else {}
    check_format(manifest, FORMAT, VERSION, archive.path)
    try:
        return _source(manifest, find)
    except KeyError as error:
        raise InputError(f"{archive.path}: is damaged: {MANIFEST} lacks {error}.") from error
    except ValueError as error:
        raise InputError(f"{archive.path}: is damaged: in {MANIFEST}, {error}.") from error

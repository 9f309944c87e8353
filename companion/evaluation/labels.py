"""Reads a labels file: what each picture in a folder really shows."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from basics.errors import InputError
from basics.files import MAX_JSON_BYTES, check_format, decode_text, parse_json, read_bytes
from calibration import names, values
from vision.arrays import Point
from vision.box import UNKNOWN

FILE_NAMES = ("truth.json", "labels.json")
FORMAT, VERSION = "nessie-labels", 2
UNTAUGHT_NAMES = ("stranger", "strangers", UNKNOWN)


@dataclass(frozen=True)
class Token:
    """A token that is really there. Its label is `UNKNOWN` if the box was never taught it."""

    label: str
    center: Point | None = None
    visible: float = 1.0
    washed_out: bool = False


@dataclass(frozen=True)
class Scene:
    path: Path
    tokens: tuple[Token, ...]
    lake: bool | None
    """Whether the lake is in the picture. None leaves it open: without a lake, tokens are loose."""
    open_areas: int | None
    """How many are open. A labels file numbers areas in its own way, so judging goes by their count."""
    hand: bool
    area_numbers: tuple[int, ...] = ()
    """Of the open areas. In a set that the app keeps, these are the box's own."""
    lessons: tuple[str, ...] = ()
    """The ids of the faces that were cut from this picture and taught to a box."""


def box_label(name: str, labels: Sequence[str]) -> str | None:
    """The box's label that a name stands for, however it is spelled."""
    if name in labels:
        return name
    spelling = names.plain(name)
    alike = [label for label in labels if spelling and names.plain(label) == spelling]
    if len(alike) == 1:
        return alike[0]
    if (label := names.game_label(name)) in labels:
        return label
    return UNKNOWN if spelling in UNTAUGHT_NAMES else None


def read_labels(path: Path, labels: Sequence[str]) -> list[Scene]:
    """`labels` are the box's. Any other label is refused, since it is most likely a slip."""
    scenes: dict[Path, Scene] = {}
    for number, entry in enumerate(_entries(path), 1):
        try:
            scene = _scene(path.parent, _fields(entry), labels)
            if scenes.setdefault(scene.path, scene) is not scene:
                raise ValueError(f"{scene.path.name} is listed twice")
        except ValueError as error:
            raise InputError(f"{path}: picture {number}: {error}.") from error
    if not scenes:
        raise InputError(f"{path}: lists no pictures.")
    return list(scenes.values())


def encode_labels(scenes: Iterable[Scene]) -> bytes:
    """For pictures that lie beside the labels file."""
    pictures = [
        {
            "file": scene.path.name,
            "lake": scene.lake,
            "open_areas": None if scene.open_areas is None else scene.area_numbers,
            "hand": scene.hand,
            "tokens": [vars(token) for token in scene.tokens],
            "lessons": scene.lessons,
        }
        for scene in scenes
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "pictures": pictures}, indent=1).encode()


def _entries(path: Path) -> list[Any]:
    """A list, a list under a version header, or one entry a line as `recognize --json` prints."""
    text = decode_text(read_bytes(path, MAX_JSON_BYTES), path)
    numbered = enumerate(re.split(r"\r\n?|\n", text), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    if len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for _, line in lines):
        return [parse_json(line, f"{path}, line {number}") for number, line in lines]
    content = parse_json(text, path)
    if isinstance(content, dict) and "file" not in (header := _fields(content)):
        check_format(header, FORMAT, VERSION, path)
        content = header.get("pictures", [])
    return content if isinstance(content, list) else [content]


def _fields(entry: object) -> dict[str, Any]:
    """Keys in plain spelling. A null is the same as no entry."""
    if not isinstance(entry, dict):
        raise ValueError(f"expected an object in braces, not {entry!r:.40}")
    return {names.plain(key): value for key, value in entry.items() if value is not None}


def _field(fields: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = fields.get(names.plain(key), default)
    if value is not None and not isinstance(value, kind):
        wanted = {bool: "true or false", list: "a list", str: "text"}[kind]
        raise ValueError(f'"{key}" must be {wanted}, not {value!r:.40}')
    return value


def _scene(folder: Path, fields: dict[str, Any], labels: Sequence[str]) -> Scene:
    file, tokens = _field(fields, "file", str), _field(fields, "tokens", list)
    if not file or tokens is None:
        raise ValueError('it needs "file" and "tokens"')
    areas = _field(fields, "open_areas", list)
    return Scene(
        path=_picture_path(folder, file),
        tokens=tuple(_token(token, labels) for token in tokens),
        lake=_field(fields, "lake", bool),
        open_areas=None if areas is None else len(areas),
        hand=_field(fields, "hand", bool, False),
        area_numbers=tuple(area for area in areas or () if type(area) is int),
        lessons=tuple(map(str, _field(fields, "lessons", list, []))),
    )


def _picture_path(folder: Path, file: str) -> Path:
    """Follows a name written on a system that ignores letter case or uses backslashes."""
    relative = PurePosixPath(file.strip().replace("\\", "/"))
    if relative.is_absolute() or ".." in relative.parts or "\0" in file:
        raise ValueError(f"{file} must lie within the labels file's folder")
    path = folder
    for part in relative.parts:
        if path.is_dir() and not (path / part).exists():
            alike = [item.name for item in path.iterdir() if item.name.casefold() == part.casefold()]
            path /= alike[0] if len(alike) == 1 else part
        else:
            path /= part
    return path


def _token(entry: object, labels: Sequence[str]) -> Token:
    fields = {"label": entry} if isinstance(entry, str) else _fields(entry)
    name = _field(fields, "label", str)
    if not name:
        raise ValueError('a token needs a "label"')
    label = box_label(name, labels)
    if label is None:
        raise ValueError(f'the box has no label "{name}". Use {", ".join(labels)} or {UNKNOWN}')
    visible = fields.get("visible", 1 if _field(fields, "fully_visible", bool, True) else 0)
    if not (isinstance(visible, int | float) and 0 <= visible <= 1):
        raise ValueError(f'"visible" must be a share from 0 to 1, not {visible!r:.40}')
    center = _point(_field(fields, "center", list))
    return Token(label, center, float(visible), _field(fields, "washed_out", bool, False))


def _point(pair: list[Any] | None) -> Point | None:
    try:
        return None if pair is None else values.point(pair)
    except ValueError:
        raise ValueError(f'"center" must be [x, y] in pixels, not {pair!r:.40}') from None

"""Reads and writes a labels file: what each picture in a folder really shows."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path, PurePosixPath
from typing import Any

from basics.errors import InputError
from basics.files import decode_text, read_bytes
from basics.json_files import MAX_JSON_BYTES, check_format, parse_json
from basics.messages import message_of, msg
from basics.shapes import MalformedError, decode
from calibration import names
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


@dataclass(frozen=True)
class _ListedToken:
    label: str = ""
    center: tuple[float, ...] | None = None
    visible: float | None = None
    fully_visible: bool = True
    washed_out: bool = False


@dataclass(frozen=True)
class _ListedPicture:
    file: str = ""
    tokens: tuple[_ListedToken, ...] | None = None
    lake: bool | None = None
    open_areas: tuple[int, ...] | None = None
    hand: bool = False
    lessons: tuple[str, ...] = ()


_KEYS = {names.plain(key.name): key.name for kind in (_ListedToken, _ListedPicture) for key in fields(kind)}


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
            scene = _scene(path.parent, decode(_tidied(entry), _ListedPicture, "picture"), labels)
            if scenes.setdefault(scene.path, scene) is not scene:
                raise MalformedError(msg("{file} is listed twice", file=scene.path.name))
        except MalformedError as error:
            words = msg(
                "{path}: picture {number}: {cause}.", path=path, number=number, cause=message_of(error)
            )
            raise InputError(words) from error
    if not scenes:
        raise InputError(msg("{path}: lists no pictures.", path=path))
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
        return [parse_json(line, msg("{path}, line {number}", path=path, number=n)) for n, line in lines]
    content = parse_json(text, path)
    if isinstance(content, dict) and "file" not in (header := _respelled(content)):
        check_format(header, FORMAT, VERSION, path)
        content = header.get("pictures", [])
    return content if isinstance(content, list) else [content]


def _respelled(entry: Any) -> Any:
    """Keys may be spelled in any way, and a null is the same as no entry."""
    if not isinstance(entry, dict):
        return entry
    given = {names.plain(key): value for key, value in entry.items() if value is not None}
    return {_KEYS.get(key, key): value for key, value in given.items()}


def _tidied(entry: Any) -> Any:
    """Spells out the short forms that people write: a label for a token, and any name for an open area."""
    match entry := _respelled(entry):
        case {"tokens": list(tokens)}:
            entry["tokens"] = list(map(_tidied_token, tokens))
    match entry:
        case {"open_areas": list(areas)}:
            entry["open_areas"] = [area if type(area) is int else 0 for area in areas]
    return entry


def _tidied_token(token: Any) -> Any:
    match token := _respelled(token):
        case str():
            return {"label": token}
        case {"visible": bool(whole)}:
            return {**token, "visible": float(whole)}
    return token


def _scene(folder: Path, listed: _ListedPicture, labels: Sequence[str]) -> Scene:
    if not listed.file or listed.tokens is None:
        raise MalformedError(msg('it needs "file" and "tokens"'))
    return Scene(
        path=_picture_path(folder, listed.file),
        tokens=tuple(_token(token, labels) for token in listed.tokens),
        lake=listed.lake,
        open_areas=None if listed.open_areas is None else len(listed.open_areas),
        hand=listed.hand,
        area_numbers=listed.open_areas or (),
        lessons=listed.lessons,
    )


def _picture_path(folder: Path, file: str) -> Path:
    """Follows a name written on a system that ignores letter case or uses backslashes."""
    relative = PurePosixPath(file.strip().replace("\\", "/"))
    if relative.is_absolute() or ".." in relative.parts:
        raise MalformedError(msg("{file} must lie within the labels file's folder", file=file))
    path = folder
    for part in relative.parts:
        if path.is_dir() and not (path / part).exists():
            alike = [item.name for item in path.iterdir() if item.name.casefold() == part.casefold()]
            path /= alike[0] if len(alike) == 1 else part
        else:
            path /= part
    return path


def _token(listed: _ListedToken, labels: Sequence[str]) -> Token:
    if not listed.label:
        raise MalformedError(msg('a token needs a "label"'))
    label = box_label(listed.label, labels)
    if label is None:
        words = msg('the box has no label "{label}". Use {labels} or {unknown}')
        raise MalformedError(words.fill(label=listed.label, labels=", ".join(labels), unknown=UNKNOWN))
    visible = float(listed.fully_visible) if listed.visible is None else listed.visible
    if not 0 <= visible <= 1:
        raise MalformedError(msg('"visible" must be a share from 0 to 1, not {value}', value=f"{visible:g}"))
    if listed.center is not None and len(listed.center) != 2:
        raise MalformedError(
            msg('"center" must be [x, y] in pixels, not {value}', value=list(listed.center[:4]))
        )
    center = (listed.center[0], listed.center[1]) if listed.center else None
    return Token(label, center, visible, listed.washed_out)

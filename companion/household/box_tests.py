"""The pictures of Test my box, on their way into a backup and out of one."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from basics.callbacks import Warn
from basics.errors import InputError
from basics.files import make_folder, read_bytes, write_bytes
from basics.json_files import MAX_JSON_BYTES, parse_json
from basics.messages import message_of, msg
from calibration.photos import MAX_PHOTO_BYTES
from calibration.pixels import only_pixels

LABELS = "labels.json"
_PICTURE_NAME = re.compile(r"[0-9a-f]{12}\.jpg")
"""As the app names them. No other name becomes a path."""


def pictures_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.jpg") if _PICTURE_NAME.fullmatch(path.name))


def files_of(folder: Path, warn: Warn) -> Iterator[tuple[str, bytes]]:
    """Those that can be read, by name, as they may leave the house."""
    for path in (*folder.glob(LABELS), *pictures_in(folder)):
        try:
            if path.name == LABELS:
                _listed(data := read_bytes(path, MAX_JSON_BYTES), path)
            else:
                data = only_pixels(read_bytes(path, MAX_PHOTO_BYTES), path)
        except InputError as error:
            warn(message_of(error))
        else:
            yield path.name, data


def add(folder: Path, read: Callable[[str, int], bytes], place: str, warn: Warn) -> None:
    """Adds the pictures of another set, whose files `read` gives. One that is here keeps its labels."""
    header, entries = _listed(read(LABELS, MAX_JSON_BYTES), place)
    labels, kept = folder / LABELS, dict[str, Any]()
    if labels.exists():
        header, kept = _listed(read_bytes(labels, MAX_JSON_BYTES), labels)
    make_folder(folder)
    for name in filter(_PICTURE_NAME.fullmatch, entries):
        try:
            if not (folder / name).exists():
                write_bytes(folder / name, read(name, MAX_PHOTO_BYTES))
            kept.setdefault(name, entries[name])
        except InputError as error:
            warn(message_of(error))
    if kept:
        write_bytes(labels, json.dumps(header | {"pictures": list(kept.values())}, indent=1).encode())


def _listed(data: bytes, place: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """A labels file, and its entries by the names of their pictures."""
    content = parse_json(data, place)
    try:
        return content, {str(entry["file"]): entry for entry in content["pictures"]}
    except (KeyError, TypeError):
        raise InputError(msg("{path}: is damaged.", path=place)) from None

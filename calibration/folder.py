"""Reads a folder of calibration photos, or a zip of one, as people really name and pack them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from basics.archive import MAX_MEMBERS, Archive
from basics.callbacks import Warn, quietly
from basics.errors import InputError
from basics.files import check_input, system_cause
from basics.labels import NOTHING
from basics.messages import joined, msg
from calibration import names
from calibration.photos import PHOTO_SUFFIXES, suffix_of
from calibration.source import MAX_PHOTOS, PhotoFile, Source, Tile, TokenPhoto
from calibration.values import MAX_NAME_LENGTH
from vision.box import UNKNOWN

MAX_DEPTH = 8
"""Folders within folders. The layout itself needs two."""

_TOKENS, _DIVERS, _TILE = ("tokens", "token"), ("divers", "diver"), ("tile", "cameratile")
_SIGNATURE_BYTES = 16
_SOUNDS_LIKE_A_LABEL = re.compile(r"part|look|luck|fish|nessie|\d")


@dataclass(frozen=True)
class _Entry:
    """A photo, and the names of the folders that lead to it followed by its own."""

    parts: tuple[str, ...]
    photo: PhotoFile


def _check_name(path: Path, parts: tuple[str, ...]) -> None:
    if len(parts) > MAX_DEPTH + 1 or any(len(part) > MAX_NAME_LENGTH for part in parts):
        raise InputError(msg("{path}: holds a name that is too long or too many folders deep.", path=path))


def _walk(folder: Path, parts: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Every name below `folder` but litter."""
    _check_name(folder, parts)
    try:
        with os.scandir(folder) as items:
            for item in items:
                if not names.is_litter(item.name):
                    yield (*parts, item.name)
                    if item.is_dir():
                        yield from _walk(Path(item), (*parts, item.name))
    except OSError as error:
        raise InputError(
            msg("{folder}: cannot be read: {cause}.", folder=folder, cause=system_cause(error))
        ) from error


def _named_as_photo(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in PHOTO_SUFFIXES


def _starts_as_photo(path: Path) -> bool:
    try:
        check_input(path)
    except InputError:
        return False
    with path.open("rb") as stream:
        return suffix_of(stream.read(_SIGNATURE_BYTES)) is not None


def _folder_entries(folder: Path) -> Iterator[_Entry]:
    """A folder that is named like a photo is listed too, so that reading it says what is wrong."""
    for count, parts in enumerate(_walk(folder), 1):
        if count > MAX_MEMBERS:
            raise InputError(
                msg(
                    "{folder}: holds too many files. The limit is {limit}.",
                    folder=folder,
                    limit=f"{MAX_MEMBERS:,}",
                )
            )
        path = folder.joinpath(*parts)
        if _named_as_photo(path.name) or _starts_as_photo(path):
            readable = tuple(os.fsencode(part).decode(errors="replace") for part in parts)
            yield _Entry(readable, PhotoFile(path))


def _zip_entries(path: Path) -> Iterator[_Entry]:
    check_input(path)
    if _starts_as_photo(path):
        raise InputError(msg("{path}: is one photo. Give the folder of photos, or a zip of it.", path=path))
    with Archive(path) as archive:
        for name in archive.names:
            if names.is_litter(name):
                continue
            parts = PurePosixPath(name).parts
            _check_name(path, parts)
            if _named_as_photo(name) or suffix_of(archive.head(name, _SIGNATURE_BYTES)):
                yield _Entry(parts, PhotoFile(path, name))


def _within_top_folder(path: Path, entries: list[_Entry]) -> list[_Entry]:
    """Zipping and unzipping wrap the photos in further folders. This looks through them."""
    tops = {
        entry.parts[:depth]
        for entry in entries
        for depth, part in enumerate(entry.parts)
        if (names.lake_photo(part) if depth == len(entry.parts) - 1 else names.plain(part) in _TOKENS)
    }
    if not tops:
        raise InputError(
            msg(
                "{path}: holds no calibration photos. They go in tokens/LABEL/, beside the lake's.", path=path
            )
        )
    top, *rivals = sorted(folder for folder in tops if len(folder) == min(map(len, tops)))
    if rivals:
        one, other = "/".join(top), "/".join(rivals[0])
        raise InputError(
            msg(
                "{path}: is ambiguous: {one} and {other} both hold calibration photos. Give one of them.",
                path=path,
                one=one,
                other=other,
            )
        )
    # One that lies outside is left with no name, and so shows nothing.
    return [
        _Entry(it.parts[len(top) :] if it.parts[: len(top)] == top else ("",), it.photo) for it in entries
    ]


def _claim(photos: dict[str, PhotoFile], role: str, photo: PhotoFile) -> None:
    if role in photos:
        raise InputError(
            msg(
                "{photo}: is ambiguous: it and {other} could both be {role}. Remove one.",
                photo=photo,
                other=photos[role],
                role=role,
            )
        )
    photos[role] = photo


def _check_lake(path: Path, lake: dict[str, PhotoFile], unused: list[_Entry]) -> None:
    """A box with no lake is token-only, unless a photo's name shows that a lake was meant."""
    missing = [name for name in names.LAKE_PHOTOS if name not in lake]
    unclear = [entry for entry in unused if "lake" in names.plain("".join(entry.parts))]
    if missing and unclear:
        wanted = joined((f"{name}.jpg" for name in missing), " / ")
        raise InputError(
            msg(
                "{photo}: its name is ambiguous. Name it {wanted}, beside tokens/.",
                photo=unclear[0].photo,
                wanted=wanted,
            )
        )
    if missing and lake:
        cures = (
            joined([msg("{photo} is missing.", photo=f"{name}.jpg"), names.LAKE_CURES[name]])
            for name in missing
        )
        raise InputError(joined([path, joined(cures)], ": "))


def _game_labels(path: Path, folders: list[str], warn: Warn) -> dict[str, str]:
    labels: dict[str, str] = {}
    for folder in folders:
        label = names.game_label(folder)
        if label is None and _SOUNDS_LIKE_A_LABEL.search(names.plain(folder)):
            raise InputError(
                msg(
                    "{path}: the name of tokens/{folder} is ambiguous. "
                    "Name it part-1 to part-6, lookalike, lucky-fish or nothing.",
                    path=path,
                    folder=folder,
                )
            )
        if label is None:
            warn(
                msg(
                    "{path}: tokens/{folder} is no label of the game, so its tokens count as nothing.",
                    path=path,
                    folder=folder,
                )
            )
        elif twin := next((other for other in labels if names.game_label(other) == label), None):
            warn(
                msg(
                    "{path}: tokens/{twin} and tokens/{folder} both mean {label}, so both are used for it.",
                    path=path,
                    twin=twin,
                    folder=folder,
                    label=label,
                )
            )
        labels[folder] = label or NOTHING
    if missing := [f"tokens/{label}" for label in names.GAME_LABELS if label not in labels.values()]:
        raise InputError(
            msg(
                "{path}: has no photos in {folders}. "
                "Lay those tokens apart on a plain table and photograph each side from above.",
                path=path,
                folders=", ".join(missing),
            )
        )
    return labels


def _free_labels(path: Path, folders: list[str]) -> dict[str, str]:
    if UNKNOWN in folders:
        raise InputError(
            msg(
                "{path}: rename tokens/{label}. That label is kept for tokens never taught.",
                path=path,
                label=UNKNOWN,
            )
        )
    if not folders:
        raise InputError(
            msg("{path}: has no token photos. Put each in a folder for its label: tokens/LABEL/.", path=path)
        )
    return {folder: folder for folder in folders}


def _sort_out(path: Path, entries: list[_Entry], warn: Warn) -> Source:
    lake: dict[str, PhotoFile] = {}
    divers: dict[str, PhotoFile] = {}
    tiles: dict[str, PhotoFile] = {}
    tokens, unused = [], []
    for entry in entries:
        first, depth = entry.parts[0], len(entry.parts)
        if depth == 1 and (role := names.lake_photo(first)):
            _claim(lake, role, entry.photo)
        elif depth == 1 and names.plain(names.stem(first)) in _TILE:
            _claim(tiles, "tile", entry.photo)
        elif depth == 2 and names.plain(first) in _DIVERS and (color := names.diver_color(entry.parts[1])):
            _claim(divers, color, entry.photo)
        elif depth > 2 and names.plain(first) in _TOKENS:
            tokens.append(entry)
        else:
            unused.append(entry)
    for entry in unused:
        warn(
            msg("{photo}: not used, because its name and folder do not say what it shows.", photo=entry.photo)
        )
    _check_lake(path, lake, unused)
    folders = list(dict.fromkeys(entry.parts[1] for entry in tokens))
    labels = _game_labels(path, folders, warn) if lake else _free_labels(path, folders)
    tokens.sort(key=lambda entry: labels[entry.parts[1]])
    return Source(
        name=os.fsencode(path.resolve().stem).decode(errors="replace") or "My box",
        lake=lake,
        tokens=tuple(TokenPhoto(entry.photo, labels[entry.parts[1]]) for entry in tokens),
        divers=divers,
        tile=Tile(tiles["tile"]) if tiles else None,
    )


def read_folder(path: Path, warn: Warn = quietly) -> Source:
    """Decides from names alone what each photo shows. `warn` hears of every photo left out."""
    entries = list(_folder_entries(path) if path.is_dir() else _zip_entries(path))
    if len(entries) > MAX_PHOTOS:
        raise InputError(
            msg("{path}: holds too many photos. The limit is {limit}.", path=path, limit=f"{MAX_PHOTOS:,}")
        )
    entries.sort(key=lambda entry: ([names.plain(part) for part in entry.parts], entry.parts))
    return _sort_out(path, _within_top_folder(path, entries), warn)

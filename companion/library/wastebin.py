"""Deleted games and boxes. Each waits in a folder of its own, from which it can be brought back."""

import json
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from basics.errors import InputError
from basics.files import make_folder, write_bytes
from basics.json_files import check_format, read_json
from basics.messages import msg
from basics.shapes import decode, encode
from companion.household.home import home
from companion.library import backup
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.restore import import_file

FORMAT, VERSION = "nessie-bin", 1
KEPT_DAYS = 30

_NOTE, _GAME = "deleted.json", "game.zip"


@dataclass(frozen=True)
class Deleted:
    id: str
    """The game's, or the name of the box's file."""
    name: str
    """The game's players, or the box's name."""
    deleted: str
    """In ISO 8601."""
    game: str = ""
    """Which of the three it is. Empty for a box."""
    started: str = ""
    successor: str | None = None
    """For the box that was chosen: the name of the file that took its place."""

    @property
    def days_left(self) -> int:
        left = datetime.fromisoformat(self.deleted) + timedelta(KEPT_DAYS) - datetime.now(UTC)
        return -(-left // timedelta(1))


def contents() -> dict[Path, Deleted]:
    """By folder, the latest first. What has had its time is removed on the way."""
    found = {}
    for folder in home().glob("bin/*/"):
        if (deleted := _read_note(folder)).days_left <= 0:
            shutil.rmtree(folder, ignore_errors=True)
        elif any(folder.glob("[!.]*")):
            found[folder] = deleted
    return dict(sorted(found.items(), key=lambda item: item[1].deleted, reverse=True))


def _read_note(folder: Path) -> Deleted:
    """Without one, what is in the folder can still be brought back."""
    with suppress(InputError, ValueError, TypeError):
        check_format(data := read_json(folder / _NOTE), FORMAT, VERSION, folder)
        deleted: Deleted = decode(data, Deleted, _NOTE)
        if datetime.fromisoformat(deleted.deleted).tzinfo:
            return deleted
    changed = datetime.fromtimestamp(folder.stat().st_mtime, UTC)
    return Deleted(f"{folder.name}.box", folder.name, changed.isoformat())


def empty() -> None:
    for folder in home().glob("bin/*"):
        shutil.rmtree(folder)


def delete_game(library: Library, game: Listing) -> None:
    """The game leaves the library only once its copy is on the disk."""
    names = ", ".join(player.name for player in game.players)
    folder = _new_folder()
    try:
        backup.export_games(library, [game.id], folder / _GAME)
        _note(folder, Deleted(game.id, names, _now(), game.kind, game.started.isoformat()))
        library.delete(game.id)
    except InputError:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def successor_of(path: Path) -> Path:
    """The box that new games use once this one is deleted: one of the family's, if they have another."""
    from companion.household import shelf  # It loads OpenCV, which games alone do not need.

    if (chosen := shelf.box_path()) != path:
        return chosen
    others = [box for box in shelf.list_boxes() if box.has_lake and box.path != path]
    return min(others, key=lambda box: (box.sample, box.name == shelf.TAUGHT_SAMPLE_NAME)).path


def delete_box(path: Path) -> None:
    """With its test pictures and any change that was half done."""
    from companion.household import shelf

    if (box := next((box for box in shelf.own_boxes() if box.path == path), None)) is None:
        raise InputError(msg("{path}: is not one of your boxes.", path=path))
    folder, successor = _new_folder(), successor_of(path) if shelf.box_path() == path else None
    _note(folder, Deleted(path.name, box.name, _now(), successor=successor.name if successor else None))
    if successor == shelf.sample_path():
        shelf.forget_choice()
    elif successor:
        shelf.choose(successor)
    for name, place in _places(path).items():
        if place.exists():
            place.rename(folder / name)


def bring_back(library: Library, folder: Path) -> None:
    """A box that was chosen is so again, unless another has been chosen since."""
    if (deleted := contents().get(folder)) is None:
        return
    if not (folder / _GAME).exists():
        _bring_back_box(folder, deleted)
    elif problems := import_file(library, folder / _GAME).problems:
        raise InputError(problems[0])
    shutil.rmtree(folder)


def _bring_back_box(folder: Path, deleted: Deleted) -> None:
    from companion.household import shelf

    path = shelf.folder() / Path(deleted.id).name
    name = shelf.describe(folder / "box.box").name
    free = name if path.exists() else shelf.free_name(name)
    for kept, place in reversed(_places(path).items()):
        if (folder / kept).exists() and not place.exists():
            make_folder(place.parent)
            (folder / kept).rename(place)
    if free != name:
        with suppress(InputError):
            shelf.rename(path, free)
    if shelf.box_path().name == deleted.successor:
        shelf.choose(path)


def _places(box: Path) -> dict[str, Path]:
    """The box itself comes last, so that a crash leaves it on the shelf until all else has gone."""
    from companion.household import shelf

    return {"tests": shelf.folder_of_tests(box), "draft.box": shelf.draft_of(box), "box.box": box}


def _now() -> str:
    return datetime.now(UTC).isoformat()


def _new_folder() -> Path:
    contents()
    make_folder(folder := home() / "bin" / secrets.token_hex(6))
    return folder


def _note(folder: Path, deleted: Deleted) -> None:
    note = {"format": FORMAT, "version": VERSION, **encode(deleted, Deleted)}
    write_bytes(folder / _NOTE, json.dumps(note, indent=1).encode())

"""Writes games with their pictures, and optionally the boxes and settings too, as one zip file.

It holds records and not the SQLite file, so a backup from anywhere is read as warily as any record.
"""

import base64
import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from basics.archive import MAX_UNPACKED_BYTES
from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.files import MEGABYTE, atomic_write, check_size
from basics.messages import joined, message_of, msg
from basics.shapes import encode
from companion.household.editions import own_edition_path
from companion.household.settings import Settings, load_settings, settings_path
from companion.library.library import Library
from companion.library.rows import Pictures
from companion.records.events import Record

FORMAT = "nessie-backup"
VERSION = 1
MANIFEST = "backup.json"
EDITION = "yakatabune-edition.toml"

MAX_GAMES = 10_000
"""A game a day for 27 years."""
MAX_BOXES = 100
MAX_PICTURES_BYTES = 50 * MEGABYTE
"""For one game. A token's picture takes some 5 kB, and a game has a few dozen."""


@dataclass(frozen=True)
class Household:
    """The manifest's fields."""

    settings: Settings | None = None
    chosen_box: str | None = None


def check_counts(path: Path, games: int, boxes: int) -> None:
    if games > MAX_GAMES or boxes > MAX_BOXES:
        raise InputError(
            msg(
                "{path}: one file takes at most {games} games and {boxes} boxes.",
                path=path,
                games=f"{MAX_GAMES:,}",
                boxes=MAX_BOXES,
            )
        )


def export_games(
    library: Library, ids: Sequence[str], path: Path, overwrite: bool = False, progress: Progress = quietly
) -> None:
    """For passing on: these games and nothing else of the household's."""
    _write(_games(library, ids), len(ids), {}, Household(), path, overwrite, progress)


def write_games(games: Sequence[tuple[Record, Pictures]], path: Path, overwrite: bool = False) -> None:
    """An export of games that are not in the library."""
    _write(games, len(games), {}, Household(), path, overwrite, quietly)


def _games(library: Library, ids: Sequence[str]) -> Iterable[tuple[Record, Pictures]]:
    return ((library.record(game_id), library.pictures(game_id)) for game_id in ids)


def back_up(
    library: Library,
    path: Path,
    overwrite: bool = False,
    progress: Progress = quietly,
    settings: Settings | None = None,
) -> list[str]:
    """Saves every game and box, the settings and the edition. Returns a warning for anything unreadable."""
    from companion.household import shelf  # It loads OpenCV, which games alone do not need.

    try:
        settings, warnings = settings or (load_settings() if settings_path().exists() else None), list[str]()
    except InputError as error:
        settings, warnings = (
            None,
            [joined([message_of(error), msg("The settings are left out of the backup.")])],
        )
    boxes = [box.path for box in shelf.list_boxes() if not box.sample]
    files = {f"boxes/{number}.box": box for number, box in enumerate(boxes, 1)}
    chosen = shelf.box_path()
    household = Household(settings, next((name for name, box in files.items() if box == chosen), None))
    if own_edition_path().exists():
        files[EDITION] = own_edition_path()
    ids = [game.id for game in reversed(library.games())]
    _write(_games(library, ids), len(ids), files, household, path, overwrite, progress)
    return warnings


def _write(
    games: Iterable[tuple[Record, Pictures]],
    count: int,
    files: Mapping[str, Path],
    household: Household,
    path: Path,
    overwrite: bool,
    progress: Progress,
) -> None:
    """Keeps to the reader's limits, so that whatever is written can be restored."""
    check_counts(path, count, len(files.keys() - {EDITION}))
    with (
        atomic_write(path, overwrite) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zip_,
    ):
        manifest = {"format": FORMAT, "version": VERSION, **encode(household, Household)}
        zip_.writestr(MANIFEST, json.dumps(manifest, indent=2))
        for done, (record, jpegs) in enumerate(games):
            game_id = record.header.id
            zip_.writestr(f"games/{game_id}.jsonl", record.to_text())
            if pictures := _pictures_text(jpegs):
                check_size(
                    msg("{path}: the pictures of game {id}", path=path, id=game_id),
                    len(pictures),
                    MAX_PICTURES_BYTES,
                )
                zip_.writestr(f"pictures/{game_id}.jsonl", pictures)
            progress(done / (count + len(files)))
        for done, (name, file) in enumerate(files.items(), count):
            zip_.write(file, name, zipfile.ZIP_STORED)
            progress(done / (count + len(files)))
        check_size(path, sum(member.file_size for member in zip_.infolist()), MAX_UNPACKED_BYTES)


def _pictures_text(pictures: Pictures) -> str:
    """One member for a game's pictures keeps the zip's directory small enough to check before reading."""
    lines = ({"event": event, "jpeg": base64.b64encode(jpeg).decode()} for event, jpeg in pictures.items())
    return "".join(f"{json.dumps(line)}\n" for line in lines)

"""Writes games with their pictures, and for a backup all else that the household keeps, as one zip file.

It holds records and not the SQLite file, so a backup from anywhere is read as warily as any record. One game
at a time is in memory.
"""

import base64
import itertools
import json
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from basics.archive import Archive
from basics.callbacks import Progress, Warn, quietly
from basics.errors import InputError
from basics.files import MEGABYTE, atomic_path, check_size, read_bytes
from basics.json_files import check_format
from basics.messages import joined, message_of, msg, renamed
from basics.shapes import MalformedError, decode, encode
from companion.household.editions import MAX_EDITION_BYTES
from companion.household.home import home
from companion.household.settings import Settings, load_settings, settings_path
from companion.library.library import Library
from companion.library.rescue import kept_aside
from companion.library.rows import Pictures
from companion.records.events import Record
from companion.records.reader import MAX_RECORD_BYTES

FORMAT = "nessie-backup"
VERSION = 2
"""Version 1 has no drafts, test pictures, second editions or `damage`."""
MANIFEST = "backup.json"
EDITIONS = "yakatabune-edition*.toml"

MAX_GAMES = 10_000
"""A game a day for 27 years."""
MAX_BOXES = 100
MAX_MEMBERS = 50_000
"""Two for each game, and 200 test pictures for each box."""
MAX_PICTURES_BYTES = 50 * MEGABYTE
"""For one game. A dive's pictures take some 20 kB."""
MAX_BYTES = 40_000 * MEGABYTE
"""Unpacked: the most games, at some 2 MB each, and their boxes."""

_LIBRARY = "library"


@dataclass(frozen=True)
class Household:
    """The manifest's fields."""

    settings: Settings | None = None
    chosen_box: str | None = None
    damage: tuple[str, ...] = ()
    """A key for each damaged thing that the household had when the backup was made."""


def open_backup(path: Path) -> Archive:
    return Archive(path, MAX_MEMBERS, MAX_BYTES)


def members(archive: Archive, folder: str, suffix: str) -> list[str]:
    return [name for name in archive.names if re.fullmatch(rf"{folder}/[^./][^/]*\.{suffix}", name)]


def read_manifest(archive: Archive) -> Household:
    if MANIFEST not in archive:
        raise InputError(msg("{path}: is not a backup or an export of games.", path=archive.path))
    manifest = archive.read_json(MANIFEST)
    check_format(manifest, FORMAT, VERSION, archive.path)
    games, boxes = members(archive, "games", "jsonl"), members(archive, "(boxes|drafts)", "box")
    if len(games) > MAX_GAMES or len(boxes) > MAX_BOXES:
        words = msg("{path}: one file takes at most {games} games and {boxes} boxes.")
        raise InputError(words.fill(path=archive.path, games=f"{MAX_GAMES:,}", boxes=MAX_BOXES))
    try:
        household: Household = decode(manifest, Household, MANIFEST)
    except MalformedError as error:
        raise InputError(msg("{path}: {problem}.", path=archive.path, problem=message_of(error))) from error
    return household


def export_games(
    library: Library, ids: Sequence[str], path: Path, overwrite: bool = False, progress: Progress = quietly
) -> None:
    """For passing on: these games and nothing else of the household's."""
    write_games(_games(library, ids, progress), path, overwrite)


def write_games(
    games: Iterable[tuple[Record, Pictures]],
    path: Path,
    overwrite: bool = False,
    drafts: Mapping[str, Callable[[Path], object]] | None = None,
) -> None:
    """`drafts` are boxes in the making: by its file's name, what writes each."""
    with _checked_zip(path, overwrite) as zip_:
        _add_manifest(zip_, Household())
        _add_games(zip_, games, path)
        for name, write in (drafts or {}).items():
            with TemporaryDirectory(dir=path.parent) as scratch:
                write(Path(scratch, name))
                zip_.write(Path(scratch, name), f"drafts/{name}", zipfile.ZIP_STORED)


def back_up(
    library: Library,
    path: Path,
    overwrite: bool = False,
    progress: Progress = quietly,
    settings: Settings | None = None,
) -> list[str]:
    """Saves all that is sound, and returns a sentence on each thing that is not.

    Raises InputError rather than replace a backup that was made before the damage.
    """
    lengths, damage = library.lengths(), dict[str, str]()
    with _checked_zip(path, overwrite) as zip_:
        _add_games(zip_, _games(library, lengths, lambda share: progress(share * 0.8)), path)
        chosen = _add_boxes(zip_, damage)
        for edition in sorted(home().glob(EDITIONS)):
            with _noting(damage, edition.name):
                zip_.writestr(edition.name, read_bytes(edition, MAX_EDITION_BYTES))
        with _noting(damage, "settings", msg("The settings are left out of the backup.")):
            settings = settings or (load_settings() if settings_path().exists() else None)
        rescues = [f"{_LIBRARY} {aside.name}" for aside in kept_aside(library.path)]
        household = Household(settings and settings.for_sharing(), chosen, (*rescues, *damage))
        _add_manifest(zip_, household)
        warnings = [*filter(None, [library.take_notice()]), *damage.values()]
        if _is_better(path, household, lengths):
            words = msg(
                "{path}: is not replaced, because it holds what has since been damaged or lost here. "
                "Restore it first, or back up under another name."
            )
            raise InputError(joined([*warnings, words.fill(path=path)], "\n"))
    return warnings


def _is_better(path: Path, new: Household, lengths: Mapping[str, int]) -> bool:
    """Whether `path` is a backup with something that damage has taken. What was deleted does not count."""
    with suppress(InputError), open_backup(path) as old:
        fresh = set(new.damage) - set(read_manifest(old).damage)
        if any(not key.startswith(_LIBRARY) for key in fresh):
            return True
        for name in members(old, "games", "jsonl") if fresh or not lengths else ():
            with suppress(InputError):
                if old.read(name, MAX_RECORD_BYTES).count(b"\n") - 1 > lengths.get(Path(name).stem, -1):
                    return True
    return False


@contextmanager
def _checked_zip(path: Path, overwrite: bool) -> Iterator[zipfile.ZipFile]:
    """It takes its place only once it has been read back as a restore would read it."""
    with atomic_path(path, overwrite) as scratch:
        with zipfile.ZipFile(scratch, "x", zipfile.ZIP_DEFLATED, compresslevel=1) as zip_:
            yield zip_
        del zip_  # Its directory is as large as the one that is about to be read.
        try:
            with open_backup(scratch) as written:
                read_manifest(written)
                written.verify()
        except InputError as error:
            raise InputError(renamed(message_of(error), str(scratch), str(path))) from error


@contextmanager
def _noting(damage: dict[str, str], key: str, outcome: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        damage[key] = joined([message_of(error), outcome or msg("It is left out of the backup.")])


def _games(library: Library, ids: Collection[str], progress: Progress) -> Iterator[tuple[Record, Pictures]]:
    for done, game_id in enumerate(ids):
        progress(done / len(ids))
        yield library.record(game_id), library.pictures(game_id)


def _add_manifest(zip_: zipfile.ZipFile, household: Household) -> None:
    manifest = {"format": FORMAT, "version": VERSION, **encode(household, Household)}
    zip_.writestr(MANIFEST, json.dumps(manifest, indent=2))


def _add_games(zip_: zipfile.ZipFile, games: Iterable[tuple[Record, Pictures]], path: Path) -> None:
    """One member for a game's pictures keeps the zip's directory small."""
    for record, pictures in games:
        game_id = record.header.id
        zip_.writestr(f"games/{game_id}.jsonl", record.to_text())
        lines = (
            {"event": event, "jpeg": base64.b64encode(jpeg).decode()} for event, jpeg in pictures.items()
        )
        if text := "".join(f"{json.dumps(line)}\n" for line in lines):
            name = msg("{path}: the pictures of game {id}", path=path, id=game_id)
            check_size(name, len(text), MAX_PICTURES_BYTES)
            zip_.writestr(f"pictures/{game_id}.jsonl", text)


def _add_boxes(zip_: zipfile.ZipFile, damage: dict[str, str]) -> str | None:
    """With their drafts and test pictures, under one name. Returns the chosen box's member."""
    from calibration import box_file  # These load OpenCV, which games alone do not need.
    from companion.household import box_tests, shelf

    def warner(key: str, name: str) -> Warn:
        numbers = itertools.count()
        return lambda problem: damage.update({f"{key} {next(numbers)}": joined([name, problem], ": ")})

    files = [box.path for box in shelf.own_boxes()] + shelf.drafts()
    for file in files:
        member = f"{file.parent.name}/{file.name}"
        with _noting(damage, member):
            name = shelf.shown_name(box_file.read_source(file).name)
            with zip_.open(zipfile.ZipInfo(member), "w", force_zip64=True) as stream:
                box_file.share_box(file, stream, warner(member, name))
    for box in shelf.list_boxes():
        folder = f"tests/{box.path.stem}"
        for name, data in box_tests.files_of(shelf.folder_of_tests(box.path), warner(folder, box.name)):
            zip_.writestr(f"{folder}/{name}", data, zipfile.ZIP_STORED)
    return f"boxes/{chosen.name}" if (chosen := shelf.box_path()) in files else None

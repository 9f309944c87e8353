"""Takes in records and backups. It only adds, and no member's name is ever used as a path on disk."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from basics.archive import MAX_UNPACKED_BYTES, Archive, is_zip
from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.json_files import check_format, parse_json
from basics.messages import joined, message_of, msg
from basics.shapes import MalformedError, decode
from companion.household.editions import MAX_EDITION_BYTES, keep_edition, own_edition_path
from companion.household.settings import Settings, save_settings, settings_path
from companion.library import backup
from companion.library.database import LibraryError
from companion.library.library import Library
from companion.library.merge import Outcome
from companion.library.restoring import sole_restore
from companion.library.rows import Pictures
from companion.records.reader import MAX_RECORD_BYTES, parse_record, read_record

_MAX_MEMBERS = 2 * backup.MAX_GAMES + backup.MAX_BOXES + 2
_TO_REPLACE = msg("To take the backup's, restore with --force.")
_JPEG_START = b"\xff\xd8\xff"


@dataclass
class Report:
    """What a file brought. One bad game or box is a problem to report, and no reason to lose the others."""

    games: Counter[Outcome] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        counts = [what.told(count) for what, count in self.games.items()]
        return [*counts, *self.notes] or [msg("Nothing was added.")]

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """A library that cannot be written to would fail every game alike, so that ends the work."""
        try:
            yield
        except LibraryError:
            raise
        except InputError as error:
            self.problems.append(message_of(error))


def import_file(library: Library, path: Path, progress: Progress = quietly) -> Report:
    """Adds a record, or the games of an export or a backup. Content tells which, whatever the name."""
    report = Report()
    if is_zip(path):
        with Archive(path, _MAX_MEMBERS) as archive:
            _read_manifest(archive)
            _add_games(library, archive, report, progress)
    else:
        report.games[library.add(read_record(path, report.warnings.append)).outcome] += 1
    return report


def restore(library: Library, path: Path, replace_settings: bool, progress: Progress = quietly) -> Report:
    """Adds a backup's games and boxes. Its settings, edition and choice of box replace ours only if told."""
    report = Report()
    with Archive(path, _MAX_MEMBERS) as archive:
        household = _read_manifest(archive)
        with sole_restore() as scratch:
            _add_games(library, archive, report, progress)
            _add_boxes(archive, scratch, household.chosen_box, replace_settings, report)
            if backup.EDITION in archive:
                _take_edition(archive, scratch, replace_settings, report)
            if household.settings is not None:
                _take_settings(household.settings, replace_settings, report)
    return report


def _members(archive: Archive, folder: str, suffix: str) -> list[str]:
    return [name for name in archive.names if re.fullmatch(rf"{folder}/[^./][^/]*\.{suffix}", name)]


def _read_manifest(archive: Archive) -> backup.Household:
    if backup.MANIFEST not in archive:
        raise InputError(msg("{path}: is not a backup or an export of games.", path=archive.path))
    manifest = archive.read_json(backup.MANIFEST)
    check_format(manifest, backup.FORMAT, backup.VERSION, archive.path)
    games, boxes = _members(archive, "games", "jsonl"), _members(archive, "boxes", "box")
    backup.check_counts(archive.path, len(games), len(boxes))
    try:
        household: backup.Household = decode(manifest, backup.Household, backup.MANIFEST)
    except MalformedError as error:
        raise InputError(msg("{path}: {problem}.", path=archive.path, problem=message_of(error))) from error
    return household


def _add_games(library: Library, archive: Archive, report: Report, progress: Progress) -> None:
    names = _members(archive, "games", "jsonl")
    for done, name in enumerate(names):
        with report.noting_problems():
            data = archive.read(name, MAX_RECORD_BYTES)
            record = parse_record(data, f"{archive.path}: {name}", report.warnings.append)
            pictures: Pictures = {}
            with report.noting_problems():
                pictures = _read_pictures(archive, name.replace("games", "pictures", 1), len(record.events))
            report.games[library.add(record, pictures).outcome] += 1
        progress(done / len(names))


def _read_pictures(archive: Archive, name: str, events: int) -> Pictures:
    if name not in archive:
        return {}
    place, pictures = f"{archive.path}: {name}", dict[int, bytes]()
    for line in re.finditer(rb"\S[^\n]*", archive.read(name, backup.MAX_PICTURES_BYTES)):
        fields = parse_json(line.group(), place)
        try:
            event, jpeg = fields["event"], base64.b64decode(fields["jpeg"], validate=True)
        except (KeyError, TypeError, ValueError):
            event, jpeg = None, b""
        if type(event) is not int or event in pictures or not jpeg.startswith(_JPEG_START):
            raise InputError(msg("{name}: is damaged, so that game's pictures are left out.", name=place))
        if event not in range(events):
            break  # The game went on between the writing of its record and of its pictures.
        pictures[event] = jpeg
    return pictures


def _add_boxes(
    archive: Archive, scratch: Path, chosen: str | None, replace_choice: bool, report: Report
) -> None:
    from companion.household import shelf  # It loads OpenCV, which games alone do not need.

    names, before = _members(archive, "boxes", "box"), len(shelf.list_boxes())
    for name in names:
        with report.noting_problems(), archive.unpacked(name, MAX_UNPACKED_BYTES, scratch) as copy:
            shelved = shelf.add_box(copy, learn=False)  # The owner's photos come back whatever they yield.
            if name == chosen and (replace_choice or shelf.box_path() == shelf.sample_path()):
                shelf.choose(shelved)
    if names:
        added = len(shelf.list_boxes()) - before
        report.notes.append(
            msg("Boxes: {count} in the backup, {added} new here.", count=len(names), added=added)
        )


def _take_edition(archive: Archive, scratch: Path, replace: bool, report: Report) -> None:
    if own_edition_path().exists() and not replace:
        report.notes.append(joined([msg("The Yakatabune edition here is kept."), _TO_REPLACE]))
        return
    with report.noting_problems(), archive.unpacked(backup.EDITION, MAX_EDITION_BYTES, scratch) as copy:
        keep_edition(copy)
        report.notes.append(msg("The Yakatabune edition is restored."))


def _take_settings(settings: Settings, replace: bool, report: Report) -> None:
    if settings_path().exists() and not replace:
        report.notes.append(joined([msg("The settings here are kept."), _TO_REPLACE]))
        return
    save_settings(settings)
    report.notes.append(msg("The settings are restored."))

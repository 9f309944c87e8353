"""Takes in records and backups. It only adds, and no member's name is ever used as a path on disk."""

import base64
import fnmatch
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics.archive import Archive, is_zip
from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.json_files import parse_json
from basics.messages import message_of, msg, renamed
from companion.household.editions import MAX_EDITION_BYTES, add_edition, own_edition_path
from companion.household.settings import Settings, load_settings, save_settings, settings_path
from companion.library import backup
from companion.library.database import LibraryError
from companion.library.library import Library
from companion.library.merge import Outcome
from companion.library.restoring import sole_restore
from companion.library.rows import Pictures
from companion.records.reader import MAX_RECORD_BYTES, parse_record, read_record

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
        with backup.open_backup(path) as archive:
            backup.read_manifest(archive)
            _add_games(library, archive, report, progress)
    else:
        report.games[library.add(read_record(path, report.warnings.append)).outcome] += 1
    return report


def restore(
    library: Library, path: Path, prefer_backup: bool = False, progress: Progress = quietly
) -> Report:
    """Adds all that a backup has and the household lacks.

    With `prefer_backup`, its preferences, edition and choice of box are the ones in use afterwards.
    """
    report = Report()
    with backup.open_backup(path) as archive:
        household = backup.read_manifest(archive)
        with sole_restore() as scratch:
            is_new_device = not library.games()
            _add_games(library, archive, report, progress)
            _add_boxes(archive, scratch, household.chosen_box, prefer_backup, report)
            for name in fnmatch.filter(sorted(archive.names, key=len), backup.EDITIONS):
                with report.noting_problems():
                    _add_edition(archive, name, scratch, prefer_backup, report)
            if household.settings is not None:
                _add_settings(household.settings, prefer_backup, is_new_device, report)
    return report


def _add_games(library: Library, archive: Archive, report: Report, progress: Progress) -> None:
    names = backup.members(archive, "games", "jsonl")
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


def _add_boxes(archive: Archive, scratch: Path, chosen: str | None, choose: bool, report: Report) -> None:
    from companion.household import box_tests, shelf  # They load OpenCV, which games alone do not need.

    names, before = backup.members(archive, "boxes", "box"), [box.path for box in shelf.own_boxes()]
    places = {"sample": shelf.sample_path()}
    for name in names:
        with report.noting_problems(), archive.unpacked(name, within=scratch, checked=False) as copy:
            damage = list[str]()
            places[Path(name).stem] = box = shelf.add_box(copy, warn=damage.append, from_backup=True)
            report.problems += [renamed(each, str(copy), f"{archive.path}: {name}") for each in damage]
            if name == chosen:
                (shelf.choose if choose else shelf.choose_if_first)(box)
    if names:
        added = len(shelf.own_boxes()) - len(before)
        report.notes.append(
            msg("Boxes: {count} in the backup, {added} new here.", count=len(names), added=added)
        )
    for name in backup.members(archive, "drafts", "box"):
        with report.noting_problems(), archive.unpacked(name, within=scratch) as copy:
            if (changed := places.get(Path(name).stem)) not in before:
                shelf.add_draft(copy, changed)
    for stem, box in places.items():
        if (labels := f"tests/{stem}/{box_tests.LABELS}") in archive:

            def read(name: str, limit: int, stem: str = stem) -> bytes:
                return archive.read(f"tests/{stem}/{name}", limit)

            with report.noting_problems():
                place = f"{archive.path}: {labels}"
                box_tests.add(shelf.folder_of_tests(box), read, place, report.problems.append)


def _add_edition(archive: Archive, name: str, scratch: Path, prefer: bool, report: Report) -> None:
    use = name == own_edition_path().name and (prefer or not own_edition_path().exists())
    with archive.unpacked(name, MAX_EDITION_BYTES, scratch) as copy:
        if add_edition(copy, use=use):
            beside = msg("Its Yakatabune edition is kept beside yours. Choose one when you set that game up.")
            report.notes.append(msg("The Yakatabune edition is restored.") if use else beside)


def _add_settings(theirs: Settings, prefer: bool, is_new_device: bool, report: Report) -> None:
    """On a device with no games yet, whatever nobody has set here is as in the backup."""
    try:
        ours = load_settings()
    except InputError:
        ours, prefer = Settings(), True
    if prefer:
        camera = theirs.camera or ours.camera
        ours = replace(theirs, camera=camera, names=ours.names, renamings=ours.renamings, undone=ours.undone)
    elif is_new_device or not settings_path().exists():
        chosen = {name: value for name, value in vars(ours).items() if value != getattr(Settings, name)}
        ours = replace(theirs, **{"renamings": (), **chosen})
    else:
        report.notes.append(msg("The settings here are kept."))
    save_settings(ours.with_players_of(theirs))

"""Games, results and backups on their way in and out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from basics.callbacks import Progress
from basics.files import write_bytes
from basics.messages import joined, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Icon, Item
from companion.flows.core.commands import Command, Open
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import Session
from companion.library import backup, exports
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.people import house_games
from companion.library.restore import Report, import_file, restore

MOST_REMARKS = 8
"""A badly damaged file could bring thousands."""
DAMAGED = msg("Something is damaged")


class Errand(StrEnum):
    IMPORT = "import"
    EXPORT = "export"
    RESULTS = "results"
    BACK_UP = "back-up"
    RESTORE = "restore"


@dataclass(frozen=True)
class Transfer(Command):
    errand: Errand


BIN_ITEM = Item(msg("Bin"), Open("bin"), Icon("trash"), msg("Bring back a deleted game or box"))
_ERRANDS = (
    ("import", Errand.IMPORT, msg("Import games"), msg("From a record, or another device's export")),
    ("export", Errand.EXPORT, msg("Export games"), msg("Every record, with the camera's pictures")),
    ("list", Errand.RESULTS, msg("Export results"), msg("A CSV file for a spreadsheet")),
    ("box", Errand.BACK_UP, msg("Make a backup"), msg("Games, boxes and settings in one file")),
    ("again", Errand.RESTORE, msg("Restore a backup"), msg("No game or box that is here is deleted")),
)
ITEMS = (*(Item(words, Transfer(what), Icon(icon), more) for icon, what, words, more in _ERRANDS), BIN_ITEM)


def begin(session: Session, errand: Errand, changed: Action) -> None:
    """`changed` is called once a file has been taken in."""
    save, today = session.host.save_file, session.host.today()
    match errand:
        case Errand.IMPORT:
            suffixes = (".jsonl", ".json", ".txt", ".zip")
            session.pick_file(msg("Import games"), suffixes, partial(_import, session, changed))
        case Errand.EXPORT:
            save(msg("Export"), f"nessie-games-{today}.zip", _write_games)
        case Errand.RESULTS:
            save(msg("Export results"), f"nessie-results-{today}.csv", _write_results)
        case Errand.BACK_UP:
            write = partial(backup.back_up, Library(), overwrite=True)
            save_telling(session, msg("Back up"), f"nessie-backup-{today}.zip", write)
        case Errand.RESTORE:
            session.pick_file(msg("Restore a backup"), (".zip",), partial(_restore, session, changed))


def export_game(session: Session, game: Listing) -> None:
    def write(path: Path) -> None:
        backup.export_games(Library(), [game.id], path, overwrite=True)

    session.host.save_file(msg("Export"), f"{exports.file_stem(game)}.zip", write)


def export_record(session: Session, game: Listing) -> None:
    def write(path: Path) -> None:
        write_bytes(path, Library().record(game.id).to_text().encode())

    session.host.save_file(msg("Export the record"), f"{exports.file_stem(game)}.jsonl", write)


def _write_games(path: Path) -> None:
    library = Library()
    backup.export_games(library, [game.id for game in reversed(library.games())], path, overwrite=True)


def _write_results(path: Path) -> None:
    write_bytes(path, exports.results_csv(house_games(Library())[::-1]).encode("utf-8-sig"))


def few_lines(remarks: Sequence[str]) -> str:
    more = [msg("And {count} more.", count=len(remarks) - MOST_REMARKS)] if remarks[MOST_REMARKS:] else []
    return joined([*remarks[:MOST_REMARKS], *more], "\n")


def save_telling(session: Session, title: str, name: str, write: Callable[[Path], list[str]]) -> None:
    """For a file whose writer gives back what it found damaged."""

    def write_and_tell(path: Path) -> None:
        if damage := write(path):
            session.post(partial(prompts.tell, session, DAMAGED, few_lines(damage), icon="warning"))

    session.host.save_file(title, name, write_and_tell)


def _import(session: Session, changed: Action, path: Path) -> None:
    titles = msg("Importing"), msg("Import done"), msg("Import done in part")
    _take_in(session, titles, partial(import_file, Library(), path), changed)


def _restore(session: Session, changed: Action, path: Path) -> None:
    def finish() -> None:
        changed()
        session.reload_settings()

    words = msg(
        "Whatever {file} has and this device lacks is added. Nothing here is replaced or deleted.",
        file=path.name,
    )
    titles = msg("Restoring"), msg("Restore done"), msg("Restore done in part")
    go_ahead = partial(_take_in, session, titles, partial(restore, Library(), path, False), finish)
    prompts.confirm(session, msg("Restore this backup?"), words, msg("Restore"), go_ahead)


def _take_in(
    session: Session, titles: tuple[str, str, str], work: Callable[[Progress], Report], changed: Action
) -> None:
    working, done, done_in_part = titles

    def tell(report: Report) -> None:
        remarks = [*report.problems, *report.warnings]
        lines = [*report.lines, few_lines(remarks)] if remarks else report.lines
        title = done_in_part if report.problems else done
        prompts.tell(session, title, joined(lines, "\n"), icon="warning" if remarks else "check")
        changed()

    def fail(error: Exception) -> None:
        changed()  # Some games may have come in before the disk filled up.
        session.complain(error)

    session.saving.try_again()  # What is waiting goes first, so that the file is added to all of it.
    prompts.wait_for(session, working, work, tell, fail, queue=JobQueue.DISK)

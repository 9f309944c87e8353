"""Games, results and backups on their way into and out of the app."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from basics.callbacks import Progress
from basics.files import write_bytes
from companion.app import dialogs, files
from companion.app.running import running_app
from companion.app.widgets import ListItem
from companion.app.worker import on_ui_thread
from companion.library import backup, exports
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.restore import Report, import_file, restore

MOST_REMARKS = 8
"""A badly damaged file could bring thousands."""


def transfer_items(games: Sequence[Listing], changed: Callable[[], object]) -> list[Widget]:
    """`changed` is called once a file has been taken in."""
    today, oldest_first = date.today().isoformat(), games[::-1]
    items = [
        ("import", "Import games", "From a record, or another device's export", partial(_import, changed)),
        (
            "export",
            "Export games",
            "Every record, with the camera's pictures",
            partial(export_games, oldest_first, f"nessie-games-{today}.zip"),
        ),
        (
            "list",
            "Export results",
            "A CSV file for a spreadsheet",
            partial(files.save_file, "Export results", f"nessie-results-{today}.csv", _write_results),
        ),
        (
            "box",
            "Back up everything",
            "Games, boxes and settings in one file",
            partial(files.save_file, "Back up", f"nessie-backup-{today}.zip", _write_backup),
        ),
        ("again", "Restore a backup", "No game or box that is here is deleted", partial(_restore, changed)),
    ]
    return [ListItem(icon, words, action, detail=detail) for icon, words, detail, action in items]


def export_games(games: Sequence[Listing], name: str) -> None:
    ids = [game.id for game in games]
    files.save_file("Export", name, lambda path: backup.export_games(Library(), ids, path, overwrite=True))


def export_record(game: Listing) -> None:
    def write(path: Path) -> None:
        write_bytes(path, Library().record(game.id).to_text().encode())

    files.save_file("Export the record", f"{exports.file_stem(game)}.jsonl", write)


def _write_results(path: Path) -> None:
    write_bytes(path, exports.results_csv(Library().games()[::-1]).encode("utf-8-sig"))


def _write_backup(path: Path) -> None:
    for warning in backup.back_up(Library(), path, overwrite=True):
        on_ui_thread(partial(dialogs.tell, "Not in the backup", warning, icon="warning"))


def _import(changed: Callable[[], object]) -> None:
    def take(path: Path) -> None:
        _take_in("Import", partial(import_file, Library(), path), changed)

    files.open_file("Import games", (".jsonl", ".json", ".txt", ".zip"), take)


def _restore(changed: Callable[[], object]) -> None:
    def finish() -> None:
        changed()
        running_app().reload_settings()

    def ask(path: Path) -> None:
        words = (
            f"The games and boxes in {path.name} are added to those here. "
            "Its settings, and its Yakatabune edition if it has one, replace yours."
        )
        go_ahead = partial(_take_in, "Restore", partial(restore, Library(), path, True), finish)
        dialogs.confirm("Restore this backup?", words, "Restore", go_ahead)

    files.open_file("Restore a backup", (".zip",), ask)


def _take_in(title: str, work: Callable[[Progress], Report], changed: Callable[[], object]) -> None:
    def tell(report: Report) -> None:
        remarks = [*report.problems, *report.warnings]
        unshown = [f"And {len(remarks) - MOST_REMARKS} more."] if len(remarks) > MOST_REMARKS else []
        words = "\n".join([*report.lines, *remarks[:MOST_REMARKS], *unshown])
        outcome = "done in part" if report.problems else "done"
        dialogs.tell(f"{title} {outcome}", words, icon="warning" if remarks else "check")
        changed()

    def fail(error: Exception) -> None:
        changed()  # Some games may have come in before the disk filled up.
        raise error

    dialogs.wait_for(title, work, tell, fail)

"""Keeps a damaged library aside, and puts what can still be read of it into a new one.

The damaged file stays in place until its copy and the new library are both on the disk. The notice goes
into the new library, so that a crash at any point cannot make the change a silent one.
"""

import hashlib
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from basics.errors import InputError
from basics.files import atomic_path
from basics.messages import msg
from companion.library import database, rows

MAX_UNREADABLE_ROWS = 5_000
"""After this many in a row, the rest of a table is taken to be gone."""

_NOTICE = msg(
    "The library of games was damaged. The damaged file is kept as {aside}. "
    "Games rescued from it, in whole or in part: {saved}. If any are missing or cut short, restore a backup."
)


def as_message(notice: str) -> str:
    """A notice is stored in English, and read in any language."""
    found = re.search(r"kept as (.*)\. Games rescued .*: (\d+)\. ", notice)
    return _NOTICE.fill(aside=found[1], saved=found[2]) if found else notice


def rescue(path: Path) -> None:
    try:
        aside = _keep_aside(path)
        with database.building(path, overwrite=True) as new, closing(database.connect(path)) as old:
            saved = _salvage(old, new)
            notice = _NOTICE.fill(aside=aside, saved=saved)
            new.execute("INSERT INTO notices VALUES (?)", (str(notice),))
    except (InputError, OSError) as error:
        message = msg(
            "{path}: is damaged, and is left as it is because it cannot be set aside. {error}",
            path=path,
            error=error,
        )
        raise database.LibraryError(message) from error


def _keep_aside(path: Path) -> Path:
    """The copy is named after its content, so repeated attempts make only one."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    aside = path.with_stem(f"{path.stem}-damaged-{digest}")
    with atomic_path(aside) as scratch:
        shutil.copyfile(path, scratch)
    return aside


def _readable_rows(old: sqlite3.Connection, table: str, columns: str) -> Iterator[list[Any]]:
    """Fetches one row at a time, to step over broken pages. It needs no index."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    last, failures = 0, 0
    while failures < MAX_UNREADABLE_ROWS:
        try:
            row = old.execute(query, (last,)).fetchone()
            if row is None:
                return
        except (sqlite3.Error, UnicodeDecodeError, MemoryError, OverflowError):
            row = None
        if row is None or row[0] <= last:
            last, failures = last + 1, failures + 1
        else:
            last, failures = row[0], 0
            yield row[1:]


def _salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> int:
    """Keeps each game up to its first bad line, which leaves a true earlier moment. Returns how many."""
    with suppress(sqlite3.Error, UnicodeDecodeError):
        old.execute("PRAGMA writable_schema = ON")  # Without this, SQLite reads nothing of a cut file.
        old.execute("BEGIN IMMEDIATE")  # Other instances must not add to it meanwhile.
    lengths: dict[str, int] = {}
    for game_id, number, text, stored in _readable_rows(old, "lines", "game, number, text, checksum"):
        if number == lengths.get(game_id, 0) and stored == rows.checksum(game_id, number, text):
            new.execute("INSERT INTO lines VALUES (?, ?, ?, ?)", (game_id, number, text, stored))
            lengths[game_id] = number + 1
    new.executemany("INSERT INTO games (id, length) VALUES (?, ?)", lengths.items())
    for game_id, event, jpeg in _readable_rows(old, "pictures", "game, event, jpeg"):
        if isinstance(jpeg, bytes) and isinstance(event, int) and 0 <= event < lengths.get(game_id, 0) - 1:
            rows.write_pictures(new, game_id, {event: jpeg})
    return len(lengths)

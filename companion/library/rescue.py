"""Keeps a damaged library aside, and puts what can still be read of it into a new one.

The damaged file stays in place until its copy and the new library are both on the disk. The notice goes
into the new library, so that a crash at any point cannot make the change a silent one.
"""

import glob
import hashlib
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from basics.errors import InputError
from basics.files import atomic_path
from basics.messages import msg
from companion.library import database, rows
from companion.library.pages import leaf_rows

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
            with suppress(sqlite3.Error, UnicodeDecodeError):
                old.execute("PRAGMA writable_schema = ON")  # Without this, SQLite will not lock a cut file.
                old.execute("BEGIN IMMEDIATE")  # Other instances must not add to it meanwhile.
            with aside.open("rb") as file:
                saved = _salvage(file, new)
            notice = _NOTICE.fill(aside=aside, saved=saved)
            new.execute("INSERT INTO notices VALUES (?)", (str(notice),))
    except (InputError, OSError) as error:
        message = msg(
            "{path}: is damaged, and is left as it is because it cannot be set aside. {error}",
            path=path,
            error=error,
        )
        raise database.LibraryError(message) from error


def kept_aside(path: Path) -> list[Path]:
    """The damaged files that this library has been rescued from."""
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}-damaged-*{path.suffix}"))


def _keep_aside(path: Path) -> Path:
    """The copy is named after its content, so repeated attempts make only one."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    aside = path.with_stem(f"{path.stem}-damaged-{digest}")
    with atomic_path(aside) as scratch:
        shutil.copyfile(path, scratch)
    return aside


def _salvage(old: BinaryIO, new: sqlite3.Connection) -> int:
    """Keeps each game up to its first bad line, which leaves a true earlier moment. Returns how many."""
    for row in leaf_rows(old):
        match row:
            case [str(game_id), int(number), str(text), stored]:
                if stored == rows.checksum(game_id, number, text):
                    new.execute("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?)", row)
            case [str(game_id), int(event), bytes(jpeg)]:
                rows.write_pictures(new, game_id, {event: jpeg})
    lengths: dict[str, int] = {}
    for game_id, number in new.execute("SELECT game, number FROM lines ORDER BY game, number"):
        if number == lengths.get(game_id, 0):
            lengths[game_id] = number + 1
    new.executemany("INSERT INTO games (id, length) VALUES (?, ?)", lengths.items())
    length = "ifnull((SELECT length FROM games WHERE id = game), 0)"
    new.execute(f"DELETE FROM lines WHERE number >= {length}")
    new.execute(f"DELETE FROM pictures WHERE event NOT BETWEEN 0 AND {length} - 2")
    return len(lengths)

"""Restores take turns, and each clears away what one that was killed has left."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from basics.errors import InputError
from basics.files import make_folder
from basics.messages import msg
from companion.household.home import home

PATIENCE_S = 900.0
"""How long to wait for another restore, which may have gigabytes of photos to copy."""


@contextmanager
def _lock() -> Iterator[None]:
    """SQLite's lock on an empty file works on every system, and lapses when its holder dies."""
    with closing(sqlite3.connect(home() / "restore.lock", timeout=PATIENCE_S, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _clear_leftovers() -> None:
    """Half-written files go too, if a restore was killed: nothing else will ever finish them."""
    unpacked = [*home().glob(".restoring"), *(member.parent for member in home().glob(".????????/member"))]
    for partial in (*home().glob(".*.partial"), *home().glob("boxes/.*.partial")) if unpacked else ():
        with suppress(OSError):
            partial.unlink()
    for folder in unpacked:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def sole_restore() -> Iterator[Path]:
    """Waits for its turn, and gives a scratch folder. The system's own may be too small for a box."""
    scratch = home() / ".restoring"
    make_folder(home())
    try:
        with _lock():
            _clear_leftovers()
            make_folder(scratch)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except sqlite3.Error as error:
        words = msg(
            "{folder}: cannot be restored into. Another restore is running, or it cannot be written to."
        )
        raise InputError(words.fill(folder=home())) from error

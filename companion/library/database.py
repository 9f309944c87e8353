"""The library's SQLite file: its tables, its transactions, and its failures in plain words.

Every transaction has a connection of its own. Threads and processes then share nothing but SQLite's
file locks, and a damaged file can be set aside with no handle left on it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from basics.errors import InputError
from basics.files import atomic_path, system_cause
from basics.messages import msg

APPLICATION_ID = int.from_bytes(b"Ness")
VERSION = 2
"""Version 1 has the same tables. Its listings have fewer fields, and its deleted rows were not erased."""
LOCK_WAIT_SECONDS = 10.0
"""Another instance holds the lock for one event or one imported game, so far less than this."""

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    length INTEGER NOT NULL,
    played TEXT,
    listing TEXT,
    checksum INTEGER
);
CREATE TABLE lines (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TABLE pictures (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    event INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (game, event)
);
CREATE TABLE notices (text TEXT NOT NULL);
COMMIT;
"""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
"""The last means that one table disagrees with another, which no input can cause."""
_CAUSES = {
    sqlite3.SQLITE_FULL: msg("the disk is full. Free some space and try again"),
    sqlite3.SQLITE_IOERR: msg("the disk is full or failing. Free some space and try again"),
    sqlite3.SQLITE_BUSY: msg("another program is keeping it locked. Close that and try again"),
    sqlite3.SQLITE_READONLY: msg("it may not be written to"),
    sqlite3.SQLITE_CANTOPEN: msg("it cannot be opened, or its disk is full"),
}


class LibraryError(InputError):
    """The library could not do what was asked, and is as it was before."""


class DamageError(LibraryError):
    """The file does not hold what was written to it."""


def connect(path: Path, mode: str = "rw", wait_s: float = LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(address, timeout=wait_s, isolation_level=None, uri=True)
    # Python reports text that is not UTF-8 with no error code. This way it is a UnicodeDecodeError.
    connection.text_factory = lambda data: data.decode()
    return connection


def _tables_are_whole(path: Path) -> bool:
    """SQLite has one code for a missing table and for a statement that it cannot run, which is no damage."""
    query = "SELECT sql FROM sqlite_master WHERE type = 'table'"
    with closing(sqlite3.connect(":memory:")) as sound:
        sound.executescript(_SCHEMA)
        wanted = set(sound.execute(query))
    try:
        with closing(connect(path, "ro")) as connection:
            return wanted <= set(connection.execute(query))
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _explain(path: Path, error: sqlite3.Error | UnicodeDecodeError) -> LibraryError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    tables_gone = code == sqlite3.SQLITE_ERROR and not _tables_are_whole(path)
    if code in _DAMAGE or tables_gone or isinstance(error, UnicodeDecodeError):
        return DamageError(msg("{path}: is damaged.", path=path))
    return LibraryError(
        msg("{path}: the library cannot be used, because {cause}.", path=path, cause=_CAUSES.get(code, error))
    )


def _checked_version(path: Path, connection: sqlite3.Connection) -> int:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or version < 1:
        raise DamageError(msg("{path}: is not a library of games.", path=path))
    if version > VERSION:
        raise LibraryError(
            msg("{path}: comes from a newer version of Nessie Companion. Update to open it.", path=path)
        )
    return int(version)


@contextmanager
def transaction(path: Path, write: bool, wait_s: float) -> Iterator[sqlite3.Connection]:
    """All or nothing. What was written is on the disk when the block ends.

    The journal is SQLite's default, not WAL: the library stays one file, and can be read on a full disk.
    """
    try:
        with closing(connect(path, "rw", wait_s)) as connection:
            version = _checked_version(path, connection)
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if write and version < VERSION:
                connection.execute(f"PRAGMA user_version = {VERSION}")
            yield connection
            connection.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explain(path, error) from error


@contextmanager
def building(path: Path, overwrite: bool) -> Iterator[sqlite3.Connection]:
    """A new library to fill. It appears at `path` whole, so an empty file there is always damage."""
    try:
        with atomic_path(path, overwrite) as scratch, closing(connect(scratch, "rwc")) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.executescript(_SCHEMA)
            connection.execute("BEGIN")
            yield connection
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise _explain(path, error) from error


def create_if_missing(path: Path) -> None:
    if path.exists():
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with building(path, overwrite=False):
            pass
    except OSError as error:
        raise LibraryError(
            msg(
                "{parent}: the data folder cannot be made: {strerror}.",
                parent=path.parent,
                strerror=system_cause(error),
            )
        ) from error
    except InputError:
        if not path.exists():  # Otherwise another instance made it first.
            raise

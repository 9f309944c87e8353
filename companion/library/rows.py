"""A game as rows: the lines of its record, and its pictures. Everything here runs inside a transaction."""

import json
import zlib
from collections.abc import Collection, Mapping, Sequence
from sqlite3 import Connection

from basics.messages import msg
from companion.library.database import DamageError
from companion.records.events import Record
from companion.records.reader import parse_record

Pictures = Mapping[int, bytes]
"""JPEG files, by the number of their event."""


def checksum(*values: object) -> int:
    """SQLite notices a broken page, but not a changed byte within a row."""
    return zlib.crc32("\n".join(map(str, values)).encode())


def to_lines(record: Record) -> list[str]:
    return [record.header.to_line(), *(event.to_line() for event in record.events)]


def to_record(game_id: str, lines: Sequence[str]) -> Record:
    return parse_record("\n".join(lines).encode(), msg("The saved game {game_id}", game_id=game_id))


def read_lines(db: Connection, game_id: str) -> list[str]:
    """Empty if there is no such game."""
    (length,) = db.execute("SELECT length FROM games WHERE id = ?", (game_id,)).fetchone() or (0,)
    rows = db.execute("SELECT text, checksum FROM lines WHERE game = ? ORDER BY number", (game_id,))
    lines = [text for number, (text, stored) in enumerate(rows) if stored == checksum(game_id, number, text)]
    if len(lines) != length:
        raise DamageError(msg("The saved game {game_id} is damaged.", game_id=game_id))
    return lines


def write_lines(db: Connection, game_id: str, lines: Sequence[str], start: int) -> None:
    """Stores `lines[start:]`."""
    db.execute("INSERT OR IGNORE INTO games (id, length) VALUES (?, 0)", (game_id,))
    db.execute("UPDATE games SET length = ? WHERE id = ?", (len(lines), game_id))
    numbered = enumerate(lines[start:], start)
    rows = ((game_id, number, text, checksum(game_id, number, text)) for number, text in numbered)
    db.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", rows)


def at_version(header_line: str, version: int) -> str:
    """The line itself, unless it names an older version."""
    fields = json.loads(header_line)
    if fields["version"] >= version:
        return header_line
    return json.dumps(fields | {"version": version}, ensure_ascii=False)


def raise_version(db: Connection, game_id: str, version: int) -> None:
    """For a game that has gone on in a newer version, which an older program must refuse and not misread."""
    where = "WHERE game = ? AND number = 0"
    (old,) = db.execute(f"SELECT text FROM lines {where}", (game_id,)).fetchone()
    if (new := at_version(old, version)) != old:
        db.execute(
            f"UPDATE lines SET text = ?, checksum = ? {where}", (new, checksum(game_id, 0, new), game_id)
        )


def read_listings(db: Connection, order: str) -> list[tuple[str, int, str | None, int | None]]:
    """Each game's id, length, listing and checksum. A broken page could hide a game and raise nothing."""
    if db.execute("PRAGMA integrity_check(games)").fetchall() != [("ok",)]:
        raise DamageError(msg("The list of games is damaged."))
    return db.execute(f"SELECT id, length, listing, checksum FROM games ORDER BY {order}").fetchall()


def write_listing(db: Connection, game_id: str, length: int, text: str) -> None:
    """The checksum covers the log's length, so a listing that a later event has overtaken is not used."""
    values = (text, checksum(game_id, length, text), game_id)
    db.execute("UPDATE games SET listing = ?, checksum = ? WHERE id = ?", values)


def read_pictures(db: Connection, game_id: str, events: Collection[int] | None) -> dict[int, bytes]:
    wanted = "" if events is None else f"AND event IN ({','.join(f'{event:d}' for event in events)})"
    rows = db.execute(f"SELECT event, jpeg FROM pictures WHERE game = ? {wanted} ORDER BY event", (game_id,))
    return {event: jpeg for event, jpeg in rows if isinstance(event, int) and isinstance(jpeg, bytes)}


def write_pictures(db: Connection, game_id: str, pictures: Pictures) -> None:
    """An event keeps the picture that it already has."""
    rows = ((game_id, event, jpeg) for event, jpeg in pictures.items())
    db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", rows)

"""Adds a record to a library that may already hold a copy of its game. No event is ever replaced."""

import hashlib
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from sqlite3 import Connection

from basics.messages import msg_n
from companion.library import rows
from companion.records.events import Record

_FORK_SUFFIX = re.compile(r"-fork-[0-9a-f]{8}$")
_STEM_LENGTH = 50
"""With the suffix, this is the longest id that a record may have."""


class Outcome(StrEnum):
    ADDED = "added"
    KNOWN = "known"
    EXTENDED = "extended"
    FORKED = "forked"

    def told(self, count: int) -> str:
        """That so many games had this outcome."""
        return {
            Outcome.ADDED: msg_n("{n} game: added.", "{n} games: added.", count),
            Outcome.KNOWN: msg_n(
                "{n} game: already in the library.", "{n} games: already in the library.", count
            ),
            Outcome.EXTENDED: msg_n(
                "{n} game: brought up to date with later turns.",
                "{n} games: brought up to date with later turns.",
                count,
            ),
            Outcome.FORKED: msg_n(
                "{n} game: played differently from the library's copy, so both are kept.",
                "{n} games: played differently from the library's copy, so both are kept.",
                count,
            ),
        }[self]


@dataclass(frozen=True)
class Arrival:
    """What became of a record, and the id that its game has in the library."""

    id: str
    outcome: Outcome


def begins_with(whole: Record, part: Record) -> bool:
    """A name that was retyped in another letter case does not make another game, nor does the version."""
    part = replace(part, header=replace(part.header, id=whole.header.id, version=whole.header.version))
    return whole.to_text().casefold().startswith(part.to_text().casefold())


def _place(db: Connection, record: Record) -> tuple[Arrival, int]:
    """Where the record belongs, and how many of its lines are there already."""
    own_id = record.header.id
    first_id = _FORK_SUFFIX.sub("", own_id)
    fork_stem = f"{first_id[:_STEM_LENGTH]}-fork-"
    query = "SELECT id FROM games WHERE id = ? OR id BETWEEN ? AND ? ORDER BY id != ?, id"
    ids = [game_id for (game_id,) in db.execute(query, (first_id, fork_stem, f"{fork_stem}~", own_id))]
    copies = {game_id: rows.to_record(game_id, rows.read_lines(db, game_id)) for game_id in ids}
    for game_id, copy in copies.items():
        if begins_with(copy, record):
            return Arrival(game_id, Outcome.KNOWN), len(record.events) + 1
    for game_id, copy in copies.items():
        if begins_with(record, copy):
            return Arrival(game_id, Outcome.EXTENDED), len(copy.events) + 1
    if own_id not in copies:
        return Arrival(own_id, Outcome.FORKED if copies else Outcome.ADDED), 0
    fork_id = fork_stem + hashlib.sha256(record.to_text().encode()).hexdigest()[:8]
    return Arrival(fork_id, Outcome.FORKED), 0


def merge(db: Connection, record: Record, pictures: rows.Pictures) -> Arrival:
    """Logs only grow, so of two copies either one begins with the other, or they are two games now."""
    arrival, stored = _place(db, record)
    if arrival.outcome is not Outcome.KNOWN:
        renamed = replace(record, header=replace(record.header, id=arrival.id))
        rows.write_lines(db, arrival.id, rows.to_lines(renamed), stored)
        rows.raise_version(db, arrival.id, record.header.version)
    rows.write_pictures(db, arrival.id, pictures)
    return arrival

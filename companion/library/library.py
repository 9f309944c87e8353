"""The household's library of games. Safe to use from any thread, and from several programs at once."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from basics.messages import joined, msg
from companion.game import Clock, Game
from companion.games.protocol import MoveT, Rules, SetupT, StateT
from companion.household.home import home
from companion.library import database, rows
from companion.library.database import DamageError, LibraryError
from companion.library.listing import Listing
from companion.library.merge import Arrival, Outcome, begins_with, merge
from companion.library.rescue import as_message, rescue
from companion.records.events import Event, Header, Record

T = TypeVar("T")

_rescuing = threading.Lock()


class DivergedError(LibraryError):
    """The library's copy of a game has events that this one has not."""


class Library:
    """Holds no connection, so there is nothing to close. Every failure is an InputError."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "library.sqlite3"
        self.lock_wait_s = database.LOCK_WAIT_SECONDS

    def start(
        self, rules: Rules[SetupT, StateT, MoveT], setup: SetupT, clock: Clock = time.monotonic
    ) -> Game[SetupT, StateT, MoveT]:
        """A new game. Each of its events is on the disk before it takes effect."""
        return Game.start(rules, setup, _Sink(self), clock)

    def resume(self, game_id: str) -> Game[Any, Any, Any]:
        record = self.record(game_id)
        return Game.resume(record, _Sink(self, record.events))

    def extend(self, record: Record, pictures: rows.Pictures) -> None:
        """Stores what the library lacks of a game in play, with the pictures of those events."""
        game_id, lines, version = record.header.id, rows.to_lines(record), record.header.version

        def extend(db: Connection) -> None:
            stored = rows.read_lines(db, game_id)
            if stored[1:] != lines[1 : len(stored)] and not begins_with(
                record, rows.to_record(game_id, stored)
            ):
                raise DivergedError(
                    msg("This game has gone on in another window. Leave it and resume it again.")
                )
            rows.write_lines(db, game_id, lines, len(stored))
            rows.raise_version(db, game_id, version)
            new = {event: jpeg for event, jpeg in pictures.items() if event + 1 >= len(stored)}
            rows.write_pictures(db, game_id, new)
            db.execute("UPDATE games SET played = ? WHERE id = ?", (datetime.now(UTC).isoformat(), game_id))

        self.write(extend)

    def record(self, game_id: str) -> Record:
        return rows.to_record(game_id, self._lines(game_id))

    def pictures(self, game_id: str, events: Collection[int] | None = None) -> dict[int, bytes]:
        """The camera's JPEG files, by the number of their event: all, or those of `events`."""
        return self.read(lambda db: rows.read_pictures(db, game_id, events))

    def add(self, record: Record, pictures: rows.Pictures | None = None) -> Arrival:
        """Takes in a whole record, all at once or not at all. Adding it again changes nothing."""
        tidy = rows.to_record(record.header.id, rows.to_lines(record))
        listing = Listing.of(tidy)

        def add(db: Connection) -> Arrival:
            arrival = merge(db, tidy, pictures or {})
            if arrival.outcome is not Outcome.KNOWN:
                rows.write_listing(db, arrival.id, len(tidy.events) + 1, listing.to_text())
            return arrival

        return self.write(add)

    def delete(self, game_id: str) -> None:
        """For good. `wastebin.delete_game` can be undone."""
        if not self.write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount):
            raise _missing(game_id)

    def games(self, kind: str | None = None) -> list[Listing]:
        """The latest to begin comes first."""
        games = [game for game in self._listings("rowid") if kind in (None, game.kind)]
        return sorted(games, key=lambda game: game.started)[::-1]

    def unfinished(self) -> list[Listing]:
        """The one last played here comes first."""
        return [game for game in self._listings("played DESC, rowid DESC") if not game.over]

    def headers(self) -> dict[str, Header]:
        found = self.read(lambda db: db.execute("SELECT game, text FROM lines WHERE number = 0").fetchall())
        return {game_id: rows.to_record(game_id, [text]).header for game_id, text in found}

    def lengths(self) -> dict[str, int]:
        """Each game's number of events, the first to arrive first. It reads all, and so finds any damage."""

        def check(db: Connection) -> dict[str, int]:
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise DamageError(msg("{path}: is damaged.", path=self.path))
            ids = db.execute("SELECT id FROM games ORDER BY rowid").fetchall()
            return {game_id: len(rows.read_lines(db, game_id)) - 1 for (game_id,) in ids}

        return self.read(check)

    def take_notice(self) -> str | None:
        """What the user must be told about a damaged library. It is given once, so show it."""
        if not self.path.exists():
            return None
        notices = self.read(lambda db: db.execute("SELECT rowid, text FROM notices").fetchall())
        if not notices:
            return None
        with suppress(LibraryError):  # On a full disk the notice is simply given again.
            self.write(lambda db: db.execute("DELETE FROM notices WHERE rowid <= ?", (notices[-1][0],)))
        return joined((as_message(str(text)) for _, text in notices), "\n")

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, write=False)

    def write(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, write=True)

    def _run(self, work: Callable[[Connection], T], write: bool) -> T:
        """Damage is dealt with where it is met, and the work is then done on the rescued library."""

        def attempt() -> T:
            with database.transaction(self.path, write, self.lock_wait_s) as db:
                return work(db)

        database.create_if_missing(self.path)
        with suppress(DamageError):
            return attempt()
        with _rescuing:
            with suppress(DamageError):  # Another thread may have got here first.
                return attempt()
            rescue(self.path)
        return attempt()

    def _lines(self, game_id: str) -> list[str]:
        if not (lines := self._lines_if_any(game_id)):
            raise _missing(game_id)
        return lines

    def _listings(self, order: str) -> list[Listing]:
        """Only games that have changed since they were last listed are replayed."""
        listings, fresh = [], []
        for game_id, length, text, stored in self.read(lambda db: rows.read_listings(db, order)):
            if listing := _stored_listing(game_id, length, text, stored):
                listings.append(listing)
            elif lines := self._lines_if_any(game_id):
                listings.append(Listing.of(rows.to_record(game_id, lines)))
                fresh.append((game_id, len(lines), listings[-1].to_text()))

        def keep(db: Connection) -> None:
            for row in fresh:
                rows.write_listing(db, *row)

        if fresh:
            with suppress(LibraryError):  # A full disk must not hide the list.
                self.write(keep)
        return listings

    def _lines_if_any(self, game_id: str) -> list[str]:
        return self.read(lambda db: rows.read_lines(db, game_id))


@lru_cache(maxsize=10_000)
def _stored_listing(game_id: str, length: int, text: str | None, checksum: int | None) -> Listing | None:
    """Decoding is most of the cost of a list, and every page of the history asks for one."""
    if text and Listing.is_current(text) and checksum == rows.checksum(game_id, length, text):
        return Listing.from_text(game_id, text)
    return None


def _missing(game_id: str) -> LibraryError:
    return LibraryError(msg("The library has no game {game_id}.", game_id=game_id))


class _Sink:
    def __init__(self, library: Library, events: tuple[Event, ...] = ()) -> None:
        self._library, self._events = library, events

    def begin(self, header: Header) -> None:
        self._library.extend(Record(header), {})

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        self._library.extend(Record(header, (*self._events, event)), {number: picture} if picture else {})
        self._events += (event,)

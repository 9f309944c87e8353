"""The household's library of games. Safe to use from any thread, and from several programs at once."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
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
from companion.library.merge import Arrival, Outcome, merge
from companion.library.rescue import as_message, rescue
from companion.records.events import Event, Header, Record, Sink

T = TypeVar("T")

_rescuing = threading.Lock()


class Library:
    """Holds no connection, so there is nothing to close. Every failure is an InputError."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "library.sqlite3"

    def start(
        self, rules: Rules[SetupT, StateT, MoveT], setup: SetupT, clock: Clock = time.monotonic
    ) -> Game[SetupT, StateT, MoveT]:
        """A new game. Each of its events is on the disk before it takes effect."""
        return Game.start(rules, setup, self.sink(), clock)

    def resume(self, game_id: str) -> Game[Any, Any, Any]:
        return Game.resume(*self.reopen(game_id))

    def sink(self) -> Sink:
        """For one new game, whose caller decides when to write."""
        return _Saver(self, [])

    def reopen(self, game_id: str) -> tuple[Record, Sink]:
        """A game's record, and the sink for the events that follow it."""
        lines = self._lines(game_id)
        return rows.to_record(game_id, lines), _Saver(self, lines)

    def record(self, game_id: str) -> Record:
        return rows.to_record(game_id, self._lines(game_id))

    def pictures(self, game_id: str) -> dict[int, bytes]:
        """The camera's JPEG files, by the number of their event."""
        return self.read(lambda db: rows.read_pictures(db, game_id))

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
        if not self.write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount):
            raise _missing(game_id)

    def games(self, kind: str | None = None) -> list[Listing]:
        """The latest to begin comes first."""
        games = [game for game in self._listings("rowid") if kind in (None, game.kind)]
        return sorted(games, key=lambda game: game.started)[::-1]

    def unfinished(self) -> list[Listing]:
        """The one last played here comes first."""
        return [game for game in self._listings("played DESC, rowid DESC") if not game.over]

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
            with database.transaction(self.path, write) as db:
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
            if text and Listing.is_current(text) and stored == rows.checksum(game_id, length, text):
                listings.append(Listing.from_text(game_id, text))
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


def _missing(game_id: str) -> LibraryError:
    return LibraryError(msg("The library has no game {game_id}.", game_id=game_id))


class _Saver:
    """A game's `Sink`. It remembers the whole log, and puts back whatever the library has lost of it."""

    def __init__(self, library: Library, lines: list[str]) -> None:
        self._library = library
        self._lines = lines

    def begin(self, header: Header) -> None:
        self._save(header, header.to_line(), {})

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        self._save(header, event.to_line(), {number: picture} if picture else {})

    def _save(self, header: Header, line: str, pictures: rows.Pictures) -> None:
        def updated(log: list[str]) -> list[str]:
            return [rows.at_version(log[0], header.version), *log[1:]] if log else []

        game_id, lines = header.id, updated([*self._lines, line])

        def save(db: Connection) -> None:
            stored = rows.read_lines(db, game_id)
            if updated(stored) != lines[: len(stored)]:
                raise LibraryError(
                    msg("This game has gone on in another window. Leave it and resume it again.")
                )
            rows.write_lines(db, game_id, lines, len(stored))
            rows.raise_version(db, game_id, header.version)
            rows.write_pictures(db, game_id, pictures)
            db.execute("UPDATE games SET played = ? WHERE id = ?", (datetime.now(UTC).isoformat(), game_id))

        self._library.write(save)
        self._lines = lines

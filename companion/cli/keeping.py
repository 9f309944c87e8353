"""Saves a tracked game where it was asked for, without letting a full disk end the tracking."""

from collections.abc import Callable

from basics.errors import InputError
from basics.messages import message_of, msg
from companion.cli.terminal import warn
from companion.corrections import NessieGame
from companion.records.events import Event, Header, Sink


class Keeper:
    """A `Sink` that never raises. A file that has failed once keeps what it had, and gets no more."""

    def __init__(self, file: Sink | None, library: bool) -> None:
        self.failure: str | None = None
        self._file, self._library = file, library
        self._pictures: dict[int, bytes] = {}

    def begin(self, header: Header) -> None:
        self._write(lambda file: file.begin(header))

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        if picture and self._library:
            self._pictures[number] = picture
        self._write(lambda file: file.append(header, number, event, picture))

    def finish(self, game: NessieGame) -> None:
        """Adds the game to the library, if that was asked for and there is a game."""
        if not self._library:
            return
        if not game.state.turns:
            warn(msg("No turn was seen, so nothing was added to the house games."))
            return
        from companion.library.library import Library  # Only then is SQLite loaded.

        try:
            library = Library()
            library.add(game.record, self._pictures)
        except InputError as error:
            self._fail(error)
        else:
            if notice := library.take_notice():
                warn(notice)

    def _write(self, write: Callable[[Sink], None]) -> None:
        try:
            if self._file:
                write(self._file)
        except InputError as error:
            self._file = None
            self._fail(error)

    def _fail(self, error: InputError) -> None:
        if self.failure:
            warn(self.failure)
        self.failure = message_of(error)

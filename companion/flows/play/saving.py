"""Write-behind: a move takes effect at once, and reaches the disk in its turn."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from basics.errors import InputError
from basics.messages import joined, message_of, msg
from companion.flows.core import prompts
from companion.flows.core.session import Session
from companion.records.events import Bookmark, Event, Header, Sink

RETRY_S = 5.0
"""Between attempts on a disk that has failed: soon enough that freeing some space seems to help at once."""


class Saver:
    """A game's `Sink`. What cannot be written waits, in order, and is tried again. The demo has no store."""

    def __init__(
        self, session: Session, store: Sink | None, pictures: dict[int, bytes] | None = None
    ) -> None:
        self.pictures = pictures or {}
        """JPEG files, by the number of their event."""
        self.bookmark: Bookmark | None = None
        """Goes into the events that follow."""
        self.problem: str | None = None
        """Why the last attempt failed."""
        self._session, self._store = session, store
        self._unwritten: deque[Callable[[], None]] = deque()
        self._held: list[tuple[Header, int, Event]] | None = None
        self._retrying = self._closed = False

    @property
    def keeps(self) -> bool:
        return self._store is not None

    @property
    def behind(self) -> bool:
        return bool(self._unwritten)

    def begin(self, header: Header) -> None:
        if self._store:
            self._queue(partial(self._store.begin, header))

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        if picture:
            self.pictures[number] = picture
        event = replace(event, bookmark=self.bookmark)
        if self._held is not None:
            self._held.append((header, number, event))
        else:
            self._queue_event(header, number, event)

    @contextmanager
    def holding(self) -> Iterator[None]:
        """The events of the block are queued at its end, so that pictures can still be added for them."""
        held = self._held = list[tuple[Header, int, Event]]()
        try:
            yield
        finally:
            self._held = None
            for entry in held:
                self._queue_event(*entry)

    def flush(self) -> None:
        self._session.run(self._write, self._written, self._failed)

    def close(self) -> None:
        """Makes a last attempt."""
        self._closed = True
        if self.behind:
            self.flush()

    def _queue_event(self, header: Header, number: int, event: Event) -> None:
        if self._store:
            self._queue(partial(self._store.append, header, number, event, self.pictures.get(number)))

    def _queue(self, write: Callable[[], None]) -> None:
        self._unwritten.append(write)
        self.flush()

    def _write(self) -> None:
        """The job. It alone takes from the queue, and only once a write has succeeded."""
        while self._unwritten:
            self._unwritten[0]()
            self._unwritten.popleft()

    def _written(self, _nothing: None) -> None:
        if self.problem:
            self._session.toast(msg("The game is saved again."))
        self.problem = None

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, InputError | OSError):
            raise error
        if not self.problem:
            advice = msg(
                "You can play on. Every move is kept while the game is open, and saved when it can be."
            )
            lost = msg("The moves that are not saved are lost.")
            text = joined([message_of(error), lost if self._closed else advice], "\n\n")
            prompts.tell(self._session, msg("The game is not saved"), text, icon="warning")
        self.problem = message_of(error)
        if not self._retrying and not self._closed:
            self._retrying = True
            self._session.post(self._retry, RETRY_S)

    def _retry(self) -> None:
        self._retrying = False
        if self.behind and not self._closed:
            self.flush()

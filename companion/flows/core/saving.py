"""The one way to save: write-through, with a backlog for what the storage refuses.

What an action changes is written as the action ends, before its view is drawn and its words are spoken. If
that fails the change stands, every view says "Not saved", and the write is tried again and again.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from basics.errors import InputError
from basics.messages import joined, message_of, msg
from companion.flows.core.base import BaseFlow, Stack
from companion.flows.core.blocks import Button, Column, Dialog, Notice, Page, Row, Text
from companion.flows.core.commands import Back, SaveCopy
from companion.flows.core.host import Action, Host
from companion.flows.core.prompts import Choose
from companion.household.settings import Settings, change_settings
from companion.library import backup
from companion.library.library import DivergedError, Library
from companion.library.listing import Listing
from companion.records.events import Bookmark, Event, Header, Record

RETRY_S = 5.0
"""Between attempts on a disk that has failed: soon enough that freeing some space seems to help at once."""
LOCK_WAIT_S = 1.0
"""The screen stands still while a move waits for another program's lock. After this it is tried later."""

NOT_SAVED, SAVED_AGAIN = msg("Not saved"), msg("Everything is saved again.")
_COPY = Button(msg("Save a copy"), SaveCopy(), kind="danger")
_WARNING = Notice(NOT_SAVED, "warning", "warning")
_MARK = Row((_WARNING, _COPY), gap=6)


class Owner(Stack, Protocol):
    """The part of `Session` that saving needs."""

    host: Host
    settings: Settings
    saving: "Saving"

    def toast(self, text: str) -> None: ...


class HalfTaught(Protocol):
    """A box in the making."""

    path: Path

    def save(self) -> None: ...

    def write(self, path: Path) -> None: ...


class Saving:
    """A session's writes of games, settings and drafts, and whether its storage has all that is shown."""

    def __init__(self, session: Owner) -> None:
        self.games: dict[str, Saver] = {}
        """Those that are ahead of the library, by id."""
        self._drafts: dict[Path, HalfTaught] = {}
        """Those that the storage has refused."""
        self._session = session
        self._stored_settings: Settings | None = None
        """While the session's settings are ahead of their file: what they were before."""
        self._effects: list[Action] = []
        self._disk_problem: str | None = None
        self._host_problem: str | None = None
        self._depth = 0
        self._due = self._retrying = self._warned = False

    @property
    def problem(self) -> str | None:
        """Why something that is shown is not stored."""
        return self._disk_problem or self._host_problem

    @contextmanager
    def batch(self) -> Iterator[None]:
        """What the block changes is written at its end."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth:
                self._commit()

    def keep_game(self, game_id: str, saver: "Saver") -> None:
        with self.batch():
            self.games[game_id], self._due = saver, True

    def keep_settings(self, before: Settings) -> None:
        with self.batch():
            self._stored_settings, self._due = self._stored_settings or before, True

    def keep_draft(self, draft: HalfTaught) -> None:
        """For a draft that a job has failed to save. Photos are too slow to be written through."""
        with self.batch():
            self._drafts[draft.path], self._due = draft, True

    def afterwards(self, effect: Action) -> None:
        """A sound, a sentence or a job waits until what came before it has been written."""
        with self.batch():
            self._effects.append(effect)

    def unfinished(self) -> list[Listing]:
        """For a job: the games that can be resumed, those that the library lacks included."""
        unsaved = {game_id: Listing.of(saver.record) for game_id, saver in dict(self.games).items()}
        stored = (game for game in Library().unfinished() if game.id not in unsaved)
        return [game for game in (*reversed(unsaved.values()), *stored) if not game.over]

    def try_again(self) -> None:
        with self.batch():
            self._due = True

    def may_end(self) -> bool:
        """While something is not saved, the first attempt to end the program only warns of that."""
        self.try_again()
        if self._warned or not self.problem:
            return True
        self._warned = True
        if not isinstance(self._session.flows[-1], _NotSaved):
            self._session.push(_NotSaved(self._session))
        return False

    def report(self, problem: str | None) -> None:
        """For a host whose data folder is a copy in memory: why it could not be stored, or None."""
        before, self._host_problem = self.problem, problem
        self._tell(before)

    def marked(self, flow: BaseFlow, view: Page | Dialog) -> Page | Dialog:
        if not self.problem or isinstance(flow, _NotSaved):
            return view
        if isinstance(view, Page):
            return replace(view, body=Column((_MARK, view.body), gap=6, fill=True))
        is_busy = not any(isinstance(getattr(each, "command", None), Choose) for each in view.buttons)
        return replace(view, content=(_WARNING if is_busy else _MARK, *view.content))

    def save_copy(self) -> None:
        """The games and drafts that the storage lacks; if it has them all, a backup."""
        host, games = self._session.host, [(each.record, dict(each.pictures)) for each in self.games.values()]
        drafts = {path.name: draft.write for path, draft in self._drafts.items()}
        write: Callable[[Path], object] = partial(backup.write_games, games, overwrite=True, drafts=drafts)
        if not games and not drafts:
            write = partial(backup.back_up, Library(), overwrite=True, settings=self._session.settings)
        host.save_file(msg("Save a copy"), f"nessie-copy-{host.today()}.zip", write)

    def _commit(self) -> None:
        if self._due:
            self._due, before = False, self.problem
            self._depth += 1  # A toast from here must not start another commit.
            try:
                self._write()
                self._disk_problem = None
            except (InputError, OSError) as error:
                self._disk_problem = message_of(error)
                if not self._retrying:
                    self._retrying = True
                    self._session.post(self._retry, RETRY_S)
            finally:
                self._depth -= 1
            self._tell(before)
        effects, self._effects = self._effects, []
        for effect in effects:
            effect()

    def _write(self) -> None:
        for game_id, saver in list(self.games.items()):
            saver.write()
            del self.games[game_id]
        if self._stored_settings:
            change_settings(self._stored_settings, self._session.settings)
            self._stored_settings = None
        for path, draft in list(self._drafts.items()):
            draft.save()
            del self._drafts[path]

    def _retry(self) -> None:
        self._retrying = False
        if self._session.flows:  # Otherwise the program has ended.
            self.try_again()

    def _tell(self, before: str | None) -> None:
        session = self._session
        if self.problem and not before and session.flows:
            session.push(_NotSaved(session))
        elif before and not self.problem:
            self._warned = False
            for dialog in [flow for flow in session.flows if isinstance(flow, _NotSaved)]:
                session.remove(dialog)
            session.toast(SAVED_AGAIN)


class _NotSaved(BaseFlow):
    is_dialog = True
    session: Owner

    def view(self) -> Dialog:
        advice = msg(
            "You can go on, and I will keep trying to save. Before you close the app, free some space or "
            "save a copy, which the house games can restore."
        )
        text = Text(joined([self.session.saving.problem or "", advice], "\n\n"))
        return Dialog(NOT_SAVED, (text,), (Button(msg("OK"), Back(), kind="quiet"), _COPY), "warning")


class Saver:
    """A game's `Sink`, which never refuses a move."""

    record: Record

    def __init__(self, session: Owner, keeps: bool = True) -> None:
        self.session, self.keeps = session, keeps
        self.pictures: dict[int, bytes] = {}
        """JPEG files, by the number of their event."""
        self.bookmark: Bookmark | None = None
        """Goes into the events that follow."""
        self._fork: str | None = None

    @classmethod
    def reopen(cls, session: Owner, game_id: str) -> "Saver":
        """For a job. Moves that could not be saved yet are in its `record` too."""
        saver, library = cls(session), Library()
        if unsaved := session.saving.games.get(game_id):
            saver.record, saver.pictures = unsaved.record, dict(unsaved.pictures)
        else:
            saver.record, saver.pictures = library.record(game_id), library.pictures(game_id)
        return saver

    def begin(self, header: Header) -> None:
        self._keep(Record(header))

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        if picture:
            self.pictures[number] = picture
        self._keep(Record(header, (*self.record.events, replace(event, bookmark=self.bookmark))))

    def holding(self) -> AbstractContextManager[None]:
        """Pictures can still be added for the events of the block, until it ends."""
        return self.session.saving.batch()

    def write(self) -> None:
        """If the game has gone on differently in another window, this one becomes a game of its own."""
        library, record = Library(), self.record
        library.lock_wait_s = LOCK_WAIT_S
        if self._fork:
            record = replace(record, header=replace(record.header, id=self._fork))
        try:
            library.extend(record, self.pictures)
        except DivergedError:
            arrival = library.add(record, self.pictures)
            if arrival.id != record.header.id:
                self._fork = arrival.id
                self.session.toast(arrival.outcome.told(1))

    def _keep(self, record: Record) -> None:
        self.record = record
        if self.keeps:
            self.session.saving.keep_game(record.header.id, self)

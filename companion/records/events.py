"""A record's header and events, and the line of JSON that stands for each."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, Literal, Protocol

from basics.messages import msg
from basics.shapes import MalformedError, Word, decode, encode, keyed
from companion.games.registry import GAMES, REPORTED

FORMAT = "nessie-record"
VERSION = 4
"""Each version only adds to the one before, so older records are read as they are."""

MAX_EVENTS = 5000
"""A long game has some 400. Replaying keeps every state, so memory grows with the square of this."""

MAX_LINE_BYTES = 500_000
"""The longest line is the header, at some 10 kB with the lake's outlines."""

_ID_LENGTH = range(1, 65)
_YEARS = range(1970, 3000)


class Action(StrEnum):
    PLAY = "play"
    UNDO = "undo"
    REDO = "redo"
    REPLACE = "replace"
    INSERT = "insert"
    REMOVE = "remove"
    PHOTO = "photo"


_WITH_MOVE = (Action.PLAY, Action.REPLACE, Action.INSERT)
_WITH_INDEX = (Action.REPLACE, Action.INSERT, Action.REMOVE)


@dataclass(frozen=True)
class Header:
    id: str
    """Unique to the game, and the same in every copy of its record."""
    game: str
    started: datetime
    """In UTC."""
    setup: Any
    """As JSON values."""
    version: int = VERSION
    """The one that wrote the last event. It is all that ever changes in a header."""

    def to_line(self) -> str:
        fields = {"id": self.id, "game": self.game, "started": self.started.isoformat(), "setup": self.setup}
        return _line({"format": FORMAT, "version": self.version, **fields})

    @classmethod
    def from_json(cls, data: Any) -> "Header":
        """Raises MalformedError."""
        fields = keyed(data, msg("the first line"))
        if str(fields.get("format")).strip().lower() != FORMAT:
            raise MalformedError(msg("this is not a game record"))
        version = decode(fields.get("version"), int, "version")
        if version > VERSION:
            raise MalformedError(msg("comes from a newer version of Nessie Companion. Update to open it"))
        if version < 1:
            raise MalformedError(msg("version must be 1 or more"))
        game_id, game = decode(fields.get("id"), Word, "id"), decode(fields.get("game"), Word, "game")
        if len(game_id) not in _ID_LENGTH or not (game_id.isascii() and game_id.replace("-", "").isalnum()):
            raise MalformedError(
                msg("id must be up to {most} letters, digits and dashes", most=_ID_LENGTH[-1])
            )
        if game not in (*GAMES, REPORTED):
            raise MalformedError(msg("game must be one of {games}", games=", ".join(GAMES)))
        started = _moment(decode(fields.get("started"), str, "started"))
        return cls(game_id, game, started, fields.get("setup"), version)


@dataclass(frozen=True)
class Bookmark:
    """How far a video had been refereed."""

    video: str
    """Its file's name."""
    at_s: float


@dataclass(frozen=True)
class PhotoToken:
    """A token in a photo. Its place and radius are shares of the photo's side."""

    label: Word
    x: float
    y: float
    radius: float
    sure: bool = True
    """False if it was cut off or in doubt. The label is then a guess, and no screen names it."""


@dataclass(frozen=True)
class Photo:
    """What is known of a dive's picture. The library keeps the picture, under the number of this event."""

    subject: Literal["opening", "waters", "parts"]
    """The search at its best, or what was left when the lid went back. The last is of no dive: it shows
    which token has which number in this game."""
    dive: int
    """The number of the event that began the dive."""
    turn: int
    area: int
    """With `turn`, it finds the dive again after an edit has replaced that event."""
    tokens: tuple[PhotoToken, ...] = ()


@dataclass(frozen=True)
class Event:
    action: Action
    time_s: float
    """Playing time since the game began. The time between a quit and a resume does not count."""
    move: Any = None
    """As JSON values."""
    index: int | None = None
    """Which of the standing moves an edit concerns, counting from 0."""
    joined: bool = False
    """One undo takes back this event together with the one before."""
    bookmark: Bookmark | None = None
    """So that a game which is resumed with the same video goes on from there."""
    revision: bool = False
    """The referee's own second thought, which is no step of undo."""
    photo: Photo | None = None

    def to_line(self) -> str:
        optional = {"index": self.index, "move": self.move, "joined": self.joined or None}
        optional |= {"bookmark": encode(self.bookmark, Bookmark), "revision": self.revision or None}
        optional |= {"photo": encode(self.photo, Photo)}
        given = {key: value for key, value in optional.items() if value is not None}
        return _line({"action": self.action, "time_s": self.time_s, **given})

    @classmethod
    def from_json(cls, data: Any) -> "Event":
        """Raises MalformedError."""
        fields = keyed(data, msg("an event"))
        action = decode(fields.get("action"), Action, "action")
        time_s = decode(fields.get("time_s"), float, "time_s")
        if time_s < 0:
            raise MalformedError(msg("time_s must not be negative"))
        move = keyed(fields.get("move"), "move") if action in _WITH_MOVE else None
        index = decode(fields.get("index"), int, "index") if action in _WITH_INDEX else None
        joined = decode(fields.get("joined", False), bool, "joined")
        bookmark = decode(fields.get("bookmark"), Bookmark | None, "bookmark")
        revision = decode(fields.get("revision", False), bool, "revision")
        photo = decode(fields.get("photo"), Photo, "photo") if action is Action.PHOTO else None
        return cls(action, time_s, move, index, joined, bookmark, revision, photo)


@dataclass(frozen=True)
class Record:
    header: Header
    events: tuple[Event, ...] = ()

    @property
    def duration_s(self) -> float:
        return max((event.time_s for event in self.events), default=0.0)

    def to_text(self) -> str:
        """The whole record as a file holds it."""
        lines = [self.header.to_line(), *(event.to_line() for event in self.events)]
        return "".join(f"{line}\n" for line in lines)


class Sink(Protocol):
    """Stores a game as it goes. When a method returns, what it was given survives a crash."""

    def begin(self, header: Header) -> None:
        """Called once for a new game, and not for a resumed one."""

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        """`number` counts events from 0 and `picture` is a JPEG. Raising cancels the event."""


def _line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, allow_nan=False)


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise MalformedError(msg("started must be a date and time such as 2030-01-31T18:00:00Z"))
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)

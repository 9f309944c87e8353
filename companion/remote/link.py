"""What the computer and its phones share. It knows nothing of HTTP, and any thread may use it."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.cameras.feed import Feed
from vision.arrays import Picture

if TYPE_CHECKING:
    from companion.tracking.live import LiveReferee

SILENCE = "No picture is coming from the phone. Unlock it, and keep its page open."


@dataclass(frozen=True)
class Table:
    """A game that phones may see and act on."""

    referee: "LiveReferee"
    pictures: Mapping[str, Picture]
    """What stands for each label: the pieces of the camera tile, and the answers to questions."""
    edition: str = field(default_factory=lambda: secrets.token_hex(4))
    """Tells a page that the pictures it holds are out of date."""


@dataclass(frozen=True)
class PhotoWish:
    prompt: str
    deliver: Callable[[bytes], object]


@dataclass(frozen=True)
class Lobby:
    """Lets a phone start a game, where there is no window to do it in."""

    colors: Sequence[str]
    start: Callable[[Sequence[str]], object]


class Link:
    """One phone at a time is the camera: the first to send a frame, until another takes over."""

    def __init__(self) -> None:
        self.table: Table | None = None
        self.photo_wish: PhotoWish | None = None
        self.lobby: Lobby | None = None
        self.camera_phone: str | None = None
        self._feeds: list[Feed] = []
        self._lock = threading.Lock()

    def show_game(self, referee: "LiveReferee", pictures: Mapping[str, Picture]) -> None:
        self.table = Table(referee, pictures)

    def hide_game(self) -> None:
        self.table = None

    def ask_photo(self, prompt: str, deliver: Callable[[bytes], object]) -> None:
        """Puts a shutter button on the phone. `deliver` gets each JPEG, on a thread of the server."""
        self.photo_wish = PhotoWish(prompt, deliver)

    def ask_no_photo(self) -> None:
        self.photo_wish = None

    def open_camera(self) -> Feed:
        """The phone sends frames only while one of these is open."""
        feed = Feed("your phone", SILENCE)
        with self._lock:
            self._feeds = [*self._open_feeds(), feed]
        return feed

    @property
    def wants_frames(self) -> bool:
        return bool(self._open_feeds())

    def claim_camera(self, phone: str) -> bool:
        """False if another phone is the camera."""
        with self._lock:
            self.camera_phone = self.camera_phone or phone
            return self.camera_phone == phone

    def offer(self, picture: Picture) -> None:
        for feed in self._open_feeds():
            feed.offer(lambda: picture)

    def _open_feeds(self) -> list[Feed]:
        return [feed for feed in self._feeds if not feed.finished]

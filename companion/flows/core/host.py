"""What the flows need from whatever runs them: the Kivy app, a server, a browser's worker or a test."""

from collections.abc import Callable, Collection
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Protocol, TypeAlias

from companion.cameras.source import Frame, FrameSource

Action: TypeAlias = Callable[[], object]


class JobQueue(StrEnum):
    """Jobs in one queue run one at a time, in order. A host with threads runs the queues side by side."""

    DISK = "disk"
    """Short reads and writes. All of them are finished before the program ends."""
    LONG = "long"


class FrameReader(Protocol):
    """A flow's way of looking at the camera. The host may call both methods on a thread of its own."""

    def wants(self, time_s: float) -> bool:
        """False for a frame that is not worth decoding."""

    def look(self, frame: Frame) -> Action:
        """Does the vision. What it returns is run on the flows' thread before the next frame is read."""


class Host(Protocol):
    """All flows run on one thread. Callbacks are called on it, and only `post` may be called from others."""

    @property
    def language(self) -> str:
        """The system's or the browser's, as a key of `basics.languages.LANGUAGES`."""

    @property
    def pages(self) -> Collection[str]:
        """The routes that only this host has a flow for."""

    @property
    def data_place(self) -> str:
        """A sentence on where boxes and games are kept."""

    @property
    def has_cameras(self) -> bool:
        """Whether `choose_camera` offers a choice. A web page has only its device's own."""

    def open_page(self, route: str, **arguments: object) -> None: ...

    def changed(self) -> None:
        """The view may be different now."""

    def now_s(self) -> float:
        """Seconds from any origin."""

    def today(self) -> date:
        """By the local clock."""

    def post(self, action: Action, delay_s: float = 0.0) -> None:
        """Runs `action` on the flows' thread, later. Actions with no delay keep their order."""

    def run(self, job: Action, queue: JobQueue) -> None:
        """Runs a job that raises nothing, away from the flows' thread if it can."""

    def sound(self, name: str) -> None: ...

    def speak(self, text: str, language: str, urgent: bool) -> None:
        """Plain text, never markup. Returns at once. An urgent sentence drops those that wait."""

    def hush(self) -> None:
        """Ends the sentence that is being said, and drops those that wait."""

    def toast(self, text: str) -> None:
        """Shows a message briefly. It needs no answer."""

    def pick_files(
        self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool
    ) -> None:
        """With `many`, several files or a folder's. The files may be gone once the job queue is empty."""

    def save_file(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        """Lets the user keep or share a file. `write` runs as a job and may overwrite its path."""

    def open_link(self, address: str) -> None: ...

    def choose_camera(self, then: Callable[[FrameSource, str], object]) -> None:
        """`then` gets the open camera and its address, which for a video is `video:` and its path."""

    def open_camera(self, address: str, start_s: float = 0.0) -> FrameSource:
        """An address that `choose_camera` gave. A video starts at `start_s`. Raises InputError."""

    def take_photo(self, then: Callable[[bytes], object]) -> None:
        """A JPEG from the session's camera, as sharp as it gives. Raises InputError if there is none."""

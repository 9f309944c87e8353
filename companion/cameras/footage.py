"""Recorded games: read as fast as they decode, or played at their own pace like a camera."""

import threading
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Protocol

from basics.archive import is_zip
from basics.errors import InputError
from basics.messages import message_of, msg
from companion.cameras.capture import has_ffmpeg
from companion.cameras.clip import Clip
from companion.cameras.source import READ_PATIENCE_S, Frame, Wants, every_frame

CATCH_UP_S = 0.5
"""A reader that falls this little behind is hurried along. After a longer pause, playing just goes on."""


class Footage(Protocol):
    name: str
    duration_s: float
    """0 if the file does not say."""
    recorded: datetime | None
    """When it was filmed, by its header, or else when the file was last changed. A clip has no date."""
    problem: str | None
    """Set once `frames` has run out, if the file was truncated."""

    def frames(self, wants: Wants = every_frame, start_s: float = 0.0) -> Iterator[Frame]:
        """Every wanted frame from `start_s` on, in order. The file is open only while this runs."""


def open_footage(path: Path, skim_s: float = 0.0) -> Footage:
    """A video file or a clip, whatever its extension. Frames may be left out up to `skim_s` apart."""
    if is_zip(path):
        return Clip(path)
    if not has_ffmpeg():
        raise InputError(
            msg("{path}: this device cannot read video files. Use a computer for that.", path=path)
        )
    from companion.cameras.video import VideoFile  # It needs parts of OpenCV that a browser lacks.

    return VideoFile(path, skim_s)


class Playback:
    """Footage as a `FrameSource`. It moves on only while it is read, so a slow device misses nothing."""

    def __init__(self, footage: Footage, speed: float = 1.0, start_s: float = 0.0) -> None:
        self.name, self.recorded = footage.name, footage.recorded
        self.problem: str | None = None
        self._footage = footage
        self._speed = speed
        self._closed = threading.Event()
        self._frames = footage.frames(every_frame, start_s)
        self._next = self._shown = next(self._frames, None)
        self._start = -float("inf")

    @property
    def finished(self) -> bool:
        return self._next is None or self._closed.is_set()

    def read(self, wants: Wants = every_frame) -> Frame | None:
        give_up = time.monotonic() + READ_PATIENCE_S
        while (frame := self._next) is not None and (now := time.monotonic()) < give_up:
            if now > self._start + frame.time_s / self._speed + CATCH_UP_S:
                self._start = now - frame.time_s / self._speed
            due = self._start + frame.time_s / self._speed
            if self._closed.wait(min(due, give_up) - now) or due > give_up:
                return None
            self._shown = frame
            self._advance()
            if wants(frame.time_s):
                return frame
        return None

    def latest(self) -> Frame | None:
        return self._shown

    def close(self) -> None:
        self._closed.set()
        self._frames = iter(())  # Dropping the generator closes its file, even if another thread is in it.

    def _advance(self) -> None:
        try:
            following = next(self._frames, None)
            self.problem = self._footage.problem
        except InputError as error:
            following, self.problem = None, message_of(error)
        self._next = following

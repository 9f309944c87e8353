"""Frame sources that never wait, because the worker has one thread."""

import math
from collections.abc import Callable
from datetime import datetime

from basics.errors import InputError
from basics.messages import message_of, msg
from companion.cameras.feed import STALL_S
from companion.cameras.footage import CATCH_UP_S, Footage
from companion.cameras.source import Frame, Wants, every_frame

CHECK_S = 0.5


class PageFrames:
    """Frames that the page sends. Each is looked at as it comes, so `read` has none to give."""

    def __init__(self, name: str, number: int = 0) -> None:
        self.name, self.number = name, number
        """The page marks a video's frames with it, so that none is taken for another's. A camera has 0."""
        self.problem: str | None = None
        self.finished = False
        self._latest: Frame | None = None

    def time_of(self, taken_s: float) -> float:
        return taken_s

    def keep(self, frame: Frame) -> None:
        self._latest = frame

    def read(self, wants: Wants = every_frame) -> Frame | None:
        return None

    def latest(self) -> Frame | None:
        return self._latest

    def close(self) -> None:
        self.finished, self._latest = True, None


class GalleryVideo(PageFrames):
    """The file stays with the page, which plays it. See `page/alone/film.js`."""

    def __init__(self, name: str, number: int, start_s: float, recorded: datetime | None) -> None:
        super().__init__(name, number)
        self.start_s, self.recorded = start_s, recorded


class DeviceCamera(PageFrames):
    def __init__(self) -> None:
        super().__init__(msg("this device's camera"))
        self._stamp_s = math.inf
        self._time_s = 0.0
        self._checks_in_silence = 0

    def time_of(self, taken_s: float) -> float:
        """Notes that a frame came, stamped by the page's clock, which may be set back."""
        self._time_s += max(0.0, taken_s - self._stamp_s)
        self._stamp_s = taken_s
        self.problem, self._checks_in_silence = None, 0
        return self._time_s

    def check_silence(self) -> None:
        """Called every `CHECK_S`. Counting calls, not seconds, keeps a long job from passing for silence."""
        self._checks_in_silence += 1
        if self._checks_in_silence * CHECK_S > STALL_S:
            self.problem = msg("No picture is coming from the camera.")


class PacedFootage:
    """Footage at its own pace. It moves on only while it is read, so a slow device misses nothing."""

    def __init__(self, footage: Footage, start_s: float, clock: Callable[[], float]) -> None:
        self.name = footage.name
        self.problem: str | None = None
        self._footage, self._clock = footage, clock
        self._frames = footage.frames(lambda time_s: time_s >= start_s)
        self._next = self._shown = next(self._frames, None)
        self._origin_s = -float("inf")

    @property
    def finished(self) -> bool:
        return self._next is None

    @property
    def wait_s(self) -> float:
        """Until the next frame is due."""
        return max(0.0, self._origin_s + self._next.time_s - self._clock()) if self._next else 0.0

    def read(self, wants: Wants = every_frame) -> Frame | None:
        if (frame := self._next) is None or self.wait_s:
            return None
        if self._clock() > self._origin_s + frame.time_s + CATCH_UP_S:
            self._origin_s = self._clock() - frame.time_s
        self._shown = frame
        try:
            self._next, self.problem = next(self._frames, None), self._footage.problem
        except InputError as error:
            self._next, self.problem = None, message_of(error)
        return frame if wants(frame.time_s) else None

    def latest(self) -> Frame | None:
        return self._shown

    def close(self) -> None:
        self._next, self._frames = None, iter(())

"""The meeting point of a camera's thread and its readers."""

import threading
import time
from collections.abc import Callable
from functools import cache

from companion.cameras.source import READ_PATIENCE_S, Frame, Wants, every_frame
from vision.arrays import Picture

STALL_S = 2.0
"""Silence for this long is reported. Even in poor light a camera sends several frames a second."""


class Feed:
    """A `FrameSource` that keeps only the newest frame, so a slow reader skips frames and never lags."""

    def __init__(self, name: str, silence: str, clock: Callable[[], float] = time.monotonic) -> None:
        """`silence` is what to tell the players when frames stop for no known reason."""
        self.name = name
        self._silence = silence
        self._clock = clock
        self._start = clock()
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._newest: Callable[[], Frame] | None = None
        self._newest_s = 0.0
        self._unread = False
        self._failure: str | None = None

    def offer(self, convert: Callable[[], Picture], age_s: float = 0.0) -> None:
        """Replaces the newest frame, taken `age_s` ago. `convert` is called only if somebody looks at it."""
        with self._changed:
            time_s = self._newest_s = max(self._newest_s, self._clock() - self._start - age_s)
            self._newest = cache(lambda: Frame(convert(), time_s))
            self._unread = True
            self._failure = None
            self._changed.notify_all()

    def fail(self, problem: str) -> None:
        """Gives the reason why there is no picture. It stands until the next frame."""
        self._failure = problem

    @property
    def problem(self) -> str | None:
        stalled = self._clock() - self._start - self._newest_s > STALL_S
        return self._failure or (self._silence if stalled else None)

    @property
    def finished(self) -> bool:
        return self._closed.is_set()

    def read(self, wants: Wants = every_frame) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._unread or self.finished, READ_PATIENCE_S)
            unread, self._unread = self._unread, False
            newest, time_s = self._newest, self._newest_s
        return newest() if newest and unread and not self.finished and wants(time_s) else None

    def latest(self) -> Frame | None:
        newest = self._newest
        return newest() if newest else None

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()

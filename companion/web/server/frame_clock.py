"""When a phone's frames were taken. Wi-Fi delays each one differently, and the phone has its own clock."""

import time
from collections import deque
from collections.abc import Callable

MEMORY_S = 10.0
"""Long enough to hold a frame that came with no delay; short enough to follow a clock that is reset."""


class FrameClock:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lags: deque[tuple[float, float]] = deque()
        """For each recent frame, when it came, and how far this clock then was ahead of its stamp."""

    def age_s(self, taken_s: float) -> float:
        """How long ago a frame that comes now was taken, counting the quickest recent one as immediate."""
        now = self._clock()
        if self._lags and now - taken_s - self._lags[-1][1] > MEMORY_S:
            self._lags.clear()  # No frame is that slow: the phone's clock has jumped.
        self._lags.append((now, now - taken_s))
        while self._lags[0][0] < now - MEMORY_S:
            self._lags.popleft()
        return now - taken_s - min(lag for _, lag in self._lags)

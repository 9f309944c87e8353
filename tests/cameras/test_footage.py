import math

import pytest

from companion.cameras import footage
from companion.cameras.footage import Playback, open_footage
from tests.cameras.test_clip import FIXTURE


class Clock:
    """Stands in for the time module and for the event that a playback waits on."""

    now = 0.0

    def monotonic(self):
        return self.now

    def wait(self, seconds):
        self.now += max(seconds, 0)

    def is_set(self):
        return False


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(footage, "time", clock)
    return clock


def played(clock, speed, work_s=0.0):
    """When each frame came."""
    playback = Playback(open_footage(FIXTURE), speed)
    playback._closed = clock
    arrivals = []
    while not playback.finished:
        if playback.read():
            arrivals.append(clock.now)
            clock.now += work_s
    return arrivals


@pytest.mark.parametrize("speed", [0.25, 1, 2, math.inf])
def test_frames_come_at_the_chosen_pace(clock, speed):
    assert played(clock, speed) == pytest.approx([tenth / 10 / speed for tenth in range(16)])


def test_a_slow_reader_misses_nothing(clock):
    assert len(played(clock, 1, work_s=3)) == 16


def test_unwanted_frames_still_reach_the_preview():
    playback = Playback(open_footage(FIXTURE), math.inf)
    assert playback.latest().time_s == 0
    while not playback.finished:
        assert playback.read(lambda time_s: False) is None
    assert playback.latest().time_s == 1.5


def test_closing_ends_it():
    playback = Playback(open_footage(FIXTURE))
    playback.close()
    assert playback.finished
    assert playback.read() is None

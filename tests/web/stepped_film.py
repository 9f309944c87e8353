"""Footage as Chromium's camera, moving on only as fast as this machine can referee it."""

import threading

import numpy as np

from companion.cameras.feed import Feed
from companion.web.server.link import SILENCE
from tools.driver.browser import write_camera_film

RATE = 5
"""Frames for each second of the footage."""

BAND = 16
"""Rows above and below the picture, whose gray tells a frame from the few before it."""
GRAYS = range(16, 256, 32)


def evenly(frames):
    due_s = 0.0
    for frame in frames:
        while due_s < frame.time_s + 0.01:
            yield frame.picture
            due_s += 1 / RATE


def banded(picture, gray):
    return np.pad(picture, ((BAND, BAND), (0, 0), (0, 0)), constant_values=gray)


def has_bands(picture, gray):
    """Both, because Chromium may read the file while it is half rewritten."""
    return all(abs(picture[row].mean() - gray) < GRAYS.step / 2 for row in (0, -1))


class SteppedFilm(Feed):
    """The server's end of the camera, on the footage's clock.

    Chromium reads its camera's file afresh for every frame. The file holds one picture, and gets the next
    once this one has come through the page and the server, so a busy machine loses no frame.
    """

    def __init__(self, path, frames):
        self.path, self.delivered = path, 0
        super().__init__("your phone", SILENCE, clock=lambda: self.delivered / RATE)
        self._pictures, self._stepping = evenly(frames), threading.Lock()
        self._show_next()

    def offer(self, convert, age_s=0.0):
        picture = convert()
        with self._stepping:
            if has_bands(picture, self._gray) and not self._unread:
                super().offer(lambda: picture[BAND:-BAND])
                self.delivered += 1
                self._show_next()

    @property
    def _gray(self):
        return GRAYS[self.delivered % len(GRAYS)]

    def _show_next(self):
        if (picture := next(self._pictures, None)) is not None:
            write_camera_film(self.path, banded(picture, self._gray))

"""Footage as Chromium's real camera, each frame at its own time however slow the machine is."""

import threading
from pathlib import Path

from companion.cameras.feed import Feed
from companion.web.server.link import SILENCE
from tests.web.stepped_film import BAND, GRAYS, RATE, banded, has_bands
from tools.driver.browser import PATIENCE_S, write_camera_film

STEPPED_CAMERA = Path(__file__).with_name("stepped_camera.js").read_text()


class Film:
    def __init__(self, path, first):
        self.path, self.shown = path, 0
        self._put_up(first)

    @property
    def time_s(self):
        return self.shown / RATE

    def show(self, picture):
        """Returns once the referee has been handed it."""
        self.shown += 1
        self.await_frame(self._put_up(picture))

    def _put_up(self, picture):
        """The bands cover its edges: the browser would crop a picture that is taller than it asked for."""
        gray = GRAYS[self.shown % len(GRAYS)]
        write_camera_film(self.path, banded(picture[BAND:-BAND], gray))
        return gray


class FilmForWorker(Film):
    def attach(self, browser):
        """For each tab."""
        self._browser = browser
        browser.before_each_page(STEPPED_CAMERA)

    def await_frame(self, gray):
        self._browser.execute_script("return awaitFrame(...arguments)", gray, self.time_s)


class FilmForServer(Film):
    due = None

    def attach(self, browser):
        pass

    def await_frame(self, gray):
        self.arrived = threading.Event()
        self.due = gray
        assert self.arrived.wait(PATIENCE_S)

    def feed(self, *_):
        """Stands in for `Feed`."""
        return _FilmFeed(self)


class _FilmFeed(Feed):
    def __init__(self, film):
        self._film, self._offering = film, threading.Lock()
        super().__init__("your phone", SILENCE, clock=lambda: film.time_s)

    def offer(self, convert, age_s=0.0):
        film = self._film
        with self._offering:
            if film.due is not None and has_bands(convert(), film.due) and not self._unread:
                film.due = None
                super().offer(convert)
                film.arrived.set()

"""One thread does everything: commands, frames, and jobs in between."""

import heapq
import itertools
import json
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from basics.files import write_bytes
from basics.languages import best_language
from basics.messages import msg
from companion.cameras.footage import open_footage
from companion.cameras.source import Frame, FrameSource
from companion.flows.core import prompts
from companion.flows.core.commands import Back
from companion.flows.core.host import Action, JobQueue
from companion.household.home import home
from companion.web.effects import Effects
from companion.web.page_host import PageHost
from companion.web.screen import Screen
from companion.web.standalone.cameras import CHECK_S, DeviceCamera, PacedFootage
from companion.web.standalone.mirror import Change, Mirror

BEFORE_LONG_JOB_S = 0.05
"""Lets the page fetch the pictures of the view that it will show meanwhile."""

STORAGE_FULL = msg("This device is full, or the browser will store no more.")
MAY_BE_ERASED = msg(
    "This browser may erase your boxes and games when it is short of space, or after a week without a game. "
    "To prevent that, add this app to the home screen now, from the browser's Share button or menu, and "
    "always open it from there. Now and then, save a backup from the house games."
)


class Buffer(Protocol):
    """A typed array of JavaScript's."""

    def to_bytes(self) -> bytes: ...


class Browser(Protocol):
    """What the worker lends to Python."""

    def show(self, screen: str) -> None:
        """Draws this JSON at once, in the middle of a long job."""

    def interrupted(self) -> bool:
        """Whether a dialog was cancelled since the job began."""


class WorkerHost(PageHost):
    data_place = msg("Boxes and games are kept in this browser, on this device only.")

    def __init__(self, browser: Browser, languages: Sequence[str]) -> None:
        super().__init__(Effects())
        self.language = best_language(languages)
        self._screen, self._mirror = Screen(self.session), Mirror(home())
        self._browser = browser
        self._ready: deque[Action] = deque()
        self._timers: list[tuple[float, int, Action]] = []
        self._order = itertools.count()
        self._long_jobs: deque[Action] = deque()
        self._in_long_job = self._changed = False
        self._shown = ""
        self.session.start()

    def changed(self) -> None:
        self._changed = True

    def post(self, action: Action, delay_s: float = 0.0) -> None:
        if delay_s:
            heapq.heappush(self._timers, (self.now_s() + delay_s, next(self._order), action))
            return
        self._ready.append(action)
        if self._in_long_job:
            self._breathe()

    def run(self, job: Action, queue: JobQueue) -> None:
        (self._long_jobs if queue is JobQueue.LONG else self._ready).append(job)

    def open_phone_camera(self) -> FrameSource:
        camera = DeviceCamera()
        self.post(partial(self._check_silence, camera), CHECK_S)
        return camera

    def open_video(self, path: Path, start_s: float) -> FrameSource:
        footage = PacedFootage(open_footage(path), start_s, self.now_s)
        self.post(partial(self._play, footage))
        return footage

    def settle(self) -> bool:
        """Does all that is due but the long jobs. True if the view or the files may have changed."""
        now = self.now_s()
        while self._timers and self._timers[0][0] <= now:
            self._ready.append(heapq.heappop(self._timers)[2])
        self._run_ready()
        changed, self._changed = self._changed, False
        return changed

    def run_long_job(self) -> None:
        """The first that is waiting, if any."""
        if self._long_jobs:
            self._in_long_job = True
            try:
                self._long_jobs.popleft()()
            finally:
                self._in_long_job = False

    def idle_s(self) -> float | None:
        """How long until there is something to do. None if only the page can bring that about."""
        if self._long_jobs:
            return BEFORE_LONG_JOB_S
        return max(0.0, self._timers[0][0] - self.now_s()) if self._timers else None

    def unstored(self) -> list[Change]:
        return self._mirror.changes()

    def report_stored(self, stored: bool) -> None:
        """Whether the browser took the last `unstored` changes. Call it before `news`."""
        if stored:
            self._mirror.confirm()
        self.session.act(partial(self.session.saving.report, None if stored else STORAGE_FULL))
        self._changed = False

    def resource(self, key: str) -> bytes | None:
        return self._screen.resource(key)

    def news(self) -> str | None:
        """The screen as JSON, unless the page has it already."""
        screen = self._screen.describe(self.language)
        filming = isinstance(self.session.camera, DeviceCamera)
        screen["camera"] = {
            "wanted": filming,
            "sharp": self.session.page.wanted_photo() is not None,
            "frames": filming,
            "shown": filming,
        }
        screen["effects"] = self.effects.as_json(screen["language"])
        before, self._shown = self._shown, json.dumps(screen)
        return self._shown if self._shown != before else None

    def send(self, flow: str, command: str) -> None:
        self.survive(lambda: self._screen.send(flow, json.loads(command)))

    def give_files(self, flow: str, names: Sequence[str], contents: Sequence[Buffer]) -> None:
        self._screen.give_files(flow, list(zip(names, (each.to_bytes() for each in contents), strict=True)))

    def give_photo(self, data: Buffer) -> None:
        if deliver := self.awaited_photo:
            self.survive(lambda: deliver(data.to_bytes()))

    def give_frame(self, width: int, height: int, taken_s: float, rgba: Callable[[], Buffer]) -> None:
        """`rgba` gives the frame's pixels. It is not called for a frame that is dropped."""
        camera, reader = self.session.camera, self.session.frame_reader
        if not isinstance(camera, DeviceCamera):
            return
        had_problem, time_s = camera.problem, camera.time_of(taken_s)
        if had_problem:
            self.session.act(self.session.camera_changed)
        if camera.latest() is None or (reader and reader.wants(time_s)):
            pixels = np.frombuffer(rgba().to_bytes(), np.uint8).reshape(height, width, 4)
            frame = Frame(cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGR), time_s)
            camera.keep(frame)
            if reader:
                self.survive(lambda: self.session.look(reader, camera, frame)())

    def storage_may_be_erased(self) -> None:
        """The browser has refused to keep the data for good. That is said once, and stays in the settings."""
        self.data_place, told = MAY_BE_ERASED, home() / "told-of-storage"
        if not told.exists():
            title, note = msg("Keep your boxes and games safe"), partial(write_bytes, told, b"")
            self.session.act(lambda: prompts.tell(self.session, title, MAY_BE_ERASED, icon="home", then=note))

    def _run_ready(self) -> None:
        while self._ready:
            self.survive(self._ready.popleft())

    def _breathe(self) -> None:
        """A long job has posted something. Progress shows at once; an outcome waits until it is stored."""
        self._in_long_job = False
        try:
            if self._browser.interrupted() and self.session.dialogs:
                self.session.send(Back())
            shown = self.session.flows, self.session.pending
            self._run_ready()
            if (self.session.flows, self.session.pending) == shown and (news := self.news()):
                self._browser.show(news)
        finally:
            self._in_long_job = True

    def _check_silence(self, camera: DeviceCamera) -> None:
        if camera.finished:
            return
        before = camera.problem
        camera.check_silence()
        if camera.problem != before:
            self.session.act(self.session.camera_changed)
        self.post(partial(self._check_silence, camera), CHECK_S)

    def _play(self, footage: PacedFootage) -> None:
        if self.session.camera is not footage:
            return
        if (reader := self.session.frame_reader) and (frame := footage.read(reader.wants)):
            self.session.look(reader, footage, frame)()
        if footage.finished:
            self.session.act(self.session.camera_changed)
        else:
            self.post(partial(self._play, footage), max(footage.wait_s, 0.001) if reader else CHECK_S)

"""One thread does everything: commands, frames, and jobs in between."""

import gc
import heapq
import itertools
import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from basics.errors import InputError
from basics.files import write_bytes
from basics.languages import best_language
from basics.messages import msg
from companion.cameras.footage import open_footage
from companion.cameras.source import FrameSource
from companion.flows.core import prompts
from companion.flows.core.commands import Back
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import VIDEO
from companion.household.home import home
from companion.web.effects import Effects
from companion.web.file_dialogs import OfferLink, PickFiles
from companion.web.page_host import PageHost
from companion.web.screen import Json, Screen
from companion.web.standalone.cameras import CHECK_S, DeviceCamera, GalleryVideo, PacedFootage
from companion.web.standalone.frames import FrameIntake, Pixels
from companion.web.standalone.mirror import Change, Mirror
from companion.web.standalone.stillness import Window

BEFORE_LONG_JOB_S = 0.05
"""Lets the page fetch the pictures of the view that it will show meanwhile."""

VIEW_GAP_S, STILL_VIEW_GAP_S = 0.6, 1.0
"""Between the views that frames bring about. One costs about as much as reading a frame."""

GALLERY = Path("/gallery")
"""No such folder exists. It marks the address of the video that the page holds."""
VIDEO_SUFFIXES = (".mov", ".mp4", ".webm")

STORAGE_FULL = msg("This device is full, or the browser will store no more.")
MAY_BE_ERASED = msg(
    "This browser may erase your boxes and games when it is short of space, or after a week without a game. "
    "To prevent that, add this app to the home screen now, from the browser's Share button or menu, and "
    "always open it from there. Now and then, save a backup from the house games."
)
UNPLAYABLE = msg(
    "{name}: is not a video that this browser can play. "
    "If the camera records in HEVC or HDR, set it to the most compatible format, H.264."
)
NOT_KEPT = msg(
    "The app could not be stored on this device, so it will not open without the internet. "
    "Free some space, then open it again while you are online."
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
    pages = ("video", "licenses")

    def __init__(self, browser: Browser, languages: Sequence[str], game_id: str = "") -> None:
        """`game_id` is of a game to go straight into. See `place_to_restart`."""
        super().__init__(Effects())
        self.language = best_language(languages)
        self._screen, self._mirror = Screen(self.session), Mirror(home())
        self._browser = browser
        self._ready: deque[Action] = deque()
        self._timers: list[tuple[float, int, Action]] = []
        self._order = itertools.count()
        self._long_jobs: deque[Action] = deque()
        self._in_long_job = self._changed = False
        self._shown: Json = {}
        self._frames, self._films = FrameIntake(self.session), itertools.count(1)
        self._film_date: datetime | None = None
        self._restarted_game = game_id
        self._drawn_s, self._reader = 0.0, id(None)
        self.session.start()
        if game_id:
            self.session.act(partial(self.session.open, "resume-finding-nessie", game_id=game_id))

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

    def open_page(self, route: str, **arguments: Any) -> None:
        """The route `video` makes a video from the gallery the session's camera, and calls `then`."""

        def take(files: list[tuple[str, bytes]]) -> None:
            """The page sends the file's date, in milliseconds, in place of a video that it can play."""
            name, date_ms = files[0]
            if not date_ms:
                raise InputError(UNPLAYABLE.fill(name=name))
            self._film_date = datetime.fromtimestamp(int(date_ms) / 1000, UTC)
            session.open_camera(f"{VIDEO}{GALLERY / name}")
            arguments["then"]()

        session = self.session
        if route == "video" and arguments:
            session.push(PickFiles(session, msg("A video of a game"), VIDEO_SUFFIXES, False, take))
        elif route == "licenses":
            session.push(OfferLink(session, "licenses.txt", msg("Licenses")))
        else:
            super().open_page(route, **arguments)

    def open_video(self, path: Path, start_s: float) -> FrameSource:
        if path.parent == GALLERY:
            return GalleryVideo(path.name, next(self._films), start_s, self._film_date)
        footage = PacedFootage(open_footage(path), start_s, self.now_s)
        self.post(partial(self._play, footage))
        return footage

    def settle(self) -> bool:
        """Does all that is due but the long jobs. True if the view or the files may have changed."""
        now = self.now_s()
        while self._timers and self._timers[0][0] <= now:
            self._ready.append(heapq.heappop(self._timers)[2])
        self._run_ready()
        if (reader := id(self.session.frame_reader)) != self._reader:
            self._reader = reader
            gc.collect()  # The last referee's pictures make room for the next one's, before the memory grows.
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
        """A drawing that has not been fetched yet is missing while there is no network."""
        with suppress(OSError):
            return self._screen.resource(key)
        return None

    def news(self) -> str | None:
        """The screen as JSON, unless the page has it already."""
        screen = self._screen.describe(self.language)
        camera, is_read = self.session.camera, self.session.frame_reader is not None
        filming = isinstance(camera, DeviceCamera)
        if isinstance(camera, GalleryVideo) and not camera.finished:
            screen["film"] = {"number": camera.number, "start_s": camera.start_s, "running": is_read}
        screen["unsaved"] = self.session.saving.problem is not None
        screen["camera"] = {
            "wanted": filming,
            "sharp": self.session.page.wanted_photo() is not None,
            "frames": filming,
            "shown": filming,
        }
        screen["effects"] = self.effects.as_json(screen["language"])
        before, self._shown = self._shown, screen
        return json.dumps(screen) if screen != before else None

    def send(self, flow: str, command: str) -> None:
        self.survive(lambda: self._screen.send(flow, json.loads(command)))

    def give_files(self, flow: str, names: Sequence[str], contents: Sequence[Buffer]) -> None:
        self._screen.give_files(flow, list(zip(names, (each.to_bytes() for each in contents), strict=True)))

    def give_photo(self, data: Buffer) -> None:
        if deliver := self.awaited_photo:
            self.survive(lambda: deliver(data.to_bytes()))

    def wants_frame(self, taken_s: float, film: int) -> bool:
        return self._frames.wants(taken_s, film)

    def wanted_part(self, thumbnail: Pixels) -> Window | None:
        """None if the frame's pixels are not needed, and it has been dealt with."""
        if (window := self._frames.wanted_part(thumbnail)) is None:
            self.give_frame(None)
        return window

    def give_frame(self, pixels: Pixels | None) -> None:
        """Unless the frame has led to a sound, a word or a dialog, its view may be left to a later one."""
        before = self._changed, self.session.flows, self.effects.count
        self.survive(partial(self._frames.take, pixels))
        is_quiet = before == (False, self.session.flows, self.effects.count)
        if is_quiet and self.now_s() < self._drawn_s + (VIEW_GAP_S if pixels else STILL_VIEW_GAP_S):
            self._changed = False
        else:
            self._drawn_s = self.now_s()

    def wants_frame_after(self, later_s: float) -> bool:
        return self._frames.wants_later(later_s)

    def end_film(self, number: int, is_whole: bool) -> None:
        if isinstance(video := self.session.camera, GalleryVideo) and video.number == number:
            video.finished = True
            if not is_whole:
                video.problem = msg("{name}: the rest of the video cannot be played.", name=video.name)
            self.session.act(self.session.camera_changed)

    def place_to_restart(self) -> str | None:
        """Only a new worker gives memory back. One can take over, with nothing lost, at two places.

        They are the home page, for which this is empty, and a game with no move yet, for which it is its id.
        """
        session = self.session
        if session.pending or session.saving.problem or session.dialogs:
            return None
        if len(session.flows) == 1:
            return ""
        game_id = session.page.fresh_game() if len(session.flows) == 2 else None
        return game_id if game_id != self._restarted_game else None

    def app_was_not_kept(self) -> None:
        self.session.act(
            lambda: prompts.tell(self.session, msg("Only while online"), NOT_KEPT, icon="warning")
        )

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

"""Referees from a camera on a thread of its own, for the app and the phone's page alike."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from basics.errors import InputError
from companion.cameras.source import READ_PATIENCE_S, Frame, FrameSource
from companion.corrections import NessieGame
from companion.games.finding_nessie.moves import FoulKind
from companion.games.protocol import RefusedError
from companion.tracking.layout import lake_of
from companion.tracking.status import DEFAULT_HALTING, Detector, Status, detector_state
from companion.tracking.tracker import Tracker
from vision.box import Box
from vision.watcher import Watcher

CLOSE_PATIENCE_S = 3.0
"""How long `close` waits for the picture that is being read."""

RETRY_S = 3.0
"""After a failure: long enough for its message to be read."""

_log = logging.getLogger(__name__)


class LiveReferee:
    """Any thread may use it. It runs from when it is made until `close`."""

    def __init__(self, game: NessieGame, box: Box, halting: frozenset[FoulKind] = DEFAULT_HALTING) -> None:
        """Raises InputError if the game is not being played on this box's lake."""
        self.halting = halting
        self.paused = False
        self.status = Status(Detector.NO_CAMERA)
        self.game, self._box, self._lake = game, box, lake_of(box, game.setup)
        self._source: FrameSource | None = None
        self._tracker = Tracker(game, self._lake, halting)
        self._watcher: Watcher | None = None
        self._pictures: dict[int, bytes] = {}
        self._listeners: list[Callable[[Status], None]] = []
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)
        self._thread.start()

    def watch(self, source: FrameSource | None) -> None:
        """Takes up a camera, or goes on without one. Closing a source is up to the caller."""
        self._source = source

    def listen(self, listener: Callable[[Status], None]) -> Callable[[], None]:
        """The listener runs on the referee's thread. Returns a function that ends the listening."""
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        return stop

    def overrule(self) -> None:
        """Lets the move in `status.alert` stand."""
        with self.game.lock:
            self._tracker.overrule()
            self.status = replace(self.status, alert=self._tracker.alert)

    def token_picture(self, question: int) -> bytes | None:
        """A JPEG of the token that a question is about."""
        return self._tracker.pictures.get(question) or self._pictures.get(question)

    def close(self) -> None:
        """No move is made after this returns."""
        with self.game.lock:
            self._closed.set()
        if threading.current_thread() is not self._thread:
            self._thread.join(CLOSE_PATIENCE_S)

    def _run(self) -> None:
        watched = None
        while not self._closed.is_set():
            source = self._source
            if source is not watched:
                watched = source
                self._start_afresh()
            try:
                self._step(source)
            except (InputError, RefusedError) as error:
                self._fail(str(error))
            except Exception:
                _log.exception("Refereeing a picture failed")
                self._fail("The camera referee ran into a problem. You can go on by tapping.")

    def _start_afresh(self) -> None:
        """Each source has its own clock, and a tracker catches up with whatever it finds."""
        with self.game.lock:
            self._pictures |= self._tracker.pictures
            self._tracker, self._watcher = Tracker(self.game, self._lake, self.halting), None

    def _fail(self, advice: str) -> None:
        self._start_afresh()
        self._tell(Status(Detector.FAILED, advice, self.status.frame))
        self._closed.wait(RETRY_S)

    def _step(self, source: FrameSource | None) -> None:
        if source is None or source.finished:
            self._rest(Status(Detector.NO_CAMERA, (source.problem if source else None) or ""))
        elif self.paused:
            self._rest(Status(Detector.PAUSED, frame=self.status.frame))
        else:
            watcher = self._watcher = self._watcher or Watcher(self._box, self.game.setup.colors)
            if frame := source.read(watcher.wants):
                self._referee(watcher, frame)
            elif source.problem and not source.finished:
                self._tell(Status(Detector.NO_CAMERA, source.problem))

    def _referee(self, watcher: Watcher, frame: Frame) -> None:
        observation = watcher.see(frame.picture, frame.time_s)
        with self.game.lock:
            if self._closed.is_set() or self.paused:
                return
            tracker = self._tracker
            tracker.halting = self.halting
            tracker.see(observation, frame.time_s)
            status = Status(*detector_state(observation), frame, observation, tracker.alert, tracker.cut_off)
        self._tell(status)

    def _rest(self, status: Status) -> None:
        self._tell(status)
        self._closed.wait(READ_PATIENCE_S / 2)

    def _tell(self, status: Status) -> None:
        if status.observation is None and status == self.status:
            return
        self.status = status
        for listener in self._listeners:
            listener(status)

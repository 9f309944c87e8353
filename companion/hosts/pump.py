"""Hands the camera's frames to the flow that is looking, and does its vision on a thread of its own."""

import atexit
import logging
import threading

from companion.cameras.source import READ_PATIENCE_S
from companion.flows.core.host import Action
from companion.flows.core.session import Session

RETRY_S = 3.0
"""After vision has failed on a frame, so that a fault that stays does not flood the log."""

LAST_LOOK_S = 10.0
"""How long the end of the program waits for the frame that is being looked at."""

_log = logging.getLogger(__name__)


class Pump:
    """It runs from when it is made until `close`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._closed = threading.Event()
        self._camera_was: tuple[str | None, bool] = (None, False)
        self._thread = threading.Thread(target=self._run, name="pump", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """The process aborts if a thread comes back from OpenCV while Python is shutting down."""
        self._closed.set()
        atexit.register(self._thread.join, LAST_LOOK_S)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._step()
            except Exception:
                _log.exception("Looking at a frame failed")
                self._closed.wait(RETRY_S)

    def _step(self) -> None:
        session = self._session
        camera, reader = session.camera, session.frame_reader
        camera_is = (camera.problem, camera.finished) if camera else (None, False)
        if camera_is != self._camera_was:
            self._camera_was = camera_is
            session.post(session.camera_changed)
        if camera is None or camera.finished or reader is None:
            self._closed.wait(READ_PATIENCE_S / 4)
        elif frame := camera.read(reader.wants):
            self._conclude(session.look(reader, camera, frame))

    def _conclude(self, conclusion: Action) -> None:
        """Waits for it, so that frames never pile up behind a busy screen."""
        done = threading.Event()

        def conclude() -> None:
            try:
                conclusion()
            finally:
                done.set()

        self._session.host.post(conclude)
        while not done.wait(READ_PATIENCE_S) and not self._closed.is_set():
            pass

"""What the computer and its phones share. It knows nothing of HTTP, and any thread may use it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from basics.messages import msg
from companion.cameras.feed import Feed
from companion.flows.core.session import Session
from companion.games.protocol import RefusedError
from companion.web.effects import Effects
from companion.web.server.frame_clock import FrameClock
from vision.arrays import Picture

Result = TypeVar("Result")

SILENCE = msg("No picture is coming from the phone. Unlock it, and keep its page open.")

BUSY_S = 30.0
"""The flows answer within a frame. This only keeps a request from outliving a program that is ending."""


class Link:
    """One phone at a time is the camera: the first to send a frame, until another takes over."""

    session: Session
    """The phones show its views and send it commands. It is set before a server is started."""

    def __init__(self) -> None:
        self.has_window = False
        """Then the computer's own buttons take no photo with a phone, so the phone shows a shutter."""
        self.effects = Effects()
        self.camera_phone: str | None = None
        self._feeds: list[Feed] = []
        self._clock = FrameClock()
        self._lock = threading.Lock()

    def call(self, work: Callable[[], Result]) -> Result:
        """Does it on the flows' thread, and waits."""
        outcome: Future[Result] = Future()

        def attempt() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work())
                except Exception as error:
                    outcome.set_exception(error)

        self.session.host.post(attempt)
        try:
            return outcome.result(BUSY_S)
        except TimeoutError:
            outcome.cancel()
            raise RefusedError("busy", msg("The computer is busy. Try again.")) from None

    def change(self, work: Callable[[], object]) -> None:
        """Like `call`, for work that may change the view. A refusal goes to the caller, not to a dialog."""

        def redrawing() -> None:
            work()
            self.session.act(tuple)

        self.call(redrawing)

    @property
    def wanted_photo(self) -> str | None:
        """What to photograph, while the flow in front takes a photo."""
        flows = self.session.flows
        return flows[-1].wanted_photo() if flows else None

    def open_camera(self) -> Feed:
        """The phone sends frames only while one of these is open."""
        feed = Feed(msg("your phone"), SILENCE)
        with self._lock:
            self._feeds = [*self._open_feeds(), feed]
        return feed

    @property
    def wants_frames(self) -> bool:
        return bool(self._open_feeds())

    @property
    def is_the_camera(self) -> bool:
        """Whether the session's camera is a phone, and not a webcam or a video."""
        return self.session.camera in self._feeds

    def claim_camera(self, phone: str) -> bool:
        """False if another phone is the camera."""
        with self._lock:
            self.camera_phone = self.camera_phone or phone
            return self.camera_phone == phone

    def holder_for(self, phone: str | None) -> str:
        return "nobody" if self.camera_phone is None else "you" if self.camera_phone == phone else "another"

    def offer(self, picture: Picture, taken_s: float | None = None) -> None:
        """`taken_s` is on the phone's clock. Without it, the frame counts as taken now."""
        with self._lock:
            age_s = 0.0 if taken_s is None else self._clock.age_s(taken_s)
        for feed in self._open_feeds():
            feed.offer(lambda: picture, age_s)

    def _open_feeds(self) -> list[Feed]:
        return [feed for feed in self._feeds if not feed.finished]

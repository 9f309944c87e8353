"""Webcams and network streams: each is read on a thread of its own, which reconnects for ever."""

import atexit
import math
import sys
import threading
import time
from collections.abc import Callable
from typing import Protocol

import cv2

from basics.errors import InputError
from basics.messages import joined, message_of, msg
from companion.cameras.capture import open_capture
from companion.cameras.feed import Feed
from vision.arrays import Picture

RETRY_S = 0.5
"""The pause between attempts to connect."""

FRAME_GAP_S = 0.05
"""Frames closer together than this are not converted: neither vision nor a preview needs them."""

REST_S = 0.008
"""After a frame that is passed over, as DirectShow's `grab` never waits. 120 a second can still pass."""

EXIT_WAIT_S = 10.0
"""Longer than any attempt to connect or read."""

WEBCAM_SIZE = (1920, 1080)
"""What to ask a webcam for. Left alone most give 640 by 480, too little to tell tokens apart."""

_WEBCAM_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}


class Capture(Protocol):
    """As much of OpenCV's `VideoCapture` as is needed."""

    def isOpened(self) -> bool: ...  # noqa: N802

    def grab(self) -> bool: ...

    def retrieve(self) -> tuple[bool, Picture]: ...

    def release(self) -> None: ...


class LiveCamera(Feed):
    """Returns at once; connecting, and failing to, happen in the background."""

    def __init__(self, name: str, connect: Callable[[], Capture | None], advice: str) -> None:
        """`connect` may raise an `InputError` that tells why it failed."""
        super().__init__(name, joined([msg("No picture is coming from {camera}.", camera=name), advice]))
        self._connect = connect
        self._advice = advice
        self._thread = threading.Thread(target=self._keep_connected, name="camera", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def _finish(self) -> None:
        """The process aborts if a thread comes back from OpenCV while Python is shutting down."""
        self.close()
        self._thread.join(EXIT_WAIT_S)

    def _keep_connected(self) -> None:
        while not self.finished:
            try:
                self._use(self._connect())
            except InputError as error:
                self.fail(message_of(error))
            except cv2.error:
                self.fail(
                    joined([msg("The picture from {camera} cannot be read.", camera=self.name), self._advice])
                )
            self._closed.wait(RETRY_S)
        atexit.unregister(self._finish)

    def _use(self, capture: Capture | None) -> None:
        try:
            if capture and capture.isOpened():
                self._pass_frames_on(capture)
                self.fail(self._silence)
            else:
                self.fail(joined([msg("Cannot connect to {camera}.", camera=self.name), self._advice]))
        finally:
            if capture:
                capture.release()

    def _pass_frames_on(self, capture: Capture) -> None:
        offered = -math.inf
        while not self.finished and capture.grab():
            if time.monotonic() - offered >= FRAME_GAP_S and self._offer_grabbed(capture):
                offered = time.monotonic()
            else:
                self._closed.wait(REST_S)

    def _offer_grabbed(self, capture: Capture) -> bool:
        converted, picture = capture.retrieve()
        if converted:
            self.offer(lambda: picture)
        return converted


def connect_webcam(index: int) -> cv2.VideoCapture:
    capture = open_capture(index, _WEBCAM_BACKENDS.get(sys.platform, cv2.CAP_ANY), {})
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WEBCAM_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WEBCAM_SIZE[1])
    # Uncompressed 1080p does not fit through USB 2 at more than five frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return capture


def open_webcam(index: int, name: str) -> LiveCamera:
    advice = msg("Check that it is plugged in and that no other program is using it.")
    if sys.platform == "darwin":
        advice = joined(
            [
                msg("Allow the camera when macOS asks, or in System Settings, under Privacy & Security."),
                advice,
            ]
        )
    return LiveCamera(name, lambda: connect_webcam(index), advice)

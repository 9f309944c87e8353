"""Webcams and network streams: each is read on a thread of its own, which reconnects for ever."""

import atexit
import math
import sys
import threading
import time
from collections.abc import Callable
from urllib.parse import urlsplit

import cv2

from basics.errors import InputError
from companion.cameras.capture import has_ffmpeg, open_capture
from companion.cameras.feed import Feed

RETRY_S = 0.5
"""The pause between attempts to connect."""

FRAME_GAP_S = 0.05
"""Frames closer together than this are not converted: neither vision nor a preview needs them."""

STREAM_TIMEOUT_MS = 5000
"""When to drop a silent connection and make a new one. FFmpeg would wait for 30 seconds."""

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps")

WEBCAM_SIZE = (1920, 1080)
"""What to ask a webcam for. Left alone most give 640 by 480, too little to tell tokens apart."""

_WEBCAM_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}


class LiveCamera(Feed):
    """Returns at once; connecting, and failing to, happen in the background."""

    def __init__(self, name: str, connect: Callable[[], cv2.VideoCapture], advice: str) -> None:
        super().__init__(name, f"No picture is coming from {name}. {advice}")
        self._connect = connect
        self._advice = advice
        self._thread = threading.Thread(target=self._keep_connected, name="camera", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def _finish(self) -> None:
        """The process aborts if a thread comes back from OpenCV while Python is shutting down."""
        self.close()
        self._thread.join(2 * STREAM_TIMEOUT_MS / 1000)

    def _keep_connected(self) -> None:
        while not self.finished:
            try:
                self._use(self._connect())
            except cv2.error:
                self.fail(f"The picture from {self.name} cannot be read. {self._advice}")
            self._closed.wait(RETRY_S)
        atexit.unregister(self._finish)

    def _use(self, capture: cv2.VideoCapture) -> None:
        try:
            if capture.isOpened():
                self._pass_frames_on(capture)
                self.fail(self._silence)
            else:
                self.fail(f"Cannot connect to {self.name}. {self._advice}")
        finally:
            capture.release()

    def _pass_frames_on(self, capture: cv2.VideoCapture) -> None:
        offered = -math.inf
        while not self.finished and capture.grab():
            if time.monotonic() - offered >= FRAME_GAP_S and self._offer_grabbed(capture):
                offered = time.monotonic()

    def _offer_grabbed(self, capture: cv2.VideoCapture) -> bool:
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
    advice = "Check that it is plugged in and that no other program is using it."
    return LiveCamera(name, lambda: connect_webcam(index), advice)


def stream_name(address: str) -> str:
    """What to call a stream on screen: its host, never its password. Refuses what is no stream address."""
    try:
        parts = urlsplit(address.strip())
        if parts.scheme in STREAM_SCHEMES and parts.hostname and parts.port != 0:
            return f"the camera at {parts.hostname}"
    except ValueError:
        pass
    raise InputError(
        "That is not a camera's address. Copy it from the camera's app: it starts with http:// or rtsp://."
    )


def open_stream(address: str) -> LiveCamera:
    """An MJPEG or RTSP stream."""
    name = stream_name(address)
    if not has_ffmpeg():
        raise InputError("This device cannot read network cameras. Use its own camera.")
    scheme, _, rest = address.strip().partition(":")
    options = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: STREAM_TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: STREAM_TIMEOUT_MS,
        cv2.CAP_PROP_N_THREADS: 1,  # Each further thread holds a frame back.
    }
    advice = "Check the address, and that the camera is on and on this network."
    return LiveCamera(name, lambda: open_capture(f"{scheme.lower()}:{rest}", cv2.CAP_FFMPEG, options), advice)

"""An Android device's own camera as a source of frames. It can be imported only there."""

import threading
from contextlib import closing
from functools import partial

from basics.messages import msg
from companion.android import system
from companion.android.camera import CameraBusyError, previews
from companion.cameras.feed import STALL_S, Feed
from companion.cameras.live import RETRY_S
from companion.cameras.nv21 import picture_from_nv21, upright_degrees

FRAME_GAP_S = 0.05
"""The rest between asking for frames. Each one is copied out of Java, which costs battery."""

START_S = 5.0
"""How long a camera may take over its first frame before it is opened afresh."""

NOT_ALLOWED = msg("The app may not use the camera. Allow it in Settings, under Apps, Nessie Companion.")
BUSY = msg("The camera is not answering. Close any other app that is using it.")

_one_at_a_time = threading.Lock()
"""A camera that was just closed must be let go of before the next is opened."""


class AndroidCamera(Feed):
    """Holds the camera only while the app is in front, and takes it back after any loss."""

    def __init__(self, index: int) -> None:
        super().__init__(msg("the camera"), BUSY)
        self._index = index
        threading.Thread(target=self._keep_connected, name="camera", daemon=True).start()

    def _keep_connected(self) -> None:
        with _one_at_a_time, system.screen_kept_on():
            if not self.finished and not system.may_use_camera():
                system.ask_for_camera()
            while not self.finished:
                if not system.may_use_camera():
                    self.fail(NOT_ALLOWED)
                elif system.in_front.is_set():
                    try:
                        self._pass_frames_on()
                    except CameraBusyError:
                        self.fail(BUSY)
                self._closed.wait(RETRY_S)

    def _pass_frames_on(self) -> None:
        with closing(previews(self._index, START_S, STALL_S)) as frames:
            while system.in_front.is_set() and not self._closed.wait(FRAME_GAP_S):
                data, size, sensor_degrees, front = next(frames)
                if len(data) >= size[0] * size[1] * 3 // 2:
                    degrees = upright_degrees(sensor_degrees, system.screen_degrees(), front)
                    self.offer(partial(picture_from_nv21, data, size, degrees))

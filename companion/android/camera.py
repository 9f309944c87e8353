"""The device's own cameras, through `android.hardware.Camera`.

That interface is deprecated but on every device. Its successor needs subclasses of Java classes,
which pyjnius cannot make.
"""

import queue
import threading
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from jnius import JavaException, PythonJavaClass, autoclass, java_method

from basics.messages import joined, msg
from companion.android import system
from companion.cameras.feed import STALL_S, Feed
from companion.cameras.live import RETRY_S
from companion.cameras.nv21 import picture_from_nv21, upright_degrees

FRAME_GAP_S = 0.05
"""The rest between asking for frames. Each one is copied out of Java, which costs battery."""

START_S = 5.0
"""How long a camera may take over its first frame before it is opened afresh."""

MOST_PIXELS = 1920 * 1080

FOCUS_MODES = ("continuous-video", "continuous-picture", "auto")
"""Best first. The first hunts least when a hand passes; the last has to be asked to focus."""

REFOCUS_FRAMES = 300
"""About half a minute, for a camera that focuses only when asked."""

NOT_ALLOWED = msg("The app may not use the camera. Allow it in Settings, under Apps, Nessie Companion.")
BUSY = msg("The camera is not answering. Close any other app that is using it.")

_Camera = autoclass("android.hardware.Camera")
_CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
_SurfaceTexture = autoclass("android.graphics.SurfaceTexture")
_NV21 = autoclass("android.graphics.ImageFormat").NV21

_one_at_a_time = threading.Lock()
"""A camera that was just closed must be let go of before the next is opened."""


class _Previews(PythonJavaClass):  # type: ignore[misc]
    """Called on Android's UI thread, so it only takes a copy."""

    __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)

    def __init__(self) -> None:
        super().__init__()
        self.buffers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    @java_method("([BLandroid/hardware/Camera;)V", name="onPreviewFrame")  # type: ignore[untyped-decorator]
    def on_preview_frame(self, data: Any, _camera: Any) -> None:
        if data is not None:
            self.buffers.put(data.tostring())


_previews = _Previews()
"""Kept for good, because Java holds no reference that would keep it alive for a late frame."""


def _describe(index: int) -> tuple[int, bool]:
    """How the sensor is mounted, in degrees, and whether it faces the user."""
    info = _CameraInfo()
    _Camera.getCameraInfo(index, info)
    return info.orientation, info.facing == _CameraInfo.CAMERA_FACING_FRONT


def camera_names() -> dict[int, str]:
    """By index, back cameras first."""
    names: dict[int, str] = {}
    with suppress(JavaException):
        fronts = {index: _describe(index)[1] for index in range(_Camera.getNumberOfCameras())}
        for front, name in ((False, msg("Back camera")), (True, msg("Front camera"))):
            indexes = [index for index in fronts if fronts[index] == front]
            names |= {index: joined([name, n + 1]) if n else name for n, index in enumerate(indexes)}
    return names


def _configure(camera: Any) -> tuple[tuple[int, int], bool]:
    """Returns the preview's size, and whether the camera must be asked to focus."""
    parameters = camera.getParameters()
    sizes = [(size.width, size.height) for size in _items(parameters.getSupportedPreviewSizes())]
    fitting = [size for size in sizes if size[0] * size[1] <= MOST_PIXELS] or [min(sizes)]
    # The square lake must fit the shorter side, so that side decides how large tokens come out.
    size = max(fitting, key=lambda size: (min(size), -max(size)))
    parameters.setPreviewSize(*size)
    parameters.setPreviewFormat(_NV21)
    offered = _items(parameters.getSupportedFocusModes())
    focus = next((mode for mode in FOCUS_MODES if mode in offered), None)
    if focus:
        parameters.setFocusMode(focus)
    camera.setParameters(parameters)
    return size, focus == "auto"


def _items(java_list: Any) -> list[Any]:
    return [] if java_list is None else [java_list.get(index) for index in range(java_list.size())]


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
                        self._use_camera()
                    except (JavaException, queue.Empty):
                        self.fail(BUSY)
                self._closed.wait(RETRY_S)

    def _use_camera(self) -> None:
        with ExitStack() as held:
            # No frames come without a surface to draw on. This one is never shown.
            surface = _SurfaceTexture(0)
            held.callback(surface.release)
            camera = _Camera.open(self._index)
            held.callback(camera.release)
            size, ask_to_focus = _configure(camera)
            camera.setPreviewTexture(surface)
            camera.startPreview()
            self._pass_frames_on(camera, size, ask_to_focus)

    def _pass_frames_on(self, camera: Any, size: tuple[int, int], ask_to_focus: bool) -> None:
        sensor_degrees, front = _describe(self._index)
        buffers = _previews.buffers = queue.SimpleQueue()
        count = 0
        while system.in_front.is_set() and not self._closed.wait(FRAME_GAP_S):
            if ask_to_focus and count % REFOCUS_FRAMES == 0:
                camera.autoFocus(None)
            camera.setOneShotPreviewCallback(_previews)
            data = buffers.get(timeout=STALL_S if count else START_S)
            count += 1
            if len(data) >= size[0] * size[1] * 3 // 2:
                degrees = upright_degrees(sensor_degrees, system.screen_degrees(), front)
                self.offer(partial(picture_from_nv21, data, size, degrees))

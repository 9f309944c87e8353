"""The device's own cameras, through `android.hardware.Camera`.

That interface is deprecated but on every device. Its successor needs subclasses of Java classes,
which pyjnius cannot make.
"""

import itertools
import queue
from collections.abc import Generator
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from jnius import JavaException, PythonJavaClass, autoclass, java_method

from basics.messages import joined, msg

MOST_PIXELS = 1920 * 1080

FOCUS_MODES = ("continuous-video", "continuous-picture", "auto")
"""Best first. The first hunts least when a hand passes; the last has to be asked to focus."""

REFOCUS_FRAMES = 300
"""About half a minute, for a camera that focuses only when asked."""

_Camera = autoclass("android.hardware.Camera")
_CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
_SurfaceTexture = autoclass("android.graphics.SurfaceTexture")
_NV21 = autoclass("android.graphics.ImageFormat").NV21


class CameraBusyError(Exception):
    """It was refused or taken away, or it has gone silent."""


class Preview(NamedTuple):
    nv21: bytes
    size: tuple[int, int]
    sensor_degrees: int
    front: bool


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


def previews(index: int, first_patience_s: float, patience_s: float) -> Generator[Preview]:
    """Holds the camera until it is closed. A frame is asked for only when the next one is wanted."""
    try:
        with ExitStack() as held:
            # No frames come without a surface to draw on. This one is never shown.
            surface = _SurfaceTexture(0)
            held.callback(surface.release)
            camera = _Camera.open(index)
            held.callback(camera.release)
            size, ask_to_focus = _configure(camera)
            camera.setPreviewTexture(surface)
            camera.startPreview()
            mounting = _describe(index)
            buffers = _previews.buffers = queue.SimpleQueue()
            for count in itertools.count():
                if ask_to_focus and count % REFOCUS_FRAMES == 0:
                    camera.autoFocus(None)
                camera.setOneShotPreviewCallback(_previews)
                yield Preview(buffers.get(timeout=patience_s if count else first_patience_s), size, *mounting)
    except (JavaException, queue.Empty) as error:
        raise CameraBusyError from error

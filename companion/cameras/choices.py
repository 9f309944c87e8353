"""Which cameras there are, and opening the one that was chosen."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from basics.messages import msg
from companion.android import ON_ANDROID
from companion.cameras.live import connect_webcam, open_webcam
from companion.cameras.network import open_stream
from companion.cameras.source import FrameSource

MOST_WEBCAMS = 6
"""How many to try where the system has no list of them."""

_LINUX_DEVICES = Path("/sys/class/video4linux")
_DEVICE_ADDRESS = re.compile(r"camera:([0-9]{1,3})")


@dataclass(frozen=True)
class CameraChoice:
    name: str
    address: str
    """For `open_camera`, and fit to be kept in the settings."""


def list_cameras() -> list[CameraChoice]:
    """The device's own cameras. On Windows and macOS each is opened in turn, which takes seconds."""
    return [CameraChoice(name, f"camera:{index}") for index, name in _device_names().items()]


def open_camera(address: str) -> FrameSource:
    """Opens a listed camera or a stream, without waiting for it. Only a malformed address raises."""
    device = _DEVICE_ADDRESS.fullmatch(address)
    if device is None:
        return open_stream(address)
    if ON_ANDROID:
        from companion.cameras.android import AndroidCamera

        return AndroidCamera(int(device[1]))
    return open_webcam(int(device[1]), msg("the webcam"))


def _device_names() -> dict[int, str]:
    if ON_ANDROID:
        from companion.android.camera import camera_names

        return camera_names()
    return _linux_names() if sys.platform == "linux" else _probed_names()


def _linux_names() -> dict[int, str]:
    """A webcam has a second device for its metadata; only the one with index 0 gives pictures."""
    names = {}
    for device in _LINUX_DEVICES.glob("video*"):
        try:
            if (device / "index").read_text().strip() == "0":
                name = (device / "name").read_text(errors="replace")
                names[int(device.name.removeprefix("video"))] = name.partition(":")[0].strip()
        except OSError:
            continue  # Unplugged this very moment.
    return dict(sorted(names.items()))


def _probed_names() -> dict[int, str]:
    names: dict[int, str] = {}
    for index in range(MOST_WEBCAMS):
        capture = connect_webcam(index)
        if capture.isOpened():
            names[index] = msg("Webcam {number}", number=index + 1)
        capture.release()
    if sys.platform == "darwin" and not names:
        # No camera opens while macOS asks for permission. This one is tried until the answer has come.
        names[0] = msg("Webcam {number}", number=1)
    return names

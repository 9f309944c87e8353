"""Opening OpenCV's `VideoCapture` without its chatter."""

import io
import os
from collections.abc import Mapping
from typing import Any

import cv2

_FFMPEG_QUIET, _OPENCV_QUIET = "-8", 0

# OpenCV reads this once, when FFmpeg is first used for anything, so it cannot wait for a capture.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)


def open_capture(
    target: int | str | io.BufferedIOBase, backend: int, options: Mapping[int, int]
) -> "cv2.VideoCapture":
    """OpenCV and FFmpeg write their troubles straight to the terminal; callers word them for people."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        logging: Any = getattr(cv2.utils, "logging", cv2)  # It moved in OpenCV 4.13.
        logging.setLogLevel(_OPENCV_QUIET)
    source: Any = target  # OpenCV takes a stream too, though its types do not say so.
    return cv2.VideoCapture(source, backend, [number for option in options.items() for number in option])


def has_ffmpeg() -> bool:
    """False on Android and in a browser, where video files and network streams cannot be read."""
    return hasattr(cv2, "videoio_registry") and bool(cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG))

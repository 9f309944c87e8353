"""Opening OpenCV's `VideoCapture` without its chatter."""

import os
from collections.abc import Mapping

import cv2

_FFMPEG_QUIET = "-8"

# OpenCV reads this once, when FFmpeg is first used for anything, so it cannot wait for a capture.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)


def open_capture(target: int | str, backend: int, options: Mapping[int, int]) -> cv2.VideoCapture:
    """OpenCV and FFmpeg write their troubles straight to the terminal; callers word them for people."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    return cv2.VideoCapture(target, backend, [number for option in options.items() for number in option])


def has_ffmpeg() -> bool:
    """False on Android, where video files and network streams cannot be read."""
    return bool(cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG))

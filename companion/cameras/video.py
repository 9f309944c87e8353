"""Video files, read in order from start to end, because seeking is wrong at a variable frame rate."""

import os
import struct
from collections.abc import Iterator
from pathlib import Path

import cv2

from basics.errors import InputError
from companion.cameras.capture import has_ffmpeg, open_capture
from companion.cameras.source import Frame, Wants, every_frame

MAX_FRAME_PIXELS = 4096 * 4096
"""Above every form of 4K. A decoder holds over a dozen frames, so 8K would not fit in memory."""

DECODER_THREADS = 1
"""More save no CPU time, and each holds frames of its own, which at 4K is tens of megabytes."""

MOST_BAD_FRAMES = 300
"""Failures in a row that are taken for the end and not for damage: ten seconds of usual video."""

END_TOLERANCE_S = 1.0
"""A file's stated length is an estimate, so ending this much sooner is not reported."""

MP4_TOLERANCE_S = 10.0
"""A trimmed MP4 still counts the frames that it hides, back to the key frame before the cut."""

_USUAL_RATE = 30.0
_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MOST_MP4_BOXES = 100_000
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")
"""FFmpeg plays a text file as a film of a terminal."""


class VideoFile:
    """Checked when it is made, so that a bad file is refused before any long work."""

    def __init__(self, path: Path) -> None:
        if not has_ffmpeg():
            raise InputError(f"{path}: this device cannot read video files. Use a computer for that.")
        self.name = path.name
        self.problem: str | None = None
        self._path = path
        capture = self._open()
        try:
            self._check(capture)
            rate = capture.get(cv2.CAP_PROP_FPS)
            self._period_s = 1 / (rate if rate > 0 else _USUAL_RATE)
            self._stated_frames = max(capture.get(cv2.CAP_PROP_FRAME_COUNT), 0)
        finally:
            capture.release()
        self.duration_s = self._stated_frames * self._period_s

    def frames(self, wants: Wants = every_frame) -> Iterator[Frame]:
        capture = self._open()
        time_s, count = -self._period_s, 0
        try:
            while _grab(capture):
                stated_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                time_s = stated_s if stated_s > time_s else time_s + self._period_s
                count += 1
                if wants(time_s):
                    converted, picture = capture.retrieve()
                    if converted:
                        yield Frame(picture, time_s)
        finally:
            capture.release()
        self.problem = self._shortfall(count, time_s + self._period_s)

    def _open(self) -> cv2.VideoCapture:
        # An absolute path cannot be taken for one of FFmpeg's protocols, as "rtsp:game.mp4" would be.
        location = str(self._path.absolute())
        try:
            location.encode()
        except UnicodeEncodeError:
            raise InputError(f"{self._path}: the file's name cannot be read. Rename it.") from None
        return open_capture(location, cv2.CAP_FFMPEG, {cv2.CAP_PROP_N_THREADS: DECODER_THREADS})

    def _check(self, capture: cv2.VideoCapture) -> None:
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_FRAME_PIXELS:
            raise InputError(f"{self._path}: the video is larger than 4K. Save a smaller copy of it.")
        if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC or not _grab(capture):
            if _is_cut_mp4(self._path):
                raise InputError(
                    f"{self._path}: the video is truncated, and the part that is needed to play it is "
                    "missing. Copy it from the camera again."
                )
            raise InputError(f"{self._path}: this is not a video that can be played. Use MP4, MOV or WebM.")
        if not _grab(capture):
            raise InputError(f"{self._path}: this is a single picture, not a video.")

    def _shortfall(self, count: int, end_s: float) -> str | None:
        """At a variable rate the stated length can be far out, so frames must be missing too."""
        tolerance_s = MP4_TOLERANCE_S if _is_mp4(self._path) else END_TOLERANCE_S
        early = count < self._stated_frames and end_s < self.duration_s - tolerance_s
        if not early and not _is_cut_mp4(self._path):
            return None
        minutes, seconds = divmod(round(end_s), 60)
        return f"{self._path}: the video is truncated. It was read as far as {minutes}:{seconds:02}."


def _grab(capture: cv2.VideoCapture) -> bool:
    return any(capture.grab() for _ in range(MOST_BAD_FRAMES))


def _is_mp4(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(8)[4:] in _MP4_FIRST_BOXES


def _is_cut_mp4(path: Path) -> bool:
    """An MP4 or MOV file is a row of boxes that state their sizes: does one reach past its end?"""
    if not _is_mp4(path):
        return False
    with path.open("rb") as file:
        length, start = file.seek(0, os.SEEK_END), 0
        for _ in range(_MOST_MP4_BOXES):
            file.seek(start)
            size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
            size = long_size if size == 1 else size
            if size < 8 or start + size > length:
                return size >= 8 and kind in (b"mdat", b"moov", b"moof")
            start += size
    return False

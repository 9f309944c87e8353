"""Video files, read in order. Each frame's own time is used, because the rate may vary."""

import math
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
from itertools import dropwhile
from pathlib import Path

import cv2

from basics.errors import InputError
from basics.messages import msg
from companion.cameras.capture import open_capture
from companion.cameras.hdr import Disguise, DisguisedFile, disguise_for
from companion.cameras.mp4 import creation_time, is_cut_mp4, is_mp4
from companion.cameras.sections import Sections
from companion.cameras.source import Frame, Wants, every_frame
from vision.arrays import Picture

MAX_SIDE = 4096
MAX_FRAME_PIXELS = MAX_SIDE * MAX_SIDE
"""Every form of 4K fits. A decoder holds over a dozen frames, so 8K would not fit in memory."""

DECODER_THREADS = 1
"""More save no CPU time, and each holds frames of its own, which at 4K is tens of megabytes."""

MOST_BAD_FRAMES = 300
"""Failures in a row that are taken for the end and not for damage: ten seconds of usual video."""

END_TOLERANCE_S = 1.0
"""A file's stated length is an estimate, so ending this much sooner is not reported."""

MP4_TOLERANCE_S = 10.0
"""A trimmed MP4 still counts the frames that it hides, back to the key frame before the cut."""

SEEK_MARGIN_S = 5.0
"""How far short of its goal a seek aims. OpenCV counts in frames, so at a variable rate it may overshoot."""

_USUAL_RATE = 30.0
_SKIMMABLE = cv2.VideoWriter.fourcc(*"h264")
"""In HEVC, a frame that is marked as no reference may still be one for another temporal layer."""
_FFMPEG_OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")
"""FFmpeg plays a text file as a film of a terminal."""
_CLOCKWISE = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_DECODED = {cv2.CAP_PROP_N_THREADS: DECODER_THREADS}
_UNDECODED = {cv2.CAP_PROP_FORMAT: -1}

Grab = tuple[cv2.VideoCapture, float]
"""The capture that holds a frame, and the frame's stated time."""


class VideoFile:
    """Checked when it is made, so that a bad file is refused before any long work."""

    def __init__(self, path: Path, skim_s: float = 0.0) -> None:
        """Frames that no other depends on are not decoded, as long as the rest come within `skim_s`."""
        self.name = path.name
        self.problem: str | None = None
        self._path, self._disguise = path, disguise_for(path)
        with _opened(path, self._disguise, _DECODED) as capture:
            self._check(capture)
            rate = capture.get(cv2.CAP_PROP_FPS)
            self._period_s = 1 / (rate if rate > 0 else _USUAL_RATE)
            self._stated_frames = max(capture.get(cv2.CAP_PROP_FRAME_COUNT), 0)
            self._skim_s = skim_s if capture.get(cv2.CAP_PROP_FOURCC) == _SKIMMABLE else 0.0
            self._turn = _CLOCKWISE.get(round(capture.get(cv2.CAP_PROP_ORIENTATION_META)) % 360)
        self.recorded: datetime | None = creation_time(path) or datetime.fromtimestamp(
            path.stat().st_mtime, UTC
        )
        self.duration_s = self._stated_frames * self._period_s

    def frames(self, wants: Wants = every_frame, start_s: float = 0.0) -> Iterator[Frame]:
        time_s, count = -self._period_s, 0
        with _opened(self._path, self._disguise, _UNDECODED) as packets:
            for capture, stated_s in self._grabs(Sections(packets), start_s):
                time_s = stated_s if stated_s > time_s else time_s + self._period_s
                count = max(count + 1, *(round(it.get(cv2.CAP_PROP_POS_FRAMES)) for it in (capture, packets)))
                if time_s >= start_s and wants(time_s):
                    converted, picture = capture.retrieve()
                    if converted:
                        yield Frame(self._finished(picture), time_s)
        self.problem = self._shortfall(count, time_s + self._period_s)

    def _grabs(self, sections: Sections, start_s: float) -> Iterator[Grab]:
        """Skimming ends at the first gap that is too long, and decoding in full takes over from there."""
        skimmed_s = -math.inf
        if self._skim_s > self._period_s and not start_s:
            for capture, time_s in self._first_section(sections, 0, skimming=True):
                if not skimmed_s < time_s <= start_s + self._skim_s:
                    break
                skimmed_s = start_s = time_s
                yield capture, time_s
        yield from dropwhile(lambda grab: grab[1] <= skimmed_s, self._first_section(sections, start_s))
        for path, times_s in sections.later_ones():
            with _opened(path, None, _DECODED) as capture:
                self._check_size(capture)
                yield from ((capture, time_s) for time_s in times_s if capture.grab())

    def _first_section(self, sections: Sections, start_s: float, skimming: bool = False) -> Iterator[Grab]:
        with _opened(self._path, self._disguise, _DECODED, skimming) as capture:
            if start_s > SEEK_MARGIN_S and not sections.changed_by(start_s):
                _seek(capture, start_s)
            while _grab(capture) and not sections.changed_by(_time_s(capture)):
                yield capture, _time_s(capture)

    def _finished(self, picture: Picture) -> Picture:
        picture = self._disguise.true_colors(picture) if self._disguise else picture
        return picture if self._turn is None else cv2.rotate(picture, self._turn)

    def _check_size(self, capture: cv2.VideoCapture) -> None:
        if max(capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)) > MAX_SIDE:
            raise InputError(
                msg("{path}: the video is larger than 4K. Save a smaller copy of it.", path=self._path)
            )

    def _check(self, capture: cv2.VideoCapture) -> None:
        self._check_size(capture)
        if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC or not _grab(capture):
            words = msg("{path}: this is not a video that can be played. Use MP4, MOV or WebM.")
            if is_cut_mp4(self._path):
                words = msg(
                    "{path}: the video is truncated, and the part that is needed to play it is "
                    "missing. Copy it from the camera again."
                )
            raise InputError(words.fill(path=self._path))
        if not _grab(capture):
            raise InputError(msg("{path}: this is a single picture, not a video.", path=self._path))

    def _shortfall(self, count: int, end_s: float) -> str | None:
        """At a variable rate the stated length can be far out, so frames must be missing too."""
        tolerance_s = MP4_TOLERANCE_S if is_mp4(self._path) else END_TOLERANCE_S
        early = count < self._stated_frames and end_s < self.duration_s - tolerance_s
        if not early and not is_cut_mp4(self._path):
            return None
        minutes, seconds = divmod(round(end_s), 60)
        words = msg("{path}: the video is truncated. It was read as far as {time}.")
        return words.fill(path=self._path, time=f"{minutes}:{seconds:02}")


@contextmanager
def _opened(
    path: Path, disguise: Disguise | None, options: dict[int, int], skimming: bool = False
) -> Iterator[cv2.VideoCapture]:
    # An absolute path cannot be taken for one of FFmpeg's protocols, as "rtsp:game.mp4" would be.
    location = str(path.absolute())
    try:
        location.encode()
    except UnicodeEncodeError:
        raise InputError(msg("{path}: the file's name cannot be read. Rename it.", path=path)) from None
    with ExitStack() as held:
        source = held.enter_context(DisguisedFile(path, disguise.swaps)) if disguise else location
        with _skimming() if skimming else nullcontext():
            capture = open_capture(source, cv2.CAP_FFMPEG, options)
        held.callback(capture.release)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)  # Later sections do not carry the rotation.
        yield capture


@contextmanager
def _skimming() -> Iterator[None]:
    """OpenCV takes this option from the environment alone, as it opens a file. The user's own come first."""
    ours = _FFMPEG_OPTIONS not in os.environ
    os.environ.setdefault(_FFMPEG_OPTIONS, "avdiscard;nonref")
    try:
        yield
    finally:
        if ours:
            del os.environ[_FFMPEG_OPTIONS]


def _time_s(capture: cv2.VideoCapture) -> float:
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000


def _seek(capture: cv2.VideoCapture, goal_s: float) -> None:
    """Stops short of the goal, if need be at the very start."""
    margin_s = SEEK_MARGIN_S
    while margin_s < goal_s:
        capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * (goal_s - margin_s))
        if capture.grab() and _time_s(capture) < goal_s:
            return
        margin_s *= 4
    capture.set(cv2.CAP_PROP_POS_MSEC, 0)


def _grab(capture: cv2.VideoCapture) -> bool:
    return any(capture.grab() for _ in range(MOST_BAD_FRAMES))

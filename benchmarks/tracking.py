"""What `nessie track` costs on one video, and how long a still token waits for its award."""

import io
import math
import resource
import sys
import time
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2
import numpy as np

from companion.cli.main import main as nessie
from companion.game import Game
from companion.games.finding_nessie.moves import Find
from companion.games.finding_nessie.setup import COPIES
from vision.arrays import Picture, Point
from vision.observation import Observation
from vision.watcher import Watcher

LOOK_BACK_S = 4.0
"""How long before its first sighting a token is searched for. No dive lies open longer unnoticed."""
SWAY = 0.4
"""Token radii by which a token may seem to move, and still count as lying still under a swaying camera."""
SAME_VIEW = 0.85
"""Correlation at which a frame shows the token as it was when sighted. Noise leaves more than this."""


@dataclass
class Award:
    """A part or lucky fish that was counted, and where and when it was first seen whole."""

    time_s: float
    sighted_s: float
    center: Point
    radius: float


@dataclass
class Run:
    cpu_s: float = 0.0
    end_s: float = 0.0
    """In the video: tracking stops at the win."""
    peak_mb: float = 0.0
    early_peak_mb: float = 0.0
    """The peak as it stood after a tenth of the footage, which is that of a video a tenth as long."""
    awards: list[Award] = field(default_factory=list)


class _EnoughError(Exception):
    """The footage has been followed as far as was asked."""


def _peak_mb() -> float:
    """On Linux, `getrusage` would count the memory of the process that started this one."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def track(video: Path, box: Path, players: list[str], record: Path, seconds: float, status: int = 0) -> Run:
    """Runs the real command and looks over its shoulder. Call it in a new process.

    `status` is the worst exit status that is expected.
    """
    run, peaks, sighted = Run(), dict[int, float](), dict[str, Award]()
    see, play = Watcher.see, Game.play

    def noting_see(watcher: Watcher, picture: Picture, time_s: float) -> Observation:
        if time_s > seconds:
            raise _EnoughError
        observation, run.end_s = see(watcher, picture, time_s), time_s
        if int(time_s) not in peaks:
            peaks[int(time_s)] = _peak_mb()
        for token in observation.tokens:
            first = sighted.get(token.label)
            same = (
                first and time_s - first.time_s < 1 and math.dist(first.center, token.center) < token.radius
            )
            if token.fully_visible and first and same:
                first.time_s = time_s
            elif token.fully_visible:
                sighted[token.label] = Award(time_s, time_s, token.center, token.radius)
        return observation

    def noting_play(game: Game[Any, Any, Any], move: Any, *picture: Any, **options: Any) -> None:
        play(game, move, *picture, **options)
        if isinstance(move, Find) and move.label in COPIES and move.label in sighted:
            run.awards.append(replace(sighted[move.label], time_s=run.end_s))

    words = ["track", str(video), "--box", str(box), "--players", ",".join(players), "--out", str(record)]
    with (
        patch.object(Watcher, "see", noting_see),
        patch.object(Game, "play", noting_play),
        redirect_stdout(io.StringIO()),
        suppress(_EnoughError),
    ):
        if nessie([*words, "--json", "--force"]) not in (0, status):
            raise RuntimeError(f"nessie track failed on {video}")
    run.cpu_s, run.peak_mb = time.process_time(), _peak_mb()
    run.early_peak_mb = max(peak for second, peak in peaks.items() if second <= run.end_s / 10)
    return run


def decode_barely(video: Path, end_s: float) -> float:
    """The CPU seconds of decoding every frame on one thread and converting none."""
    start = time.process_time()
    capture = cv2.VideoCapture(str(video), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while capture.grab() and capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 < end_s:
        pass
    capture.release()
    return time.process_time() - start


def _around(picture: Picture, award: Award) -> Picture:
    side = 2 * round(award.radius * (1 + SWAY)) + 1
    return cv2.getRectSubPix(picture, (side, side), award.center)


def _still_since(award: Award, views: list[tuple[float, Picture]]) -> float:
    """Steps back through every frame from the first sighting, for as long as the token looks the same."""
    since, sighted = views[-1]
    margin = round(award.radius * SWAY)
    face = sighted[margin:-margin, margin:-margin]
    disc = cv2.circle(np.zeros(face.shape[:2], np.uint8), (len(face) // 2,) * 2, len(face) // 2, (1,), -1)
    for time_s, view in reversed(views):
        if cv2.matchTemplate(view, face, cv2.TM_CCOEFF_NORMED, mask=disc).max() < SAME_VIEW:
            break
        since = time_s
    return since


def read_plainly(video: Path, run: Run) -> tuple[float, list[float]]:
    """The CPU seconds of only reading the same frames, and each award's delay.

    The sets do not say when a token came to rest, so that is read off the frames, apart from the timing.
    """
    views: list[list[tuple[float, Picture]]] = [[] for _ in run.awards]
    start, aside_s = time.process_time(), 0.0
    capture = cv2.VideoCapture(str(video))
    while (frame := capture.read())[0]:
        aside_s -= time.thread_time()
        time_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        for award, seen in zip(run.awards, views, strict=True):
            if award.sighted_s - LOOK_BACK_S <= time_s <= award.sighted_s:
                seen.append((time_s, _around(frame[1], award)))
        aside_s += time.thread_time()
        if time_s >= run.end_s:
            break
    capture.release()
    cpu_s = time.process_time() - start - aside_s
    pairs = zip(run.awards, views, strict=True)
    return cpu_s, [award.time_s - _still_since(award, seen) for award, seen in pairs]

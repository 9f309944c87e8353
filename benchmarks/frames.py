"""The cost of single frames, each beside the plain OpenCV way of doing the same."""

from collections.abc import Sequence
from functools import partial
from itertools import count, cycle, pairwise, takewhile
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np

from benchmarks.measuring import side_by_side
from companion.cameras.video import VideoFile
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import Setup
from companion.games.protocol import Player
from companion.tracking.layout import lake_layout
from companion.tracking.tracker import Tracker
from vision.arrays import Array, Picture
from vision.box import Box, Lake
from vision.lake_reader import LakeReader
from vision.watcher import Watcher

FULL_HD = (1920, 1080)
OPENING_S = 3.0
"""The start of a game, when all lids are on and nobody has moved yet."""
FRAME_S = 0.2
SAMPLE_TIMES_S = (1, 5, 9)
ROTATIONS = 24
LOWE_RATIO = 0.75


def sample_frames(video: Path) -> list[Picture]:
    frames = VideoFile(video).frames(lambda time_s: time_s % 1 < 0.1)
    by_second = {int(frame.time_s): frame.picture for frame in takewhile(lambda f: f.time_s < 10, frames)}
    return [by_second[second] for second in SAMPLE_TIMES_S if second in by_second]


def _calmest_pair(video: Path) -> list[Picture]:
    """Two frames in a row that differ only by noise, so that no short cut for equal pictures can apply."""
    frames = takewhile(lambda frame: frame.time_s < OPENING_S, VideoFile(video).frames())
    pairs = pairwise(frame.picture for frame in frames)
    calmest = min(pairs, key=lambda pair: cv2.norm(pair[0], pair[1]) or np.inf)
    return [cv2.resize(picture, FULL_HD) for picture in calmest]


def unchanged_frame(video: Path, box: Box, lake: Lake, colors: Sequence[str]) -> list[float]:
    """Seconds for vision and tracking of one such 1080p frame, and for halving its size."""
    pictures, times = cycle(_calmest_pair(video)), count(0.0, FRAME_S)
    game = Game.start(RULES, Setup(tuple(Player(color, color) for color in colors), lake_layout(lake)))
    watcher, tracker = Watcher(box, colors), Tracker(game, lake)

    def referee() -> None:
        time_s = next(times)
        observation = watcher.see(next(pictures), time_s)
        assert observation.lake_found, f"No lake was found at the start of {video}"
        tracker.see(observation, time_s)

    halve = partial(cv2.resize, next(pictures), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return side_by_side([referee, halve], rounds=200)


class Textbook:
    """Every frame from scratch: a SIFT homography, Hough circles, and `matchTemplate` at many rotations."""

    def __init__(self, box: Box, lake: Lake) -> None:
        self._lake, self._sift = lake, cv2.SIFT.create()
        self._points, self._descriptors = self._features(lake.closed)
        side = 2 * round(lake.token_radius)
        turns = [cv2.getRotationMatrix2D((side / 2,) * 2, 360 * n / ROTATIONS, 1) for n in range(ROTATIONS)]
        faces = [
            cv2.resize(design.face, (side, side), interpolation=cv2.INTER_AREA) for design in box.designs
        ]
        self._templates = [cv2.warpAffine(face, turn, (side, side)) for face in faces for turn in turns]

    def _features(self, picture: Picture) -> tuple[Array, Array]:
        features, descriptors = self._sift.detectAndCompute(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None)
        return np.array([feature.pt for feature in features], np.float32), descriptors

    def find_lake(self, picture: Picture) -> Array | None:
        """The homography from the picture to the lake."""
        points, descriptors = self._features(picture)
        pairs = cv2.BFMatcher().knnMatch(descriptors, self._descriptors, k=2)
        good = [best for best, second in pairs if best.distance < LOWE_RATIO * second.distance]
        if len(good) < 4:
            return None
        seen, known = points[[each.queryIdx for each in good]], self._points[[each.trainIdx for each in good]]
        return cv2.findHomography(seen, known, cv2.RANSAC)[0]

    def read(self, picture: Picture) -> list[int]:
        """The best template for each circle of a token's size."""
        if (to_lake := self.find_lake(picture)) is None:
            return []
        flat, radius = (
            cv2.warpPerspective(picture, to_lake, self._lake.closed.shape[1::-1]),
            self._lake.token_radius,
        )
        radii = round(0.8 * radius), round(1.2 * radius)
        gray = cv2.medianBlur(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), 5)
        circles = cv2.HoughCircles(gray, cv2.HOUGH_GRADIENT, 1, 2 * radius, None, 100, 30, *radii)
        centers = [] if circles is None else circles[0, :, :2].tolist()
        return [self._name(cv2.getRectSubPix(flat, (round(2.4 * radius),) * 2, center)) for center in centers]

    def _name(self, patch: Picture) -> int:
        scores = [cv2.matchTemplate(patch, each, cv2.TM_CCOEFF_NORMED).max() for each in self._templates]
        return int(np.argmax(scores))


def whole_frames(video: Path, box: Box, lake: Lake) -> list[float]:
    """Mean seconds to find the lake afresh, to find it by full-frame SIFT, and for the whole textbook way."""
    locator, textbook, pictures = LakeReader(box, lake, ()).locator, Textbook(box, lake), sample_frames(video)
    assert locator.find(pictures[0]) is not None, f"No lake was found at the start of {video}"
    jobs = (locator.find, textbook.find_lake, textbook.read)
    seconds = [side_by_side([partial(job, picture) for job in jobs], rounds=1) for picture in pictures]
    return [fmean(column) for column in zip(*seconds, strict=True)]

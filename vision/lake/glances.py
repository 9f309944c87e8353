"""A small convolutional network glances at each area: is its lid off, and where on it do divers stand?

`python -m tools.detector areas` trains it on rendered boxes. It is given the owner's photos to compare with.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.geometry import sample
from vision.lake.bodies import Body, bodies_in
from vision.lake.masks import grown, within, without, without_specks
from vision.lake.tones import UNIT, tones_of
from vision.lake.windows import DIVERS, MIDDLE, OPEN, RADIUS, SIDE, WEIGHTS, Windows
from vision.locating.small_lake import OPENING_RADIUS, OPENING_SIZE, RAYS, SmallLake
from vision.network import answers

SURE_DIVER = 0.7
"""The confidence from which a figure is taken for a diver."""
WAIST = 0.5 * OPENING_RADIUS
"""Pixels: half a diver's height."""
ON_THE_LID = (-0.2, 0.05)
"""Opening radii by which a foot is inside an outline: beside the lid, and on it."""
FILLING = (0.62, 0.68)
"""Shares of the way to its outline, all round an area's center: for a large diver, and for a lid's back."""
SIZES, USUAL_SIZE = OPENING_SIZE * np.array([0.028, 0.06]), 0.2 * OPENING_SIZE
"""Pixels: too few for a diver, and enough for one; and those of most."""
BRIDGING, PARALLAX = (0.3, 0.9), 1.5
"""Pixels by which a body reaches beyond a peekhole: what shows below, and a diver, or it would fall in.
And those by which what shows below may lie off center."""
CHANGE, SHADOW = 0.13 * UNIT, 0.3 * UNIT
"""Tone steps from which a window has changed, and the same for its level while a hand casts its shadow."""
TRIED = 3
"""Of so many areas, one is enough to judge a photo by."""

Lean = Callable[[Point], Array]
"""How far what stands at a point of the small lake seems to lean, for each unit of its height."""


@dataclass(frozen=True, eq=False)
class Figure:
    """Something that may be a diver."""

    index: int
    """Of its area."""
    center: Point
    outline: Array
    """Both are in the small lake."""
    confidence: float
    paint: Array
    """Its evenly lit color."""
    color: str = ""
    """Once it has been named."""

    @property
    def weight(self) -> float:
        """Of two that are as likely, an undersized one is a patch of print."""
        return float(self.confidence * min(cv2.contourArea(self.outline), USUAL_SIZE) ** 0.5)


@dataclass(frozen=True, eq=False)
class Glance:
    tones: Array
    """Of its window, at half the size."""
    openness: float
    """In log odds."""
    figures: list[Figure]


class Glancer:
    def __init__(self, lake: SmallLake) -> None:
        self._windows, self._outlines = Windows(lake), [each.astype(np.float32) for each in lake.outlines]
        self._centers, self._peekhole = lake.centers, _peekhole_radius(lake)
        self._own = _halved(self._windows.of((lake.depth > -0.1).view(np.uint8)))

    def glances(
        self, evened: Picture, hand: Array, waiting: Array, lean: Lean, earlier: Sequence[Glance]
    ) -> list[Glance]:
        """One for each area. An `earlier` one is kept if it is `waiting`, or only the `hand` has moved."""
        seen = self._windows.of(evened)
        tones = tones_of(_halved(seen))
        stale = self._changed(tones, earlier, hand) & ~waiting if earlier else np.ones(len(seen), bool)
        return [
            self._glance(index, seen[index], own, lean) if stale[index] else earlier[index]
            for index, own in enumerate(np.split(tones, len(seen)))
        ]

    def openness(self, small: Picture) -> float:
        """That of the usual area."""
        windows = list(enumerate(self._windows.of(small)))[::TRIED]
        return float(np.median([_openness(answers(WEIGHTS, self._windows.features(*it))) for it in windows]))

    def _changed(self, tones: Array, earlier: Sequence[Glance], hand: Array) -> Array:
        """For each area. Light changes broadly, and a camera's sway along thin lines."""
        change = cv2.subtract(tones, np.vstack([each.tones for each in earlier]), dtype=cv2.CV_16S)
        slack = np.array([SHADOW if hand.any() else CHANGE, CHANGE, CHANGE])
        alike = within(change - cv2.blur(change, (SIDE // 4,) * 2), -slack, slack)
        changed = without_specks(without(self._own, alike, _halved(self._windows.of(grown(hand, 2)))))
        return np.asarray(changed.reshape(len(earlier), -1).any(1))

    def _glance(self, index: int, seen: Picture, tones: Array, lean: Lean) -> Glance:
        cells = answers(WEIGHTS, self._windows.features(index, seen))
        quarters = cells[..., DIVERS].reshape(*cells.shape[:2], 2, 2).swapaxes(1, 2).reshape(SIDE // 2, -1)
        figures = (
            self._figure(index, body, lean) for body in bodies_in(seen, cv2.resize(quarters, (SIDE, SIDE)))
        )
        return Glance(tones, _openness(cells), [figure for figure in figures if figure.confidence])

    def _figure(self, index: int, body: Body, lean: Lean) -> Figure:
        points = self._windows.corners[index] + self._windows.scales[index] * body.points
        (x, y), outline = points.mean(0).tolist(), cv2.convexHull(np.rint(points).astype(np.int32))[:, 0]
        foot = ((x, y) - WAIST * lean((x, y))).tolist()
        depths = np.array([cv2.pointPolygonTest(each, foot, measureDist=True) for each in self._outlines])
        on_it = np.interp(depths[index] / OPENING_RADIUS, ON_THE_LID, (0, 1)) * (depths.argmax() == index)
        middle, radius = cv2.minEnclosingCircle(points.astype(np.float32))
        reach = radius + max(0, math.dist(middle, self._centers[index]) - PARALLAX)
        bridging = np.interp(reach - self._peekhole, BRIDGING, (0, 1))
        around = cv2.pointPolygonTest(outline, self._centers[index].tolist(), measureDist=True)
        sized = np.interp(around / RADIUS / self._windows.scales[index], FILLING, (1, 0))
        sized *= np.interp(cv2.contourArea(outline), SIZES, (0, 1))
        return Figure(index, (x, y), outline, float(body.confidence * on_it * bridging * sized), body.paint)


def _openness(cells: Array) -> float:
    return float(cells[MIDDLE, MIDDLE, OPEN].mean())


def _peekhole_radius(lake: SmallLake) -> float:
    """Pixels from the lids' centers within which their colors are mostly not those farther out."""
    radii = np.arange(1, 0.7 * OPENING_RADIUS, 0.5)
    points = lake.around(np.broadcast_to(radii[:, None], (len(lake.centers), len(radii), RAYS)))
    tones = tones_of(sample(lake.closed, points)).reshape(-1, len(radii), RAYS, 3)
    steps = np.median(np.abs(tones - np.median(tones[:, -1:], 2, keepdims=True)).max(3), (0, 2))
    return float(radii[np.argmax(steps <= steps[0] / 2)]) if steps[0] > CHANGE else 0.0


def _halved(windows: Array) -> Array:
    """One below the other."""
    stacked = windows.reshape(-1, *windows.shape[2:])
    return cv2.resize(stacked, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

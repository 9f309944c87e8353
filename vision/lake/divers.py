"""Finds divers as solid things that stand out from a lid and are no part of its print or its peekhole."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.box import Box
from vision.geometry import filled, project, rotation, sample, scaling
from vision.lake.diver_colors import DiverColors
from vision.lake.lid_prints import LidMatch
from vision.lake.masks import grown, shrunk, within, without_specks
from vision.lake.tones import BLACK, UNIT, tones_of
from vision.locating.miniature import OPENING_RADIUS, OPENING_SIZE, Miniature

REACH = 1.35
"""Opening radii from an area's center. A tall diver leans away from the camera."""
DARKER, LIGHTER = UNIT * np.array([1.3, 0.26, 0.26]), UNIT * np.array([0.4, 0.26, 0.26])
"""How far tones may differ from those of most of their lid, under a shadow or by its own print."""
SHADING = UNIT * np.array([0.15, 0.1, 0.1])
"""The same for a second, keener look, for a diver in the lids' own color."""
PEEKHOLE_DEPTH = UNIT * 0.8
"""Tone steps. What is darker is looked at apart in that look: a peekhole, or black paint under glare."""
OVER_THE_EDGE = 0.3
"""Share of such a patch at its lid's edge. With more, it is a shadow that falls from elsewhere."""
SIZES = (0.035, 0.075, 0.5, 0.8)
"""In openings: a diver is larger than the first and smaller than the last, and usually between the others."""
PEEKHOLES = (1.2, 1.9)
"""Peekhole sizes between which a patch goes from being one to being too large for one."""
SOLID = (0.5, 0.72)
"""Shares of its convex hull that a patch fills: a shadow along a lid's edge, and a diver."""
SHARP = UNIT * np.array([0.11, 0.27])
"""Tone steps at a patch's outline: for a spot of glare, and for a diver."""
KNOWN_LID = 0.4
"""The correlation from which a lid's marks are taken to lie where its match puts them."""
BARE_LID = 0.6
"""The correlation from which a lid shows too much of its print to have a diver on it."""
MARK = UNIT * 0.16
"""Tone steps by which a peekhole or a printed figure differs from the rest of its lid."""
TWO_COLORS = np.radians(16)
"""The difference in hue at which one patch is two things side by side."""
CUTS = 2
"""How often a patch is cut. The first cut may only part two divers from the peekhole between them."""
GLARE = 0.6
"""With a smaller share of its contrast left, a lid's shadows and highlights take on other colors."""
CROWD, CROWD_SIZE = 3, 3.0
"""So many patches of one color, each smaller than so many peekholes, are the lakebed showing through."""
STAYING = 1.3
"""How much likelier a diver is where it last stood."""
FAINTEST = 0.2
"""Less likely divers are not listed."""

_ROUNDS = (cv2.TERM_CRITERIA_MAX_ITER, 4, 0)


@dataclass(frozen=True, eq=False)
class Figure:
    """Something that may be a diver."""

    color: str
    index: int
    """Of its area."""
    center: Point
    """In the miniature."""
    confidence: float
    size: float
    """In peekholes."""
    outline: Array


@dataclass(frozen=True, eq=False)
class Sight:
    """The evenly lit miniature and its tones, and masks of what shows over the surface and of hands."""

    evened: Picture
    tones: Array
    off_color: Array
    hand: Array
    contrast: float
    """The share that glare has left in the area in question."""
    match: LidMatch


class _Stand:
    """The part of the miniature in which a diver on one area can show."""

    def __init__(self, lake: Miniature, index: int) -> None:
        center, reach = lake.centers[index], REACH * max(OPENING_RADIUS, np.median(lake.reaches[index]))
        left, top = np.clip(center - reach, 0, np.subtract(lake.size, 1)).astype(int)
        right, bottom = np.maximum(center + reach + 1, 1).astype(int)
        self.window, self.corner = np.s_[top:bottom, left:right], np.array([left, top])
        self.lid = filled([lake.outlines[index] - self.corner], lake.surface[self.window].shape)
        self.edge = self.lid & ~shrunk(self.lid, 2)
        self.places = tuple(axis[::7] for axis in np.nonzero(self.lid if self.lid.any() else 1 - self.lid))

    def usual(self, tones: Array) -> Array:
        return np.asarray(np.sort(tones[self.places], 0)[len(self.places[0]) // 2], np.float64)


class DiverFinder:
    def __init__(self, box: Box, lake: Miniature, in_play: Sequence[str]) -> None:
        self._lake, self._colors = lake, DiverColors(box, in_play)
        self._stands = [_Stand(lake, index) for index in range(len(lake.centers))]
        self._lids = tones_of(lake.closed)
        marks, sizes = np.zeros_like(lake.surface), []
        for stand in self._stands:
            tones = self._lids[stand.window]
            odd = (np.abs(tones - stand.usual(tones)).max(2) > MARK) & stand.lid
            marks[stand.window] |= (odd := without_specks(odd))
            sizes.append(cv2.connectedComponentsWithStats(odd)[2][1:, cv2.CC_STAT_AREA].max(initial=1))
        self._marks = grown(marks)
        self._peekhole = float(np.median(sizes))
        self._least = max(SIZES[0] * OPENING_SIZE, self._peekhole / 2)
        self._camouflaged = self._colors.any_like(np.median(lake.closed[lake.depth > 0], 0))

    def find(self, index: int, sight: Sight, match: Callable[[], LidMatch]) -> list[Figure]:
        """What stands on one closed area. A closer `match` of its lid is asked for only if need be."""
        stand = self._stands[index]
        tones, match = sight.tones[stand.window], cache(match)
        usual = stand.usual(tones)
        odd = stand.lid & ~within(tones, usual - DARKER, usual + LIGHTER)
        figures = self._figures(index, odd | sight.off_color[stand.window], sight, match)
        if figures or not self._camouflaged or sight.match.correlation > BARE_LID:
            return figures
        dark = odd | (stand.lid & (tones[..., 0] < usual[0] - PEEKHOLE_DEPTH))
        shaded = ~within(tones, usual - SHADING, usual + np.append(LIGHTER[0], SHADING[1:]))
        return [
            figure
            for patches in (dark, stand.lid & ~grown(dark) & shaded)
            for figure in self._figures(index, patches, sight, match)
            if (filled([figure.outline - stand.corner], odd.shape) & stand.edge).sum()
            < OVER_THE_EDGE * figure.size * self._peekhole
        ]

    def _figures(self, index: int, odd: Array, sight: Sight, match: Callable[[], LidMatch]) -> list[Figure]:
        stand, odd = self._stands[index], without_specks(odd)
        if cv2.countNonZero(odd) < max(self._least, PEEKHOLES[0] * self._peekhole):
            return []
        tones, evened, hand = (layer[stand.window] for layer in (sight.tones, sight.evened, sight.hand))
        things = []
        for patch in _patches(odd, evened, self._least):
            points = cv2.findNonZero(patch).reshape(-1, 2)
            likely = self._not_the_lids(index, points + stand.corner, cv2.mean(tones, patch)[:3], match())
            if likely > FAINTEST:
                things.append((patch, points, likely))
        figures, alone = [], len(things) == 1 and not hand.any()
        for patch, points, likely in things:
            x, y = center = points.mean(0) + stand.corner
            if (grown(patch) & hand).any() or np.hypot(*(self._lake.centers - center).T).argmin() != index:
                continue
            color, named = self._colors.name(_paint(evened[patch > 0]), stand.usual(evened), alone)
            sureness = (
                likely
                * named
                * min(1, sight.contrast / GLARE)
                * _diver_shaped(patch, points, tones, stand.lid)
            )
            if sureness > FAINTEST:
                outline = cv2.convexHull(points + stand.corner).reshape(-1, 2)
                figures.append(Figure(color, index, (x, y), sureness, len(points) / self._peekhole, outline))
        return figures

    def _not_the_lids(self, index: int, points: Array, tone: Sequence[float], match: LidMatch) -> float:
        """How sure it is that a patch is neither the lid's peekhole nor something printed on it."""
        too_large = float(np.interp(len(points) / self._peekhole, PEEKHOLES, (0, 1)))
        if match.correlation < KNOWN_LID:
            return too_large
        centers = self._lake.centers
        back = scaling(1, centers[match.lid]) @ rotation(-match.turn) @ scaling(1, -centers[index])
        there = project(back, points)[None]
        printed = (np.abs(sample(self._lids, there)[0].mean(0) - tone) < LIGHTER).all()
        unmarked = np.interp(sample(self._marks, there).mean(), (0.45, 0.75), (1, 0))
        return float(max(unmarked * (3 + too_large) / 4, 0 if printed else too_large))


def likeliest(figures: Sequence[Figure], stood: Mapping[str, int]) -> list[Figure]:
    """One figure of each color, as a box has one such diver. `stood` gives the area's index for each."""
    small = Counter(one.color for one in figures if one.size < CROWD_SIZE)
    ranked = sorted(
        (one for one in figures if one.size >= CROWD_SIZE or small[one.color] < CROWD),
        key=lambda one: (
            one.confidence * one.size**0.5 * (STAYING if stood.get(one.color) == one.index else 1)
        ),
    )
    return list({one.color: one for one in ranked}.values())


def _patches(odd: Array, evened: Picture, least: float) -> Iterator[Array]:
    """Masks of the connected parts of at least `least` pixels. One of two hues is cut in two."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(odd, connectivity=4)
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= least) + 1:
        yield from _by_hue((labels == label).view(np.uint8), evened, least, CUTS)


def _by_hue(patch: Array, evened: Picture, least: float, cuts: int) -> list[Array]:
    halves = _halves(patch, evened) if cuts and cv2.countNonZero(patch) > 3 * least else []
    large = (half for half in halves if cv2.countNonZero(half) >= least)
    return [part for half in large for part in _by_hue(half, evened, least, cuts - 1)] or [patch]


def _halves(patch: Array, evened: Picture) -> list[Array]:
    inside = patch > 0
    hues = evened[inside] + np.float32(BLACK)
    hues /= np.linalg.norm(hues, axis=1, keepdims=True)
    widest = hues[:, hues.var(0).argmax()]
    first = (widest > widest.mean()).astype(np.int32)[:, None]
    _, sides, means = cv2.kmeans(hues, 2, first, _ROUNDS, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    if np.linalg.norm(means[0] - means[1]) < TWO_COLORS:
        return []
    numbers = patch.copy()
    numbers[inside] = sides.ravel() + 1
    return [without_specks((numbers == side).view(np.uint8)) for side in (1, 2)]


def _paint(colors: Array) -> Array:
    """The color of the lit faces among (n, 3) pixels."""
    levels = colors.max(1)
    return np.asarray(colors[np.argsort(levels)[len(levels) // 2 :]].mean(0))


def _diver_shaped(patch: Array, points: Array, tones: Array, lid: Array) -> float:
    """From 0 to 1: of a diver's size, solid, sharply outlined, and with its foot on the lid."""
    hull = cv2.convexHull(points)
    solid = len(points) / (cv2.contourArea(hull) + cv2.arcLength(hull, closed=True) / 2 + 1)
    wider = grown(patch)
    around = cv2.mean(tones, grown(wider) - wider)
    step = np.abs(np.subtract(cv2.mean(tones, patch), around)).max()
    return float(
        np.interp(len(points) / OPENING_SIZE, SIZES, (0, 1, 1, 0))
        * np.interp(solid, SOLID, (0, 1))
        * np.interp(step, SHARP, (0, 1))
        * np.interp(np.count_nonzero(patch & lid) / len(points), (0.15, 0.4), (0, 1))
    )

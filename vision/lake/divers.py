"""Finds divers as solid patches of one paint on the lids.

Each pixel is first given to the likeliest of the lids' colors and the divers'. That parts two divers
that touch, and a diver from the peekhole or the shadow beneath it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.box import Box
from vision.geometry import filled
from vision.lake.color_table import bins_of
from vision.lake.diver_colors import DiverColors, hues_of
from vision.lake.masks import CROSS, grown, shrunk
from vision.lake.tones import UNIT, tones_of
from vision.locating.miniature import OPENING_RADIUS, Miniature

SIZES = (0.018, 0.04, 0.2, 0.35)
"""In an area's share of the lake. A diver lies between the outer two, and usually between the others."""
SOLID = (0.5, 0.72)
"""Shares of its convex hull that a patch fills: a shadow along a lid's edge, and a diver."""
SHARP = UNIT * np.array([0.11, 0.27])
"""Tone steps at a patch's outline: for a spot of glare, and for a diver."""
ON_THE_LID = (0.15, 0.4)
"""Shares of a patch. A tall diver leans away from the camera, but has its foot on the lid."""
ONE_PAINT = np.radians([8, 13])
"""How far hues scatter: on a diver, and on a token's picture."""
TWO_PAINTS = np.radians(9)
"""Patches that touch and differ less in hue are the lit and the shaded side of one diver."""
LIMB = 0.55
"""What is thinner than this share of a patch's thickest part is print that it happens to touch."""
CROWD = (1.3, 2.0)
"""How many times larger a diver is than the patches of its color that several other lids show."""
PLAIN = OPENING_RADIUS // 2 * 2 - 1
"""Pixels across a median filter that wipes a lid's print and its peekhole away."""
STAYING = 1.3
"""How much likelier a diver is where it last stood."""
FAINTEST = 0.2
"""Less likely divers are not listed."""

_MARGIN = 4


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
    outline: Array
    paint: Array
    """Its evenly lit color."""


class DiverFinder:
    def __init__(self, box: Box, lake: Miniature, in_play: Sequence[str]) -> None:
        self._unit = lake.depth.size / len(lake.centers)
        self._areas = np.zeros_like(lake.surface)
        for index, outline in enumerate(lake.outlines):
            self._areas[filled([outline], self._areas.shape) > 0] = index + 1
        plain, lids = cv2.medianBlur(lake.closed, PLAIN), self._areas > 0
        # Pale lines and figures are left out, or a white diver would be taken for them.
        holed = np.where((lake.closed.sum(2) < plain.sum(2))[..., None], lake.closed, plain)
        self._colors = DiverColors(box, in_play, plain[lids], holed[lids])
        like_lids = self._colors.labels.take(bins_of(tones_of(lake.empty))) == 0
        self._backdrop = grown(lids.view(np.uint8)) | shrunk(like_lids.view(np.uint8))
        """Where any other color than the lids' is something new."""

    def find(
        self, small: Picture, evened: Picture, tones: Array, off_color: Array, hand: Array
    ) -> list[Figure]:
        """`off_color` masks the surface where something lies on it or leans over it."""
        labels = self._colors.labels.take(bins_of(tones)) * ((self._backdrop | off_color) & ~hand)
        cores = (cv2.erode(labels, CROSS) == cv2.dilate(labels, CROSS)) & (labels > 0)
        figures = [
            self._figure(patch, corner, small[window], evened[window], tones[window], self._areas[window])
            for corner, window, patch in _patches(cores.view(np.uint8), SIZES[0] * self._unit / 3)
            if not (grown(patch) & hand[window]).any()
        ]
        weighed = (self._among(figure, figures) for figure in figures if figure.confidence > FAINTEST)
        return [figure for figure in weighed if figure.confidence > FAINTEST]

    def _figure(
        self, patch: Array, corner: Array, small: Picture, evened: Picture, tones: Array, areas: Array
    ) -> Figure:
        points, inside = cv2.findNonZero(patch).reshape(-1, 2), patch > 0
        shares = np.bincount(areas[inside], minlength=2)[1:] / len(points)
        paint, size, hull = _paint(evened[inside]), len(points) / self._unit, cv2.convexHull(points)
        color, confidence = self._colors.name(paint)
        confidence *= np.interp(size, SIZES, (0, 1, 1, 0)) * np.interp(shares.max(), ON_THE_LID, (0, 1))
        if confidence > FAINTEST:
            confidence *= _diver_like(patch, hull, small, tones)
        x, y = points.mean(0) + corner
        return Figure(
            color, int(shares.argmax()), (x, y), float(confidence), size, hull[:, 0] + corner, paint
        )

    def _among(self, figure: Figure, figures: list[Figure]) -> Figure:
        """Less likely if it is one of many, as what shows through peekholes is, or a side of another."""
        others = [other for other in figures if other is not figure]
        alike = {o.index: o.size for o in sorted(others, key=lambda o: o.size) if o.color == figure.color}
        crowd = sorted([0, 0, *(size for index, size in alike.items() if index != figure.index)])[-2]
        likely = np.interp(figure.size / max(crowd, 1e-6), CROWD, (0, 1))
        for other in others:
            if other.index == figure.index and other.confidence > FAINTEST:
                apart = np.linalg.norm(hues_of(figure.paint) - hues_of(other.paint))
                likely *= other.size <= figure.size or apart > TWO_PAINTS
                likely *= other.color == figure.color or not self._colors.may_be_shadow(figure.paint)
        return replace(figure, confidence=float(figure.confidence * likely))


def likeliest(figures: Sequence[Figure], stood: Mapping[str, int]) -> list[Figure]:
    """One figure of each color, as a box has one such diver. `stood` gives the area's index for each."""
    ranked = sorted(
        figures,
        key=lambda one: (
            one.confidence * one.size**0.5 * (STAYING if stood.get(one.color) == one.index else 1)
        ),
    )
    return list({one.color: one for one in ranked}.values())


def _patches(cores: Array, least: float) -> Iterator[tuple[Array, tuple[slice, slice], Array]]:
    """For each core of at least so many pixels: a window's corner, the window, and the patch's mask in it."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(cores, connectivity=4)
    for number in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= least) + 1:
        x, y, width, height, _ = stats[number].tolist()
        left, top = max(0, x - _MARGIN), max(0, y - _MARGIN)
        window = np.s_[top : y + height + _MARGIN, left : x + width + _MARGIN]
        patch: Array = cv2.dilate((numbers[window] == number).view(np.uint8), CROSS)
        depth = cv2.distanceTransform(patch, cv2.DIST_L2, 3)
        limb = LIMB * depth.max()
        patch &= cv2.distanceTransform((depth < limb).view(np.uint8), cv2.DIST_L2, 3) <= limb + 1
        yield np.array([left, top], np.int32), window, patch


def _paint(colors: Array) -> Array:
    """The color of the lit faces among (n, 3) pixels."""
    levels = colors.max(1)
    return np.asarray(colors[np.argsort(levels)[len(levels) // 2 :]].mean(0))


def _diver_like(patch: Array, hull: Array, small: Picture, tones: Array) -> float:
    """From 0 to 1: solid, sharply outlined, and of one paint."""
    solid = cv2.countNonZero(patch) / (cv2.contourArea(hull) + cv2.arcLength(hull, closed=True) / 2 + 1)
    wider = grown(patch)
    steps = np.sort(np.abs(tones[grown(wider) > wider] - cv2.mean(tones, patch)[:3]).max(1))
    step = steps[len(steps) * 2 // 5] if len(steps) else 0
    middle = cv2.erode(cv2.fillConvexPoly(np.zeros_like(patch), hull, (1,)), CROSS)
    scatter = np.sqrt(hues_of(small[middle > 0]).var(0).sum())
    return float(
        np.interp(solid, SOLID, (0, 1))
        * np.interp(step, SHARP, (0, 1))
        * np.interp(scatter, ONE_PAINT, (1, 0))
    )

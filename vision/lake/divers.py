"""Finds divers as solid patches of one paint on the lids.

Each pixel is first given to the likeliest of the lids' colors and the divers'. That parts two divers
that touch, and a diver from the peekhole or the shadow beneath it.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.box import Box
from vision.geometry import filled, sample
from vision.lake.color_table import bins_of
from vision.lake.diver_colors import DiverColors, hues_of
from vision.lake.masks import either, grown, joined_to, within, without, without_specks
from vision.lake.patches import Patch, find_patches
from vision.lake.tones import UNIT, tones_of
from vision.locating.small_lake import OPENING_RADIUS, RAYS, SmallLake
from vision.ranks import median

SIZES = (0.018, 0.04, 0.2, 0.35)
"""In an area's share of the lake. A diver lies between the outer two, and usually between the others."""
USUAL_SIZE = 0.08
GROUND = np.array([0.5, 0.7, 0.85])
"""Shares of the way to an outline. A color that runs half way round at two in a row is no diver's."""
SAME_GROUND = UNIT * np.array([[-0.7, -0.13, -0.13], [0.25, 0.13, 0.13]])
"""How far its tones stray, in shadow and in light."""
OFF_THE_GROUND = UNIT * np.array([0.06, 0.14])
"""Tone steps from the rest of its lid, as seen: for a part whose light was misjudged, and for a diver."""
SOLID = (0.5, 0.72)
"""Shares of its convex hull that a patch fills: a shadow along a lid's edge, and a diver."""
SHARP = UNIT * np.array([0.11, 0.27])
"""Tone steps at a patch's outline: for a spot of glare, and for a diver."""
HALO = (0.15, 0.3)
"""Against that step, how much the light goes on falling beyond the outline: for a diver, and for glare."""
ON_THE_LID = (0.15, 0.4)
"""Shares of a patch that lie over its lid, once its lean is allowed for."""
BRIDGING = (-0.3, 0.4)
"""Pixels by which a patch reaches beyond a peekhole: what shows below, and a diver, or it would fall in."""
WAIST = 0.18
"""Half a diver's height, against the side of an area's share of the lake."""
TWO_PAINTS, SHADED_SIDE = np.radians(9), 0.35
"""Patches that touch, and differ less in hue and by no smaller a share in light, are sides of one diver."""
CROWD, APART = 2, (1.3, 1.9)
"""With patches of its color on so many other lids, how many times larger than those a diver is."""
PLAIN = OPENING_RADIUS // 2 * 2 - 1
"""Pixels across a median filter that wipes a lid's print and its peekhole away."""
SPECKS = 5
"""Pixels across a median filter that closes the gaps in a patch."""
STAYING = 1.3
"""How much likelier a diver is where it last stood."""
FAINTEST, SURE_DIVER = 0.2, 0.7
"""Confidences: under the first a figure is not listed, and under the second it may be a token."""

Lean = Callable[[Point], Array]
"""How far what stands at a point of the small lake seems to lean, for each unit of its height."""


@dataclass(frozen=True, eq=False)
class Figure:
    """Something that may be a diver."""

    color: str
    index: int
    """Of its area."""
    center: Point
    """In the small lake."""
    depth: float
    """How far its foot is inside its area, in opening radii."""
    confidence: float
    size: float
    outline: Array
    paint: Array
    """Its evenly lit color."""
    patch: Patch
    shadowy: bool = False
    """It may be the shadow of another in its area."""

    @property
    def weight(self) -> float:
        """Of two that are as likely, an undersized one is a patch of print."""
        return float(self.confidence * min(self.size, USUAL_SIZE) ** 0.5 / (1 + self.shadowy))


class Layers(NamedTuple):
    """One small lake: as it was seen, evenly lit, as tones, the mask of its hands, and its divers' colors."""

    small: Picture
    evened: Picture
    tones: Array
    hand: Array
    colors: DiverColors


class DiverFinder:
    def __init__(self, box: Box, lake: SmallLake, in_play: Sequence[str]) -> None:
        self._unit = lake.depth.size / len(lake.centers)
        self._waist, self._depth = WAIST * self._unit**0.5, lake.depth
        self._centers, self._peekhole = lake.centers, _peekhole_radius(lake)
        self._ground = lake.around(lake.reaches[:, None] * GROUND[:, None]).reshape(-1, len(GROUND), RAYS, 2)
        self._reaches = lake.reaches
        self._areas = np.zeros_like(lake.surface)
        for index, outline in enumerate(lake.outlines):
            self._areas[filled([outline], self._areas.shape) > 0] = index + 1
        plain, lids = cv2.medianBlur(lake.closed, PLAIN), self._areas > 0
        # Pale lines and figures are left out, or a white diver would be taken for them.
        holed = np.where((lake.closed.sum(2) < plain.sum(2))[..., None], lake.closed, plain)
        self.colors = DiverColors(box, in_play, plain[lids], holed[lids], {})
        like_lids = self.colors.labels.take(bins_of(tones_of(lake.empty))) == 0
        self._backdrop = grown(lids.view(np.uint8)) | like_lids
        """Where any other color than the lids' is something new."""
        lines = cv2.medianBlur(_labelled(self.colors.labels.take(bins_of(tones_of(lake.closed)))), SPECKS)
        self._unlined = without(np.ones_like(lines), grown(lines, SPECKS // 2))
        """Away from print that would itself close up into a patch, such as a double line."""

    def find(self, layers: Layers, off_color: Array, lean: Lean, earlier: Sequence[Figure]) -> list[Figure]:
        """`off_color` masks the surface where something lies over it. `earlier` figures save time."""
        labels: Array = layers.colors.labels.take(bins_of(layers.tones))
        labels = cv2.multiply(labels, without(either(self._backdrop, off_color), layers.hand))
        self._clear_grounds(labels, layers.tones)
        # A diver of nearly the lids' color is labelled in specks. The gaps between them go to the majority.
        labels = cv2.copyTo(labels, labels, cv2.multiply(cv2.medianBlur(labels, SPECKS), self._unlined))
        # A finger's tip is often missed, and so is what it holds.
        held = joined_to(grown(layers.hand, 2), without_specks(_labelled(labels)))
        patches, figures = self._patches(labels, held, layers.evened), []
        for patch in patches:
            if patch.pixels > SIZES[0] * self._unit and (apart := self._apart_from_crowd(patch, patches)):
                known = next((figure for figure in earlier if figure.patch.lies_like(patch)), None)
                figures.append(known or self._figure(patch, apart, labels, layers, lean))
        figures = [figure for figure in figures if figure.confidence > FAINTEST]
        return list(filter(None, (self._among(figure, figures) for figure in figures)))

    def _patches(self, labels: Array, held: Array, evened: Picture) -> list[Patch]:
        """A diver whose hue lies between two divers' is split in two undersized ones. It is relabelled."""
        patches = [one for one in find_patches(labels, SIZES[0] * self._unit / 2) if not held[one.spot]]
        halves = (one for one in patches if one.label > 1 and one.pixels < SIZES[1] * self._unit)
        for one, other in combinations(halves, 2):
            if one.label != other.label and math.dist(one.spot, other.spot) < OPENING_RADIUS:
                bodies = [it.body(labels)[1:] for it in (one, other)]
                if _one_paint(*(_paint_of(evened[window][body > 0]) for window, body in bodies)):
                    kept, dropped = sorted((one.label, other.label))
                    for window, _ in bodies:
                        labels[window][labels[window] == dropped] = kept
                    return self._patches(labels, held, evened)
        return patches

    def _clear_grounds(self, labels: Array, tones: Array) -> None:
        """Unlabels the color that fills an area: a lakebed's, or that of a lid which lies face down."""
        shares = sample(_labelled(labels), self._ground.reshape(-1, RAYS, 2)).mean(1).reshape(-1, len(GROUND))
        for index, inner in np.argwhere(np.minimum(shares[:, :-1], shares[:, 1:]) > 0.5):
            seen = sample(tones, self._ground[index, inner : inner + 2])
            bounds = median(seen[-1]) + SAME_GROUND
            if within(seen, *bounds).mean(1).min() > 0.5:
                reach = 1.3 * self._reaches[index].max()
                (left, top), (right, bottom) = (
                    (self._centers[index] + [[-reach], [reach]]).clip(0).astype(int)
                )
                labels[top:bottom, left:right] *= 1 - within(tones[top:bottom, left:right], *bounds)

    def _figure(self, patch: Patch, confidence: float, labels: Array, layers: Layers, lean: Lean) -> Figure:
        corner, window, body = patch.body(labels)
        points, paint = cv2.findNonZero(body)[:, 0] + corner, _paint_of(layers.evened[window][body > 0])
        center, hull, size = tuple(points.mean(0)), cv2.convexHull(points)[:, 0], len(points) / self._unit
        columns, rows = np.rint(points - self._waist * lean(center)).astype(int).T
        under = np.ravel_multi_index((rows, columns), self._areas.shape, "clip")
        shares = np.bincount(self._areas.take(under), minlength=2)[1:] / len(points)
        color, named = layers.colors.name(paint)
        confidence *= named * np.interp(size, SIZES, (0, 1, 1, 0))
        confidence *= np.interp(shares.max(), ON_THE_LID, (0, 1))
        index, depth = int(shares.argmax()), float(self._depth.take(under).mean())
        reach = np.hypot(*(hull - self._centers[index]).T).max()
        confidence *= np.interp(reach - self._peekhole, BRIDGING, (0, 1))
        if confidence > FAINTEST:
            ground = sample(layers.small, self._ground[index]).reshape(-1, 3)
            own, lid = tones_of(np.array([[median(layers.small[window][body > 0]), median(ground)]]))[0]
            confidence *= np.interp(cv2.norm(own, lid, cv2.NORM_INF), OFF_THE_GROUND, (0, 1))
            confidence *= _diver_like(body, hull - corner, layers.tones[window])
        return Figure(color, index, center, depth, float(confidence), size, hull, paint, patch)

    def _apart_from_crowd(self, patch: Patch, patches: list[Patch]) -> float:
        """From 0 to 1. What shows through peekholes makes patches of one color and size on many lids."""
        alike = (other for other in patches if other.compact and other.label == patch.label)
        largest = {self._areas[one.spot]: one.pixels for one in sorted(alike, key=lambda one: one.pixels)}
        sizes = sorted(size for area, size in largest.items() if area not in (0, self._areas[patch.spot]))
        return float(np.interp(patch.pixels / sizes[-CROWD], APART, (0, 1))) if len(sizes) >= CROWD else 1.0

    def _among(self, figure: Figure, figures: Sequence[Figure]) -> Figure | None:
        """None if it is so faint that it must be the shadow of another in its area."""
        others = any(other is not figure and other.index == figure.index for other in figures)
        shadowy = others and self.colors.may_be_shadow(figure.paint)
        return None if shadowy and figure.confidence < SURE_DIVER else replace(figure, shadowy=shadowy)


def likeliest(figures: Sequence[Figure], earlier: Iterable[Figure] = ()) -> list[Figure]:
    """One figure of each color, as a box has one such diver. It tends to stay where an `earlier` one was."""
    stood = {(one.color, one.index) for one in earlier}
    ranked = sorted(figures, key=lambda one: one.weight * (STAYING if (one.color, one.index) in stood else 1))
    return list({one.color: one for one in ranked}.values())


def _peekhole_radius(lake: SmallLake) -> float:
    """Pixels from the lids' centers within which their colors are mostly not those farther out."""
    radii = np.arange(1, 0.7 * OPENING_RADIUS, 0.5)
    points = lake.around(np.broadcast_to(radii[:, None], (len(lake.centers), len(radii), RAYS)))
    tones = tones_of(sample(lake.closed, points)).reshape(-1, len(radii), RAYS, 3)
    steps = np.median(np.abs(tones - np.median(tones[:, -1:], 2, keepdims=True)).max(3), (0, 2))
    return float(radii[np.argmax(steps <= steps[0] / 2)] + 1) if steps[0] > SHARP[0] else 0.0


def _labelled(labels: Array) -> Array:
    return cv2.threshold(labels, 0, 1, cv2.THRESH_BINARY)[1]


def _one_paint(one: Array, other: Array) -> bool:
    darker, lighter = sorted((one.max(), other.max()))
    return bool(np.linalg.norm(hues_of(one) - hues_of(other)) < TWO_PAINTS and darker > SHADED_SIDE * lighter)


def _paint_of(colors: Array) -> Array:
    """The color of the lit faces among (n, 3) pixels."""
    levels = colors.max(1)
    return np.asarray(colors[np.argsort(levels)[len(levels) // 2 :]].mean(0))


def solidity(patch: Array, hull: Array) -> float:
    return cv2.countNonZero(patch) / (cv2.contourArea(hull) + cv2.arcLength(hull, closed=True) / 2 + 1)


def _diver_like(patch: Array, hull: Array, tones: Array) -> float:
    """From 0 to 1: solid and sharply outlined."""
    near, far = (tones[grown(patch, out) > grown(patch, out - 1)] for out in (2, 4))
    if not len(far):
        return 0.0
    inside, levels = cv2.mean(tones, patch)[:3], np.sort(near[:, 0])
    step = np.sort(np.abs(near - inside).max(1))[len(near) * 2 // 5]
    halo = min(
        inside[0] - levels[len(near) // 2],
        int(levels[len(near) // 3]) - int(np.sort(far[:, 0])[len(far) // 2]),
    )
    return float(
        np.interp(solidity(patch, hull), SOLID, (0, 1))
        * np.interp(step, SHARP, (0, 1))
        * np.interp(halo / max(step, 1), HALO, (1, 0))
    )

"""A coarse look at the whole lake: its light, which lids are off, and where hands and divers are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Box, Lake
from vision.divers import Blob, DiverFinder
from vision.geometry import cut_out, depth_inside, filled, project, rectangle, resizing
from vision.lighting import Light, LightMeter, channel_sum
from vision.observation import AreaState
from vision.palette import bins_of, density
from vision.surface import opening_radius

OPENING_RADIUS = 14
"""Pixels of the overview per opening radius. A finger is then about eight pixels wide."""
COLOR_SPREAD = 8.0
"""Gray levels by which a color is off after the light has been evened out."""
LID_GAINS, BELOW_GAINS = (0.8, 0.9, 1.0, 1.1, 1.2), (0.6, 0.75, 0.9, 1.0, 1.15)
"""Light that the surface does not predict. Below it there is also the rim's shadow."""
HAZE = 28.0
"""Gray levels of glare that can be left over an opening."""
RARE = 0.4
"""A color less likely than this, against chance, does not belong."""
OFF_SURFACE = 0.2
"""Share of its level by which a pixel differs from the surface when something lies on it."""
HAND_SIZE, FINGERTIP_SIZE = 0.9, 0.12
"""In openings. Anything unexplained is a hand if it is large, or reaches in over the rim."""
SEEDED = 0.05
"""Share of a hand that must lie over the surface. A heap of odd tokens has none there."""
TOUCHED, HIDDEN, BURIED = 0.03, 0.45, 0.75
"""Shares of an opening under a hand."""
CLOSED, OPEN = 0.3, 0.55
"""Shares of an opening in colors from below the surface. In between, only its tokens can tell."""
BARE_BED = 0.12
"""Share of an opening, beyond a peekhole's, in the lakebed's colors. Glare can give a lid a token's."""
DIVER_SIZES = (0.07, 0.9)
"""In openings."""
DIVER_REACH = 1.25
"""Opening radii from an area's center. A tall diver leans away from the camera."""

_LID, _FOREIGN, _TOKEN, _BED = range(4)
_GAP = np.ones((4, 4), np.uint8)
"""Joins a finger to its hand across print of the same color."""
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass(frozen=True, eq=False)
class Glance:
    """What the overview showed. Images are in overview pixels; lists follow `Lake.areas`."""

    light: Light
    evened: Array
    """The lake under the light of its calibration photos."""
    hand: Array
    """uint8 mask, which includes whatever is out of the picture."""
    hand_in_view: bool
    states: list[AreaState | None]
    """None where the colors leave it open to doubt."""
    touched: list[bool]
    openness: Array
    divers: list[tuple[Blob, int]]
    """Patches that could be divers, largest first, each with the index of its area."""


class Overview:
    def __init__(self, box: Box, lake: Lake, surface: Array, colors: Sequence[str]) -> None:
        factor = OPENING_RADIUS / opening_radius([area.outline for area in lake.areas])
        self.to_lake = resizing(1 / factor)
        self._opening_size = math.pi * OPENING_RADIUS**2

        def shrunk(image: Array) -> Array:
            return cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)

        empty, opened, closed = (shrunk(p).astype(np.float32) for p in (lake.empty, lake.opened, lake.closed))
        self.size = empty.shape[1], empty.shape[0]
        bare = shrunk(surface * 255) > 200
        self.surface_places = np.flatnonzero(bare)
        self._meter = LightMeter(empty, bare)
        self._darkest, self._lightest = cv2.erode(empty, _CROSS), cv2.dilate(empty, _CROSS)
        self._level = channel_sum(empty) + 1
        outlines = [project(resizing(factor), area.outline) for area in lake.areas]
        self._centers = project(resizing(factor), np.array([area.center for area in lake.areas]))
        self.owners = sum((n * filled([o], empty.shape) for n, o in enumerate(outlines, 1)), np.uint8(0))
        """For each pixel, the position of its area in `Lake.areas`, from 1, or 0 for none."""
        depth = depth_inside(self.owners)
        inside, self._outside = depth > 1.2, depth < -1
        self._inner = np.flatnonzero(inside)
        self._inner_owners = self.owners.ravel()[self._inner] - 1
        self._inner_sizes = np.bincount(self._inner_owners, minlength=len(outlines)) + 1e-6
        art = [design.face[16:-16:6, 16:-16:6].reshape(-1, 3) for design in box.designs]
        bed = density(empty[inside], COLOR_SPREAD, BELOW_GAINS)
        below = (bed + density(opened[inside], COLOR_SPREAD, BELOW_GAINS)) / 2
        below += 0.1 * density(np.concatenate(art), 2 * COLOR_SPREAD, BELOW_GAINS)
        below += 0.2 * density(empty[inside] + HAZE, 1.5 * COLOR_SPREAD)
        lids = density(closed[inside], COLOR_SPREAD, LID_GAINS)
        self._usual = np.maximum(lids, below)
        kinds = [self._usual < RARE, bed > np.maximum(lids, below / 2), below > lids]
        self._kinds = np.select(kinds, [_FOREIGN, _BED, _TOKEN], _LID).astype(np.uint8)
        self._peekhole = float(np.percentile(self.shares(self._kinds[bins_of(closed)] != _LID), 70))
        self._diver_finder = DiverFinder(box, colors)
        self._lid_colored = (lids > below) & (lids > 0.03 * lids.max())

    def cut_out(self, picture: Picture, to_picture: Array) -> Picture:
        """The lake from above, at the overview's size."""
        return cut_out(picture, to_picture @ self.to_lake, self.size)

    def in_picture(self, picture: Picture, to_picture: Array) -> Array | None:
        """A mask of the overview's pixels that the picture covers, or None if it covers them all."""
        to_picture = to_picture @ self.to_lake
        corners = project(to_picture, rectangle(*self.size))
        if ((corners >= 0) & (corners < picture.shape[1::-1])).all():
            return None
        coverage = np.ones(picture.shape[:2], np.uint8)
        return cv2.warpPerspective(coverage, to_picture, self.size, flags=cv2.WARP_INVERSE_MAP)

    def places_in(self, index: int) -> Array:
        """Flat indices of the pixels well inside one opening."""
        return np.asarray(self._inner[self._inner_owners == index])

    def shares(self, mask: Array) -> Array:
        """The share of each opening in which a mask is set."""
        counts = np.bincount(self._inner_owners[mask.take(self._inner) > 0], minlength=len(self._inner_sizes))
        return np.asarray(counts / self._inner_sizes)

    def glance(self, small: Picture, in_picture: Array | None, lamp: Array | None = None) -> Glance:
        image = small.astype(np.float32)
        light = self._meter.measure(image, in_picture, lamp)
        evened = light.removed_from(image)
        bins = bins_of(evened)
        kinds, lid_colored = self._kinds.take(bins), self._lid_colored.take(bins)
        strange = self._outside & self._unlike_surface(evened) & ~lid_colored
        if in_picture is not None:
            strange &= in_picture > 0
        hand = self._hands(evened, bins, strange, kinds == _FOREIGN)
        hand_in_view = bool(hand.any())
        if in_picture is not None:
            hand |= 1 - in_picture
        covered = self.shares(hand)
        numbers = self._diver_finder.table.take(bins) * (
            np.where(self._outside, strange, ~lid_colored) & (hand == 0)
        )
        bare, shown = hand == 0, np.maximum(1 - covered, 0.01)
        openness, bed = (self.shares(mask & bare) / shown for mask in (kinds >= _TOKEN, kinds == _BED))
        states = [_state(*shares) for shares in zip(openness, bed - self._peekhole, covered, strict=True)]
        touched = (covered > TOUCHED).tolist()
        return Glance(light, evened, hand, hand_in_view, states, touched, openness, self._divers(numbers))

    def _unlike_surface(self, evened: Array) -> Array:
        """Where no blur and no sharp shadow would make the surface look like this."""
        level = channel_sum(evened) + 1
        unshaded = cv2.multiply(evened, cv2.merge([np.clip(self._level / level, 0.8, 1.5)] * 3))
        excess = cv2.max(unshaded - self._lightest, self._darkest - unshaded)
        return np.asarray(channel_sum(cv2.max(excess, 0)) > OFF_SURFACE * self._level * 0.6 + 12)

    def _hands(self, evened: Array, bins: Array, strange: Array, foreign: Array) -> Array:
        """What lies on the surface, followed by its own colors across lids and openings."""
        seeds = cv2.erode(strange.view(np.uint8), _CROSS) > 0
        if seeds.sum() < 0.02 * self._opening_size:
            return np.zeros(strange.shape, np.uint8)
        alike = (density(evened[seeds], COLOR_SPREAD) > 2 * self._usual + RARE).take(bins)
        mask = np.where(self._outside, strange, alike | foreign).view(np.uint8)
        mask = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _CROSS), cv2.MORPH_CLOSE, _CROSS)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, _GAP))
        labels *= mask
        left, top, width, height, _ = stats.T
        size = np.bincount(labels[mask > 0], minlength=count)
        at_rim = (np.minimum(left, top) <= 2) | (left + width >= self.size[0] - 2)
        at_rim |= top + height >= self.size[1] - 2
        seeded = np.bincount(labels[seeds], minlength=count) > np.maximum(SEEDED * size, 1)
        inland = np.bincount(labels.ravel()[self._inner], minlength=count) > 0.5 * size
        is_hand = seeded & (size > np.where(at_rim & ~inland, FINGERTIP_SIZE, HAND_SIZE) * self._opening_size)
        is_hand[0] = False
        return np.asarray(is_hand.view(np.uint8).take(labels))

    def _divers(self, numbers: Array) -> list[tuple[Blob, int]]:
        least, most = max(DIVER_SIZES[0], self._peekhole), DIVER_SIZES[1]
        found = []
        for blob in self._diver_finder.blobs(numbers):
            if least < blob.size / self._opening_size < most:
                distances = np.hypot(*(self._centers - blob.center).T)
                if distances.min() < DIVER_REACH * OPENING_RADIUS:
                    found.append((blob, int(distances.argmin())))
        return found


def _state(openness: float, bed: float, covered: float) -> AreaState | None:
    if covered > HIDDEN:
        return None if covered < BURIED and openness > OPEN else AreaState.HIDDEN
    if openness < CLOSED:
        return AreaState.CLOSED
    return AreaState.OPEN if openness > OPEN and bed > BARE_BED else None

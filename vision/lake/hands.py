"""Finds hands as whatever hides the surface, since skin and sleeves come in every color.

The surface is hidden where no shadow explains its color, or where its print is missing. From there a
hand is followed over lids and openings as far as its own outline, by the watershed method.
"""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur
from vision.lake.masks import (
    below,
    either,
    every,
    grown,
    joined_to,
    share_near,
    shrunk,
    within,
    without,
    without_specks,
)
from vision.lake.slopes import slopes_of
from vision.lake.tones import UNIT, dimmed, tones_of
from vision.locating.small_lake import OPENING_RADIUS, OPENING_SIZE, SmallLake

SHADOW = 0.5
"""The least light that a shadow leaves, when it is too sharp for the light to have been measured."""
SLACK = UNIT * np.array([0.3, 0.2, 0.2])
"""How far a tone of the surface may stray in another camera: in level, and in each chromaticity."""
PRINT_SLACK = 2.0
"""How many times further it may stray where its print shows, as when either picture has glare."""
CELL = OPENING_RADIUS // 4
"""Pixels. The print is compared in cells of this size, and their neighbors."""
DETAIL = 0.35
"""By how much a slope of the print differs from those around it. Light has slopes too, but even ones."""
MISSING, DOUBTFUL = 0.25, 0.6
"""Shares of the agreement that the print has in most of the picture."""
BLANK = 0.02
"""Mean squared slope of a surface with so little print that its absence cannot be told."""
CUFF_SIZE = 0.3
"""In openings. Less print than this goes missing under shadows and noise."""
HAND_SIZE, FINGERTIP_SIZE, SPECK = 0.9, 0.1, 0.02
"""In openings. What hides the surface is a hand if it is large or long, or reaches in from the rim."""
LEAST_HIDDEN = (0.25, 0.5), (0.06, 0.22)
"""Shares of a lake that are surface, and for each how much of it a hand hides at the least, in openings."""
FINGER_LENGTH = 3 * OPENING_RADIUS
"""Pixels. Two divers that touch are shorter."""
BEYOND = np.array([-0.3, 0.5, 0.85]) * OPENING_RADIUS
"""Pixels from the rim: inside the box's wall, and where a finger goes on but a leaning diver does not."""
SAME_THING = UNIT * np.array([0.6, 0.2, 0.2])
"""How far the tones of one finger differ."""
WALL, SHALLOWS = 0.06, 0.2
"""Opening radii: an outline's own blur, and a band inside it which no hand reaches without crossing it."""
BAR = 2
"""Pixels. A bar between openings that is only twice as wide counts in full as surface."""
RIM = 2
"""Pixels along the rim in which the table shows."""
BY_THE_WALL = OPENING_RADIUS // 2
"""Pixels along the rim which the walls of a box with a sunken surface can hide or shade."""
STRAY = 0.1
"""Share of the pixels near that band which may be misjudged."""
OWN_COLOR = 0.02
"""Against the hand's commonest color, how common one must be to belong to it."""

Beyond = Callable[[Array], Picture]
"""Reads the picture at (rows, columns, 2) points of the small lake, which may lie outside it."""

_BOX, _HAND = 1, 2
_NEAR = round(2 * SHALLOWS * OPENING_RADIUS)
_CHROMATICITY = [1, 2], [64, 64], [0, 256, 0, 256]
_FAN = BEYOND * np.exp(1j * np.outer(np.radians([-50, -25, 0, 25, 50]), BEYOND > 0))


class HandFinder:
    """Masks are uint8, 0 or 1."""

    def __init__(self, lake: SmallLake) -> None:
        self._lake = lake
        self._near, self._far = (_bounds(lake.empty, slack) for slack in (SLACK, PRINT_SLACK * SLACK))
        self._as_closed = _bounds(lake.closed, SLACK)
        bare = shrunk(lake.surface).astype(np.float32)
        self._print: Array = slopes_of(lake.empty) * bare[..., None]
        around: Array = blur(self._print, CELL) / (blur(bare, CELL)[..., None] + 1e-3)
        self._print[np.linalg.norm([self._print, self._print - around], axis=3).min(0) < DETAIL] = 0
        # Along the rim, an edge that runs with it may be the box's wall or that wall's shadow.
        self._print[:BY_THE_WALL, :, 1] = self._print[-BY_THE_WALL:, :, 1] = 0
        self._print[:, :BY_THE_WALL, 0] = self._print[:, -BY_THE_WALL:, 0] = 0
        self._printed = np.maximum(self._agreement(slopes_of(lake.closed)), 0)
        self._telling = self._printed > BLANK
        self._inside = (lake.depth > 0).view(np.uint8)
        bars = without(shrunk(grown(self._inside, BAR), BAR), self._inside)
        self._outside = np.pad(either(bars, (lake.depth < -WALL).view(np.uint8))[RIM:-RIM, RIM:-RIM], RIM)
        self._least_hidden = float(np.interp(lake.surface.mean(), *LEAST_HIDDEN))
        self._shallows = ((lake.surface == 0) & (lake.depth < SHALLOWS)).view(np.uint8)
        self._few_outside, self._few_inside = (
            (share_near(side, _NEAR) * STRAY).astype(np.uint8) for side in (self._outside, self._inside)
        )
        self._lid_tones, self._bed_tones = (
            _range(picture, lake.depth > WALL) for picture in (lake.closed, lake.empty)
        )

    def off_color(self, tones: Array, shown: Array) -> Array:
        """A mask of the surface where no blur, shadow or overhanging lid would give it these tones."""
        lid = without(within(tones, *self._lid_tones), self._lake.surface)
        printed = every(within(tones, *self._far), (shown > DOUBTFUL).view(np.uint8))
        return without(self._outside, within(tones, *self._near), printed, lid)

    def print_shown(self, slopes: Array) -> Array:
        """For each pixel, how well the print near it shows: about 1 as a rule, and 0 if it is hidden."""
        if np.count_nonzero(self._telling) * CELL**2 < CUFF_SIZE * OPENING_SIZE:
            return np.ones(slopes.shape[:2], np.float32)
        agreement = self._agreement(slopes)
        ratios = np.sort(agreement[self._telling] / self._printed[self._telling])
        usual = max(float(ratios[len(ratios) * 3 // 5]), 0.1)
        return cv2.resize((agreement / usual + BLANK / 2) / (self._printed + BLANK / 2), self._lake.size)

    def find(self, tones: Array, off_color: Array, shown: Array, beyond: Beyond) -> Array:
        """The mask of hands and arms. `tones` are evenly lit, and `shown` is from `print_shown`."""
        surface = self._lake.surface
        seeds = without_specks(off_color)
        missing = without(every(surface, (shown < MISSING).view(np.uint8)), grown(seeds, _NEAR))
        if cv2.countNonZero(missing) > CUFF_SIZE * OPENING_SIZE:
            seeds = either(seeds, missing)
        if not self._worth_following(seeds):
            return np.zeros_like(seeds)
        # A border that is printed round every lid would otherwise lead from a white diver all over the lake.
        like_a_lid = either(within(tones, *self._lid_tones), within(tones, *self._as_closed))
        lid_colored = every(like_a_lid, self._inside)
        strange = without(self._inside, lid_colored, within(tones, *self._bed_tones))
        colors = cv2.GaussianBlur(
            cv2.calcHist([tones], _CHROMATICITY[0], seeds, *_CHROMATICITY[1:]), (5, 5), 0.8
        )
        table = (colors > OWN_COLOR * colors.max()).astype(np.float32)
        alike: Array = cv2.calcBackProject([tones], _CHROMATICITY[0], table, _CHROMATICITY[2], 1)
        suspect = either(seeds, every(surface, (shown < DOUBTFUL).view(np.uint8), alike))
        on_no_lid = below(share_near(lid_colored, _NEAR), self._few_inside)
        uncrossed = below(share_near(either(off_color, suspect), _NEAR), self._few_outside)
        bare = without(surface, grown(suspect), off_color)
        bare = either(bare, every(self._shallows, uncrossed, either(lid_colored, on_no_lid)))
        hand = either(seeds, every(alike, strange))
        box = either(bare, without(np.ones_like(bare), alike, suspect))
        markers = cv2.addWeighted(hand, _HAND, without(box, hand), _BOX, 0)
        framed = [cv2.copyMakeBorder(layer, 1, 1, 1, 1, cv2.BORDER_REPLICATE) for layer in (tones, markers)]
        flooded = cv2.watershed(framed[0], framed[1].astype(np.int32))[1:-1, 1:-1]
        mask = shrunk(grown(shrunk((flooded != _BOX).view(np.uint8)), 3), 2)
        # The back of a lid may have the skin's color, but hides none of the surface.
        return self._hand_shaped(joined_to(every(mask, seeds), mask), beyond)

    def apart_from(self, divers: Array, hand: Array, beyond: Beyond) -> Array:
        """The hands that are more than these divers, and the thin lines of print that they touch."""
        return joined_to(self._hand_shaped(grown(shrunk(without(hand, divers), BAR), BAR), beyond), hand)

    def _agreement(self, slopes: Array) -> Array:
        width, height = self._lake.size
        products = cv2.multiply(slopes, self._print)[: height - height % CELL, : width - width % CELL]
        cells = cv2.resize(products, (width // CELL, height // CELL), interpolation=cv2.INTER_AREA)
        return blur(cells[..., 0] + cells[..., 1], 1.2)

    def _worth_following(self, seeds: Array) -> bool:
        count = cv2.countNonZero(seeds)
        reaches_in = count > cv2.countNonZero(seeds[2 * RIM : -2 * RIM, 2 * RIM : -2 * RIM])
        return count > (SPECK if reaches_in else self._least_hidden) * OPENING_SIZE

    def _hand_shaped(self, mask: Array, beyond: Beyond) -> Array:
        contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        hands = [contour for contour in contours if self._is_hand(contour[:, 0], beyond)]
        return cv2.bitwise_and(cv2.drawContours(np.zeros_like(mask), hands, -1, (1,), cv2.FILLED), mask)

    def _is_hand(self, outline: Array, beyond: Beyond) -> bool:
        size = cv2.contourArea(outline) / OPENING_SIZE
        from_rim = np.minimum(outline, np.subtract(self._lake.size, 1) - outline)
        if np.minimum(*from_rim.T).max() < BY_THE_WALL:
            return False
        if size >= HAND_SIZE or (size > HAND_SIZE / 2 and np.ptp(outline, axis=0).max() > FINGER_LENGTH):
            return True
        if size <= FINGERTIP_SIZE:
            return False
        outward = (outline >= np.subtract(self._lake.size, 2 * RIM + 1)).astype(int) - (outline <= 2 * RIM)
        at_rim = outward.any(1)
        if not at_rim.any():
            return False
        way, contact = complex(*outward[at_rim].mean(0)), np.sort(outline[at_rim] @ (1, 1j))
        starts = contact[len(contact) * np.arange(1, 4) // 4, None, None]
        places = (starts + _FAN * way / (abs(way) or 1)).reshape(-1, len(BEYOND))
        tones = tones_of(beyond(np.dstack([places.real, places.imag]))).astype(int)
        return bool((np.abs(tones - tones[:, :1]) < SAME_THING).all((1, 2)).any())


def _bounds(picture: Picture, slack: Array) -> list[Array]:
    """The least and greatest tones that each pixel can have, in light or shadow."""
    lit, shaded = tones_of(picture), tones_of(dimmed(picture, SHADOW))
    bounds = shrunk(cv2.min(lit, shaded)) - slack, grown(cv2.max(lit, shaded)) + slack
    return [np.clip(bound, 0, 255).astype(np.uint8) for bound in bounds]


def _range(picture: Picture, where: Array) -> tuple[Array, Array]:
    """The least and greatest tones that most of this part can have, in light or shadow."""
    tones = tones_of(np.stack([picture, dimmed(picture, SHADOW)])[:, where])
    low, high = np.quantile(tones, (0.07, 0.93), axis=(0, 1))
    return low - SLACK, high + SLACK

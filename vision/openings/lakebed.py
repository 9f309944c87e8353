"""The print that the bare lakebed would show in an opening, under any shade, light or camera.

The photo of the empty lake shows the lakebed's print. It is one rigid picture, which the box lets lie in
four ways under the surface, and which parallax shifts a little. Colors are kept as differences
from the lakebed's main color, which is measured afresh in each close-up.
"""

import copy
import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import Lake
from vision.geometry import blur, cut_out, depth_inside, filled, project, rotation, scaling
from vision.openings.closeup import MARGIN, STEP, TOKEN_RADIUS, Closeup, logarithm
from vision.openings.edges import channel_mean
from vision.ranks import median, percentile

LIT = (45, 80)
"""Percentiles of brightness between which lies lakebed that is neither in shadow nor under a token."""
WALL = 0.1
"""Token radii beside an opening's wall that are left out, as it blurs into them."""
SHADE_TINT = 0.6
"""The most by which a shadow changes hue, against how much it darkens: it is lit by another light."""
TINT_SCATTER = 0.04
"""Logarithm. Pixels farther than this from the shadow's hue have little say in it."""
SAME_COLOR = 0.07
"""Logarithm: how far a color may be from the lakebed's, beyond the picture's own noise."""
BLEEDING = 0.22
"""Token radii from the wall that the surface's color can tinge. A color counts there if it goes deeper."""
OUTSHONE = 20.0
"""Gray levels by which glare is whiter than the lakebed, at the least."""
DEPTH, PLAY = 0.8, 0.75
"""Token radii: how deep a lakebed usually lies, and how far from where that puts it its print may show."""
STRAY_COST = 0.2
"""The share of a token's area that print must explain to lie that far off."""
MOTIF = 0.9
"""Token radii. A narrower patch of light or dark is print, and a wider one is shade."""
BOLD = 0.2
"""The logarithm from which print counts nearly in full."""

_RADIUS = TOKEN_RADIUS / STEP
_PLAY = round(PLAY * _RADIUS)
_SHIFTS = np.linspace(-1, 1, 2 * _PLAY + 1)
_STRAYING = STRAY_COST * math.pi * _RADIUS**2 * (_SHIFTS**2 + _SHIFTS[:, None] ** 2)
_CROP = (slice(round(MARGIN * _RADIUS), -round(MARGIN * _RADIUS) + 1),) * 2
_MOTIF = np.ones((round(MOTIF * _RADIUS) | 1,) * 2, np.uint8)
_CAST = (round(1.5 * _RADIUS) | 1,) * 2
BRIGHTNESS_AND_HUE = np.array([[1, 1, 1], [1, 0, -1], [1, -2, 1]]) / np.sqrt([[9], [2], [6]])


class Lakebed:
    def __init__(self, lake: Lake) -> None:
        self._from_lake = scaling(_RADIUS / lake.token_radius)
        self._middle = project(self._from_lake, lake.corners.mean(0))
        width, height = project(self._from_lake, np.array(lake.empty.shape[1::-1])).astype(int).tolist()
        empty = cut_out(lake.empty, np.linalg.inv(self._from_lake), (width, height)).astype(np.float32)
        openings = [filled([project(self._from_lake, area.outline)], empty.shape) for area in lake.areas]
        depth = depth_inside(np.max(openings, 0)) / _RADIUS
        known = depth > BLEEDING
        self._white = float(median(empty[depth > 0]).min())
        logs, colors = blur(logarithm(empty, depth), 0.6), np.zeros_like(empty)
        for opening in openings:
            colors += _against_the_bed(logs, known & (opening > 0), known)
        marks, self._known = _print_of(colors, known), known.astype(np.float32)
        self._picture = np.dstack([marks, np.square(marks).sum(2)])
        """The print, and its energy."""

    def forgotten(self) -> "Lakebed":
        """One of which no part is known."""
        blank = copy.copy(self)
        blank._picture, blank._known = 0 * self._picture, 0 * self._known
        return blank

    def outshone(self, closeup: Closeup) -> Array:
        """A mask of what is whiter than the lakebed would be in this light. A white lakebed is no glare."""
        return cv2.inRange(closeup.image, (self._white + OUTSHONE,) * 3, (np.inf,) * 3) > 0

    def compare(self, closeup: Closeup, logs: Array) -> tuple[Array, Array, Array]:
        """At every `STEP`th pixel of a close-up's `log_colors`: the print that is seen, the print that is
        expected at the turn and shift that explain most of it, and where the empty lake's photo showed that.
        """
        shown = closeup.clearance[::STEP, ::STEP] > WALL
        seen = _print_of(_against_the_bed(blur(logs, 1.2)[::STEP, ::STEP], shown, shown), shown)
        height, width = shown.shape
        shift = DEPTH * _RADIUS * closeup.lean - _PLAY
        to_bed = scaling(1, shift - self._middle) @ self._from_lake @ closeup.to_lake @ scaling(STEP)
        size, flags = (width + 2 * _PLAY, height + 2 * _PLAY), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        # Least squares, against expecting no print: twice the correlation, less a cost for missing print.
        wanted = cv2.merge([2 * seen, np.full_like(seen[..., 0], -0.5)])[_CROP] * shown[_CROP][..., None]
        matches = []
        for turn in range(4):
            warp = scaling(1, self._middle) @ rotation(turn * np.pi / 2) @ to_bed
            around = cv2.warpAffine(self._picture, warp[:2], size, flags=flags)
            gains = cv2.matchTemplate(around[_CROP], wanted.astype(np.float32), cv2.TM_CCORR) - _STRAYING
            _, gain, _, (x, y) = cv2.minMaxLoc(gains)
            matches.append((gain, warp @ scaling(1, (x, y))))
        warp = max(matches, key=lambda match: match[0])[1][:2]
        expected, known = (
            cv2.warpAffine(one, warp, (width, height), flags=flags) for one in (self._picture, self._known)
        )
        return seen, expected[..., :3] * shown[..., None], known * shown


def _against_the_bed(logs: Array, shown: Array, bare: Array) -> Array:
    """Brightness and two hues where `shown`, less those of the lit, `bare` lakebed and its shadows' tint."""
    colors: Array = cv2.transform(logs, BRIGHTNESS_AND_HUE)[shown]
    bed = colors[bare[shown]][::2]
    least, most = (percentile(bed[:, 0], percent) for percent in LIT)
    main = median(bed[(bed[:, 0] >= least) & (bed[:, 0] <= most)])
    colors -= main
    shade, hues = np.minimum(bed[:, :1] - main[0], 0), bed[:, 1:] - main[1:]
    tint = np.zeros(2, np.float32)
    for _ in range(3):
        weights = shade[:, 0] / (1 + np.square((hues - shade * tint) / TINT_SCATTER).sum(1)) ** 2
        tint = weights @ hues / (weights @ shade[:, 0] + (len(shade) + 1) * 1e-3)
    colors[:, 1:] -= np.minimum(colors[:, :1], 0) * tint / max(1, float(np.hypot(*tint)) / SHADE_TINT)
    image = np.zeros(logs.shape, np.float32)
    image[shown] = colors
    return image


def _print_of(colors: Array, bare: Array) -> Array:
    """The same without shade, and no longer than 1, so that faint print counts as much as a bold token."""
    shade = cv2.morphologyEx(np.where(bare, colors[..., 0], np.float32(-9)), cv2.MORPH_CLOSE, _MOTIF)
    shade = cv2.dilate(np.where(bare, cv2.erode(np.where(bare, shade, 9), _MOTIF), -9), _MOTIF)
    cast = cv2.blur(
        np.dstack([np.clip(colors[..., 1:], -SAME_COLOR, SAME_COLOR), bare.astype(np.float32)]), _CAST
    )
    hues = colors[..., 1:] - cast[..., :2] / (cast[..., 2:] + 1e-3)
    marks = np.where(bare[..., None], np.dstack([colors[..., 0] - shade, hues]), 0)
    return np.asarray(marks / np.sqrt(3 * channel_mean(marks * marks) + BOLD**2)[..., None])

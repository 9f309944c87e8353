"""Which colors in an opening the bare lakebed cannot explain, under any shade, light or camera.

The lakebed is turned between games, so only its colors are known, not their places. They are kept as
differences from its main color, which is measured afresh in each close-up.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import blur
from vision.openings.arcs import STEP, WALL
from vision.openings.closeup import Closeup
from vision.openings.edges import log_colors
from vision.openings.ranks import median, percentile

LIT = (45, 80)
"""Percentiles of brightness between which lies lakebed that is neither in shadow nor under a token."""
SHADE_TINT = 0.6
"""The most by which a shadow changes hue, against how much it darkens: it is lit by another light."""
TINT_SCATTER = 0.04
"""Logarithm. Pixels farther than this from the shadow's hue have little say in it."""
INKS = 8
"""The most colors that are kept of the lakebed's print."""
RARE_INK = 99.7
"""Percentile of the empty lakebed that its inks must explain. The rest is dust and the wall's blur."""
SAME_INK = 0.07
"""Logarithm: how far a color may be from an ink, beyond the picture's own noise."""
DIM_HUES = 0.12
"""How much farther, against the depth of the shade. Cameras are unsure of dark colors."""
BLEEDING = 0.24
"""Token radii from the wall that the surface's color can tinge. A color counts there if it goes deeper."""
VIVIDNESS = 1.35
"""How much stronger the print may look to another camera than to the one that calibrated."""
LIGHTER = 0.5
"""What being lighter than an ink counts, against another hue. Gloss and a curved bed do that too."""
PLAINLY_FOREIGN = 4.0
"""Times the allowance, from which a color is surely not the lakebed's."""
OUTSHONE = 20.0
"""Gray levels by which glare is whiter than the lakebed, at the least."""
FEWEST_PIXELS = 30


class Lakebed:
    """Learned from close-ups of the empty lake."""

    def __init__(self, empty: Sequence[Closeup]) -> None:
        colors = np.concatenate(
            [
                _against_the_bed(log_colors(one), one.clearance[::STEP, ::STEP] > 2 * WALL)[::3]
                for one in empty
            ]
        )
        self._white = float(median(np.concatenate([one.image[one.depth > 0][::9] for one in empty])).min())
        self._inks = [np.zeros(3, np.float32)]
        distances = _distances(colors, self._inks[0])
        while len(self._inks) < INKS and (worst := percentile(distances, RARE_INK)) > SAME_INK:
            self._inks.append(VIVIDNESS * colors[np.abs(distances - worst).argmin()])
            distances = np.minimum(distances, _distances(colors, self._inks[-1]))

    def outshone(self, closeup: Closeup) -> Array:
        """A mask of what is whiter than the lakebed would be in this light. A white lakebed is no glare."""
        return cv2.inRange(closeup.image, (self._white + OUTSHONE,) * 3, (np.inf,) * 3) > 0

    def foreign(self, closeup: Closeup, logs: Array, bare: Array) -> Array:
        """From 0 to 1 at every `STEP`th pixel of `log_colors`. `bare` masks those that may be lakebed."""
        foreign = np.zeros(bare.shape, np.float32)
        if bare.sum() >= FEWEST_PIXELS:
            colors = _against_the_bed(logs, bare)
            distances = np.min([_distances(colors, ink) for ink in self._inks], 0)
            allowance = SAME_INK + median(distances) - DIM_HUES * np.minimum(colors[:, 0], 0)
            excess = np.maximum(distances / allowance, 1)
            foreign[bare] = np.minimum(np.log(excess) / np.log(PLAINLY_FOREIGN), 1)
        deep = foreign * (closeup.clearance[::STEP, ::STEP] > BLEEDING)
        return np.asarray(np.minimum(foreign, cv2.dilate(deep, np.ones((5, 5), np.uint8))))


_BRIGHTNESS_AND_HUE = np.array([[1, 1, 1], [1, 0, -1], [1, -2, 1]]) / np.sqrt([[9], [2], [6]])


def _against_the_bed(logs: Array, bare: Array) -> Array:
    """(n, 3) brightness and two hues, less those of the lit lakebed, and less the tint of its shadows."""
    colors: Array = cv2.transform(blur(logs, 1.2)[::STEP, ::STEP], _BRIGHTNESS_AND_HUE)[bare]
    least, most = (percentile(colors[:, 0], percent) for percent in LIT)
    colors -= median(colors[(colors[:, 0] >= least) & (colors[:, 0] <= most)])
    shade, hues = np.minimum(colors[:, :1], 0), colors[:, 1:]
    tint = np.zeros(2, np.float32)
    for _ in range(3):
        weights = shade[:, 0] / (1 + np.square((hues - shade * tint) / TINT_SCATTER).sum(1)) ** 2
        tint = weights @ hues / (weights @ shade[:, 0] + (len(shade) + 1) * 1e-3)
    hues -= shade * tint / max(1, float(np.hypot(*tint)) / SHADE_TINT)
    return colors


def _distances(colors: Array, ink: Array) -> Array:
    """How far (n, 3) colors are from an ink, mixed with the main color in any share, in any shade."""
    brightness, one, other = colors.T
    share = np.clip((one * ink[1] + other * ink[2]) / (ink[1] ** 2 + ink[2] ** 2 + 1e-6), 0, 1)
    if ink[0] > 0:
        share = np.maximum(share, np.minimum(brightness / ink[0], 1))
    lighter = LIGHTER * np.maximum(brightness - share * ink[0], 0)
    return np.asarray(np.sqrt(lighter**2 + (one - share * ink[1]) ** 2 + (other - share * ink[2]) ** 2))

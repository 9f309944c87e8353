"""Which colors belong to this box's lids, its tokens and its lakebed, as tables over `palette` bins."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from vision.box import Design
from vision.lake.palette import density
from vision.locating.miniature import Miniature

COLOR_SPREAD = 8.0
"""Gray levels by which a color is off after the light has been evened out."""
LID_GAINS, BELOW_GAINS = (0.8, 0.9, 1.0, 1.1, 1.2), (0.6, 0.75, 0.9, 1.0, 1.15)
"""Light that the surface does not predict. Below it there is also the wall's shadow."""
HAZE = 28.0
"""Gray levels of glare that can be left over an opening."""
RARE = 0.4
"""A color less likely than this, against chance, does not belong."""


class Kind(IntEnum):
    """The last two lie below the surface."""

    LID = 0
    FOREIGN = 1
    TOKEN = 2
    BED = 3


class LakeColors:
    def __init__(self, lake: Miniature, designs: Sequence[Design]) -> None:
        empty, opened, closed = (picture[lake.inside] for picture in (lake.empty, lake.opened, lake.closed))
        art = np.concatenate([design.face[16:-16:6, 16:-16:6].reshape(-1, 3) for design in designs])
        bed = density(empty, COLOR_SPREAD, BELOW_GAINS)
        below = (bed + density(opened, COLOR_SPREAD, BELOW_GAINS)) / 2
        below += 0.1 * density(art, 2 * COLOR_SPREAD, BELOW_GAINS)
        below += 0.2 * density(empty + HAZE, 1.5 * COLOR_SPREAD)
        lids = density(closed, COLOR_SPREAD, LID_GAINS)
        self.usual = np.maximum(lids, below)
        """How many times likelier than chance a color is within an opening's outline."""
        tests = [self.usual < RARE, bed > np.maximum(lids, below / 2), below > lids]
        self.kinds = np.select(tests, [Kind.FOREIGN, Kind.BED, Kind.TOKEN], Kind.LID).astype(np.uint8)
        self.lid_colored = (lids > below) & (lids > 0.03 * lids.max())
        """The lids' main colors only."""

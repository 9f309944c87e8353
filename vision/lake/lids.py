"""Weighs whether each lid is on or off, in log odds of open: by a glance, and by the lids' print."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.lake.glances import Glance, Glancer
from vision.lake.lid_prints import LidPrints
from vision.lake.slopes import slopes_of
from vision.locating.small_lake import SmallLake

PRINT_SCORES, PRINT_EVIDENCE = (2.5, 6.0, 12.0), (0.0, -7.0, -12.0)
"""Standard deviations above an opening's chance match. A poor match says little: a diver spoils it."""
LEAST_SCATTER = 0.035
"""Of a chance match. Other light and other tokens vary more than the photos do."""
PRINT_SEEN = -1.0
"""Log odds from a print that shows a lid to be on."""
UNSURE, SUREST = 3.0, 8.0
"""Log odds from a glance: from which no lid is looked for askew, and the most either way."""
LUCKY_SLIP = 0.08
"""What that search adds to an opening's chance correlation."""


@dataclass(frozen=True, eq=False)
class LidEvidence:
    """Log odds of open for each area, by cue."""

    print: Array
    glance: Array

    @property
    def total(self) -> Array:
        return np.asarray(self.print + self.glance)


class LidJudge:
    """Each cue is scaled to how well it tells the closed areas from the open ones in the box's own photos."""

    def __init__(self, lake: SmallLake, glancer: Glancer) -> None:
        prints = self._prints = LidPrints(lake)
        chance = [prints.match(slopes_of(it)) for it in (lake.empty, lake.opened)]
        self._chance = np.mean(chance) + np.array(PRINT_SCORES) * max(np.std(chance), LEAST_SCATTER)
        margin = min(glancer.openness(lake.opened), -glancer.openness(lake.closed))
        self._worth = float(np.clip(margin / UNSURE, 0, 1))

    def weigh(self, slopes: Array, shown: Array, glances: Sequence[Glance], in_view: Array) -> LidEvidence:
        """`shown` masks what no hand or diver covers. A glance closes an area as far as that is `in_view`."""
        by_glance = self._worth * np.clip([glance.openness for glance in glances], -SUREST, SUREST)
        correlations = self._prints.match(slopes, shown)
        in_doubt = (
            (by_glance > -SUREST) & (by_glance < UNSURE) & (in_view == 1) & (correlations < self._chance[1])
        )
        for index in np.flatnonzero(in_doubt).tolist():
            askew = self._prints.match_askew(index, slopes, shown) - LUCKY_SLIP
            correlations[index] = max(correlations[index], askew)
        by_print = np.interp(correlations, self._chance, PRINT_EVIDENCE)
        return LidEvidence(by_print, np.where(by_glance < 0, in_view, 1) * by_glance)

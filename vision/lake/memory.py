"""What time adds to one look at the lids: an area keeps its state until a hand has been there."""

import numpy as np

from vision.arrays import Array
from vision.lake.overview import Glance

CARRIED = 2.5
"""The most log odds that earlier looks add. One plain look outweighs it, in case a hand went unseen."""
FADING = 0.75
"""The share of a belief that one look hands on to the next."""
ALIKE = (0.3, 0.65)
"""Correlations with an area's own last look: for something new, and for the same thing."""
IN_VIEW = 0.25
"""An area with a larger share under a hand has no look worth keeping."""


class LidMemory:
    def __init__(self, areas: int) -> None:
        self._beliefs = np.zeros(areas)
        self._looks: Array | None = None
        self._handled = np.ones(areas, bool)

    @property
    def were_open(self) -> Array:
        return np.asarray(self._beliefs > 0)

    def lose_sight(self) -> None:
        self._handled[:] = True

    def priors(self, glance: Glance) -> Array:
        """Log odds of open from the past: in full if no hand came, else as far as the area looks the same."""
        self._handled |= glance.touched
        if self._looks is None:
            return self._beliefs
        alike = np.einsum("ark,ark->a", self._looks.view(np.float32), glance.looks.view(np.float32))
        kept = np.where(self._handled, np.interp(alike, ALIKE, (0, 1)), 1)
        return np.asarray(np.clip(FADING * self._beliefs, -CARRIED, CARRIED) * kept)

    def remember(self, glance: Glance, odds: Array) -> None:
        seen = glance.covered < IN_VIEW
        self._beliefs = np.where(seen, odds, self._beliefs)
        self._handled &= glance.touched
        before = glance.looks if self._looks is None else self._looks
        self._looks = np.where(seen[:, None, None], glance.looks, before)

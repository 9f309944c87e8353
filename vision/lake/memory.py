"""What time adds to one look: an area keeps its state, and its diver, until a hand has been there."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.lake.divers import Figure, likeliest
from vision.lake.overview import Glance, Overview

CARRIED = 2.5
"""The most log odds that earlier looks add. One plain look outweighs it, in case a hand went unseen."""
FADING = 0.75
"""The share of a belief that one look hands on to the next."""
ALIKE = (0.3, 0.65)
"""Correlations with an area's own last look: for something new, and for the same thing."""
IN_VIEW = 0.25
"""An area with a larger share under a hand has no look worth keeping."""
CHANGE, CHANGED = 24, 0.025
"""Gray levels by which a pixel differs, and the share of an area that does, when a diver comes or goes."""
FIGURE_LIFE, VACANCY_LIFE = 0.9, 4.0
"""Seconds for which an unchanged area is not searched again: if something stood there, and if not."""


class LidMemory:
    def __init__(self, areas: int) -> None:
        self._beliefs = np.zeros(areas)
        self._looks: Array | None = None
        self._handled = np.ones(areas, bool)
        self._false_prints = np.zeros(areas)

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
        discount = np.clip(-glance.evidence.print, 0, self._false_prints)
        return np.asarray(np.clip(FADING * self._beliefs, -CARRIED, CARRIED) * kept + discount)

    def remember(self, glance: Glance, odds: Array, proven: Array) -> None:
        """Where a token has `proven` an area open, any likeness to a lid's print is chance, and may last."""
        seen = glance.covered < IN_VIEW
        stirred = glance.touched & self.were_open & (odds > -CARRIED)
        self._beliefs = np.where(seen & ~stirred, odds, self._beliefs)
        self._false_prints = np.where(proven, -glance.evidence.print.clip(max=0), self._false_prints)
        self._false_prints *= self.were_open
        self._handled &= glance.touched
        before = glance.looks if self._looks is None else self._looks
        self._looks = np.where(seen[:, None, None], glance.looks, before)


class DiverMemory:
    def __init__(self, overview: Overview) -> None:
        self._overview = overview
        self._searched: dict[int, tuple[float, Array, list[Figure]]] = {}
        self._stood: dict[str, int] = {}

    def find(self, glance: Glance, areas: Sequence[int], time_s: float) -> list[Figure]:
        """The divers on these areas, given by index."""
        colors, searched = self._overview.colors(glance), {}
        for index in areas:
            last = self._searched.get(index)
            life = FIGURE_LIFE if last and last[2] else VACANCY_LIFE
            if last and 0 <= time_s - last[0] < life and not _changed(last[1], colors[index]):
                searched[index] = last
            else:
                searched[index] = time_s, colors[index], self._overview.figures(glance, index)
        self._searched = searched
        divers = likeliest([figure for *_, figures in searched.values() for figure in figures], self._stood)
        self._stood |= {diver.color: diver.index for diver in divers}
        return divers


def _changed(before: Array, now: Array) -> bool:
    return bool(np.count_nonzero(cv2.absdiff(before, now) > CHANGE) > CHANGED * now.size / 2)


class Memory:
    """All that is kept from frame to frame. A still picture is read with a new one."""

    def __init__(self, overview: Overview, areas: int) -> None:
        self.lids, self.divers = LidMemory(areas), DiverMemory(overview)

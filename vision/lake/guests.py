"""Finds a diver that has joined another by background subtraction, where its color alone does not show it.

It may have the lids' color or that of the other's shadow, or stand half hidden behind the other.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.geometry import filled
from vision.lake.diver_colors import DiverColors
from vision.lake.divers import SIZES, SOLID, SURE_DIVER, Figure, paint_of, solidity
from vision.lake.masks import grown, without, without_specks
from vision.lake.overview import Overview
from vision.lake.tones import UNIT, tones_of
from vision.locating.small_lake import OPENING_RADIUS, SmallLake
from vision.ranks import median

REACH = round(1.2 * OPENING_RADIUS)
"""Pixels around a diver that are compared."""
CHANGED, UNMOVED = 0.11 * UNIT, 0.15 * UNIT
"""Tone steps: from which a pixel has changed, and under which most of a diver must have."""
ITS_PAINT = (0.35, 0.55)
"""Odds of a missing diver's color, between which what is new comes to be that diver."""
LID_OFF = 3.0
"""Log odds of open. While a lid is off, its diver is missing for that reason."""
LOOKS = 4
"""After a hand has left, in which the lake is still compared with how it was before. The light settles."""


class Guests:
    def __init__(self, lake: SmallLake) -> None:
        self._lake = lake
        self._latest: tuple[Overview, list[Figure]] | None = None
        self._before = self._latest
        """The lake and its divers at an earlier look with no hand. It is kept while a guest stays."""
        self._looks_left, self._found = 0, False

    def find(self, overview: Overview, figures: Sequence[Figure], colors: DiverColors) -> list[Figure]:
        """Takes the `figures` that are believed on each look."""
        if not self._found and (overview.hand_in_view or self._looks_left <= 0):
            self._before = self._latest
        if overview.hand_in_view:
            self._looks_left = LOOKS
            return []
        plain = [one for one in figures if one.confidence > SURE_DIVER]
        missing = set(colors.in_play).difference(one.color for one in plain)
        guests: list[Figure] = []
        diving = np.delete(overview.evidence.total, [one.index for one in plain]).max(initial=0) > LID_OFF
        if self._before and missing and not diving:
            stood = {(one.color, one.index) for one in self._before[1]}
            hosts = (one for one in plain if (one.color, one.index) in stood)
            near = (self._beside(host, self._before[0], overview, colors) for host in hosts)
            guests = [one for one in near if one and one.color in missing and one.confidence > SURE_DIVER]
        self._latest, self._found, self._looks_left = (overview, plain), bool(guests), self._looks_left - 1
        return guests

    def _beside(self, host: Figure, before: Overview, now: Overview, colors: DiverColors) -> Figure | None:
        """The largest new thing that touches a diver which has not moved, if it stands on the same lid."""
        corner = np.maximum(np.rint(host.center).astype(np.int32) - REACH, 0)
        window = np.s_[corner[1] : corner[1] + 2 * REACH, corner[0] : corner[0] + 2 * REACH]
        change = tones_of(now.small[window]).astype(int) - tones_of(before.small[window])
        change = np.abs(change - median(change.reshape(-1, 3))).max(2)
        own = filled([host.outline - corner], change.shape)
        labels = cv2.connectedComponents(without_specks(without((change > CHANGED).view(np.uint8), own)))[1]
        touching = labels[(grown(own, 2) > 0) & (labels > 0)]
        if not len(touching) or median(change[own > 0]) > UNMOVED:
            return None
        body = (labels == max(set(touching), key=np.bincount(labels.ravel()).take)).view(np.uint8)
        points, paint = cv2.findNonZero(body)[:, 0] + corner, paint_of(now.evened[window][body > 0])
        center, hull = points.mean(0), cv2.convexHull(points)[:, 0]
        if np.hypot(*(self._lake.centers - center).T).argmin() != host.index:
            return None
        size = len(points) * len(self._lake.centers) / self._lake.depth.size
        color, odds = colors.likeliest_of(paint, set(colors.in_play) - {host.color})
        shape = np.interp(size, SIZES, (0, 1, 1, 0)) * (solidity(body, hull) > SOLID[0])
        sure = float(shape * np.interp(odds, ITS_PAINT, (0, 1)))
        return replace(host, color=color, center=tuple(center), confidence=sure, size=size, outline=hull)

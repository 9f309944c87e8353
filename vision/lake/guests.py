"""Finds a diver that has joined another by background subtraction, where one look alone does not show it.

It may have the lids' color or that of the other's shadow, or stand half hidden behind the other.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import filled
from vision.lake.diver_colors import DiverColors
from vision.lake.glances import SURE_DIVER, Figure
from vision.lake.masks import grown, without, without_specks
from vision.lake.overview import Overview
from vision.lake.tones import UNIT, tones_of
from vision.locating.small_lake import OPENING_RADIUS, SmallLake
from vision.ranks import median, percentile

REACH = round(1.2 * OPENING_RADIUS)
"""Pixels around a diver that are compared."""
CHANGED, UNMOVED = 0.11 * UNIT, 0.15 * UNIT
"""Tone steps: from which a pixel has changed, and under which a diver has not."""
STILL_SHOWING = 25
"""Percent of a diver that a guest in front of it leaves in view."""
ITS_PAINT = 0.2
"""What is new is a diver from these odds of its color."""
SAME_THING = 0.93
"""The correlation between two looks at one place, from which nothing has been stood there."""
SIZES, SOLID = (0.033, 0.245), 0.5
"""In an area's share of the lake, and the share of their convex hull that two divers fill."""
CUT_OFF = 0.011
"""The least size of one that leans out over the lake's rim, beyond which nothing is compared."""
LID_OFF = 3.0
"""Log odds of open. While a lid is off, its diver is missing for that reason. Below minus this, it is on."""
LOOKS = 4
"""After a hand has left, in which the lake is still compared with how it was before. The light settles."""

Seen = Mapping[str, tuple[Figure, Picture]]
"""Each diver when it was last in plain view, and the lake as it looked then."""


class _Change(NamedTuple):
    """What is new and touches a host, in a window around it."""

    corner: Array
    window: tuple[slice, slice]
    tones: Array
    steps: Array
    own: Array
    body: Array
    """Masks of the host, and of what is new."""


class Guests:
    def __init__(self, lake: SmallLake) -> None:
        self._lake = lake
        self._latest: tuple[Overview, list[Figure]] | None = None
        self._before: tuple[Overview, list[Figure]] | None = None
        """The lake and its divers at an earlier look with no hand and no guest."""
        self._guest: tuple[Figure, Picture, Picture] | None = None
        """With the lake as it looked before it came, and as it came."""
        self._looks_left = 0

    def find(
        self,
        overview: Overview,
        figures: Sequence[Figure],
        believed: Sequence[Figure],
        colors: DiverColors,
        seen: Seen,
    ) -> list[Figure]:
        """Takes the named `figures` of each look, and those of them that are `believed`."""
        if overview.hand_in_view or self._looks_left <= 0:
            self._before = self._latest
        self._looks_left = LOOKS if overview.hand_in_view else self._looks_left - 1
        plain = [] if overview.hand_in_view else [one for one in believed if one.confidence > SURE_DIVER]
        if self._guest:
            guest, *looks = self._guest
            gone, there = (_likeness(look, overview.small, guest) for look in looks)
            rivals = [one.index for one in plain if one.color == guest.color and one.index != guest.index]
            if there > max(gone, SAME_THING) and not np.any(overview.evidence.total[rivals] < -LID_OFF):
                return [guest]
        if overview.hand_in_view:
            return []
        manned = {one.index for one in plain}
        diving = np.delete(overview.evidence.total, list(manned)).max(initial=0) > LID_OFF
        if self._before and len(manned) < len(colors.in_play) and not diving:
            before, stood = self._before[0], {(one.color, one.index): one for one in self._before[1]}
            # A host is taken as it stood, since its patch may now hold a guest of nearly its hue.
            for host in filter(None, (stood.get((one.color, one.index)) for one in plain)):
                if (change := _change_beside(host, before, overview)) is None:
                    continue
                others = set(colors.in_play) - {host.color}
                theirs = [one for one in figures if one.index == host.index and one.color in others]
                new = _figure_in(change, theirs, before)
                if (new := new or self._body_of(change, host, overview, colors, others)) is None:
                    continue
                color = new.color
                elsewhere = any(one.color == color and one.index != host.index for one in plain)
                if elsewhere or (color, host.index) in stood:
                    continue
                if color not in seen or not looks_same(seen[color][1], overview.small, seen[color][0]):
                    self._guest = replace(new, confidence=1.0), before.small, overview.small
                    return [self._guest[0]]
        self._guest, self._latest = None, (overview, plain)
        return []

    def _body_of(
        self, change: _Change, host: Figure, now: Overview, colors: DiverColors, others: set[str]
    ) -> Figure | None:
        """If it has one of the `others`' paint and a diver's shape, which may be only a head and arms."""
        corner, window, tones, steps, own, body = change
        boldest = (body > 0) & (steps >= median(steps[body > 0]))  # The rest is blurred, or its shadow.
        points, paint = cv2.findNonZero(body)[:, 0] + corner, median(now.evened[window][boldest])
        center, hull = points.mean(0), cv2.convexHull(points)[:, 0]
        if np.hypot(*(self._lake.centers - center).T).argmin() != host.index:
            return None
        if cv2.minEnclosingCircle(hull)[1] > REACH - 1:
            return None  # A player's shadow runs right across the window.
        lid = (self._lake.depth[window] > 0) & (body == 0) & (own == 0)
        if np.abs(median(tones[body > 0]) - median(tones[lid])).max() < CHANGED:
            return None  # A shadow has left the lid.
        both = cv2.convexHull(np.vstack([hull, host.outline]))
        size = len(points) * len(self._lake.centers) / self._lake.depth.size
        spanned = cv2.contourArea(both) + cv2.arcLength(both, closed=True) / 2 + 1
        cut_off = ((points == 0) | (points == np.subtract(self._lake.size, 1))).any()
        least = CUT_OFF if cut_off else SIZES[0]
        if not least < size < SIZES[1] or np.count_nonzero(body | own) < SOLID * spanned:
            return None
        color, odds = colors.likeliest_of(paint, others)
        guest = replace(host, center=tuple(center), outline=hull, paint=paint, color=color)
        return guest if odds > ITS_PAINT else None


def _change_beside(host: Figure, before: Overview, now: Overview) -> _Change | None:
    """None if there is none, or if the host has moved."""
    corner = np.maximum(np.rint(host.center).astype(np.int32) - REACH, 0)
    window = np.s_[corner[1] : corner[1] + 2 * REACH, corner[0] : corner[0] + 2 * REACH]
    tones = tones_of(now.small[window]).astype(int)
    steps = tones - tones_of(before.small[window])
    steps = np.abs(steps - median(steps.reshape(-1, 3))).max(2)
    own = filled([host.outline - corner], steps.shape)
    labels = cv2.connectedComponents(without_specks(without((steps > CHANGED).view(np.uint8), own)))[1]
    touching = labels[(grown(own, 2) > 0) & (labels > 0)]
    if not len(touching) or percentile(steps[own > 0], STILL_SHOWING) > UNMOVED:
        return None
    return _Change(corner, window, tones, steps, own, np.isin(labels, touching).view(np.uint8))


def _figure_in(change: _Change, figures: Sequence[Figure], before: Overview) -> Figure | None:
    """One that was not there before, however faint it is, and whatever shadow has come with it."""
    for figure in figures:
        mask = filled([figure.outline - change.corner], change.body.shape)
        old = any(cv2.pointPolygonTest(it.outline, figure.center, False) > 0 for it in before.figures)
        if not old and 2 * np.sum(mask & change.body) > mask.sum():
            return figure
    return None


def looks_same(then: Picture, now: Picture, figure: Figure) -> bool:
    return _likeness(then, now, figure) > SAME_THING


def _likeness(then: Picture, now: Picture, figure: Figure) -> float:
    """Of two small lakes around a figure, or on it if that is less: a vivid neighbor could drown it."""
    left, top = (max(0, round(middle) - OPENING_RADIUS // 2) for middle in figure.center)
    windows = (one[top : top + OPENING_RADIUS, left : left + OPENING_RADIUS] for one in (then, now))
    before, after = (window - cv2.mean(window)[:3] for window in windows)
    own = filled([figure.outline - (left, top)], before.shape) > 0
    return min(_correlation(before, after), _correlation(before[own], after[own]))


def _correlation(one: Array, other: Array) -> float:
    return float(np.vdot(one, other) / (math.sqrt(np.vdot(one, one) * np.vdot(other, other)) + 1e-9))

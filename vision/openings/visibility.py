"""How much of a token shows: the surface, a hand or another token may each cover part of it."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.geometry import sample, scaling
from vision.naming.alignment import POINTS, RIM_FADE, WEIGHTS, Fit, places_of
from vision.openings.arcs import RIM, Arcs
from vision.openings.closeup import Closeup

WHOLE = 0.95
"""Share of a token that must show. The rest is what the measurement can be wrong by."""
SMALLEST_OVERLAP = 0.04
"""Share of a token. In less, there is too little to tell which of two lies on top."""
PLAIN_OVERLAP = 0.1
"""Share of a token. From here on, two tokens cannot just be lying side by side."""
OUT_OF_PLACE = 2.5
"""How many times worse a design fits where it is covered than elsewhere."""
RIM_WORTH = 3.0
"""A rim that runs across the other token counts as much as an error smaller by this logarithm."""
OFF_CENTER, SIDE, MISSING_RIM = 0.35, math.cos(math.radians(30)), 0.4
"""Token radii to a flaw, the stretch of rim that faces it, and the share of that which may show."""

_WHOLE_DISC = scaling(1 / RIM_FADE[1])


def share_in_view(pose: Array, closeup: Closeup) -> float:
    """The share of a token at this (3, 3) pose that is inside the opening and under no hand."""
    return float(_in_view(pose, closeup).mean())


def share_uncovered(
    fit: Fit, tokens: Sequence[Fit], guesses: Sequence[Fit], closeup: Closeup, arcs: Arcs
) -> float:
    """The same, less what lies under other `tokens`, or plainly under `guesses` that may be tokens.

    Of two tokens, the upper one's design explains their overlap, and its rim runs across the other.
    """
    shown = _in_view(fit.pose, closeup)
    for other in (*tokens, *guesses):
        ours, theirs = _within(fit.pose, other, closeup), _within(other.pose, fit, closeup)
        if other is fit or ours.mean() < SMALLEST_OVERLAP or not theirs.any():
            continue
        there = _error(fit, ours)
        under = math.log(there / _error(other, theirs)) + RIM_WORTH * (
            _rim(other, fit, arcs) - _rim(fit, other, arcs)
        )
        certain = other in tokens and ours.mean() > PLAIN_OVERLAP
        if under > 0 and (certain or there > OUT_OF_PLACE * _error(fit, shown & ~ours)):
            shown &= ~_within(fit.pose @ _WHOLE_DISC, other, closeup)
    return float(shown.mean())


def covered_at_rim(fit: Fit, arcs: Arcs) -> bool:
    """For a flawed fit: the flaw lies to one side and the rim is missing there, so something covers it."""
    flaws = np.square(fit.residual).sum(1) ** 2
    offset = fit.pose[:2, :2] @ (flaws @ POINTS) / (flaws.sum() * fit.radius + 1e-9)
    distance = float(np.hypot(*offset))
    edge, seen = arcs.along(fit.center, fit.radius)
    side = RIM @ offset > SIDE * distance
    return bool(distance > OFF_CENTER and edge[side].sum() <= MISSING_RIM * seen[side].sum())


def _rim(fit: Fit, other: Fit, arcs: Arcs) -> float:
    """How well one token's rim shows where it crosses the other."""
    edge, seen = arcs.along(fit.center, fit.radius)
    crossing = np.hypot(*(fit.center + fit.radius * RIM - other.center).T) < other.radius
    return float(edge[crossing].sum() / (seen[crossing].sum() + 1))


def _in_view(pose: Array, closeup: Closeup) -> Array:
    places = places_of(pose @ _WHOLE_DISC)
    return np.asarray((sample(closeup.depth, places) > 0) & (sample(closeup.hand, places) < 0.5)).ravel()


def _within(pose: Array, other: Fit, closeup: Closeup) -> Array:
    """Which of `POINTS`, at this pose, lie on the other token."""
    places = places_of(pose)
    return np.asarray(
        (np.hypot(*(places[0] - other.center).T) < other.radius) & (sample(closeup.depth, places)[0] > 0)
    )


def _error(fit: Fit, where: Array) -> float:
    weights = WEIGHTS * where + 1e-3 / len(POINTS)
    return float((weights @ np.square(fit.residual)).sum() * fit.unit**2 / weights.sum()) + 1

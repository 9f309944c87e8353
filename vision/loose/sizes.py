"""Takes one rim size for all the tokens of a photo.

On its own, a token's clearest outline may be a printed ring, its true edge or the foot of its
side wall. But tokens are punched alike, so in a photo their size changes only with perspective.
"""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.loose.rims import EXACT, Disc, Pyramid, Search, fit_rim

QUORUM = 3
"""This many tokens of one size, or half of all, decide the size of the rest."""
SLOPE_TOKENS = 8
"""From this many tokens on, they also show how size changes across the photo."""
SAME_SIZE = 0.05
"""Share of a radius by which two fits of one kind of rim differ."""
OTHER_RIM = 0.5
"""Support that a rim needs if it has the size that the other tokens lead one to expect."""
FAINTER, OFF_CENTER = 0.35, 0.25
"""How much less support it may have than the rim that it replaces, and how many radii off it may lie."""
EDGE_SUPPORT, EDGE_QUORUM = 0.6, 0.6
"""A ring was print, not the edge, if this share of the tokens has a rim this clear around it."""
SECOND_CHOICE = 0.7
"""The vote of a rim that was not its token's clearest."""
TIE_BREAK = 0.3
"""Extra vote for each unit of log radius: between sizes that are as common, the outer rim wins."""
IN_A_ROW = 0.02
"""Tokens that lie this nearly in a row, as a share of their spread, tell no slope across it."""
NESTED_RIMS = 2
"""Around a ring's inner edge lie its outer edge and the token's."""
TRIALS = 60

_AROUND = Search(1.04, 1.4, 0.015, 18.0, inward=0.6)
_SHIFTS = 0.05 * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
_EXPECTED = Search(0.86, 1.14, 0.015, 18.0)


def of_one_size(pyramid: Pyramid, tokens: Sequence[Disc], rims: Sequence[Disc]) -> list[Disc]:
    """The tokens, each outlined by the same kind of rim wherever it shows. `rims` are other outlines."""
    if len(tokens) < 2:
        return list(tokens)
    radii = _expected_radii(tokens, rims)
    slack = SAME_SIZE if len(tokens) >= SLOPE_TOKENS else 3 * SAME_SIZE  # Then perspective is in it too.
    usual = [token for token, radius in zip(tokens, radii, strict=True) if _has_size(token, radius, slack)]
    # What the photo's edge leaves of a rim fits smaller ellipses too.
    usual = [token for token in usual if pyramid.holds(token.outline[None]).all()] or usual
    if len(usual) < min(QUORUM, len(tokens) / 2):
        return list(tokens)
    widening = _widening(pyramid, usual)

    def outline(token: Disc, radius: float) -> Disc:
        ring = token
        if token not in usual:
            neighbor = min(usual, key=lambda other: math.dist(other.center, token.center))
            expected = neighbor.moved_to(token.center).scaled(radius / neighbor.radius)
            ring = _refitted(pyramid, token, expected, rims)
        return ring.scaled(widening) if widening != 1 and _has_size(ring, radius, slack) else ring

    return [outline(token, radius) for token, radius in zip(tokens, radii, strict=True)]


def _has_size(disc: Disc, radius: float, slack: float) -> bool:
    return abs(math.log(disc.radius / radius)) < slack


def _expected_radii(tokens: Sequence[Disc], rims: Sequence[Disc]) -> Array:
    """By RANSAC, the plane of log radius over the photo that most tokens have a rim on."""
    sizes = np.log([token.radius for token in tokens])
    places = np.array([token.center for token in tokens])
    terms = np.column_stack([np.ones(len(tokens)), (places - places.mean(0)) / np.ptp(places, axis=0).max()])
    if len(tokens) < SLOPE_TOKENS:
        terms = terms[:, :1]

    def through(chosen: Array) -> Array:
        return np.asarray(terms @ np.linalg.lstsq(terms[chosen], sizes[chosen], IN_A_ROW)[0])

    outlines = [*tokens, *(rim for rim in rims if rim.support >= EDGE_SUPPORT)]
    options, centers = np.log([it.radius for it in outlines]), np.array([it.center for it in outlines])
    own = np.linalg.norm(places[:, None] - centers, axis=2) < OFF_CENTER * np.exp(sizes)[:, None]
    worth = own * np.where(np.arange(len(outlines)) < len(tokens), 1, SECOND_CHOICE)
    worth *= 1 + TIE_BREAK * (options - sizes.min())
    spread = SAME_SIZE / 2 if len(tokens) >= SLOPE_TOKENS else SAME_SIZE

    def agreement(plane: Array) -> float:
        return float((worth * np.exp(-(((options - plane[:, None]) / spread) ** 2))).max(axis=1).sum())

    dice = np.random.default_rng(0)
    planes = [np.full_like(sizes, size) for size in sizes]
    if len(tokens) >= SLOPE_TOKENS:
        planes += [through(dice.choice(len(tokens), 3, replace=False)) for _ in range(TRIALS)]
    return np.asarray(np.exp(through(np.abs(sizes - max(planes, key=agreement)) < SAME_SIZE)))


def _deviation(rim: Disc, expected: Disc) -> float:
    """The most that their shapes differ, in radii."""
    return float(np.abs(expected.moved_to(rim.center).reach(rim.outline) - 1).max())


def _refitted(pyramid: Pyramid, token: Disc, expected: Disc, rims: Sequence[Disc]) -> Disc:
    """The token's rim of the expected size and shape. If it has none, it may really be another size."""
    radius = expected.radius
    starts = [expected.moved_to((x, y)) for x, y in token.center + radius * _SHIFTS]
    fitted = [fit_rim(pyramid, expected, _EXPECTED), *(fit_rim(pyramid, start, EXACT) for start in starts)]
    slack = float(np.clip(abs(math.log(token.radius / radius)) / 2, SAME_SIZE, 2 * SAME_SIZE))
    options = [
        rim
        for rim in (*filter(None, fitted), token, *rims)
        if rim.support >= max(OTHER_RIM, token.support - FAINTER)
        and _has_size(rim, radius, slack)
        and math.dist(rim.center, token.center) < OFF_CENTER * radius
    ]
    return max(options, key=lambda rim: rim.support - _deviation(rim, expected), default=token)


def _widening(pyramid: Pyramid, usual: Sequence[Disc]) -> float:
    """How much wider the true edge is than the rim that most tokens were outlined by."""
    jury = usual[:: max(1, len(usual) // SLOPE_TOKENS)]
    widening = 1.0
    for _ in range(NESTED_RIMS):
        rings = [token.scaled(widening) for token in jury]
        fits = [(ring, fit_rim(pyramid, ring, _AROUND)) for ring in rings]
        # The narrowest gap counts: elsewhere the side wall widens it.
        widths = [
            float(ring.reach(rim.outline).min()) for ring, rim in fits if rim and rim.support >= EDGE_SUPPORT
        ]
        width = float(np.median(widths)) if widths else 1.0
        agreeing = sum(abs(other - width) < 2 * SAME_SIZE for other in widths)
        if width < 1 + SAME_SIZE or agreeing < EDGE_QUORUM * len(jury):
            break
        widening *= width
    return widening

"""How much of a token shows: the surface, a hand or another token may each cover part of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.geometry import sample, scaling
from vision.naming.alignment import POINTS, RIM_FADE, WEIGHTS, Fit, places_of
from vision.naming.classifier import CLEAN_MISFIT
from vision.openings.arcs import RIM, Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, discs
from vision.openings.detector import Spot

WHOLE, DOUBT = 0.94, 0.015
"""Share of a token that must show, which allows for the measurement's error; and its scatter."""
SMALLEST_OVERLAP = 0.05
"""Share of a token. A smaller overlap is none, and up to twice this it counts only if it spoils the art."""
OUT_OF_PLACE = 2.5
"""How many times worse a design fits where it is covered than elsewhere."""
RIM_WORTH = 3.0
"""A rim that runs across the other token counts as much as an error smaller by this logarithm."""
MISSING_RIM = 0.4
"""Share of a rim that may seem to show under a hand."""
PLAIN_ODDS = 3.0
"""The log odds from which a token with no known art may be called whole."""
PLAIN_BLEMISH = 0.35
"""Even on a token that could be named, a worse patch may be something that covers it."""
SUSPECT = 0.4
"""The wholeness of a token that is worth a question."""
MOSTLY_SEEN, NEARLY = 0.65, 0.92
"""Shares of such a token: what the camera must see, and what may show from above."""
DEPTHS = (0.45, 0.9)
"""Token radii from the surface down to a token's face, at the least and at the most."""
MOSTLY = 0.8
"""The share taken to show of a token that something unseen covers."""
ART_THERE = 0.06
"""Share of a design's variance that may go unexplained where its art is taken to show."""
RIM_ELSEWHERE = 0.72
"""Where this much of the rest of a rim shows, a gap in it is no accident of color."""
NO_RIM = 0.15
"""Share of a stretch of rim that can seem to be an edge by chance."""

_SIDES = (math.cos(math.radians(30)) < RIM @ RIM.T).astype(np.float32)
_WHOLE_DISC = scaling(1 / RIM_FADE[1])


@dataclass(frozen=True)
class Showing:
    """The shares of a token that are hidden, by what hides them."""

    surface: float = 0.0
    hand: float = 0.0
    token: float = 0.0
    unseen: float = 0.0
    """Its art and its rim are missing, though nothing was seen to cover it."""
    overhangs: tuple[float, float] = (1.0, 1.0)
    """What the surface hides from straight above, for each of `DEPTHS`."""

    @property
    def share(self) -> float:
        return 1 - self.surface - self.hand - self.token - self.unseen

    @property
    def whole(self) -> bool:
        """To the camera."""
        return self.share >= WHOLE

    @property
    def maybe_whole(self) -> bool:
        """To the players, who look from above, and past a finger."""
        return self.share >= MOSTLY_SEEN and 1 - min(self.surface, *self.overhangs) - self.token >= NEARLY

    @property
    def wholeness(self) -> float:
        """From 0 to 1: how surely it is whole to the players."""
        share = self.share + max(0, self.surface - max(self.overhangs))
        wholeness = 1 / (1 + math.exp((WHOLE - share) / DOUBT))
        return max(wholeness, SUSPECT) if self.maybe_whole else min(wholeness, SUSPECT / 2)


def showing_of(fit: Fit, named: bool, others: Sequence[Fit], closeup: Closeup, arcs: Arcs) -> Showing:
    """Unless its art is `named` and fits cleanly, a token's rim has to vouch for it."""
    inside = _at(closeup.depth, fit.pose) > 0
    hand = inside & _under_a_hand(fit, named, inside, closeup, arcs)
    token = inside & ~hand & _under_tokens(fit, others, closeup, arcs)
    flawed = not named or fit.blemish > PLAIN_BLEMISH or fit.misfit > CLEAN_MISFIT
    suspect = flawed and broken_rim(fit, arcs, RIM_ELSEWHERE)
    return _showing(fit.pose, closeup, float(hand.mean()), float(token.mean()), suspect)


def showing_of_stranger(spot: Spot, above: list[Array], closeup: Closeup) -> Showing:
    """For a token with no art to go by. `above` are the centers of those that would lie on top of it."""
    pose, tops = scaling(TOKEN_RADIUS, spot.center), discs(closeup.depth.shape, above, 1).astype(np.float32)
    inside = _at(closeup.depth, pose) > 0
    hand = inside & (_at(closeup.hand, pose) > 0.5)
    token = inside & ~hand & (_at(tops, pose) > 0.5)
    suspect = spot.log_odds < PLAIN_ODDS or spot.share < WHOLE
    return _showing(pose, closeup, float(hand.mean()), float(token.mean()), suspect)


def _showing(pose: Array, closeup: Closeup, hand: float, token: float, suspect: bool) -> Showing:
    """A token seems nearer to the camera than it is, by its depth times the lean."""
    surface, shallow, deep = (
        float(np.mean(_at(closeup.depth, scaling(1, depth * TOKEN_RADIUS * closeup.lean) @ pose) <= 0))
        for depth in (0, *DEPTHS)
    )
    unseen = suspect * max(0, 1 - surface - hand - token - MOSTLY)
    return Showing(surface, hand, token, unseen, (shallow, deep))


def _under_a_hand(fit: Fit, named: bool, inside: Array, closeup: Closeup, arcs: Arcs) -> Array:
    """A hand's mask is rough, and takes in its shadow. Where the art and the rim show, no hand lies."""
    masked = inside & (_at(closeup.hand, fit.pose) > 0.5)
    if not masked.any():
        return masked
    edge, seen = arcs.along(fit.center, fit.radius)
    beneath = sample(closeup.hand, (fit.center + fit.radius * RIM)[None])[0] > 0.5
    rim_shows = edge[beneath].sum() >= MISSING_RIM * seen[beneath].sum()
    art_shows = named
    if masked.mean() < 0.5:
        art_shows = (
            _error(fit, masked) < OUT_OF_PLACE * _error(fit, inside & ~masked) + ART_THERE * fit.unit**2
        )
    return np.zeros_like(masked) if rim_shows and art_shows else masked


def _under_tokens(fit: Fit, others: Sequence[Fit], closeup: Closeup, arcs: Arcs) -> Array:
    """Of two tokens, the upper one's design explains their overlap, and its rim runs across the other."""
    covered = np.zeros(len(POINTS), bool)
    for other in others:
        ours, theirs = _within(fit.pose, other, closeup), _within(other.pose, fit, closeup)
        if ours.mean() < SMALLEST_OVERLAP or not theirs.any():
            continue
        there, rims = _error(fit, ours), _rim(other, fit, arcs) - _rim(fit, other, arcs)
        plain = ours.mean() > 2 * SMALLEST_OVERLAP or there > OUT_OF_PLACE * _error(fit, ~ours)
        if plain and math.log(there / _error(other, theirs)) + RIM_WORTH * rims > 0:
            covered |= _within(fit.pose @ _WHOLE_DISC, other, closeup)
    return covered


def broken_rim(fit: Fit, arcs: Arcs, elsewhere: float = 0) -> bool:
    """The rim is missing for the width of a finger, while this share of the rest of it shows."""
    edge, seen = arcs.along(fit.center, fit.radius)
    edges, lengths = _SIDES @ edge, _SIDES @ seen
    in_view = (lengths > 0.8 * _SIDES[0].sum()) & arcs.clear_of_the_wall(fit.center, fit.radius)
    missing = in_view & (edges < NO_RIM * lengths)
    return bool(np.any(missing & (edge.sum() - edges > elsewhere * (seen.sum() - lengths))))


def _rim(fit: Fit, other: Fit, arcs: Arcs) -> float:
    """How well one token's rim shows where it crosses the other."""
    edge, seen = arcs.along(fit.center, fit.radius)
    crossing = np.hypot(*(fit.center + fit.radius * RIM - other.center).T) < other.radius
    return float(edge[crossing].sum() / (seen[crossing].sum() + 1))


def _at(layer: Array, pose: Array) -> Array:
    """A layer of the close-up at points that cover the whole token evenly."""
    return sample(layer, places_of(pose @ _WHOLE_DISC)).ravel()


def _within(pose: Array, other: Fit, closeup: Closeup) -> Array:
    """Which of `POINTS`, at this pose, lie on the other token."""
    places = places_of(pose)
    return np.asarray(
        (np.hypot(*(places[0] - other.center).T) < other.radius) & (sample(closeup.depth, places)[0] > 0)
    )


def _error(fit: Fit, where: Array) -> float:
    weights = WEIGHTS * where + 1e-3 / len(POINTS)
    return float((weights @ np.square(fit.residual)).sum() * fit.unit**2 / weights.sum()) + 1

"""Tells whether a piece of a token shows that is too small to be named: a sliver."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.openings.arcs import STEP, Arcs, around, band
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.edges import channel_mean, wall_directions

WEIGHTS = {
    "rim": 7.8,
    "rim beside": -3.7,
    "size": 1.0,
    "foreign": 9.0,
    "foreign beyond": -9.5,
    "lighter": 1.1,
}
"""Log odds of a token for each sign at its strongest, from a logistic regression on rendered boxes."""
NO_SIGN = -7.1
"""Log odds of a token where there is no sign of one."""
FULL_SIZE, LEAST_SIZE = 0.13, 0.03
"""Shares of a token: what shows clear of the wall of the smallest sliver that matters, and of any."""
FULL_STEP = 0.3
"""Logarithm of brightness. A patch this much darker than its surroundings may well be a shadow."""
FOREIGN_PATCH = 0.15
"""Share of a token. This much foreign color counts in full, and a quarter of it half as much."""
BELOW_THE_EDGE = 0.22
"""Share of the opening's edge that must show beside a sliver. A finger or a stray lid covers it."""
SOME_RIM = 0.3
"""Share of its rim that a sliver must show. Color alone blames nobody."""
FINGER = 1.0
"""Token radii across a child's fingertip."""

_FINGER = np.ones((round(FINGER * TOKEN_RADIUS / STEP) + 1,) * 2, np.uint8)
_DISC, _INSIDE, _BEYOND = band(0, 0.96), band(0.65, 0.96), band(1.08, 1.35)


@dataclass(frozen=True, eq=False)
class Sliver:
    """The place that is most like the piece of a token, however little that is."""

    center: Array
    signs: dict[str, float]
    """The strength of each sign in `WEIGHTS`."""
    log_odds: float
    below: bool
    """The opening's edge runs across it, so it lies under the surface and not on top."""
    rimmed: bool
    """It ends in a sharp arc, and so is no reflection, stain or unknown print."""


def signs_of_tokens(arcs: Arcs, logs: Array, foreign: Array, bare: Array) -> dict[str, Array]:
    """For a token centered on every `STEP`th pixel, the strength of each sign in `WEIGHTS`."""
    shown, brightness = bare.astype(np.float32), channel_mean(logs[::STEP, ::STEP])
    layers = cv2.merge([shown, foreign, (brightness - brightness.mean()) * shown])
    disc, inside, beyond = (around(layers, kernel) for kernel in (_DISC, _INSIDE, _BEYOND))
    step = inside[..., 2] / (inside[..., 0] + 0.005) - beyond[..., 2] / (beyond[..., 0] + 0.005)
    return {
        "rim": arcs.supports,
        "rim beside": arcs.beside(),
        "size": np.minimum(disc[..., 0] / FULL_SIZE, 1),
        "foreign": np.sqrt(np.clip(disc[..., 1] / FOREIGN_PATCH, 0, 1)),
        "foreign beyond": beyond[..., 1] / (beyond[..., 0] + 0.005),
        "lighter": np.clip(step / FULL_STEP, -1, 1),
    }


def likeliest_sliver(
    closeup: Closeup, arcs: Arcs, edges: Array, foreign: Array, signs: dict[str, Array]
) -> Sliver:
    log_odds = NO_SIGN + np.sum([WEIGHTS[name] * sign for name, sign in signs.items()], 0)
    log_odds[signs["size"] < LEAST_SIZE / FULL_SIZE] = NO_SIGN
    row, column = np.unravel_index(log_odds.argmax(), log_odds.shape)
    center = np.array([column, row], np.float64) * STEP
    return Sliver(
        center,
        {name: float(sign[row, column]) for name, sign in signs.items()},
        float(log_odds[row, column]),
        _edge_beside(center, foreign, closeup.depth, edges) > BELOW_THE_EDGE,
        float(signs["rim"][row, column]) > SOME_RIM and arcs.sharp(center),
    )


def _edge_beside(center: Array, foreign: Array, depth: Array, edges: Array) -> float:
    """How well the opening's edge shows where a token here, or its foreign colors, would pass under it.

    This is the weakest stretch that is as long as a finger is wide.
    """
    patches = cv2.connectedComponents((foreign > 0.5).view(np.uint8))[1]
    disc = np.zeros(foreign.shape, np.uint8)
    cv2.circle(
        disc, (center // STEP).astype(int).tolist(), round(0.8 * TOKEN_RADIUS / STEP), (1,), cv2.FILLED
    )
    thing = np.isin(patches, patches[(disc > 0) & (patches > 0)]).view(np.uint8)
    outline = np.abs(depth[::STEP, ::STEP]) < 0.6 * STEP / TOKEN_RADIUS
    beside = outline & (cv2.max(cv2.dilate(thing, _FINGER), disc) > 0)
    along = cv2.dilate((edges * wall_directions(depth)).sum(2), np.ones((3, 3), np.uint8))[::STEP, ::STEP]
    sums = around(cv2.merge([along * outline, outline.astype(np.float32)]), band(0, FINGER / 2))
    return float((sums[beside, 0] / sums[beside, 1]).min(initial=1))

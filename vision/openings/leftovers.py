"""What is left over in an opening, once lakebed, shadows, a hand and the named tokens are accounted for.

It may be a sliver, or a token whose design could not be told.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.openings.arcs import Arcs, around, band
from vision.openings.closeup import STEP, TOKEN_RADIUS, Closeup, discs
from vision.openings.edges import wall_directions
from vision.openings.lakebed import Bed
from vision.openings.matching import SAME_TOKEN

WEIGHTS = {
    "rim": 6.8,
    "unprinted rim": 6.4,
    "rim beside": -7.4,
    "size": 2.3,
    "foreign": 2.5,
    "foreign beyond": -7.7,
    "foreign where known": 3.4,
}
NO_SIGN = -10.0
"""Log odds of a token: for each sign at its strongest, and with none. `python -m tools.fit_leftovers`."""
FULL_SIZE, LEAST_SIZE = 0.13, 0.03
"""Shares of a token: what shows clear of the wall of the smallest sliver that matters, and of any."""
FOREIGN_PATCH = 0.15
"""Share of a token. This much foreign color counts in full, and a quarter of it half as much."""
BELOW_THE_EDGE = 0.22
"""Share of the opening's edge that must show beside a sliver. A finger or a stray lid covers it."""
FINGER = 1.0
"""Token radii across a child's fingertip."""
WORTH_A_FIT, WORTH_A_SLIVER, WORTH_ASKING = -3.0, -2.0, -1.0
"""Log odds from which designs are tried on a leftover, and on one that is cut off, and it is listed."""
APART, OWN_RIM = 1.7, 0.7
"""What is within so many token radii of a likelier token is part of it, unless it shows this much rim."""

_FINGER = np.ones((round(FINGER * TOKEN_RADIUS / STEP) + 1,) * 2, np.uint8)
_NEAR = np.ones((5, 5), np.uint8)
_DISC, _BEYOND = band(0, 0.96), band(1.08, 1.35)


@dataclass(frozen=True, eq=False)
class Leftover:
    """A place that may hold a token, or a piece of one."""

    center: Array
    signs: dict[str, float]
    """The strength of each sign in `WEIGHTS`."""
    log_odds: float
    below: bool
    """The opening's edge runs across it, so it lies under the surface and not on top."""
    afloat: bool
    """Bare lakebed lies all round its colors, so they are no piece of something that is mostly hidden."""


def signs_of_tokens(arcs: Arcs, bed: Bed) -> dict[str, Array]:
    """For a token centered on every `STEP`th pixel, the strength of each sign in `WEIGHTS`."""
    bare = bed.bare.astype(np.float32)
    disc, beyond = (around(bare, kernel) + 0.005 for kernel in (_DISC, _BEYOND))
    return {
        "rim": arcs.supports,
        "unprinted rim": arcs.supports_without(bed.printed),
        "rim beside": arcs.beside(),
        "size": np.minimum(disc / FULL_SIZE, 1),
        "foreign": np.sqrt(np.clip(around(bed.foreign, _DISC) / FOREIGN_PATCH, 0, 1)),
        "foreign beyond": around(bed.foreign, _BEYOND) / beyond,
        "foreign where known": np.sqrt(np.clip(around(bed.foreign * bed.known, _DISC) / FOREIGN_PATCH, 0, 1)),
    }


def leftovers(closeup: Closeup, arcs: Arcs, bed: Bed, tokens: list[Array]) -> list[Leftover]:
    """The likeliest place beside the centers of some tokens, then any others where a token is likely."""
    signs = signs_of_tokens(arcs, bed)
    log_odds = NO_SIGN + np.sum([WEIGHTS[name] * sign for name, sign in signs.items()], 0)
    log_odds[signs["size"] < LEAST_SIZE / FULL_SIZE] = NO_SIGN
    rows, columns = np.indices(log_odds.shape) * STEP
    apart = np.where(signs["rim"] > OWN_RIM, SAME_TOKEN, APART * TOKEN_RADIUS)
    patches = cv2.connectedComponents((bed.foreign > 0.5).view(np.uint8))[1]
    found: list[Leftover] = []
    while True:
        for x, y in [found[-1].center] if found else tokens:
            log_odds[np.hypot(columns - x, rows - y) < apart] = NO_SIGN
        _, odds, _, (x, y) = cv2.minMaxLoc(log_odds)
        if found and odds < WORTH_ASKING:
            return found
        center = np.array([x, y], np.float64) * STEP
        disc = discs(patches.shape, [center], 0.8, STEP)
        colors = np.isin(patches, patches[disc & (patches > 0)]).view(np.uint8)
        afloat = bool(colors.any() and bed.bare[cv2.dilate(colors, _NEAR) > 0].all())
        beside = disc | (cv2.dilate(colors, _FINGER) > 0)
        below = odds < WORTH_ASKING or _edge_in(beside, closeup.depth, arcs.edges) > BELOW_THE_EDGE
        here = {name: float(sign[y, x]) for name, sign in signs.items()}
        found.append(Leftover(center, here, odds, below, afloat))


def _edge_in(beside: Array, depth: Array, edges: Array) -> float:
    """How well the opening's edge shows in a mask, on its weakest stretch of a finger's width."""
    depth = depth[::STEP, ::STEP]
    outline = (np.abs(depth) < 0.6 * STEP / TOKEN_RADIUS).astype(np.float32)
    wall = cv2.resize(wall_directions(depth), edges.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    along = cv2.dilate(cv2.transform(edges * wall, np.ones((1, 2))), np.ones((3, 3), np.uint8))[
        ::STEP, ::STEP
    ]
    sums, lengths = (
        cv2.blur(layer, _FINGER.shape)[beside * outline > 0] for layer in (along * outline, outline)
    )
    return float((sums / lengths).min(initial=1))

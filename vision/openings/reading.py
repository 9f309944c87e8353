"""Everything that one look at an opening made out, in the close-up's own pixels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.geometry import depth_inside
from vision.naming.classifier import Classifier
from vision.observation import Waters
from vision.openings.arcs import STEP, WALL, Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.edges import edge_directions, log_colors, slip_of, slipped
from vision.openings.finds import Find, find_tokens
from vision.openings.lakebed import Lakebed
from vision.openings.search import Search
from vision.openings.waters import Sliver, likeliest_sliver, signs_of_tokens

CLEAR, NOT_CLEAR = 0.5, 0.1
"""Clearness above which the waters are clear, and below which they are not. Between, nobody is blamed."""
UNSURE = 0.3
"""The clearness of waters that could not be seen well enough."""
HIDES_A_SLIVER = 0.08
"""Share of an opening. A hand that hides more may hide a sliver, or pass for one."""
GLARE = 0.1
"""Share of a token's size. A larger burnt-out patch may hide a sliver, or pass for one."""
HIDES_A_TOKEN = 0.55
"""Token radii: the radius of an unseen patch that can make a whole token pass unnoticed."""


@dataclass(frozen=True, eq=False)
class Reading:
    closeup: Closeup
    slip: Array
    """(2,) pixels from where the opening was expected to where its edge was seen."""
    rims: Array
    """`Arcs.supports`."""
    finds: tuple[Find, ...]
    unseen: float
    hiding: bool
    sliver: Sliver | None = None
    foreign: Array | None = None
    """These two are looked at only in a whole opening with no finds."""

    @cached_property
    def clearness(self) -> float | None:
        if any(find.label != UNKNOWN for find in self.finds):
            return 0.0
        if not self.finds and self.sliver is None:
            return None
        if np.sum(self.closeup.washed[self.closeup.clearance > WALL]) > GLARE * math.pi * TOKEN_RADIUS**2:
            return UNSURE
        if self.sliver is None:
            return 0.0
        if self.unseen > HIDES_A_SLIVER:
            return UNSURE
        clearness = 1 / (1 + math.exp(self.sliver.log_odds))
        return clearness if self.sliver.below and self.sliver.rimmed else max(clearness, UNSURE)

    @property
    def waters(self) -> Waters:
        clearness = self.clearness
        if clearness is None or NOT_CLEAR <= clearness <= CLEAR:
            return Waters.NOT_SEEN
        return Waters.CLEAR if clearness > CLEAR else Waters.NOT_CLEAR


def read(
    closeup: Closeup, outline: Array, classifier: Classifier, lakebed: Lakebed, where: Array | None = None
) -> Reading:
    """`outline` is `Framing.depth`. With `where`, only tokens centered in that mask are looked for."""
    logs = log_colors(closeup)
    edges = edge_directions(logs, closeup.depth)
    slip = slip_of(edges, outline)
    closeup = replace(slipped(closeup, slip), washed=closeup.washed * lakebed.outshone(closeup))
    arcs = Arcs(closeup, logs, edges)
    finds = tuple(find_tokens(Search(closeup, arcs, classifier), where))
    covered = _covered(closeup, finds)
    unseen = float(covered[closeup.depth > 0].sum() / max(1, np.sum(closeup.depth > 0)))
    hiding = _could_hide_a_token(covered, closeup.depth)
    if finds or where is not None:
        return Reading(closeup, slip, arcs.supports, finds, unseen, hiding)
    bare = (arcs.shown > covered)[::STEP, ::STEP]
    foreign = lakebed.foreign(closeup, logs, bare)
    sliver = likeliest_sliver(closeup, arcs, edges, foreign, signs_of_tokens(arcs, logs, foreign, bare))
    return Reading(closeup, slip, arcs.supports, finds, unseen, hiding, sliver, foreign)


def _covered(closeup: Closeup, finds: tuple[Find, ...]) -> Array:
    """A uint8 mask of what a hand or glare kept from being read. A token that was named there was read."""
    covered = ((closeup.hand > 0.5) | (closeup.washed > 0.5)).astype(np.uint8)
    for find in finds:
        if find.showing.whole and find.candidates:
            cv2.circle(covered, find.center.round().astype(int).tolist(), TOKEN_RADIUS, (0,), cv2.FILLED)
    return covered


def _could_hide_a_token(covered: Array, depth: Array) -> bool:
    return bool(
        covered.any() and depth_inside(covered)[depth > 1].max(initial=0) > HIDES_A_TOKEN * TOKEN_RADIUS
    )

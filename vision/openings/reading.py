"""One look at an opening: tokens are named, the lakebed explains what it can, and the rest is left over."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.geometry import depth_inside
from vision.naming.classifier import Classifier
from vision.observation import Waters
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, discs
from vision.openings.edges import edge_directions, log_colors, slipped
from vision.openings.finds import SOME_RIM, WITHOUT_A_RIM, Find, find_of_leftover, find_tokens
from vision.openings.lakebed import Bed, Lakebed
from vision.openings.leftovers import Leftover, leftovers
from vision.openings.matching import DesignMatcher
from vision.openings.visibility import MOSTLY_SEEN

CLEAR, NOT_CLEAR = 0.5, 0.1
"""Clearness above which the waters are clear, and below which they are not. Between, nobody is blamed."""
UNSURE = 0.3
"""The clearness of waters that could not be seen well enough."""
MAYBE_PRINT = 0.05
"""The least clearness with only a rim in view, or only art. The lakebed's print may have either."""
ART, SOME_COLOR = 0.7, 0.015
"""Token radii within which a rim adds no color, and the share of a token that must have some there."""
PERFECT_RIM = 0.9
"""Share of its rim that must show for a token that is only like a design to make a foul."""
HIDES_A_SLIVER = 0.08
"""Share of an opening. A hand that hides more may hide a sliver, or pass for one."""
GLARE = 0.1
"""Share of a token's size. A larger burnt-out patch may hide a sliver, or pass for one."""
HIDES_A_TOKEN = 0.55 * TOKEN_RADIUS
"""Pixels: the radius of an unseen patch that can make a whole token pass unnoticed."""
CONTACT_SHADOW = 1.15
"""Token radii from a token's center to bare lakebed."""


@dataclass(frozen=True, eq=False)
class Reading:
    """Places are in the close-up's own pixels."""

    closeup: Closeup
    rims: Array
    """`Arcs.supports`."""
    finds: tuple[Find, ...]
    unseen: float = 0.0
    hiding: bool = True
    bed: Bed | None = None
    leftovers: tuple[Leftover, ...] = ()
    clearness: float | None = None

    @property
    def waters(self) -> Waters:
        if self.clearness is None or NOT_CLEAR <= self.clearness <= CLEAR:
            return Waters.NOT_SEEN
        return Waters.CLEAR if self.clearness > CLEAR else Waters.NOT_CLEAR


def read(
    closeup: Closeup, outline: Array, classifier: Classifier, lakebed: Lakebed | None, where: Array
) -> Reading:
    """Looks for tokens centered in the mask `where`. `outline` is `Framing.depth`.

    With no `lakebed` it is a glance, which finds only the tokens that are plain to see.
    """
    logs = log_colors(closeup)
    edges = edge_directions(logs, closeup.depth)
    closeup = slipped(closeup, edges, outline)
    arcs = Arcs(closeup, logs, edges)
    matcher = DesignMatcher(closeup, arcs, classifier)
    finds = find_tokens(matcher, where, thorough=lakebed is not None)
    if lakebed is None:
        return Reading(closeup, arcs.supports, tuple(finds))
    glare = (closeup.washed > 0.5) & lakebed.outshone(closeup)
    covered = (closeup.hand > 0.5) | glare
    tokens = discs(logs.shape, [find.center for find in finds if find.rim > SOME_RIM], CONTACT_SHADOW)
    bed = lakebed.explain(closeup, logs, arcs.shown > covered, tokens)
    prints = [find for find in finds if bed.shows_print_at(find.center, find.rim)]
    finds = [find for find in finds if find not in prints]
    left = leftovers(closeup, arcs, bed, [find.center for find in finds])
    covered &= ~discs(
        logs.shape, [find.center for find in finds if find.showing.whole and find.candidates], 1
    )
    unseen = float(covered[closeup.depth > 0].sum() / max(1, np.sum(closeup.depth > 0)))
    clearness = 0.0 if finds else _clearness(left[0], arcs)
    if unseen > HIDES_A_SLIVER or np.sum(covered * glare * arcs.shown) > GLARE * math.pi * TOKEN_RADIUS**2:
        clearness = UNSURE
    for leftover in left:
        x, y = leftover.center.astype(int)
        if not where[y, x] or bed.shows_print_at(leftover.center):
            continue
        find = find_of_leftover(matcher, leftover, finds)
        if find and (find.named or find.showing.maybe_whole or _clearness(leftover, arcs) < NOT_CLEAR):
            finds.append(find)
    # What is as like a design as it is like the print may be either.
    finds += [replace(one, label=UNKNOWN, confidence=0) for one in prints if one.named and one.showing.whole]
    if finds:
        clearness = 0.0 if any(find.named for find in finds) else min(clearness, UNSURE)
        plain = any(_is_no_print(find, bed) for find in finds)
        clearness = clearness if plain else max(clearness, MAYBE_PRINT)
    hiding = bool(unseen and depth_inside(covered)[closeup.depth > 1].max(initial=0) > HIDES_A_TOKEN)
    return Reading(closeup, arcs.supports, tuple(finds), unseen, hiding, bed, tuple(left), clearness)


def _is_no_print(find: Find, bed: Bed) -> bool:
    """Round print can have a token's rim, and a piece of it can be a little like a design."""
    rimmed = find.rim > (SOME_RIM if find.named else PERFECT_RIM) and bool(find.candidates or find.named)
    sure = find.confidence > WITHOUT_A_RIM and find.showing.share >= MOSTLY_SEEN
    return rimmed and (sure or bed.color_at(find.center, ART) > SOME_COLOR)


def _clearness(leftover: Leftover, arcs: Arcs) -> float:
    """Only what lies under the surface and ends in a sharp arc blames anybody.

    A finger lies on top, and neither a reflection nor print that no photo showed has such an edge.
    """
    clearness = 1 / (1 + math.exp(leftover.log_odds))
    if clearness > UNSURE:
        return clearness
    rimmed = leftover.signs["unprinted rim"] > SOME_RIM and arcs.sharp(leftover.center)
    return clearness if leftover.below and rimmed else UNSURE

"""Decides which of the detector's spots are tokens, what each is called, and whether it is whole."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.naming.alignment import Fit
from vision.naming.classifier import SURE
from vision.openings.arcs import Arcs
from vision.openings.detector import Spot
from vision.openings.matching import SAME_TOKEN, DesignMatcher
from vision.openings.visibility import (
    MOSTLY,
    MOSTLY_SEEN,
    PLAIN_ODDS,
    WHOLE,
    Showing,
    broken_rim,
    showing_of,
    showing_of_stranger,
)

FLAW = (0.1, 3.0)
"""The blemish allowed in the lake, and how much more per misfit. Worse may be an untaught look-alike."""
SHADOW = 12.0
"""Gray levels by which a neighbor's shadow may blemish a token, which on a plain design is a lot."""
GOOD_ENOUGH = 0.68
"""The confidence from which a token needs no second try."""
TELLING_SHARE, TELLING_MISFIT = 0.3, 0.45
"""The share of a token that must show for designs to be tried, and the misfit up to which one places it."""
ART = 5.0
"""The log odds that a design adds, if all of it shows and it is more than rings."""
MISFITS, PRINTED = (0.05, 0.2), (0.3, 0.6)
"""The misfits, and the likenesses to the lakebed's print, between which that fades to nothing."""
SOME_RIM, RIM_WORTH, MORE_THAN_RINGS = 0.4, 2.5, 0.45
"""The share of a named token's rim that adds so many log odds, if its design is so telling."""
SHARE_SCATTER = 0.15
"""Of two tokens that overlap, one is on top if the detector sees so much more of it."""
DOUBTFUL = 1.5
"""The log odds from which a token may be named, or the thinnest sliver listed. A whole one is from 0."""


@dataclass(frozen=True, eq=False)
class Find:
    """A token, placed in the close-up."""

    spot: Spot
    log_odds: float
    """The detector's, and what its art adds."""
    fit: Fit | None = None
    """None for a token that is like no design."""
    label: str = UNKNOWN
    confidence: float = 0.0
    candidates: tuple[str, ...] = ()
    showing: Showing = field(default_factory=Showing)
    rimmed: bool = False
    """Its rim shows, and agrees with the detector and with a design that is more than rings."""

    @property
    def center(self) -> Array:
        return self.fit.center if self.fit else self.spot.center

    @property
    def named(self) -> bool:
        return self.label != UNKNOWN

    @property
    def faint(self) -> bool:
        return not self.named and self.log_odds <= PLAIN_ODDS


def find_tokens(spots: Sequence[Spot], matcher: DesignMatcher, arcs: Arcs) -> list[Find]:
    """The `spots` come with the likeliest first."""
    finds: list[Find] = []
    for spot in spots:
        least = DOUBTFUL * (1 - spot.share)
        # Beside another token, a faint sliver decides nothing.
        if spot.log_odds + _worth_of_art(spot) * (not finds or spot.share > MOSTLY_SEEN) > least:
            find = _find_at(spot, matcher, arcs)
            twins = [other for other in finds if math.dist(find.center, other.center) < SAME_TOKEN]
            if find.log_odds > least and all(_merit(find) > _merit(other) for other in twins):
                finds = [*(other for other in finds if other not in twins), find]
    finds = [replace(find, showing=_showing(find, finds, matcher, arcs)) for find in finds]
    # A faint one that lies under another is more often that one's art or shadow.
    return [find for find in finds if not (find.faint and find.showing.token)]


def _merit(find: Find) -> float:
    """Of two readings of one token, the better fit places it, even where its art adds no odds."""
    return find.log_odds - ART * (find.fit.misfit if find.fit else TELLING_MISFIT)


def _worth_of_art(spot: Spot) -> float:
    """The log odds that a perfect fit adds."""
    return ART * float(np.interp(spot.printed, PRINTED, (1, 0))) * math.sqrt(spot.share)


def _find_at(spot: Spot, matcher: DesignMatcher, arcs: Arcs) -> Find:
    """With the design that fits best as it is, or with a shadow lifted."""
    rivals = matcher.fits_near(spot.center) if spot.share > TELLING_SHARE else []
    if not rivals:
        return Find(spot, spot.log_odds)
    find = _judge(spot, matcher, arcs, rivals)
    if find.confidence < GOOD_ENOUGH and spot.share > MOSTLY_SEEN:
        rivals = matcher.relit(rivals)
        relit = _judge(spot, matcher, arcs, rivals)
        # A rim shows through a shadow, but not through a dark finger that would pass for one.
        if relit.confidence > find.confidence and not broken_rim(rivals[0], arcs):
            return relit
    return find


def _judge(spot: Spot, matcher: DesignMatcher, arcs: Arcs, rivals: Sequence[Fit]) -> Find:
    fit, naming = rivals[0], matcher.classifier.judge(rivals)
    if fit.misfit > TELLING_MISFIT:
        return Find(spot, spot.log_odds)
    telling = matcher.classifier.template(fit.design).telling
    art = _worth_of_art(spot)
    log_odds = spot.log_odds + art * float(np.interp(fit.misfit / telling, MISFITS, (1, 0)))
    flaw = fit.blemish / (FLAW[0] + FLAW[1] * fit.misfit + (SHADOW / fit.unit) ** 2)
    confidence = min(naming.confidence, float(np.interp(flaw, (0.5, 1, 3), (1, SURE, 0))))
    confidence *= log_odds > (DOUBTFUL if art else PLAIN_ODDS)
    label = naming.label if confidence >= SURE else UNKNOWN
    agreed = confidence >= SURE and spot.log_odds > DOUBTFUL and telling > MORE_THAN_RINGS and art > 0
    rimmed = agreed and arcs.support(fit.center, fit.radius) > SOME_RIM
    return Find(spot, log_odds + RIM_WORTH * rimmed, fit, label, confidence, naming.candidates, rimmed=rimmed)


def _showing(find: Find, finds: Sequence[Find], matcher: DesignMatcher, arcs: Arcs) -> Showing:
    others = [other for other in finds if other is not find]
    if find.fit is None:
        above = (it for it in others if it.named or it.spot.share > find.spot.share + SHARE_SCATTER)
        return showing_of_stranger(find.spot, [it.center for it in above], matcher.closeup)
    showing = showing_of(find.fit, find.named, [it.fit for it in others if it.fit], matcher.closeup, arcs)
    if showing.token and find.candidates and (find.spot.share > WHOLE or all(it.faint for it in others)):
        # What seems to lie on top of it may be a shadow, so the players are asked.
        return replace(showing, token=0, unseen=max(showing.unseen, min(showing.token, 1 - MOSTLY)))
    return showing

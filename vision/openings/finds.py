"""Decides which fits are tokens, what each is called, and whether it is whole."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.geometry import sample
from vision.naming.alignment import Fit
from vision.naming.classifier import SURE
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.leftovers import OWN_RIM, WORTH_A_FIT, WORTH_A_SLIVER, WORTH_ASKING, Leftover
from vision.openings.matching import PROMISING, DesignMatcher
from vision.openings.visibility import Showing, broken_rim, showing_of, showing_of_stranger

RIM_NEEDED = ((0.04, 0.14, 0.2, 0.45), (0.15, 0.4, 0.56, 0.7))
"""Misfits, and the share of rim that must show at each: pieces of two tokens can look like a third."""
FLAW = (0.1, 3.0)
"""The blemish allowed in the lake, and how much more per misfit. Worse may be an untaught look-alike."""
SHADOW = 12.0
"""Gray levels by which a neighbor's shadow may blemish a token, which on a plain design is a lot."""
MAYBE_WHOLE = 0.8
"""Token radii inside the opening. A token whose center is farther out is cut off in any light."""
SOME_RIM = 0.4
"""Share of a rim that makes a token likely, where its colors could be a shadow or a piece of anything."""
WITHOUT_A_RIM = 0.68
"""The confidence from which a token needs no second try, nor a sharp rim. A reflection can get less."""
PLAIN_ART = 0.2
"""The misfit up to which art alone is worth a question. Rings count for nothing, as a reflection has them."""
TELLING_MISFIT, TELLING_SHARE = 0.3, 1 / 3
"""The misfit up to which a design says what a leftover could be, and the share of a token that must show."""


@dataclass(frozen=True, eq=False)
class Find:
    """A token, placed in the close-up."""

    center: Array
    rim: float
    """Share of its visible rim that is an edge."""
    fit: Fit | None = None
    """None for a token that is like no design."""
    label: str = UNKNOWN
    confidence: float = 0.0
    candidates: tuple[str, ...] = ()
    showing: Showing = field(default_factory=Showing)

    @property
    def named(self) -> bool:
        return self.label != UNKNOWN


def find_tokens(matcher: DesignMatcher, where: Array, thorough: bool) -> list[Find]:
    """The tokens centered in a mask. A `thorough` look also lifts shadows."""
    finds = [(_best if thorough else _judge)(matcher, rivals) for rivals in matcher.fits(where)]
    sure = [find for find in finds if _believable(find, matcher.arcs)]
    # Art whose middle lies on a token is that token's own.
    apart = (one for one in finds if all(math.dist(one.center, it.center) > TOKEN_RADIUS for it in sure))
    rimless = (_by_art_alone(find, matcher) for find in apart if thorough)
    return [*(_placed(find, sure, matcher) for find in sure), *filter(None, rimless)]


def find_of_leftover(matcher: DesignMatcher, leftover: Leftover, others: Sequence[Find]) -> Find | None:
    """A token that was overlooked, one to ask about, or a sliver. None if too little speaks for any."""
    center, rim = leftover.center, matcher.arcs.support(leftover.center)
    stranger = Find(center, rim, showing=showing_of_stranger(center, rim, matcher.closeup))
    # What is cut off lies under the surface, or it is a fingertip.
    placed = leftover.below or (rim > OWN_RIM and stranger.showing.maybe_whole)
    if leftover.log_odds < WORTH_A_FIT or not placed:
        return None
    vouched = leftover.afloat or leftover.signs["unprinted rim"] > SOME_RIM or leftover.log_odds > 0
    decides_the_waters = not others and leftover.log_odds > WORTH_A_SLIVER
    rivals = matcher.fits_near(center) if stranger.showing.maybe_whole or decides_the_waters else []
    if rivals and (find := _best(matcher, rivals)).fit and find.fit.misfit < TELLING_MISFIT:
        find = _placed(find, others, matcher)
        if find.showing.share > TELLING_SHARE:
            if _believable(find, matcher.arcs) or (leftover.afloat and find.confidence > WITHOUT_A_RIM):
                return find
            stranger, vouched = replace(stranger, candidates=find.candidates), vouched or find.named
    return stranger if vouched and leftover.log_odds > WORTH_ASKING else None


def _best(matcher: DesignMatcher, rivals: Sequence[Fit]) -> Find:
    """The match as it is, or with a shadow lifted."""
    find = _judge(matcher, rivals)
    inside = sample(matcher.closeup.depth, find.center[None, None]).item() > MAYBE_WHOLE
    if find.confidence >= WITHOUT_A_RIM or find.rim < SOME_RIM or not inside:
        return find
    rivals = matcher.relit(rivals)
    relit = _judge(matcher, rivals)
    # A rim shows through a shadow, but not through a dark finger that would pass for one.
    return relit if relit.confidence > find.confidence and not broken_rim(rivals[0], matcher.arcs) else find


def _judge(matcher: DesignMatcher, rivals: Sequence[Fit]) -> Find:
    fit, naming = rivals[0], matcher.classifier.judge(rivals)
    flaw = fit.blemish / (FLAW[0] + FLAW[1] * fit.misfit + (SHADOW / fit.unit) ** 2)
    confidence = min(naming.confidence, float(np.interp(flaw, (0.5, 1, 3), (1, SURE, 0))))
    label, rim = naming.label if confidence >= SURE else UNKNOWN, matcher.arcs.support(fit.center, fit.radius)
    return Find(fit.center, rim, fit, label, confidence, naming.candidates)


def _believable(find: Find, arcs: Arcs) -> bool:
    misfit = find.fit.misfit if find.fit else PROMISING
    rimmed = misfit < PROMISING and find.rim > float(np.interp(misfit, *RIM_NEEDED))
    return rimmed and (find.confidence > WITHOUT_A_RIM or arcs.sharp(find.center))


def _by_art_alone(find: Find, matcher: DesignMatcher) -> Find | None:
    """With no rim to vouch for it, a token is neither named nor whole, and so is asked about."""
    if find.fit is None or find.fit.misfit > PLAIN_ART * matcher.classifier.template(find.fit.design).telling:
        return None
    showing = showing_of_stranger(find.center, 0, matcher.closeup)
    return replace(find, label=UNKNOWN, confidence=0, showing=showing)


def _placed(find: Find, finds: Sequence[Find], matcher: DesignMatcher) -> Find:
    assert find.fit is not None
    others = [other.fit for other in finds if other.fit and other is not find]
    return replace(find, showing=showing_of(find.fit, find.named, others, matcher.closeup, matcher.arcs))

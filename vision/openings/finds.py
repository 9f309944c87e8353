"""Decides which fits are tokens, what each is called, and whether it is whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.naming.alignment import Fit
from vision.naming.classifier import SURE, Naming
from vision.openings.leftovers import WORTH_A_FIT, WORTH_ASKING, Leftover
from vision.openings.matching import PROMISING, DesignMatcher
from vision.openings.visibility import Showing, broken_rim, showing_of, showing_of_stranger

RIM_NEEDED = ((0.04, 0.14, 0.2, 0.45), (0.15, 0.4, 0.56, 0.7))
"""Misfits, and the share of rim that must show at each: pieces of two tokens can look like a third."""
FLAW = (0.1, 3.0)
"""The blemish allowed in the lake, and how much more per misfit. Worse may be an untaught look-alike."""
SHADOW = 12.0
"""Gray levels by which a neighbor's shadow may blemish a token, which on a plain design is a lot."""
WORTH_RELIGHTING, SHADOWED_RIM = 0.65, 0.35
"""A shadow is looked for on a token of less confidence, if this much of its rim shows."""
SEE_THROUGH = 0.5
"""Share of a rim that must show through a shadow. It does not through a dark finger."""
MAYBE_WHOLE = 0.8
"""Token radii inside the opening. A token whose center is farther out is cut off in any light."""
SOME_RIM = 0.4
"""Share of its rim that a leftover must show, if its colors alone could be a piece of anything."""
WITHOUT_A_RIM = 0.68
"""The confidence from which a token needs no sharp rim. A reflection can be bent into a poorer match."""
TELLING_MISFIT = 0.3
"""The misfit up to which a design says what a leftover could be."""


@dataclass(frozen=True, eq=False)
class Find:
    """A token, placed in the close-up."""

    center: Array
    showing: Showing
    rim: float
    """Share of its visible rim that is an edge."""
    fit: Fit | None = None
    """None for a token that is like no design."""
    label: str = UNKNOWN
    confidence: float = 0.0
    candidates: tuple[str, ...] = ()

    @property
    def named(self) -> bool:
        return self.label != UNKNOWN


@dataclass(frozen=True, eq=False)
class _Match:
    rivals: Sequence[Fit]
    naming: Naming
    confidence: float
    rim: float
    believable: bool

    @property
    def fit(self) -> Fit:
        return self.rivals[0]

    def find(self, tokens: Sequence[Fit], guesses: Sequence[Fit], matcher: DesignMatcher) -> Find:
        fit, named = self.fit, self.confidence >= SURE
        showing = showing_of(fit, named, tokens, guesses, matcher.closeup, matcher.arcs)
        label = self.naming.label if named else UNKNOWN
        return Find(fit.center, showing, self.rim, fit, label, self.confidence, self.naming.candidates)


def find_tokens(matcher: DesignMatcher, where: Array, thorough: bool = True) -> list[Find]:
    """The tokens centered in a mask, the best match first. A `thorough` look also lifts shadows."""
    matches = [(_best if thorough else _judge)(matcher, rivals) for rivals in matcher.fits(where)]
    matches.sort(key=lambda match: match.fit.misfit)
    tokens = [match.fit for match in matches if match.believable]
    guesses = [match.fit for match in matches if not match.believable]
    return [match.find(tokens, guesses, matcher) for match in matches if match.believable]


def find_of_leftover(matcher: DesignMatcher, leftover: Leftover, others: Sequence[Find]) -> Find | None:
    """A token that was overlooked, one to ask about, or a sliver. None if too little speaks for any."""
    if leftover.log_odds < WORTH_A_FIT or not leftover.below:
        return None
    center, rim = leftover.center, matcher.arcs.support(leftover.center)
    stranger = Find(center, showing_of_stranger(center, rim, matcher.closeup), rim)
    vouched = leftover.afloat or leftover.signs["unprinted rim"] > SOME_RIM
    rivals = matcher.fits_near(center) if stranger.showing.maybe_whole else []
    if rivals and (match := _best(matcher, rivals)).fit.misfit < TELLING_MISFIT:
        find = match.find([other.fit for other in others if other.fit], (), matcher)
        if match.believable or (leftover.afloat and find.confidence > WITHOUT_A_RIM):
            return find
        stranger, vouched = replace(stranger, candidates=find.candidates), vouched or find.named
    return stranger if vouched and leftover.log_odds > WORTH_ASKING else None


def _best(matcher: DesignMatcher, rivals: Sequence[Fit]) -> _Match:
    """The match as it is, or with a shadow lifted."""
    match = _judge(matcher, rivals)
    x, y = np.clip(match.fit.center, 0, np.array(matcher.closeup.depth.shape[::-1]) - 1).astype(int)
    inside = matcher.closeup.depth[y, x] > MAYBE_WHOLE
    if match.confidence >= WORTH_RELIGHTING or match.rim < SHADOWED_RIM or not inside:
        return match
    relit = _judge(matcher, matcher.relit(rivals))
    see_through = relit.rim > SEE_THROUGH and not broken_rim(relit.fit, matcher.arcs)
    return relit if see_through and relit.confidence > match.confidence else match


def _judge(matcher: DesignMatcher, rivals: Sequence[Fit]) -> _Match:
    fit, naming = rivals[0], matcher.classifier.judge(rivals)
    flaw = fit.blemish / (FLAW[0] + FLAW[1] * fit.misfit + (SHADOW / fit.unit) ** 2)
    confidence = min(naming.confidence, float(np.interp(flaw, (0.5, 1, 3), (1, SURE, 0))))
    rim = matcher.arcs.support(fit.center, fit.radius)
    believable = fit.misfit < PROMISING and rim > float(np.interp(fit.misfit, *RIM_NEEDED))
    believable = believable and (confidence > WITHOUT_A_RIM or matcher.arcs.sharp(fit.center))
    return _Match(rivals, naming, confidence, rim, believable)

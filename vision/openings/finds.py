"""Decides which fits are tokens, what each is called, and whether it is whole."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.geometry import scaling
from vision.naming.alignment import Fit
from vision.naming.classifier import SURE, Naming
from vision.openings.arcs import STEP
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.search import PROMISING, Search, same_token
from vision.openings.visibility import Showing, showing_of, showing_of_stranger

RIM_NEEDED = ((0.04, 0.11, 0.2, 0.45), (0.15, 0.5, 0.58, 0.7))
"""Misfits, and the share of rim that must show at each: pieces of two tokens can look like a third."""
FLAW = (0.1, 2.0)
"""The blemish allowed in the lake, and how much more per misfit. Worse may be an untaught look-alike."""
SHADOW = 12.0
"""Gray levels by which a neighbor's shadow may blemish a token, which on a plain design is a lot."""
WORTH_RELIGHTING = 0.65
"""Confidence below which a shadow is looked for on a token."""
MAYBE_WHOLE = 0.8
"""Token radii inside the opening. A token whose center is farther out is cut off in any light."""
PLAIN_RIM, LEAST_RIM = 0.8, 0.4
"""A rim that shows this well, over this much of its length, is a token even if it is like no design."""
OVERLAPPING = 1.6
"""Token radii between the centers of two tokens of which one must lie on the other."""

_PEAK = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, eq=False)
class Find:
    """A token, placed in the close-up."""

    center: Array
    showing: Showing
    rim: float
    """Share of its visible rim that is an edge."""
    fit: Fit | None = None
    """None for a token that only its rim gave away."""
    label: str = UNKNOWN
    confidence: float = 0.0
    candidates: tuple[str, ...] = ()
    shadowed: bool = False
    """A hard shadow was taken off it."""


@dataclass(frozen=True, eq=False)
class _Reading:
    fit: Fit
    naming: Naming
    confidence: float
    rim: float
    shadowed: bool

    @property
    def believable(self) -> bool:
        return bool(self.fit.misfit < PROMISING and self.rim > np.interp(self.fit.misfit, *RIM_NEEDED))


def find_tokens(search: Search, where: Array | None = None) -> list[Find]:
    """The tokens in the opening, the best match first. `where` masks the centers that are looked at."""
    readings = [_best_reading(search, rivals) for rivals in search.fits(where)]
    tokens = [reading.fit for reading in readings if reading.believable]
    guesses = [reading.fit for reading in readings if not reading.believable]
    finds = []
    for reading in readings:
        if reading.believable:
            fit, naming, named = reading.fit, reading.naming, reading.confidence >= SURE
            showing = showing_of(fit, named, tokens, guesses, search.closeup, search.arcs)
            label = naming.label if named else UNKNOWN
            verdict = label, reading.confidence, naming.candidates
            finds.append(Find(fit.center, showing, reading.rim, fit, *verdict, reading.shadowed))
    return finds + _strangers(search, finds, where)


def _best_reading(search: Search, rivals: Sequence[Fit]) -> _Reading:
    plain = _read(search, rivals, shadowed=False)
    column, row = np.clip(
        plain.fit.center.round().astype(int), 0, np.array(search.closeup.depth.shape[::-1]) - 1
    )
    hopeless = plain.rim < RIM_NEEDED[1][1] or search.closeup.depth[row, column] < MAYBE_WHOLE
    if plain.confidence >= WORTH_RELIGHTING or hopeless:
        return plain
    relit = _read(search, search.relit(rivals), shadowed=True)
    return relit if relit.confidence > plain.confidence else plain


def _read(search: Search, rivals: Sequence[Fit], shadowed: bool) -> _Reading:
    fit, naming = rivals[0], search.classifier.judge(rivals)
    flaw = fit.blemish / (FLAW[0] + FLAW[1] * fit.misfit + (SHADOW / fit.unit) ** 2)
    confidence = min(naming.confidence, float(np.interp(flaw, (0.5, 1, 3), (1, SURE, 0))))
    return _Reading(fit, naming, confidence, search.arcs.support(fit.center, fit.radius), shadowed)


def _strangers(search: Search, named: list[Find], where: Array | None) -> list[Find]:
    rims = search.arcs.supports
    peaks = (rims >= cv2.dilate(rims, _PEAK)) & (rims > PLAIN_RIM) & (search.arcs.lengths > LEAST_RIM)
    finds: list[Find] = []
    for row, column in np.argwhere(peaks if where is None else peaks & where[::STEP, ::STEP]):
        center, others = np.array([column, row], np.float64) * STEP, [find.center for find in named + finds]
        if not any(same_token(center, other) for other in others):
            overlapped = any(math.dist(center, other) < OVERLAPPING * TOKEN_RADIUS for other in others)
            rim = float(rims[row, column])
            showing = showing_of_stranger(
                scaling(TOKEN_RADIUS, center), rim if overlapped else 1, search.closeup
            )
            finds.append(Find(center, showing, rim))
    return finds

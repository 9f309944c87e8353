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
from vision.openings.visibility import Showing, broken_rim, showing_of, showing_of_stranger

RIM_NEEDED = ((0.04, 0.11, 0.2, 0.45), (0.15, 0.5, 0.58, 0.7))
"""Misfits, and the share of rim that must show at each: pieces of two tokens can look like a third."""
UNMISTAKABLE = 0.07
"""The misfit up to which a rim need not be sharp. A lamp's reflection can look like a plain design."""
PICTORIAL = 0.4
"""Nor need it be for a named design with this share of its print outside rings, as no reflection has."""
FLAW = (0.1, 2.0)
"""The blemish allowed in the lake, and how much more per misfit. Worse may be an untaught look-alike."""
SHADOW = 12.0
"""Gray levels by which a neighbor's shadow may blemish a token, which on a plain design is a lot."""
WORTH_RELIGHTING, SHADOWED_RIM = 0.65, 0.42
"""A shadow is looked for on a token of less confidence than this, if this much of its rim shows."""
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
    rivals: Sequence[Fit]
    naming: Naming
    confidence: float
    rim: float
    shadowed: bool
    believable: bool

    @property
    def fit(self) -> Fit:
        return self.rivals[0]


def find_tokens(search: Search, where: Array | None = None) -> list[Find]:
    """The tokens in the opening, the best match first. `where` masks the centers that are looked at."""
    readings = _readings(search, where)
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


def _readings(search: Search, where: Array | None) -> list[_Reading]:
    """One for each place that may hold a token. Inside a rim with no sure design, shadows are tried."""
    readings = [_read(search, rivals, shadowed=False) for rivals in search.fits(where)]
    for center in _rims(search, SHADOWED_RIM, where):
        here = [reading for reading in readings if same_token(reading.fit.center, center)]
        best = max(here, key=lambda reading: reading.confidence, default=None)
        inside = search.closeup.depth[round(center[1]), round(center[0])] > MAYBE_WHOLE
        if not inside or (best and best.confidence >= WORTH_RELIGHTING):
            continue
        rivals = search.relit(best.rivals) if best else []
        if not rivals or _read(search, rivals, shadowed=True).confidence < SURE:
            rivals = sorted(rivals + search.in_shadow(center), key=lambda fit: fit.misfit)
        if rivals:
            relit = _read(search, rivals, shadowed=True)
            # A rim shows through a shadow, but not through a dark finger that would pass for one.
            see_through = relit.rim > RIM_NEEDED[1][1] and not broken_rim(relit.fit, search.arcs)
            if see_through and (best is None or relit.confidence > best.confidence):
                readings = [reading for reading in readings if reading not in here] + [relit]
    return sorted(readings, key=lambda reading: reading.fit.misfit)


def _rims(search: Search, least: float, where: Array | None) -> list[Array]:
    """The centers of rims of which at least this share is an edge."""
    rims = search.arcs.supports
    peaks = (rims >= cv2.dilate(rims, _PEAK)) & (rims > least) & (search.arcs.lengths > LEAST_RIM)
    return list(np.argwhere(peaks if where is None else peaks & where[::STEP, ::STEP])[:, ::-1] * float(STEP))


def _read(search: Search, rivals: Sequence[Fit], shadowed: bool) -> _Reading:
    fit, naming = rivals[0], search.classifier.judge(rivals)
    flaw = fit.blemish / (FLAW[0] + FLAW[1] * fit.misfit + (SHADOW / fit.unit) ** 2)
    confidence = min(naming.confidence, float(np.interp(flaw, (0.5, 1, 3), (1, SURE, 0))))
    rim = search.arcs.support(fit.center, fit.radius)
    named = confidence >= SURE
    misfit = fit.misfit - fit.cast if named else fit.misfit
    believable = misfit < PROMISING and rim > float(np.interp(misfit, *RIM_NEEDED))
    pictorial = named and search.classifier.template(fit.design).telling > PICTORIAL
    if believable and misfit > UNMISTAKABLE and not pictorial:
        believable = search.arcs.sharp(fit.center)
    return _Reading(rivals, naming, confidence, rim, shadowed, believable)


def _strangers(search: Search, named: list[Find], where: Array | None) -> list[Find]:
    finds: list[Find] = []
    for center in _rims(search, PLAIN_RIM, where):
        others = [find.center for find in named + finds]
        if not any(same_token(center, other) for other in others) and search.arcs.sharp(center):
            overlapped = any(math.dist(center, other) < OVERLAPPING * TOKEN_RADIUS for other in others)
            rim = search.arcs.support(center)
            showing = showing_of_stranger(
                scaling(TOKEN_RADIUS, center), rim if overlapped else 1, search.closeup
            )
            finds.append(Find(center, showing, rim))
    return finds

"""Finds the tokens in one opening: by their art, since a rim can be faint, and by their rims."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.geometry import blur, rotation, scaling
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit
from vision.naming.classifier import GUESSES, STEPS, SURE, Classifier
from vision.naming.sketches import best_guesses
from vision.openings.arcs import STEP, Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.visibility import WHOLE, covered_at_rim, share_in_view, share_uncovered

WALL = 0.08
"""Token radii inside an opening's outline that show its wall rather than what is below."""
SHALLOWEST = 0.2
"""Token radii inside the opening. A token whose center is farther out is too cut off to look for."""
SPOTS = 8
FAINTEST_RIM = 0.17
"""No token is looked for where less of a rim shows."""
RIM_WORTH = 0.4
WORTH_FITTING = 0.85
"""A spot's rough likeness to a design, plus `RIM_WORTH` for a perfect rim."""
FAINT_CONTRAST = 0.35
"""Against the design's own. Fainter marks are the lakebed's print."""
FIRST_GUESSES = 3
PROMISING = 0.45
"""The misfit up to which other designs are tried at the same spot."""
CLEARLY_WORSE = 0.3
"""A design whose rough likeness is this far below the best one's is not fitted."""
SLACK = 0.03
"""Every token in the lake is the same size, but for how high it lies in a pile."""
SAME_TOKEN = 0.6
"""Token radii between two fits that can only be readings of one token."""
RIM_NEEDED = ((0.04, 0.11, 0.2, 0.45), (0.15, 0.5, 0.58, 0.7))
"""Misfits, and the share of rim that must show at each: pieces of two tokens can look like a third."""
FLAW = (0.1, 2.0)
"""The blemish allowed in the lake, and how much more per misfit. Worse may be an untaught look-alike."""
SHADOW = 12.0
"""Gray levels by which a neighbor's shadow may blemish a token, which on a plain design is a lot."""
POOR_MISFIT = 0.27
"""A token that fits worse may be covered by something unseen, so its rim must show all round."""
MOSTLY = 0.8
"""The share taken to show of a token that something unseen covers."""
PLAIN_RIM = 0.8
"""A rim that shows this well is a token, even if its art is like no design."""

_STEP = TOKEN_RADIUS // sketches.RADIUS
_PEAK = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, eq=False)
class Find:
    """A token, placed in the close-up."""

    center: Array
    radius: float
    showing: float
    """Share of it that is inside the opening and under no hand or token."""
    label: str = UNKNOWN
    confidence: float = 0.0
    candidates: tuple[str, ...] = ()
    aspect: float = 1.0
    """Its width over its height."""

    @property
    def whole(self) -> bool:
        return self.showing >= WHOLE


def find_tokens(closeup: Closeup, arcs: Arcs, classifier: Classifier, slack: float = SLACK) -> list[Find]:
    """The tokens in the opening, the best match first."""
    readings = _fits(closeup, arcs, classifier, slack)
    tokens = [rivals for rivals in readings if _believable(rivals[0], arcs)]
    guesses = [rivals[0] for rivals in readings if rivals not in tokens]
    finds = []
    for rivals in tokens:
        fit, naming = rivals[0], classifier.judge(rivals)
        showing = share_uncovered(fit, [other[0] for other in tokens], guesses, closeup, arcs)
        flaw = fit.blemish / (FLAW[0] + FLAW[1] * fit.misfit + (SHADOW / fit.unit) ** 2)
        confidence = min(naming.confidence, float(np.interp(flaw, (0.5, 1, 3), (1, SURE, 0))))
        if fit.misfit > POOR_MISFIT:
            showing *= min(1, arcs.support(fit.center, fit.radius) / PLAIN_RIM)
        if confidence < SURE and covered_at_rim(fit, arcs):
            showing = min(showing, MOSTLY)
        label = naming.label if confidence >= SURE else UNKNOWN
        width, height = np.hypot(*fit.pose[:2, :2].T)
        finds.append(
            Find(fit.center, fit.radius, showing, label, confidence, naming.candidates, width / height)
        )
    return finds + _strangers(closeup, arcs, finds)


def _believable(fit: Fit, arcs: Arcs) -> bool:
    return bool(
        fit.misfit < PROMISING and arcs.support(fit.center, fit.radius) > np.interp(fit.misfit, *RIM_NEEDED)
    )


def likely_spots(closeup: Closeup, arcs: Arcs, classifier: Classifier) -> list[tuple[Array, Array]]:
    """Where something looks most like a token, best first: (point, (designs, turns) likeness)."""
    inside = ((closeup.depth > SHALLOWEST) & (closeup.hand < 0.5))[::_STEP, ::_STEP]
    rows, columns = np.nonzero(inside)
    rims = cv2.dilate(arcs.supports, np.ones((3, 3), np.uint8))[rows * _STEP // STEP, columns * _STEP // STEP]
    rimmed = rims > FAINTEST_RIM
    rows, columns, rims = rows[rimmed], columns[rimmed], rims[rimmed]
    if not len(rows):
        return []
    shown = _shown(closeup)
    rough = _smoothed(closeup.image, shown, sketches.SMOOTHING)[::_STEP, ::_STEP]
    places = (rows * rough.shape[1] + columns)[:, None] + sketches.OFFSETS @ (1, rough.shape[1])
    samples = np.ascontiguousarray(rough).reshape(-1, 3).take(places, 0)
    likeness = classifier.sketches.likeness(samples, shown[::_STEP, ::_STEP].take(places))
    worth = likeness.reshape(len(rows), -1).max(1) + RIM_WORTH * rims
    scores = np.zeros(rough.shape[:2], np.float32)
    scores[rows, columns] = worth
    peaks = np.flatnonzero((worth >= cv2.dilate(scores, _PEAK)[rows, columns]) & (worth > WORTH_FITTING))
    peaks = peaks[np.argsort(-worth[peaks])[:SPOTS]]
    return [(np.array([columns[n], rows[n]]) * _STEP, likeness[n]) for n in peaks]


def _fits(closeup: Closeup, arcs: Arcs, classifier: Classifier, slack: float) -> list[list[Fit]]:
    """For each place that may hold a token, the designs fitted there, all in order of misfit."""
    spots = likely_spots(closeup, arcs, classifier)
    if not spots:
        return []
    shown = _shown(closeup)
    smooth = _smoothed(closeup.image, shown, alignment.SMOOTHING)
    fits: list[Fit] = []
    for point, likeness in spots:
        here: list[Fit] = []
        for design, angle in best_guesses(likeness, GUESSES):
            outclassed = likeness[design].max() < likeness.max() - CLEARLY_WORSE
            if outclassed or (len(here) >= FIRST_GUESSES and min(fit.misfit for fit in here) > PROMISING):
                break
            pose = scaling(TOKEN_RADIUS, point) @ rotation(angle)
            here.append(classifier.template(design).fit(smooth, pose, slack, STEPS, shown))
        fits += [fit for fit in here if fit.contrast > FAINT_CONTRAST]
    fits.sort(key=lambda fit: fit.misfit)
    readings = []
    while fits:
        readings.append([fit for fit in fits if _same_token(fit.center, fits[0].center)])
        fits = [fit for fit in fits if fit not in readings[-1]]
    return readings


def _strangers(closeup: Closeup, arcs: Arcs, named: list[Find]) -> list[Find]:
    peaks = (arcs.supports >= cv2.dilate(arcs.supports, _PEAK)) & (arcs.supports > PLAIN_RIM)
    finds: list[Find] = []
    for row, column in np.argwhere(peaks & (arcs.lengths > 0.4)):
        center = np.array([column, row], np.float64) * STEP
        if not any(_same_token(center, find.center) for find in named + finds):
            overlapped = any(math.dist(center, find.center) < 1.6 * TOKEN_RADIUS for find in named + finds)
            showing = share_in_view(scaling(TOKEN_RADIUS, center), closeup)
            if overlapped:
                showing *= float(arcs.supports[row, column])
            finds.append(Find(center, TOKEN_RADIUS, showing))
    return finds


def _same_token(one: Array, other: Array) -> bool:
    return math.dist(one, other) < SAME_TOKEN * TOKEN_RADIUS


def _shown(closeup: Closeup) -> Array:
    return ((closeup.depth > WALL) & (closeup.hand < 0.5)).astype(np.float32)


def _smoothed(image: Array, shown: Array, radii: float) -> Array:
    """Blurs what is shown, without drawing in the surface around it."""
    weights, sigma = cv2.merge([shown + 1e-3] * 3), radii * TOKEN_RADIUS
    return np.asarray(blur(image * weights, sigma) / blur(weights, sigma))

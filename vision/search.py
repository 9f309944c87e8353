"""Finds the tokens in one opening by searching for their art, since their rims may not show."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision import alignment, sketches
from vision.alignment import Fit
from vision.arcs import Arcs
from vision.arrays import Array
from vision.classifier import GUESSES, STEPS, Classifier, Naming
from vision.closeup import TOKEN_RADIUS, Closeup
from vision.geometry import blur, rotation, sample, scale_at, scaling
from vision.sketches import best_guesses

WALL = 0.08
"""Token radii inside an opening's outline that show its wall rather than what is below."""
SHALLOWEST = 0.2
"""Token radii inside the opening. A token whose center is farther out is too cut off to look for."""
SPOTS = 10
FAINT_LIKENESS = 0.5
FAINT_CONTRAST = 0.35
"""Against the design's own. Fainter marks are the lakebed's print."""
FIRST_GUESSES = 2
PROMISING = 0.6
"""The misfit up to which other designs are tried at the same spot."""
SLACK = 0.03
"""Every token in the lake is the same size, but for how high it lies in a pile."""
SAME_TOKEN = 0.6
"""Token radii between two fits that can only be readings of one token."""
WHOLE = 0.94
"""Share of a token that must show. The rest is what the measurement can be wrong by."""

_STEP = TOKEN_RADIUS // sketches.RADIUS


@dataclass(frozen=True, eq=False)
class Find:
    """A token, placed in the close-up."""

    naming: Naming
    fit: Fit
    showing: float
    """Share of it that is inside the opening and under no hand or token."""
    rim: float
    """Share of its rim that shows as an edge."""

    @property
    def center(self) -> Array:
        return self.fit.pose[:2, 2]

    @property
    def whole(self) -> bool:
        return self.showing >= WHOLE


def likely_spots(closeup: Closeup, classifier: Classifier) -> list[tuple[Array, Array]]:
    """Where something looks most like a design, best first: (point, (designs, turns) likeness)."""
    shown = _shown(closeup)
    rough = _smoothed(closeup.image, shown, sketches.SMOOTHING)[::_STEP, ::_STEP]
    rows, columns = np.nonzero(((closeup.depth > SHALLOWEST) & (closeup.hand < 0.5))[::_STEP, ::_STEP])
    if not len(rows):
        return []
    places = (rows * rough.shape[1] + columns)[:, None] + sketches.OFFSETS @ (1, rough.shape[1])
    samples = np.ascontiguousarray(rough).reshape(-1, 3).take(places, 0)
    likeness = classifier.sketches.likeness(samples, shown[::_STEP, ::_STEP].take(places))
    best = likeness.reshape(len(rows), -1).max(1)
    scores = np.zeros(rough.shape[:2], np.float32)
    scores[rows, columns] = best
    peaks = np.flatnonzero((best >= cv2.dilate(scores, np.ones((5, 5), np.uint8))[rows, columns]) & (best > FAINT_LIKENESS))
    peaks = peaks[np.argsort(-best[peaks])[:SPOTS]]
    return [(np.array([columns[n], rows[n]]) * _STEP, likeness[n]) for n in peaks]


def find_tokens(closeup: Closeup, classifier: Classifier, slack: float = SLACK) -> list[Find]:
    """Everything in the opening that is like a taught design, the best match first."""
    shown = _shown(closeup)
    smooth = _smoothed(closeup.image, shown, alignment.SMOOTHING)
    fits: list[Fit] = []
    for point, likeness in likely_spots(closeup, classifier):
        here: list[Fit] = []
        for design, angle in best_guesses(likeness, GUESSES):
            if len(here) >= FIRST_GUESSES and min(fit.misfit for fit in here) > PROMISING:
                break
            pose = scaling(TOKEN_RADIUS, point) @ rotation(angle)
            here.append(classifier.template(design).fit(smooth, pose, slack, STEPS, shown))
        fits += [fit for fit in here if fit.contrast > FAINT_CONTRAST]
    fits.sort(key=lambda fit: fit.misfit)
    finds, arcs = [], Arcs(closeup)
    while fits:
        best = fits[0]
        rivals = [fit for fit in fits if _apart(fit, best) < SAME_TOKEN]
        fits = [fit for fit in fits if fit not in rivals]
        finds.append(Find(classifier.judge(rivals), best, _showing(best, closeup), arcs.support(best.pose[:2, 2], scale_at(best.pose, (0, 0)))))
    return finds


def _shown(closeup: Closeup) -> Array:
    return ((closeup.depth > WALL) & (closeup.hand < 0.5)).astype(np.float32)


def _smoothed(image: Array, shown: Array, radii: float) -> Array:
    """Blurs what is shown, without drawing in the surface around it."""
    weights, sigma = cv2.merge([shown + 1e-3] * 3), radii * TOKEN_RADIUS
    return np.asarray(blur(image * weights, sigma) / blur(weights, sigma))


def _apart(one: Fit, other: Fit) -> float:
    return math.dist(one.pose[:2, 2], other.pose[:2, 2]) / TOKEN_RADIUS


def _showing(fit: Fit, closeup: Closeup) -> float:
    places = alignment.places_of(fit.pose @ scaling(1 / alignment.RIM_FADE[1]))
    return float(((sample(closeup.depth, places) > 0) & (sample(closeup.hand, places) < 0.5)).mean())

"""Finds where taught designs lie in one opening: by their art, as a rim can be faint, and by their rims."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import blur, rotation, sample, scaling
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit
from vision.naming.classifier import GUESSES, STEPS, Classifier
from vision.naming.sketches import best_guesses
from vision.openings.arcs import STEP, Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.shadows import without_shadow

WALL = 0.08
"""Token radii beside an opening's wall that show it rather than what is below."""
SHALLOWEST = 0.2
"""Token radii inside the opening. A token whose center is farther out is too cut off to look for."""
SPOTS = 8
FAINTEST_RIM, RIM_AGAINST_A_HAND = 0.17, 0.5
"""No token is looked for where less of a rim shows: in the open, and where a hand seems to be."""
RIM_WORTH = 0.4
WORTH_FITTING = 0.85
"""A spot's rough likeness to a design, plus `RIM_WORTH` for a perfect rim."""
FAINT_CONTRAST = 0.25
"""Against the design's own. Fainter marks are the lakebed's print."""
FIRST_GUESSES = 3
PROMISING = 0.45
"""The misfit up to which other designs are tried at the same spot."""
CLEARLY_WORSE = 0.3
"""A design whose rough likeness is this far below the best one's is not fitted."""
SLACK = 0.03
"""Every token in the lake is the same size, but for how deep it lies."""
SAME_TOKEN = 0.6
"""Token radii between two fits that can only be readings of one token."""
RELIT = 4
"""So many of the best fits to a token are tried again without a shadow."""

_STEP = TOKEN_RADIUS // sketches.RADIUS
_PEAK = np.ones((5, 5), np.uint8)


class Search:
    """One close-up, made ready for designs to be laid over it. A hand's mask hides nothing from it."""

    def __init__(self, closeup: Closeup, arcs: Arcs, classifier: Classifier, slack: float = SLACK) -> None:
        self.closeup, self.arcs, self.classifier, self._slack = closeup, arcs, classifier, slack
        self._shown = ((closeup.depth > WALL) & (closeup.clearance > 0)).astype(np.float32)

    def spots(self, where: Array | None = None) -> list[tuple[Array, Array]]:
        """Where something looks most like a token, best first: (point, (designs, turns) likeness).

        `where` is a mask of the close-up, for the centers that are worth trying.
        """
        inside = self.closeup.depth > SHALLOWEST
        rows, columns = np.nonzero((inside if where is None else inside & where)[::_STEP, ::_STEP])
        rims = cv2.dilate(self.arcs.supports, np.ones((3, 3), np.uint8))
        rims = rims[rows * _STEP // STEP, columns * _STEP // STEP]
        under_a_hand = self.closeup.hand[rows * _STEP, columns * _STEP] > 0.5
        rimmed = rims > np.where(under_a_hand, RIM_AGAINST_A_HAND, FAINTEST_RIM)
        rows, columns, rims = rows[rimmed], columns[rimmed], rims[rimmed]
        if not len(rows):
            return []
        rough = self._smoothed(sketches.SMOOTHING)[::_STEP, ::_STEP]
        places = (rows * rough.shape[1] + columns)[:, None] + sketches.OFFSETS @ (1, rough.shape[1])
        samples = np.ascontiguousarray(rough).reshape(-1, 3).take(places, 0, mode="clip")
        shown = self._shown[::_STEP, ::_STEP].take(places, mode="clip")
        likeness = self.classifier.sketches.likeness(samples, shown)
        worth = likeness.reshape(len(rows), -1).max(1) + RIM_WORTH * rims
        scores = np.zeros(rough.shape[:2], np.float32)
        scores[rows, columns] = worth
        peaks = np.flatnonzero((worth >= cv2.dilate(scores, _PEAK)[rows, columns]) & (worth > WORTH_FITTING))
        peaks = peaks[np.argsort(-worth[peaks])[:SPOTS]]
        return [(np.array([columns[n], rows[n]]) * _STEP, likeness[n]) for n in peaks]

    def fits(self, where: Array | None = None) -> list[list[Fit]]:
        """For each place that may hold a token, the designs fitted there, all in order of misfit."""
        fits: list[Fit] = []
        for point, likeness in self.spots(where):
            here: list[Fit] = []
            for design, angle in best_guesses(likeness, GUESSES):
                outclassed = likeness[design].max() < likeness.max() - CLEARLY_WORSE
                if outclassed or (len(here) >= FIRST_GUESSES and min(fit.misfit for fit in here) > PROMISING):
                    break
                here.append(self._fit(design, self._smooth, scaling(TOKEN_RADIUS, point) @ rotation(angle)))
            fits += [fit for fit in here if fit.contrast > FAINT_CONTRAST]
        fits.sort(key=lambda fit: fit.misfit)
        readings = []
        while fits:
            readings.append([fit for fit in fits if same_token(fit.center, fits[0].center)])
            fits = [fit for fit in fits if fit not in readings[-1]]
        return readings

    def relit(self, rivals: Sequence[Fit]) -> list[Fit]:
        """The same fits, in order again after each has had its own chance to blame a shadow."""
        fits = list(rivals)
        for n, fit in enumerate(rivals[:RELIT]):
            image = without_shadow(
                self._smooth, fit.pose, self.classifier.designs[fit.design].face, self._shown
            )
            if image is not None and (again := self._fit(fit.design, image, fit.pose)).misfit < fit.misfit:
                fits[n] = again
        return sorted(fits, key=lambda fit: fit.misfit)

    def in_shadow(self, center: Array) -> list[Fit]:
        """Designs fitted inside a rim, with a shadow lifted that misled even the rough match."""
        image = without_shadow(self._smooth, scaling(TOKEN_RADIUS, center), None, self._shown)
        if image is None:
            return []
        rough = sample(
            blur(image, sketches.SMOOTHING * TOKEN_RADIUS), center + _STEP * sketches.OFFSETS[None]
        )
        fits = []
        for design, angle in best_guesses(self.classifier.sketches.likeness(rough)[0], RELIT + 1):
            fit = self._fit(design, image, scaling(TOKEN_RADIUS, center) @ rotation(angle))
            lifted = without_shadow(self._smooth, fit.pose, self.classifier.designs[design].face, self._shown)
            fits.append(self._fit(design, self._smooth if lifted is None else lifted, fit.pose))
        return [fit for fit in fits if fit.contrast > FAINT_CONTRAST and same_token(fit.center, center)]

    def _fit(self, design: int, image: Array, pose: Array) -> Fit:
        return self.classifier.template(design).fit(image, pose, self._slack, STEPS, self._shown)

    @cached_property
    def _smooth(self) -> Array:
        return self._smoothed(alignment.SMOOTHING)

    def _smoothed(self, radii: float) -> Array:
        """Blurs what is shown, without drawing in the surface around it."""
        weights, sigma = self._shown + 1e-3, radii * TOKEN_RADIUS
        sums = blur(self.closeup.image * cv2.merge([weights] * 3), sigma)
        return np.asarray(sums / cv2.merge([blur(weights, sigma)] * 3))


def same_token(one: Array, other: Array) -> bool:
    return math.dist(one, other) < SAME_TOKEN * TOKEN_RADIUS

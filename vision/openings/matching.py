"""Lays the taught designs over a place in an opening where a token may be."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import blur, rotation, scaling
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit
from vision.naming.classifier import GUESSES, STEPS, Classifier
from vision.naming.sketches import best_guesses
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.shadows import without_shadow

WALL = 0.08
"""Token radii beside an opening's wall that show it rather than what is below."""
FAINT_CONTRAST = 0.25
"""Against the design's own. Fainter marks are the lakebed's print."""
FIRST_GUESSES, PROMISING = 3, 0.45
"""After so many designs, others are tried at the same spot only if one had less than this misfit."""
CLEARLY_WORSE = 0.18
"""A design whose rough likeness is this far below the best one's is not fitted."""
SLACK = 0.03
"""Every token in the lake is the same size, but for how deep it lies."""
SAME_TOKEN = 0.6 * TOKEN_RADIUS
"""Pixels between two fits that can only be readings of one token."""
RELIT = 4
"""So many of the best fits to a token are tried again without a shadow."""

_AROUND = np.mgrid[-2:3, -2:3].reshape(2, -1).T
_STEP = TOKEN_RADIUS // sketches.RADIUS


class DesignMatcher:
    """One close-up, made ready for designs to be laid over it. A hand's mask hides nothing from it."""

    def __init__(self, closeup: Closeup, classifier: Classifier) -> None:
        self.closeup, self.classifier = closeup, classifier
        self._shown = ((closeup.depth > WALL) & (closeup.clearance > 0)).astype(np.float32)

    def fits_near(self, center: Array) -> list[Fit]:
        """The likeliest designs for a token at about this place, however unlike it they are."""
        points = np.round(center / _STEP).astype(int) + _AROUND
        likeness = self.classifier.shade_blind_sketches.masked_likeness(*self._samples(*points.T))
        fits = self._fits_at(points * _STEP, likeness)
        near = (fit for fit in fits if math.dist(fit.center, center) < SAME_TOKEN)
        return sorted(near, key=lambda fit: fit.misfit)

    def relit(self, rivals: Sequence[Fit]) -> list[Fit]:
        """The same fits, in order again after each has had its own chance to blame a shadow."""
        fits = list(rivals)
        for n, fit in enumerate(rivals[:RELIT]):
            face = self.classifier.designs[fit.design].face
            image = without_shadow(self._smooth, fit.pose, face, self._shown)
            if image is not None and (again := self._fit(fit.design, image, fit.pose)).misfit < fit.misfit:
                fits[n] = again
        return sorted(fits, key=lambda fit: fit.misfit)

    def _samples(self, columns: Array, rows: Array) -> tuple[Array, Array]:
        """What `Sketches.likeness` takes, around places that are counted in steps."""
        shown = self._shown[::_STEP, ::_STEP]
        places = (rows * shown.shape[1] + columns)[:, None] + sketches.OFFSETS @ (1, shown.shape[1])
        colors = self._shade_blind[::_STEP, ::_STEP].reshape(-1, 3)
        return colors.take(places, 0, mode="clip"), shown.take(places, mode="clip")

    def _fits_at(self, points: Array, likenesses: Array) -> list[Fit]:
        """Each design starts from the point that it is likest."""
        fits: list[Fit] = []
        likeness = likenesses.max(0)
        for design, angle in best_guesses(likeness, GUESSES):
            outclassed = likeness[design].max() < likeness.max() - CLEARLY_WORSE
            if outclassed or (len(fits) >= FIRST_GUESSES and min(fit.misfit for fit in fits) > PROMISING):
                break
            point = points[likenesses[:, design, np.abs(sketches.ANGLES - angle).argmin()].argmax()]
            fits.append(self._fit(design, self._smooth, scaling(TOKEN_RADIUS, point) @ rotation(angle)))
        return [fit for fit in fits if fit.contrast > FAINT_CONTRAST]

    def _fit(self, design: int, image: Array, pose: Array) -> Fit:
        return self.classifier.template(design).fit(image, pose, SLACK, STEPS, self._shown)

    @cached_property
    def _smooth(self) -> Array:
        return self._smoothed(self.closeup.image, alignment.SMOOTHING)

    @cached_property
    def _shade_blind(self) -> Array:
        return self._smoothed(sketches.shade_blind(self.closeup.image), sketches.SMOOTHING)

    def _smoothed(self, image: Array, radii: float) -> Array:
        """Blurs what is shown, without drawing in the surface around it."""
        weights, sigma = self._shown + 1e-3, radii * TOKEN_RADIUS
        sums = blur(image * cv2.merge([weights] * 3), sigma)
        return np.asarray(sums / cv2.merge([blur(weights, sigma)] * 3))

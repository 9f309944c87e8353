"""A quick, rough comparison of a spot with every design at every rotation."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import FACE_SIZE, Design
from vision.geometry import blur, dot_products, sample

RADIUS = 8
"""Samples per token radius."""
SMOOTHING = 0.1
"""Token radii. Wide enough that half a step in place or rotation costs little."""
REACH = 0.88
"""Token radii. Beyond this, whatever surrounds the token bleeds in."""
TURNS = 36
COMPONENTS = 120
"""Principal components kept, which makes the comparison three times cheaper."""
LEAST_SHOWN = 0.1
"""Share of a design's variance. A part with less would match anything."""
SHADE, FLARE = 0.45, 30.0
"""What brightness counts against hue where shadows fall, and gray levels added before the logarithm."""

_STEPS = np.arange(-RADIUS, RADIUS + 1)
OFFSETS = np.array([(x, y) for y in _STEPS for x in _STEPS if np.hypot(x, y) <= REACH * RADIUS])
"""(n, 2) whole-number sample positions around a token's center."""
SLOPE_IGNORED = 0.6
"""Share of a steady change in brightness across the token that is put down to the light."""
_SLOPES = (np.tile(OFFSETS, (3, 1)) / np.sqrt(3 * np.square(OFFSETS).sum(0))).astype(np.float32)
ANGLES = np.arange(TURNS) * 2 * np.pi / TURNS


def shade_blind(image: Array) -> Array:
    """The image in colors that a shadow changes little."""
    logs = cv2.log(np.maximum(image, np.float32(0)) + np.float32(FLARE))
    return cv2.transform(logs, np.eye(3) - (1 - SHADE) / 3)


def _unit_vectors(samples: Array, shown: Array | None = None) -> Array:
    """(spots, n, 3) samples as vectors that ignore brightness and contrast. Hidden samples count as 0."""
    weights = np.ones(samples.shape[:2], np.float32) if shown is None else shown
    means = weights[:, None, :] @ samples / np.maximum(weights.sum(1), 1)[:, None, None]
    channels = (samples.transpose(0, 2, 1) - means.transpose(0, 2, 1)) * weights[:, None, :]
    vectors = channels.reshape(len(samples), -1)
    vectors = vectors - SLOPE_IGNORED * (vectors @ _SLOPES) @ _SLOPES.T
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + 1e-6)[:, None])


def _principal_axes(vectors: Array) -> Array:
    """(COMPONENTS, n) by subspace iteration. An exact decomposition takes ten times as long in a browser."""
    axes, columns = vectors[np.linspace(0, len(vectors) - 1, COMPONENTS).astype(int)], vectors.T.copy()
    for _ in range(2):
        axes = np.linalg.qr(dot_products(columns, dot_products(axes, vectors)))[0].T
    return np.ascontiguousarray(axes)


class Sketches:
    def __init__(self, designs: Sequence[Design], compress: bool = True) -> None:
        """Compressing costs more than it saves where only a few spots will be compared."""
        cos, sin = np.cos(ANGLES)[:, None], np.sin(ANGLES)[:, None]
        x, y = OFFSETS.T / RADIUS
        turned = np.stack([cos * x + sin * y, cos * y - sin * x], -1) * FACE_SIZE / 2 + (FACE_SIZE - 1) / 2
        faces = (blur(design.face.astype(np.float32), SMOOTHING * FACE_SIZE / 2) for design in designs)
        vectors = np.concatenate([_unit_vectors(sample(face, turned)) for face in faces])
        self._axes = _principal_axes(vectors) if compress else None
        self._bank, self._planes = self._compressed(vectors), vectors.reshape(len(vectors), 3, -1)
        self._energies = np.square(self._planes).sum(1)

    def _compressed(self, vectors: Array) -> Array:
        return vectors if self._axes is None else dot_products(vectors, self._axes)

    def likeness(self, samples: Array, shown: Array | None = None) -> Array:
        """Correlations (spots, designs, TURNS) of (spots, n, 3) samples taken at `OFFSETS`."""
        scores = dot_products(self._compressed(_unit_vectors(samples, shown)), self._bank)
        return np.asarray(scores.reshape(len(samples), -1, TURNS))

    def masked_likeness(self, samples: Array, shown: Array) -> Array:
        """The same by masked correlation, which does not mark a design down for its print that is hidden."""
        sums = dot_products(shown, self._planes.reshape(-1, len(OFFSETS))).reshape(len(shown), -1, 3)
        means = np.square(sums).sum(2) / np.maximum(shown.sum(1, keepdims=True), 1)
        spreads = np.maximum(dot_products(shown, self._energies) - means, LEAST_SHOWN)
        return np.asarray(self.likeness(samples, shown) / np.sqrt(spreads).reshape(len(shown), -1, TURNS))


def best_guesses(likeness: Array, count: int) -> list[tuple[int, float]]:
    """The likeliest (design, angle) pairs in one spot's (designs, TURNS) likeness.

    A nearly symmetric design can appear at several angles.
    """
    wrapped = np.hstack([likeness[:, -2:], likeness, likeness[:, :2]])
    peaks = np.where(likeness >= cv2.dilate(wrapped, np.ones((1, 5), np.uint8))[:, 2:-2], likeness, -1)
    peaks[peaks < np.sort(peaks, 1)[:, -2:-1]] = -1
    order = np.argsort(-peaks, axis=None)[:count]
    return [(int(n // TURNS), float(ANGLES[n % TURNS])) for n in order if peaks.flat[n] > -1]

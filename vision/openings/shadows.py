"""Takes a hard shadow off a token, such as a finger's or that of the opening's edge.

The fit of a design follows light that changes slowly. A shadow's edge is a step, which runs right across
the token and darkens all its colors alike. The patch in which a look-alike differs does neither.
"""

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import FACE_SIZE, Design
from vision.geometry import blur, circle, sample
from vision.naming.alignment import POINTS, SMOOTHING, WEIGHTS, Fit, places_of

EDGES = 2
"""The most shadow edges on one token. A finger's shadow has two."""
PENUMBRAS = (0.12, 0.3)
"""Token radii over which a shadow's edge fades."""
OFFSETS = np.linspace(-0.66, 0.66, 12)
"""Token radii from the center at which an edge is tried. Farther out it could as well be a patch."""
DIRECTIONS = 16
"""Tried within half a turn."""
EXPLAINED = 0.25
"""Share of the brightness that the design leaves unexplained, which an edge must account for."""
FLOOR = 8.0
"""Gray levels added before the logarithm, to keep noise in check."""

_EVERY = 2
_SOME, _ROOTS = POINTS[::_EVERY], np.sqrt(WEIGHTS[::_EVERY])
_LINES = np.array(
    [
        np.array([x, y, -offset]) * 2 / penumbra
        for x, y in circle((0, 0), 1, 2 * DIRECTIONS)[:DIRECTIONS]
        for offset in OFFSETS
        for penumbra in PENUMBRAS
    ],
    np.float32,
)
_STEPS = np.tanh(_LINES[:, :1] * _SOME[:, 0] + _LINES[:, 1:2] * _SOME[:, 1] + _LINES[:, 2:]) / 2


def without_shadow(image: Array, fit: Fit, design: Design, shown: Array) -> Array | None:
    """The float image with the shadow on this token lifted, or None if none is seen."""
    places = places_of(fit.pose)[:, ::_EVERY]
    roots = _ROOTS * sample(shown, places)[0]
    face = blur(design.face.astype(np.float32), 1.5 * SMOOTHING * FACE_SIZE / 2)
    art = np.log(sample(face, _SOME[None] * FACE_SIZE / 2 + (FACE_SIZE - 1) / 2)[0] + FLOOR)
    seen = np.log(np.maximum(sample(image, places)[0], 0) + FLOOR) * roots[:, None]
    terms = np.column_stack([np.ones(len(art), np.float32), art]) * roots[:, None]
    steps, chosen = _STEPS * roots, []
    for _ in range(EDGES):
        best, explained = _best_step(steps, terms, seen.mean(1))
        if explained < EXPLAINED:
            break
        chosen.append(best)
        terms = np.column_stack([terms, steps[best]])
    if not chosen:
        return None
    depths = np.linalg.lstsq(terms, seen, rcond=None)[0][-len(chosen) :]
    rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
    shade = np.zeros_like(image)
    for (x, y, offset), depth in zip(_LINES[chosen] @ np.linalg.inv(fit.pose), depths, strict=True):
        shade += np.tanh((x * columns + y * rows + offset).astype(np.float32))[..., None] * (depth / 2)
    return np.asarray((image + FLOOR) * np.exp(-shade) - FLOOR, np.float32)


def _best_step(steps: Array, terms: Array, brightness: Array) -> tuple[int, float]:
    """One round of orthogonal matching pursuit: the step that adds most to `terms`, and its share."""
    basis = np.linalg.qr(terms)[0]
    left = brightness - basis @ (brightness @ basis)
    products = cv2.gemm(steps, np.column_stack([left, basis]), 1, np.empty(0), 0)
    lengths = np.einsum("ij,ij->i", steps, steps) - np.square(products[:, 1:]).sum(1)
    gains = np.square(products[:, 0]) / (np.maximum(lengths, 0) + 1)
    return int(gains.argmax()), float(gains.max() / (left @ left + 1e-9))

"""Takes a hard shadow off a token, such as a finger's or that of the opening's edge.

The fit of a design follows light that changes slowly. A shadow is a step, which has a simple shape, runs
off the token, and darkens all its colors nearly alike. The patch in which a look-alike differs does not.
"""

import itertools
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import FACE_SIZE
from vision.geometry import blur, circle, sample, scaling
from vision.naming.alignment import SMOOTHING

RADIUS = 12
"""Samples per token radius."""
REACH = 0.9
"""Token radii. Beyond this, whatever surrounds the token bleeds in."""
SHAPES = 2
"""The most shadows on one token."""
PENUMBRA = 0.2
"""Token radii over which a shadow's edge is taken to fade."""
LEEWAY = 0.17
"""Token radii by which a shadow's true edge may stray from its simple shape."""
FINGERS = (0.5, 0.75)
"""Token radii: half the widths that are tried for a finger's shadow."""
SMALLEST = 0.1
"""Share of a token. A smaller shadow could as well be print."""
EXPLAINED = 0.25
"""Share of the brightness that the design leaves unexplained, which a shadow must account for."""
MOST_TINT = 0.25
"""Share by which a shadow may be deeper in one color than in all. What differs more is not a shadow."""
FLOOR = 8.0
"""Gray levels added before the logarithm, to keep noise in check."""

_AXIS = np.arange(-RADIUS, RADIUS + 1, dtype=np.float32) / RADIUS
_GRID = np.stack(np.meshgrid(_AXIS, _AXIS), -1)
_RADII = np.linalg.norm(_GRID, axis=-1)
_ON = _RADII < REACH
_DRAWN_IN = (_GRID * np.minimum(1, (REACH - 1 / RADIUS) / (_RADII + 1e-6))[..., None] + 1) * RADIUS
_LEEWAY = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(LEEWAY * RADIUS) + 1,) * 2)


def without_shadow(image: Array, pose: Array, face: Array, shown: Array) -> Array | None:
    """The float image with the shadow lifted off the token at a (3, 3) pose, or None if none is seen."""
    places = _GRID @ pose[:2, :2].T + pose[:2, 2]
    usable = _ON & (sample(shown, places) > 0.5)
    if usable.sum() < _ON.sum() / 2:
        return None
    seen = np.log(np.maximum(sample(image, places), 0) + FLOOR)[usable]
    soft = blur(face.astype(np.float32), 1.5 * SMOOTHING * FACE_SIZE / 2)
    art = np.log(sample(soft, _GRID * FACE_SIZE / 2 + (FACE_SIZE - 1) / 2) + FLOOR)[usable]
    terms = np.column_stack([np.ones(len(art), np.float32), art])
    chosen = _pursue(_shapes(), terms, seen.mean(1), usable)
    if not len(chosen):
        return None
    amounts = np.linalg.lstsq(np.column_stack([terms, chosen[:, usable].T]), seen, rcond=None)[0]
    depths = amounts[-len(chosen) :]
    simple = np.tensordot(depths.mean(1), chosen, 1).astype(np.float32)
    measured = simple.copy()
    measured[usable] = (seen - terms @ amounts[: -len(chosen)]).mean(1)
    shade = np.clip(blur(measured, 0.8), cv2.erode(simple, _LEEWAY), cv2.dilate(simple, _LEEWAY))
    tint = np.clip(depths[0] / (depths[0].mean() + 1e-9), 1 - MOST_TINT, 1 + MOST_TINT)
    lift = np.exp((shade[usable].max() - sample(shade, _DRAWN_IN))[..., None] * tint).astype(np.float32)
    warp = (pose @ scaling(1 / RADIUS, (-1, -1)))[:2]
    lift = cv2.warpAffine(lift, warp, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return np.asarray((image + FLOOR) * lift - FLOOR)


def _pursue(shapes: Array, terms: Array, brightness: Array, usable: Array) -> Array:
    """Orthogonal matching pursuit: the shadows that explain most of what `terms` do not."""
    chosen = []
    candidates = np.ascontiguousarray(shapes[:, usable])
    squares = np.einsum("ij,ij->i", candidates, candidates)
    for _ in range(SHAPES):
        basis = np.linalg.qr(terms)[0]
        left = brightness - basis @ (brightness @ basis)
        products = cv2.gemm(candidates, np.column_stack([left, basis]), 1, np.empty(0), 0)
        lengths = np.maximum(squares - np.square(products[:, 1:]).sum(1), 0) + 1
        gains = np.square(np.minimum(products[:, 0], 0)) / lengths
        if gains.max() <= EXPLAINED * (left @ left):
            break
        chosen.append(int(gains.argmax()))
        terms = np.column_stack([terms, candidates[chosen[-1]]])
    return np.asarray(shapes[chosen])


@cache
def _shapes() -> Array:
    """Straight edges, and fingers that end on the token or cross it. Each is 1 in shadow."""
    shapes, (columns, rows) = [], np.moveaxis(_GRID.astype(np.float32), -1, 0)
    for number, (x, y) in enumerate(circle((0, 0), 1, 32)):
        along, across = x * columns + y * rows, x * rows - y * columns
        depths = [along - offset for offset in np.linspace(-0.6, 0.75, 10).tolist()]
        if number % 2:
            sideways = across - np.linspace(-0.75, 0.75, 7, dtype=np.float32)[:, None, None]
            for radius, tip in itertools.product(FINGERS, (-2, -0.7, -0.35, 0, 0.35)):
                depths += list(radius - np.sqrt(np.minimum(along - radius - tip, 0) ** 2 + sideways**2))
        some = 1 / (1 + cv2.exp(np.concatenate(depths) * (-4 / PENUMBRA)).reshape(-1, *_ON.shape))
        shapes.append(some[np.abs(some[:, _ON].mean(1) - 0.5) < 0.5 - SMALLEST])
    return np.concatenate(shapes)

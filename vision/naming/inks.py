"""Whether two aligned faces are printed in the same inks, however unlike the lamps that lit them."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur
from vision.naming.differences import FLARE, GRID, LEAST_CONTRAST, RADIUS, SPOT, view

REACH = 0.72
"""Token radii. Farther out, a rounded edge mirrors the room."""
INKS, LEAST_INK = 3, 0.08
"""The main colors of a print, and the share of it that one must cover to be judged."""
VIVID, GRAY = 0.22, 0.3
"""Saturation from which an ink has a hue, and the share of it under which that hue is lost."""
MISPLACED = 0.1
"""Token radii by which an edge may stray on a domed or slanting face."""
FOREIGN_PRINT = 0.9
"""Standard deviations. A spot that differs more is print, as a look-alike's patch is."""
BURNT_OUT, HALO = 250, 10
"""Levels of 255. A glint is whiter than the first, and has a halo of the second. White ink has none."""
REWEIGHTINGS = 3

_INSIDE = np.linalg.norm(GRID, axis=-1) < REACH
_NEARBY = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(MISPLACED * RADIUS) + 1,) * 2)


def main_colors(pixels: Array, count: int) -> tuple[Array, Array]:
    """Each pixel's cluster, and their colors. K-means starts from bands of brightness, and not by chance."""
    bands = (np.argsort(np.argsort(pixels.sum(1))) * count // len(pixels)).astype(np.int32)[:, None]
    until = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0)
    return cv2.kmeans(pixels, count, bands, until, 1, cv2.KMEANS_USE_INITIAL_LABELS)[1:]


def is_recolored(face: Picture, other: Picture) -> bool:
    """Whether an ink has another hue in the two faces, or has one in only one of them."""
    one, two = view(face)[_INSIDE], view(other)[_INSIDE]
    inks = main_colors(one, INKS)[0].ravel()
    for ink in np.flatnonzero(np.bincount(inks) > LEAST_INK * len(inks)):
        colors = np.array([np.median(samples[inks == ink], axis=0) for samples in (one, two)])
        hues = (colors - colors.mean(axis=1, keepdims=True)) / (colors.max(axis=1, keepdims=True) + FLARE)
        vividness = np.linalg.norm(hues, axis=1).max()
        if vividness > VIVID and hues[0] @ hues[1] < GRAY * vividness**2:
            return True
    return False


def foreign_print(face: Picture, other: Picture) -> float:
    """The worst spot of `other` that no change of `face`'s colors gives, in standard deviations."""
    seen = view(other)
    expected = _recolored(view(face), seen)
    gaps = seen - np.clip(seen, cv2.erode(expected, _NEARBY), cv2.dilate(expected, _NEARBY))
    burnt = cv2.dilate((seen.min(axis=2) > BURNT_OUT).astype(np.uint8), _NEARBY)
    around = cv2.dilate(burnt, np.ones((3, 3), np.uint8)) > burnt
    if around.any() and np.median((seen - expected)[around]) > HALO:
        gaps[burnt > 0] = 0
    worst = np.square(blur(gaps, SPOT * RADIUS)[_INSIDE]).mean(axis=1).max()
    return float(np.sqrt(worst / (seen[_INSIDE].var(axis=0).mean() + LEAST_CONTRAST**2)))


def _recolored(one: Array, two: Array) -> Array:
    """The second picture as a smooth function of the first one's colors, by robust least squares."""
    colors, x, y = one / 255, GRID[..., :1], GRID[..., 1:]
    linear = np.dstack([colors, np.ones_like(x)])
    curved = [colors * colors, colors * np.roll(colors, 1, axis=2), GRID * GRID, x * y]
    terms = np.dstack([linear, linear * x, linear * y, *curved])
    columns = np.hstack([terms[_INSIDE], two[_INSIDE]])
    weights = np.ones((len(columns), 1), np.float32)
    for _ in range(REWEIGHTINGS):
        normal = cv2.mulTransposed(columns * weights, True, dtype=cv2.CV_64F)
        amounts = cv2.solve(normal[:-3, :-3], normal[:-3, -3:], flags=cv2.DECOMP_SVD)[1]
        expected = cv2.transform(terms, amounts.T)
        errors = np.linalg.norm((expected - two)[_INSIDE], axis=1, keepdims=True)
        weights = 1 / np.hypot(1, errors / (2 * np.median(errors) + 1e-3))
    return expected

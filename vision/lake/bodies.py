"""Parts the pixels that show divers into one body for each, and reads its paint."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.lake.masks import CROSS, without_specks
from vision.lake.tones import BLACK
from vision.ranks import median

SPECK = 14
"""Pixels of a window, within a body's edge, that are too few to have a paint."""
TWO_PAINTS, SHADED_SIDE = np.radians(9), 0.35
"""Parts that differ less in hue, and by no smaller a share in light, are sides of one diver."""


class Body(NamedTuple):
    points: Array
    paint: Array
    confidence: float


def bodies_in(window: Picture, odds: Array) -> Iterator[Body]:
    """Takes each pixel's log odds of showing a diver."""
    count, blobs = cv2.connectedComponents((odds > 0).view(np.uint8))
    for blob in range(1, count):
        for part in _parts(window, cv2.erode((blobs == blob).view(np.uint8), CROSS) > 0):
            confidence = np.tanh(median(odds[part]) / 2)
            yield Body(
                cv2.findNonZero(cv2.dilate(part.view(np.uint8), CROSS))[:, 0],
                _paint_of(window[part]),
                float(confidence),
            )


def _parts(window: Picture, mask: Array) -> Iterator[Array]:
    """Divers that touch differ in paint. Otsu's method halves the colors along their principal axis."""
    if mask.sum() <= SPECK:
        return
    looks = _looks(window[mask])
    along = looks @ np.linalg.eigh(np.cov(looks.T))[1][:, -1]
    levels = np.interp(along, (along.min(), along.max()), (0, 255)).astype(np.uint8)
    sides = np.zeros(mask.shape, np.uint8)
    sides[mask] = 1 + cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[1].ravel()
    halves = [without_specks((sides == side).view(np.uint8)) > 0 for side in (1, 2)]
    if min(half.sum() for half in halves) > SPECK:
        one, other = (_looks(_paint_of(window[half])) for half in halves)
        if np.linalg.norm(one - other) > 1:
            yield from (part for half in halves for part in _parts(window, half))
            return
    yield mask


def _looks(colors: Array) -> Array:
    """Hue and light, in units by which two paints differ."""
    raised = colors + BLACK
    lengths = np.linalg.norm(raised, axis=-1, keepdims=True)
    return np.concatenate([raised / lengths / TWO_PAINTS, np.log(lengths) / np.log(SHADED_SIDE)], -1)


def _paint_of(colors: Array) -> Array:
    """The color of the lit faces among (n, 3) pixels."""
    return median(colors[np.argsort(colors.max(1))[len(colors) // 2 :]]).astype(float)

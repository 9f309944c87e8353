"""Works out a lamp's reflection from its flanks, because its peak may lie on a lid or in an opening."""

import cv2
import numpy as np

from vision.arrays import Array

FLANK = 0.2
"""Share of the strongest veil down to which a place belongs to the reflection."""
FEWEST_PLACES = 14
NARROWEST = 1.0
"""Cells: the least standard deviation of a reflection."""
LONGEST = 3.5
"""Its length against its width."""
HIGHEST = 2.5
"""The most by which the peak may exceed what was measured."""
MISFITS = (0.1, 0.2)
"""Mean error, against the strongest veil. Trust in the fit fades out between these."""


def fit_hump(smoothed: Array, veils: Array, places: Array, weights: Array) -> Array | None:
    """The Gaussian through veils that were measured at (n, 2) places on a grid, for `hump_at`.

    `smoothed` is that grid of local means, which small print cannot upset. None unless the veils
    around its highest point form one round hump, which those of a pale hand or a stray lid do not.
    """
    patches = cv2.connectedComponents((smoothed > FLANK * smoothed.max()).view(np.uint8))[1]
    columns, rows = np.rint(places).astype(int).T
    near = patches[rows, columns] == patches.flat[smoothed.argmax()]
    if near.sum() < FEWEST_PLACES:
        return None
    veils, places, weights, strongest = veils[near], places[near], weights[near], veils[near].max()
    if strongest <= 0:
        return None
    terms, ceiling = _terms(places), np.log(HIGHEST * strongest)
    logs, expected = np.log(np.maximum(veils, FLANK / 4 * strongest)), smoothed[rows, columns][near]
    for _ in range(4):
        stray = ((veils - expected) / (MISFITS[1] * strongest)) ** 2
        weighted = terms.T * (weights * expected**2 / (1 + stray))
        hump = np.linalg.lstsq(weighted @ terms, weighted @ logs, rcond=None)[0]
        expected = np.exp(np.minimum(terms @ hump, ceiling))
    trust = np.interp(np.average(np.abs(veils - expected), weights=weights) / strongest, MISFITS, (1, 0))
    if not trust or not _is_reflection(hump, ceiling):
        return None
    hump[0] += np.log(trust)
    return np.asarray(hump)


def hump_at(hump: Array, places: Array) -> Array:
    return np.asarray(np.exp(_terms(places) @ hump), np.float32)


def _is_reflection(hump: Array, ceiling: float) -> bool:
    bend = -np.array([[2 * hump[3], hump[4]], [hump[4], 2 * hump[5]]])
    least, most = np.linalg.eigvalsh(bend)
    if not 0 < most < min(NARROWEST**-2, LONGEST**2 * least):
        return False
    return bool(hump[0] + hump[1:3] @ np.linalg.solve(bend, hump[1:3]) / 2 < ceiling)


def _terms(places: Array) -> Array:
    x, y = np.moveaxis(places.astype(np.float64), -1, 0)
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], -1)

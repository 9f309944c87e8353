"""Recognizes a lid by its print and its peekhole, wherever it lies and however it was turned."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import sample
from vision.lake.slopes import slopes_of
from vision.locating.small_lake import ANGLES, OPENING_RADIUS, RAYS, SmallLake

RINGS = np.linspace(0.075, 0.825, 11) * OPENING_RADIUS
SEAM = 0.15 * OPENING_RADIUS
"""Pixels inside an outline that are left out, as an opening's wall and a lid's seam look alike."""
SLIP_STEP, LONGEST_SLIP = 0.125 * OPENING_RADIUS, 0.3 * OPENING_RADIUS
"""Pixels. A lid that rests on top is loose, and any lid may be put back askew."""

_GRID = (
    np.array([(x + y % 2 / 2, y * 0.87) for x in range(-4, 5) for y in range(-4, 5)], np.float32) * SLIP_STEP
)
_SLIPS = _GRID[np.hypot(*_GRID.T) < LONGEST_SLIP]
_NUDGES = _GRID[np.hypot(*_GRID.T) < 1.1 * SLIP_STEP] / 2


class LidPrints:
    """Correlates slopes in polar coordinates, where one Fourier transform tries every turn."""

    def __init__(self, lake: SmallLake) -> None:
        distances = np.broadcast_to(RINGS[:, None], (len(lake.centers), len(RINGS), RAYS))
        self._points = lake.around(distances).reshape(*distances.shape, 2)
        inside = distances < lake.reaches[:, None] - SEAM
        self._weights = (inside * np.sqrt(distances) * np.exp(-1j * ANGLES)).astype(np.complex64)
        spectra = _fourier(_looks(slopes_of(lake.closed), None, self._points, self._weights))
        self._known = np.ascontiguousarray(spectra.conj().T)

    def match(self, slopes: Array, shown: Array | None = None) -> Array:
        """Each area's correlation with the lid that fits it best. `shown` masks what no hand covers."""
        return self._best(_looks(slopes, shown, self._points, self._weights))

    def match_askew(self, index: int, slopes: Array, shown: Array) -> float:
        """The same for one area, wherever on it a lid may have come to lie."""
        slip = np.zeros(2, np.float32)
        for steps in (_SLIPS, _NUDGES):
            points = self._points[index] + (slip + steps)[:, None, None]
            correlations = self._best(_looks(slopes, shown, points, self._weights[index]))
            slip += steps[correlations.argmax()]
        return float(correlations.max())

    def _best(self, looks: Array) -> Array:
        products = np.ascontiguousarray(_fourier(looks).transpose(2, 0, 1)) @ self._known
        scores = _fourier(np.ascontiguousarray(products.transpose(1, 2, 0)), cv2.DFT_INVERSE).real
        return np.asarray(scores.max((1, 2)) / RAYS)


def _fourier(values: Array, flags: int = 0) -> Array:
    """Along the last axis of complex64 values. NumPy's transform takes several times as long."""
    pairs = values.view(np.float32).reshape(-1, RAYS, 2)
    return cv2.dft(pairs, flags=cv2.DFT_ROWS | flags).view(np.complex64).reshape(values.shape)


def _looks(slopes: Array, shown: Array | None, points: Array, weights: Array) -> Array:
    """(n, rings, RAYS) what shows at the points, each of length 1."""
    rows = points.reshape(-1, RAYS, 2)
    looks = sample(slopes, rows).view(np.complex64).reshape(points.shape[:3]) * weights
    if shown is not None:
        looks *= sample(shown, rows).reshape(looks.shape)
    pairs = looks.view(np.float32)
    pairs *= 1 / (np.sqrt(np.einsum("ark,ark->a", pairs, pairs))[:, None, None] + 1e-3)
    return np.asarray(looks)

"""Recognizes a lid by its print and its peekhole, wherever it lies and however it was turned."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.geometry import sample
from vision.lake.slopes import slopes_of
from vision.locating.miniature import ANGLES, OPENING_RADIUS, RAYS, Miniature

RINGS = np.linspace(0.075, 0.825, 11) * OPENING_RADIUS
SEAM = 0.15 * OPENING_RADIUS
"""Pixels inside an outline that are left out, as an opening's wall and a lid's seam look alike."""
SLIPS = 0.06 * OPENING_RADIUS * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)], np.float32)
"""Where else a lid may seem to lie: one that rests on top is loose, and seen aslant."""
PLAIN_MATCH = 0.5
"""A correlation that needs no second try."""


@dataclass(frozen=True)
class LidMatch:
    """The lid of the closed lake's photo that fits an area best."""

    correlation: float
    lid: int
    """The index of the area on which it lay in that photo."""
    turn: float
    """Radians."""


class LidPrints:
    """Correlates slopes in polar coordinates, where one Fourier transform tries every turn."""

    def __init__(self, lake: Miniature) -> None:
        distances = np.broadcast_to(RINGS[:, None], (len(lake.centers), len(RINGS), RAYS))
        self._points = lake.around(distances).reshape(*distances.shape, 2)
        inside = distances < lake.reaches[:, None] - SEAM
        self._weights = (inside * np.sqrt(distances) * np.exp(-1j * ANGLES)).astype(np.complex64)
        spectra = np.fft.fft(self.looks(slopes_of(lake.closed), None))
        self._known = np.ascontiguousarray(spectra.conj().T)

    def looks(self, slopes: Array, shown: Array | None) -> Array:
        """(areas, rings, RAYS) what each area shows, of length 1. `shown` masks what no hand covers."""
        return _looks(slopes, shown, self._points, self._weights)

    def match(self, looks: Array) -> list[LidMatch]:
        products = np.ascontiguousarray(np.fft.fft(looks).transpose(2, 0, 1)) @ self._known
        scores = np.fft.ifft(products.transpose(1, 2, 0)).real
        lids, turns = np.divmod(scores.reshape(len(looks), -1).argmax(1), RAYS)
        best = scores[np.arange(len(looks)), lids, turns]
        return list(map(LidMatch, best.tolist(), lids.tolist(), ANGLES[turns].tolist()))

    def improve(self, index: int, match: LidMatch, slopes: Array, shown: Array | None) -> LidMatch:
        """The best of a match and those for a lid that has slipped a little."""
        if match.correlation > PLAIN_MATCH:
            return match
        slipped = _looks(slopes, shown, self._points[index] + SLIPS[:, None, None], self._weights[index])
        return max(match, *self.match(slipped), key=lambda found: found.correlation)


def _looks(slopes: Array, shown: Array | None, points: Array, weights: Array) -> Array:
    rows = points.reshape(-1, RAYS, 2)
    looks = sample(slopes, rows).view(np.complex64).reshape(points.shape[:3]) * weights
    if shown is not None:
        looks *= sample(shown, rows).reshape(looks.shape)
    lengths = np.sqrt(np.einsum("ark,ark->a", *[looks.view(np.float32)] * 2))
    return np.asarray(looks / (lengths[:, None, None] + 1e-3))

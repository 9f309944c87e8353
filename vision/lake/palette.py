"""How usual each color is on the lids, on the lakebed and among tokens, as look-up tables."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from vision.arrays import Array

BINS = 32
"""Per channel."""
_WIDTH = 256 // BINS
_LEVELS = (np.arange(BINS) + 0.5) * _WIDTH
COLORS = np.stack(np.meshgrid(_LEVELS, _LEVELS, _LEVELS, indexing="ij"), -1).reshape(-1, 3).astype(np.float32)
"""(BINS ** 3, 3): the color at the middle of each bin."""


def bins_of(colors: Array) -> Array:
    """The table index of each color in a (..., 3) array."""
    levels = (np.clip(colors, 0, 255).astype(np.uint8) // _WIDTH).astype(np.intp)
    return np.asarray((levels[..., 0] * BINS + levels[..., 1]) * BINS + levels[..., 2])


def density(colors: Array, spread: float, gains: Sequence[float] = (1.0,)) -> Array:
    """How many times likelier than chance each bin is, among (n, 3) colors lit by any of `gains`.

    `spread` is the error of a color, in gray levels.
    """
    counts = np.bincount(np.concatenate([bins_of(colors * gain) for gain in gains]), minlength=BINS**3)
    table = counts.astype(np.float32) * np.float32(BINS**3 / max(1, counts.sum()))
    for _ in range(3):
        table = (_kernel(spread) @ table.reshape(BINS, -1)).T
    return table.ravel()


@cache
def _kernel(spread: float) -> Array:
    kernel = np.exp(-((_LEVELS[:, None] - _LEVELS) ** 2) / (2 * spread**2))
    kernel[kernel < 1e-4] = 0
    return np.asarray(kernel / kernel.sum(0), np.float32)

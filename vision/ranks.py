"""Percentiles of a few thousand values, without the checks and interpolation that make NumPy's slow."""

import numpy as np

from vision.arrays import Array


def percentile(values: Array, percent: float) -> Array:
    """The value of that rank along the first axis. Of no values it is 0."""
    if not len(values):
        return np.zeros(values.shape[1:], values.dtype)
    rank = round(percent / 100 * (len(values) - 1))
    return np.asarray(np.partition(values, rank, 0)[rank])


def median(values: Array) -> Array:
    return percentile(values, 50)

"""Runs the small convolutional networks that `python -m tools.detector` trains. They share one shape."""

from functools import cache
from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.geometry import dot_products

DILATIONS = (1, 2, 1, 1)
"""Of the residual layers, which follow two that each halve the picture."""
STRIDE = 4
"""Pixels of the features for each of a network's answers."""


def answers(weights: Path, features: Array) -> Array:
    """Both are (rows, columns, channels)."""
    maps, (first, second, *residual, last) = features, _layers(weights)
    for layer in (first, second):
        maps = np.maximum(convolved(maps, layer, 4, stride=2), 0)
    for layer, dilation in zip(residual, DILATIONS, strict=True):
        maps += np.maximum(convolved(maps, layer, 3, dilation=dilation), 0)
    return convolved(maps, last, 1)


def convolved(maps: Array, weights: Array, side: int, stride: int = 1, dilation: int = 1) -> Array:
    """As one matrix product (im2col). A row of `weights` has one output's kernel, then its bias."""
    reach, (rows, columns, channels) = dilation * (side - 1) + 1, maps.shape
    edge = (reach - stride) // 2
    padded = np.zeros((rows + 2 * edge, columns + 2 * edge, channels), np.float32)
    padded[edge : edge + rows, edge : edge + columns] = maps
    windows = np.lib.stride_tricks.sliding_window_view(padded, (reach, reach, channels))
    windows = windows[::stride, ::stride, 0, ::dilation, ::dilation]
    sums = dot_products(windows.reshape(-1, weights.shape[1] - 1), weights[:, :-1]) + weights[:, -1]
    return np.asarray(sums.reshape(*windows.shape[:2], -1))


@cache
def _layers(weights: Path) -> list[Array]:
    with np.load(weights) as stored:
        return [each.astype(np.float32) for each in stored.values()]

"""Lookup tables over all colors, such as how common each is in some pictures."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.lake.tones import BLACK, NEUTRAL, UNIT

STEP = 4
"""Tone steps to a bin, which is also about how far a color is off in another camera."""

_SHAPE = (128 // STEP, 256 // STEP, 256 // STEP)
_STRIDES = np.array([[_SHAPE[1] * _SHAPE[2], _SHAPE[2], 1]], np.float32)
_BINS = (np.arange(256) // STEP).astype(np.float32)


def bins_of(tones: Array) -> Array:
    """Each pixel's place in a table."""
    return cv2.transform(cv2.LUT(tones, _BINS), _STRIDES).astype(np.intp)


def density(bins: Array) -> Array:
    """A table of the share of these pixels in each bin, smoothed."""
    shares = (np.bincount(bins.ravel(), minlength=np.prod(_SHAPE)) / bins.size).astype(np.float32)
    smooth = np.array([cv2.GaussianBlur(layer, (0, 0), 1) for layer in shares.reshape(_SHAPE)])
    return cv2.GaussianBlur(smooth.reshape(len(smooth), -1), (1, 5), 1).ravel()


def table_colors() -> Array:
    """(bins, 3) the color in the middle of each bin. Some lie below black or beyond white."""
    level, red, blue = (np.indices(_SHAPE, np.float32).reshape(3, -1) + 0.5) * STEP - 0.5
    logs = np.stack([blue - NEUTRAL, 0 * level, red - NEUTRAL], 1)
    return np.asarray(BLACK * np.exp((logs + (level - logs.mean(1))[:, None]) / UNIT) - BLACK)

"""Colors as logarithms, in which a shadow moves the level and leaves the two chromaticities alone."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

BLACK = 12.0
"""Gray levels that are added first, so that noise in the dark counts for little."""
UNIT = 40.0
"""Tone steps for a factor of e."""
NEUTRAL = 128
"""Both chromaticities of a gray."""
LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK)
"""For each gray level."""

_STEPS = np.round(UNIT * (LOGS - LOGS[0])).astype(np.uint8)
_MIX = np.array([[1 / 3, 1 / 3, 1 / 3, 0], [0, -1, 1, NEUTRAL], [1, -1, 0, NEUTRAL]], np.float32)


def tones_of(picture: Picture) -> Array:
    """uint8 in the picture's shape: the level, red against green, and blue against green."""
    return cv2.transform(cv2.LUT(picture, _STEPS), _MIX)


def dimmed(picture: Picture, gain: float) -> Picture:
    return cv2.convertScaleAbs(picture, alpha=gain)

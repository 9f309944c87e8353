"""Notices a camera that delivers red and blue in each other's place."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.lake.tones import LOGS
from vision.ranks import median

CAST_COST = 0.15
"""What a color cast over the whole lake counts for, against as much that differs from place to place."""
MARGIN = 0.05
"""Log levels by which the swapped order must fit better. On a gray surface the two fit alike."""
SAMPLES = 600


class ChannelCheck:
    """`surface` is the lake from above, and `mask` is set where its print always shows."""

    def __init__(self, surface: Picture, mask: Array) -> None:
        places = np.flatnonzero(mask)
        self._places = places[:: max(1, len(places) // SAMPLES)]
        self._known = self._warmth(surface)

    def swapped(self, image: Picture) -> bool:
        warmth = self._warmth(image)
        return _misfit(-warmth - self._known) + MARGIN < _misfit(warmth - self._known)

    def _warmth(self, image: Picture) -> Array:
        blue, _, red = LOGS[image.reshape(-1, 3)[self._places]].T
        return np.asarray(red - blue)


def swap_channels(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)


def _misfit(errors: Array) -> float:
    cast = median(errors)
    return float(np.abs(errors - cast).mean() + CAST_COST * abs(cast))

"""Small steps on masks, which are uint8 and hold 0 or 1.

In a browser NumPy's operators take ten times as long as these.
"""

from functools import reduce

import cv2
import numpy as np

from vision.arrays import Array

Color = tuple[int, int, int]

CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def within(image: Array, lowest: Array | Color, highest: Array | Color) -> Array:
    """Where all channels lie between two bounds, which are colors or whole images."""
    return cv2.threshold(cv2.inRange(image, lowest, highest), 0, 1, cv2.THRESH_BINARY)[1]


def every(*masks: Array) -> Array:
    return reduce(cv2.bitwise_and, masks)


def either(*masks: Array) -> Array:
    return reduce(cv2.bitwise_or, masks)


def without(mask: Array, *others: Array) -> Array:
    return reduce(cv2.subtract, others, mask)


def below(image: Array, limit: Array) -> Array:
    """Where one uint8 image is less than another."""
    return cv2.threshold(cv2.subtract(limit, image), 0, 1, cv2.THRESH_BINARY)[1]


def grown(mask: Array, pixels: int = 1) -> Array:
    return cv2.dilate(mask, np.ones((2 * pixels + 1,) * 2, np.uint8))


def shrunk(mask: Array, pixels: int = 1) -> Array:
    return cv2.erode(mask, np.ones((2 * pixels + 1,) * 2, np.uint8))


def without_specks(mask: Array) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, CROSS)


def share_near(mask: Array, pixels: int) -> Array:
    """From 0 to 255, how much of the square around each pixel is set."""
    return cv2.blur(cv2.threshold(mask, 0, 255, cv2.THRESH_BINARY)[1], (2 * pixels + 1,) * 2)


def joined_to(mask: Array, things: Array) -> Array:
    """A mask, with the things that touch it or one another."""
    both = either(mask, things)
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.floodFill(both, None, outline[0, 0].tolist(), (2,))
    return cv2.threshold(both, 1, 1, cv2.THRESH_BINARY)[1]

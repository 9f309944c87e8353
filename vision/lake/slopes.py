"""The print's edges, whatever its colors and the light on it."""

import cv2

from vision.arrays import Array, Picture
from vision.lake.tones import LOGS

FAINT = 0.012
"""Relative change of brightness per pixel under which print is not told from noise."""


def slopes_of(small: Picture) -> Array:
    """(rows, columns, 2) the gradient of log brightness, about 1 long at any clear edge."""
    level = cv2.GaussianBlur(cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), LOGS), (3, 3), 0.6)
    across, down = (cv2.Sobel(level, cv2.CV_32F, n, 1 - n, scale=1 / 8) for n in (1, 0))
    usual = cv2.sqrt(cv2.GaussianBlur(across * across + down * down, (5, 5), 0) + FAINT**2)
    return cv2.merge([cv2.divide(across, usual), cv2.divide(down, usual)])

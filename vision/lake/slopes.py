"""The print's edges, whatever its colors and the light on it."""

import cv2

from vision.arrays import Array, Picture
from vision.lake.tones import LOGS

FAINT = 0.012
"""Relative change of brightness per pixel under which print is not told from noise."""

_BINOMIAL = cv2.getGaussianKernel(5, 0, cv2.CV_32F)


def slopes_of(small: Picture) -> Array:
    """(rows, columns, 2) the gradient of log brightness, about 1 long at any clear edge."""
    level = cv2.GaussianBlur(cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), LOGS), (3, 3), 0.6)
    across, down = (cv2.Sobel(level, cv2.CV_32F, n, 1 - n, scale=1 / 8) for n in (1, 0))
    squares = cv2.accumulateSquare(down, cv2.multiply(across, across))
    usual = cv2.sqrt(cv2.sepFilter2D(squares, -1, _BINOMIAL, _BINOMIAL, delta=FAINT**2))
    return cv2.merge([cv2.divide(across, usual), cv2.divide(down, usual)])

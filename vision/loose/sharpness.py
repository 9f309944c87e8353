"""Whether a token is blurred. A shaken one is smeared one way only, and stays sharp across the smear."""

import math

import cv2
import numpy as np

from vision.arrays import Picture
from vision.box import FACE_SIZE
from vision.geometry import blur
from vision.loose.discs import Disc, cut_face

DIRECTIONS = 6
SURROUNDINGS = 1.2
"""Token radii that are looked at. The rim gives an edge in every direction, whatever the print."""
SLIGHT, STRONG = 0.7, 2.5
"""Samples of extra blur. It flattens a sharp edge far more than a soft one."""
STEEPEST = 40
"""Samples that stand for the steepest edges in one direction."""
OUT_OF_FOCUS = 0.063
"""Token radii. Edges wider than this start to hide a look-alike's patch."""
SHAKEN, LOPSIDED = 0.032, 1.3
"""Shaking doubles edges more than it widens them. So edges of this many token radii are blur too, if
one direction has kept this many times the fine detail of another."""


def is_blurred(picture: Picture, disc: Disc) -> bool:
    """Judged in the direction where the token's edges are softest."""
    view = cut_face(picture, disc.scaled(SURROUNDINGS)).astype(np.float32)
    tensors = []
    for sigma in (SLIGHT, STRONG):
        smooth = blur(view, sigma)
        dx, dy = (cv2.Sobel(smooth, -1, n, 1 - n) for n in (1, 0))
        products = (cv2.transform(product, np.ones((1, 3))) for product in (dx * dx, dx * dy, dy * dy))
        tensors.append([product.ravel() for product in products])
    widths, details = [], []
    for angle in np.arange(DIRECTIONS) * math.pi / DIRECTIONS:
        cos, sin = math.cos(angle), math.sin(angle)
        sharp, soft = (cos * cos * xx + 2 * cos * sin * xy + sin * sin * yy for xx, xy, yy in tensors)
        facing = sharp * (sharp > 0.9 * (tensors[0][0] + tensors[0][2]))
        steepest = np.argpartition(-facing, STEEPEST)[:STEEPEST]
        ratio = max(float(np.median(sharp[steepest] / (soft[steepest] + 1e-6))), 1.01)
        widths.append(math.sqrt(max(0.0, (STRONG**2 - ratio * SLIGHT**2) / (ratio - 1))))
        details.append(float(sharp.mean() + 1e-6) / float(soft.mean() + 1e-6))
    width = max(widths) * 2 * SURROUNDINGS / FACE_SIZE
    return width > OUT_OF_FOCUS or (width > SHAKEN and max(details) > LOPSIDED * min(details))

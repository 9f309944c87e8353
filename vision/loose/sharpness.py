"""Whether a token is blurred. A shaken one is smeared one way only, and stays sharp across the smear."""

import math

import numpy as np

from vision.arrays import Array, Picture
from vision.box import FACE_SIZE
from vision.geometry import blur
from vision.loose.discs import Disc, cut_face
from vision.naming.edges import structure_tensor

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


def edge_width(sharp: Array, soft: Array, slight: float, strong: float) -> float:
    """In pixels, from the squared slopes of some edges after a slight and after a strong extra blur."""
    ratio = max(float(np.median(sharp / (soft + 1e-6))), 1.01)
    return math.sqrt(max(0.0, (strong**2 - ratio * slight**2) / (ratio - 1)))


def is_blurred(picture: Picture, disc: Disc) -> bool:
    """Judged in the direction where the token's edges are softest."""
    view = cut_face(picture, disc.scaled(SURROUNDINGS)).astype(np.float32)
    tensors = [np.reshape(structure_tensor(blur(view, sigma)), (3, -1)) for sigma in (SLIGHT, STRONG)]
    widths, details = [], []
    for angle in np.arange(DIRECTIONS) * math.pi / DIRECTIONS:
        cos, sin = math.cos(angle), math.sin(angle)
        sharp, soft = (cos**2 * xx + 2 * cos * sin * xy + sin**2 * yy for xx, yy, xy in tensors)
        facing = sharp * (sharp > 0.9 * (tensors[0][0] + tensors[0][1]))
        steepest = np.argpartition(-facing, STEEPEST)[:STEEPEST]
        widths.append(edge_width(sharp[steepest], soft[steepest], SLIGHT, STRONG))
        details.append(float(sharp.mean() + 1e-6) / float(soft.mean() + 1e-6))
    width = max(widths) * 2 * SURROUNDINGS / FACE_SIZE
    return width > OUT_OF_FOCUS or (width > SHAKEN and max(details) > LOPSIDED * min(details))

"""Cuts out a token's face, and tells by its print whether a disc is a token at all."""

import math
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Picture
from vision.box import FACE_SIZE
from vision.geometry import sample
from vision.loose.rims import Disc, overlap
from vision.naming.differences import FACE_RADII

NEIGHBORS, PRINTED_SIZE, BLANK_SIZE = 7, 0.25, 0.05
"""How far a printed and a plain disc may differ in size from that many around them, as a share."""
PLAIN_SPREAD = 6.0
"""Levels of 255. A face that varies less has no print, like a dot on a tablecloth."""
SKIPPED = 0.3
"""Share of a pixel by which samples may lie farther apart than pixels do. A lens blurs more than that."""
ISLAND_CONTRAST = 2.0
"""How many times more the colors must vary within a faint rim than across it."""

_MIDDLE = np.stack(np.meshgrid(*[np.linspace(-0.6, 0.6, 32)] * 2), axis=-1)
_SHORE = 1.15
_RADII = FACE_RADII * _SHORE
_WITHIN_RIM, _ACROSS_RIM = (_RADII < 0.85).astype(np.uint8), (np.abs(_RADII - 1.05) < 0.1).astype(np.uint8)


def cut_face(picture: Picture, disc: Disc, side: int = FACE_SIZE) -> Picture:
    """The disc seen from straight above, laid out like `Design.face`."""
    oversampling = int(np.clip(math.ceil(2 * disc.radius / side - SKIPPED), 1, 8))
    size = side * oversampling
    to_disc = np.array([[2 / size, 0, 1 / size - 1], [0, 2 / size, 1 / size - 1], [0, 0, 1]])
    flags = (cv2.INTER_CUBIC if disc.radius < 0.75 * side else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(picture, disc.to_picture @ to_disc, (size, size), None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA)


def islands_of_print(picture: Picture, rims: Sequence[Disc]) -> list[Disc]:
    """A token of the table's own color has a faint rim, but print within it and none across it."""
    islands: list[Disc] = []
    for rim in sorted(rims, key=lambda rim: -rim.radius * rim.support):
        view = cut_face(picture, rim.scaled(_SHORE))
        inside, around = (cv2.meanStdDev(view, mask=mask)[1].max() for mask in (_WITHIN_RIM, _ACROSS_RIM))
        if inside > ISLAND_CONTRAST * max(around, PLAIN_SPREAD) and not any(
            overlap(rim, it) for it in islands
        ):
            islands.append(rim)
    return islands


def without_dots(picture: Picture, discs: Sequence[Disc]) -> list[Disc]:
    """A plain disc is a blank token only if it is the very size of the printed ones beside it."""
    printed = [disc for disc in discs if print_share(picture, disc) > 0.5]

    def belongs(disc: Disc) -> bool:
        nearest = sorted(printed, key=lambda other: math.dist(other.center, disc.center))[:NEIGHBORS]
        mismatch = abs(math.log(disc.radius / statistics.median(other.radius for other in nearest)))
        return mismatch < (PRINTED_SIZE if disc in printed else BLANK_SIZE)

    return list(filter(belongs, discs) if printed else discs)


def print_share(picture: Picture, disc: Disc) -> float:
    """Near 0 for a plain disc and near 1 for a printed one."""
    spread = float(cv2.meanStdDev(sample(picture, cv2.transform(_MIDDLE, disc.to_picture)))[1].max())
    return 0.01 + spread**4 / (spread**4 + PLAIN_SPREAD**4)

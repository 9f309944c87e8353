"""Learns a diver's color from one photo of it on a table."""

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import msg
from calibration.photos import scaled_to
from vision.arrays import Array, Picture
from vision.box import Diver
from vision.geometry import blur, depth_inside
from vision.naming.inks import main_colors

WORKING_SIDE = 160
"""Pixels along the photo's longer side. A color needs no detail."""
BORDER = 0.12
"""Share of the photo, along each side, that is taken to be table."""
TABLE_COLORS = 6
"""Enough for a checked cloth under uneven light."""
LEAST_DIFFERENCE = 7.0
"""CIELAB distance from every color of the table at which something stands out."""
SHADOW_LEVELS = np.linspace(0.4, 1.0, 13)
"""A shadow is the table's own color times one of these."""
LEAST_AREA = 0.001
"""Share of the photo that a diver must fill."""


def learn_diver(color: str, picture: Picture) -> Diver:
    """The color of the thing nearest the middle that is neither table nor shadow."""
    small = blur(scaled_to(picture, WORKING_SIDE).astype(np.float32) / 255, 0.7)
    table = main_colors(_border(small), TABLE_COLORS)[1]
    unlike_shadow = _distance(small, np.concatenate([table * level for level in SHADOW_LEVELS]))
    body = _middle_blob(unlike_shadow)
    if body is None:  # A black or wooden diver may have the very color of a shadow.
        body = _middle_blob(_distance(small, table))
    if body is None:
        raise InputError(
            msg(
                "no diver stands out from the table. "
                "Photograph it alone, in the middle of the picture, on something of another color."
            )
        )
    blue, green, red = (round(255 * float(level)) for level in np.median(small[body], axis=0))
    return Diver(color, (blue, green, red))


def _border(image: Array) -> Array:
    rows, columns = (max(1, round(BORDER * side)) for side in image.shape[:2])
    outer = np.ones(image.shape[:2], bool)
    outer[rows:-rows, columns:-columns] = False
    return np.asarray(image[outer])


def _distance(picture: Array, colors: Array) -> Array:
    """Each pixel's distance from the nearest of (n, 3) colors. Lightness counts half: light is uneven."""
    weights = np.array([0.5, 1, 1], np.float32)
    pixels = cv2.cvtColor(picture, cv2.COLOR_BGR2Lab) * weights
    palette = cv2.cvtColor(colors[None].astype(np.float32), cv2.COLOR_BGR2Lab)[0] * weights
    squares = cv2.transform(pixels, np.column_stack([-2 * palette, np.square(palette).sum(1)])).min(axis=2)
    return np.asarray(np.sqrt(np.maximum(squares + np.square(pixels).sum(axis=2), 0)))


def _middle_blob(distance: Array) -> Array | None:
    """A mask of the core of the largest, most central patch that stands out."""
    threshold = max(LEAST_DIFFERENCE, 1.5 * float(np.percentile(_border(distance), 90)))
    mask = cv2.morphologyEx(
        (distance > threshold).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)
    )
    _, patches, _, centers = cv2.connectedComponentsWithStats(mask)
    areas = np.bincount(patches.ravel())
    offsets = np.linalg.norm(centers / mask.shape[::-1] - 0.5, axis=1)
    scores = np.sqrt(np.bincount(patches.ravel(), distance.ravel())) * np.exp(-((offsets / 0.3) ** 2))
    large = [patch for patch in range(1, len(areas)) if areas[patch] >= LEAST_AREA * mask.size]
    if not large:
        return None
    body = patches == max(large, key=lambda patch: scores[patch])
    body &= distance >= 0.5 * np.percentile(distance[body], 90)
    depth = depth_inside(body)
    return np.asarray(depth >= 0.25 * depth.max())

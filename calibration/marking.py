"""Geometry of what an owner marks on a photo: corners and areas."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.lake_edits import AreaEdit
from vision.arrays import Array, Point
from vision.geometry import project_point, scale_at
from vision.locating.quads import clockwise

LEAST_FRAMED = 0.02
"""Share of a photo. Corners that enclose less are a slip of the finger."""


def near_photo(point: Point, size: Point) -> bool:
    """A lake may run off its photo's edge, but not by more than half the photo."""
    return all(abs(value - side / 2) <= side for value, side in zip(point, size, strict=True))


def is_frame(corners: Sequence[Point], size: Point) -> bool:
    """Whether four points, in any order, could be a rectangle's corners in a photo of this size."""
    quad = clockwise(np.array(corners))
    large = cv2.contourArea(quad) >= LEAST_FRAMED * size[0] * size[1]
    return large and cv2.isContourConvex(quad) and all(near_photo(corner, size) for corner in corners)


def projected(homography: Array, areas: Iterable[AreaEdit]) -> tuple[AreaEdit, ...]:
    return tuple(
        replace(
            area,
            center=project_point(homography, area.center),
            radius=area.radius * scale_at(homography, area.center),
        )
        for area in areas
    )

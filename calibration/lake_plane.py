"""Turns a handheld photo into the view from straight above, using the surface's four corners."""

import cv2
import numpy as np

from calibration.lake_outlines import around
from vision.arrays import Array, Picture
from vision.geometry import project, rectangle
from vision.locating.quads import LEAST_SUPPORT, clockwise, find_quads
from vision.locating.surface import opening_radius
from vision.openings.closeup import FOCAL_LENGTH

LAKE_SIZE = 900
"""Lake coordinates along the surface's long side."""
MOST_MARGIN = 2.6
"""The surface's area over that of the hull around its openings."""
LEAST_MARGIN = 0.07
"""Opening radii of cardboard beside an opening. A line that runs closer is print, such as a shore."""
DISTORTION_COST = 1.0
"""Against an outline's support. At 1.5, a line along the shore can win by evening out irregular openings."""
NEARLY_AS_GOOD, NO_WORSE, WALL = 0.06, 0.008, 0.1
"""The foot of the box's wall makes an outline too. So an inner one is taken if it is within so much of the
best in merit, in distortion, and at its corners as a share of a side."""


def find_corners(photo: Picture, openings: list[Array]) -> Array:
    """The surface's corners. With no fair rim in sight, a rectangle around the openings stands in."""
    hull = cv2.convexHull(np.concatenate(openings))
    radius = opening_radius(openings)
    rim = hull[:: 1 + len(hull) // 24, 0].tolist()
    center, (width, height), angle = cv2.minAreaRect(hull)
    stand_in = clockwise(cv2.boxPoints((center, (width + radius, height + radius), angle)))
    found = [
        (support, quad)
        for support, quad in find_quads(photo, 300)
        if cv2.contourArea(quad) < MOST_MARGIN * cv2.contourArea(hull)
        and all(cv2.pointPolygonTest(quad, point, True) > LEAST_MARGIN * radius for point in rim)
    ]
    supports, quads = map(np.array, zip((LEAST_SUPPORT, stand_in), *found, strict=True))
    coarse = np.array([around(opening, 16) for opening in openings])
    distortions = np.array([_distortion(photo, quad, coarse) for quad in quads])
    merits = supports - DISTORTION_COST * distortions
    best = merits.argmax()
    near = np.abs(quads - quads[best]).max((1, 2)) < WALL * np.sqrt(cv2.contourArea(quads[best]))
    rivals = near & (merits > merits[best] - NEARLY_AS_GOOD) & (distortions < distortions[best] + NO_WORSE)
    return np.asarray(min(quads[rivals], key=cv2.contourArea))


def _distortion(photo: Picture, corners: Array, openings: Array) -> float:
    """Taken as the corners, a wrong outline leaves the openings all stretched one way, or uneven in size."""
    places = project(np.linalg.inv(from_above(photo, corners)[0]), openings) @ (1, 1j)
    spokes = places - places.mean(1, keepdims=True)
    swept = (spokes.conj() * np.roll(spokes, -1, 1)).imag
    stretch = np.mean((swept * spokes**2).sum(1) / (swept * abs(spokes) ** 2).sum(1))
    return float(abs(stretch) + np.std(np.log(abs(swept.sum(1))) / 2))


def from_above(photo: Picture, corners: Array) -> tuple[Array, tuple[int, int]]:
    """The map from lake coordinates to the photo, and the lake's (width, height).

    The focal length is the one that makes the corners square, as far as the photo's tilt tells.
    """
    centered = (corners - np.array(photo.shape[1::-1]) / 2) / max(photo.shape[:2])
    plane = cv2.getPerspectiveTransform(rectangle(1, 1), centered.astype(np.float32))
    focal_lengths = FOCAL_LENGTH * np.geomspace(0.5, 3, 60)
    sides = plane[None, :, :2] / np.stack([focal_lengths, focal_lengths, np.ones(60)], 1)[..., None]
    lengths = np.linalg.norm(sides, axis=1)
    skew = (sides[..., 0] * sides[..., 1]).sum(1) / lengths.prod(1)
    doubt = (skew / 0.004) ** 2 + (np.log(focal_lengths / FOCAL_LENGTH) / 0.3) ** 2
    shape = lengths[doubt.argmin()]
    width, height = (round(side) for side in shape * LAKE_SIZE / shape.max())
    return cv2.getPerspectiveTransform(rectangle(width, height), corners.astype(np.float32)), (width, height)

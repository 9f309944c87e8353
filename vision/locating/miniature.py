"""The lake at the small scale at which every frame is looked over."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Lake
from vision.geometry import cut_out, depth_inside, filled, project, rectangle, resizing
from vision.locating.surface import opening_radius

OPENING_RADIUS = 14
"""Pixels per opening radius. A finger is then about eight pixels wide."""
OPENING_SIZE = math.pi * OPENING_RADIUS**2


class Zones:
    """Some pixels for each area, in the order of `Lake.areas`."""

    def __init__(self, mask: Array, owners: Array, count: int) -> None:
        self.places = np.flatnonzero(mask & (owners > 0))
        self._owners = owners.take(self.places) - 1
        self._sizes = np.maximum(np.bincount(self._owners, minlength=count), 1)

    def places_in(self, index: int) -> Array:
        return np.asarray(self.places[self._owners == index])

    def shares(self, mask: Array) -> Array:
        """The share of each zone in which a mask is set."""
        counts = np.bincount(self._owners[mask.take(self.places) > 0], minlength=len(self._sizes))
        return np.asarray(counts / self._sizes)


class Miniature:
    def __init__(self, lake: Lake, surface: Array) -> None:
        factor = OPENING_RADIUS / opening_radius([area.outline for area in lake.areas])
        self.to_lake = resizing(1 / factor)
        self.empty, self.opened, self.closed, bare = (
            cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA).astype(np.float32)
            for image in (lake.empty, lake.opened, lake.closed, surface * 255)
        )
        self.size = self.empty.shape[1], self.empty.shape[0]
        self.surface = bare > 200
        """Where no lid reaches."""
        self.centers = project(resizing(factor), np.array([area.center for area in lake.areas]))
        owners = np.zeros(bare.shape, np.uint8)
        for number, area in enumerate(lake.areas, 1):
            owners[filled([project(resizing(factor), area.outline)], bare.shape) > 0] = number
        depth = depth_inside(owners)
        self.inside, self.outside = depth > 1.2, depth < -1
        """Clear of the openings' walls, on either side."""
        self.openings = Zones(self.inside, owners, len(lake.areas))
        nearest = cv2.dilate(owners, np.ones((7, 7), np.uint8))
        self.borders = Zones(self.outside & (depth > -3), nearest, len(lake.areas))

    def cut_out(self, picture: Picture, to_picture: Array) -> Picture:
        """The lake in a picture, from above and at this scale."""
        return cut_out(picture, to_picture @ self.to_lake, self.size)

    def in_picture(self, picture: Picture, to_picture: Array) -> Array | None:
        """A mask of the pixels that the picture covers, or None if it covers them all."""
        to_picture = to_picture @ self.to_lake
        corners = project(to_picture, rectangle(*self.size))
        if ((corners >= 0) & (corners < picture.shape[1::-1])).all():
            return None
        coverage = np.ones(picture.shape[:2], np.uint8)
        return cv2.warpPerspective(coverage, to_picture, self.size, flags=cv2.WARP_INVERSE_MAP)

"""The lake at the small scale at which every frame is looked over."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Lake
from vision.geometry import circle, cut_out, depth_inside, filled, project, reaches, rectangle, resizing
from vision.locating.surface import opening_radius

OPENING_RADIUS = 20
"""Pixels per opening radius. The lids' print still shows, and a finger is about eleven pixels wide."""
OPENING_SIZE = math.pi * OPENING_RADIUS**2
RAYS = 64
DIRECTIONS = circle((0, 0), 1, RAYS)
"""(RAYS, 2) the ways from an area's center to its edge."""
ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS


class SmallLake:
    """Arrays with one row per area follow `Lake.areas`."""

    def __init__(self, lake: Lake, surface: Array) -> None:
        factor = OPENING_RADIUS / opening_radius([area.outline for area in lake.areas])
        self.to_lake = resizing(1 / factor)
        self.empty, self.opened, self.closed, bare = (
            cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
            for image in (lake.empty, lake.opened, lake.closed, surface * 255)
        )
        self.size = self.empty.shape[1], self.empty.shape[0]
        self.surface = (bare > 200).view(np.uint8)
        """1 where no lid reaches."""
        self.centers = project(resizing(factor), np.array([area.center for area in lake.areas]))
        self.outlines = [project(resizing(factor), area.outline) for area in lake.areas]
        self.depth = depth_inside(filled(self.outlines, bare.shape)) / OPENING_RADIUS
        """How far each pixel is inside an opening, in opening radii."""
        self.reaches = np.array(
            [reaches(*each, ANGLES) for each in zip(self.outlines, self.centers, strict=True)]
        )
        """(areas, RAYS) pixels from each center to its outline."""

    def around(self, distances: Array) -> Array:
        """(areas * rings, RAYS, 2) points at (areas, rings, RAYS) distances from the areas' centers."""
        points = self.centers[:, None, None] + distances[..., None] * DIRECTIONS
        return np.asarray(points.reshape(-1, RAYS, 2), np.float32)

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

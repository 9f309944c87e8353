"""A pinhole camera. World points are (x, y, height) in millimeters, with y toward the viewer from above."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tools.render.shapes import placement, rotation
from vision.arrays import Array

NEAREST = 60
"""Millimeters. An arm that passes closer to the lens than this is drawn as if it did not."""


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int]
    target: tuple[float, float, float]
    tilt: float
    """Degrees from straight down."""
    azimuth: float
    roll: float = 0
    zoom: float = 0.85
    """The focal length as a share of the picture's longer side."""
    distance: float = 500

    @cached_property
    def lens(self) -> Array:
        return placement((self.size[0] - 1) / 2, (self.size[1] - 1) / 2, 0, self.zoom * max(self.size))

    @cached_property
    def matrix(self) -> Array:
        """(3, 4), from the world to the picture."""
        pitch = np.eye(3)
        pitch[1:, 1:] = rotation(-self.tilt)
        turn = placement(0, 0, self.roll) @ pitch @ placement(0, 0, self.azimuth) @ np.diag([1, 1, -1])
        matrix: Array = self.lens @ np.column_stack([turn, (0, 0, self.distance) - turn @ self.target])
        return matrix

    @cached_property
    def eye(self) -> Array:
        return np.linalg.solve(self.matrix[:, :3], -self.matrix[:, 3])

    def plane(self, height: float) -> Array:
        """The homography from a level plane to the picture."""
        return np.column_stack([self.matrix[:, :2], self.matrix[:, 2] * height + self.matrix[:, 3]])

    def project(self, points: Array) -> Array:
        """(n, 3) to (n, 2)."""
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        pixels: Array = seen[:, :2] / np.maximum(seen[:, 2:], NEAREST)
        return pixels

    def pixels_per_mm(self, points: Array) -> Array:
        depth = points @ self.matrix[2, :3] + self.matrix[2, 3]
        scale: Array = self.lens[0, 0] / np.maximum(depth, NEAREST)
        return scale

    def framing(self, points: Array, fill: float) -> "Camera":
        """Moved along its axis until the points reach this share of the way to the picture's border."""
        camera, half = self, np.array(self.size) / 2
        for _ in range(12):
            reach = float(np.abs(camera.project(points) / half - 1).max())
            camera = replace(camera, distance=camera.distance * (reach / fill) ** 0.7)
        return camera


def at_height(outline: Array, height: float) -> Array:
    return np.column_stack([outline, np.full(len(outline), height)])

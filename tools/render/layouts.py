"""Where the 17 holes are and how they are shaped. Millimeters, from the middle of the box."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tools.render.chance import Dice
from tools.render.shapes import heading, placement, polar, transform
from vision.arrays import Array

AREAS = 17
OUTLINE_POINTS = 120

NEIGHBOR_SPACINGS = 1.25
"""Anybody would call two areas this close adjacent."""
APART_SPACINGS = 1.65
"""Nobody would call two areas this far apart adjacent, if another lies between them."""
EDGE_SPACINGS, INLAND_SPACINGS = 0.15, 0.75
"""How far within the outermost areas one is surely at the edge, and surely not."""

ARRANGEMENTS = ("honeycomb", "rings", "oblong", "staggered", "scattered")
HOLE_SHAPES = {"round": 360, "hexagon": 6, "square": 4, "flower": 5, "oval": 2, "pebble": 1}
"""With the number of ways in which a lid fits. Each pebble is unlike the others."""
WILD_SHAPES = {"triangle": 3, "mixed": 1, "cell": 1}
"""Likewise. `mixed` holes are circles of several sizes, and cells fill the lake but for narrow bars."""
BAR = 5.5
"""The width of the cardboard between two cells."""


@dataclass(frozen=True, eq=False)
class Hole:
    center: Array
    angle: float
    shape: Array
    """The outline around the origin, before it is turned by `angle`."""

    @property
    def outline(self) -> Array:
        return transform(placement(self.center[0], self.center[1], self.angle), self.shape)

    @property
    def inner_radius(self) -> float:
        return float(np.linalg.norm(self.shape, axis=1).min())

    def beside(self, bearing: float, gap: float) -> Array:
        """The point that lies this far outside the rim, in one direction from the center."""
        step = round((bearing - self.angle) / 360 * OUTLINE_POINTS) % OUTLINE_POINTS
        point: Array = self.center + heading(bearing) * (np.linalg.norm(self.shape[step]) + gap)
        return point


@dataclass(frozen=True, eq=False)
class Layout:
    size: tuple[float, float]
    holes: tuple[Hole, ...]
    lid_turns: int

    @property
    def centers(self) -> Array:
        return np.array([hole.center for hole in self.holes])

    @property
    def corners(self) -> Array:
        corners: Array = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * np.array(self.size) / 2
        return corners

    @property
    def spacing(self) -> float:
        return float(np.median(_gaps(self.centers).min(axis=1)))

    def neighbors(self, area: int) -> list[int]:
        near = _gaps(self.centers)[area] < NEIGHBOR_SPACINGS * self.spacing
        return [int(other) for other in np.flatnonzero(near)]

    def apart(self, area: int) -> list[int]:
        gaps, far = _gaps(self.centers), APART_SPACINGS * self.spacing
        return [
            other
            for other, gap in enumerate(gaps[area])
            if other != area and gap > far and (gaps[area] ** 2 + gaps[other] ** 2 < 0.9 * gap**2).any()
        ]

    def edge(self, area: int) -> bool | None:
        """None where people could disagree."""
        hull = cv2.convexHull(self.centers.astype(np.float32))
        depth = cv2.pointPolygonTest(hull, self.centers[area].tolist(), True) / self.spacing
        return True if depth < EDGE_SPACINGS else False if depth > INLAND_SPACINGS else None


def _gaps(centers: Array) -> Array:
    gaps: Array = np.linalg.norm(centers[:, None] - centers, axis=2)
    np.fill_diagonal(gaps, np.inf)
    return gaps


def _rows(counts: tuple[int, ...]) -> Array:
    rise = math.sqrt(3) / 2
    return np.array([(x - (count - 1) / 2, y * rise) for y, count in enumerate(counts) for x in range(count)])


def _scattered(dice: Dice, stretch: float) -> Array:
    """Points that repel each other within a round lake, which is this much wider and less high."""
    axes = np.array([stretch, 1 / stretch])
    centers: Array = dice.arrays.uniform(-1.5, 1.5, (AREAS, 2)) * axes
    for _ in range(300):
        offsets, gaps = centers[:, None] - centers, _gaps(centers)[..., None]
        centers += 0.3 * (offsets / gaps * np.maximum(1.1 - gaps, 0)).sum(axis=1)
        centers /= np.maximum(1, (np.abs(centers / axes / 1.8) ** 3).sum(axis=1, keepdims=True) ** (1 / 3))
    return centers


def _centers(arrangement: str, dice: Dice) -> Array:
    """With the closest two at distance 1."""
    if arrangement == "rings":
        inner = [1.04 * heading(60 * step) for step in range(6)]
        centers = np.array([(0, 0), *inner, *(2.02 * heading(36 * step + 6) for step in range(10))])
    elif arrangement.startswith("scattered"):
        centers = _scattered(dice, 1.2 if arrangement.endswith("oblong") else 1)
    elif arrangement == "staggered":
        centers = _rows((4, 5, 4, 5))[:-1] + dice.arrays.uniform(-0.03, 0.03, (AREAS, 2))
    else:
        centers = _rows((6, 5, 6) if arrangement == "oblong" else (3, 4, 3, 4, 3))
    middle = (centers.min(axis=0) + centers.max(axis=0)) / 2
    scaled: Array = (centers - middle) / _gaps(centers).min()
    return scaled


def _shape(name: str, dice: Dice) -> Array:
    """With its farthest point at distance 1."""
    angles = np.linspace(0, math.tau, OUTLINE_POINTS, endpoint=False)
    if name == "mixed":
        return polar(np.full(OUTLINE_POINTS, dice.uniform(0.72, 1)))
    if name == "triangle":
        radii = 1 + 0.11 * np.cos(3 * angles)
    elif name == "hexagon":
        radii = 1 / np.cos(angles % (math.tau / 6) - math.tau / 12)
    elif name == "square":
        radii = (np.cos(angles) ** 4 + np.sin(angles) ** 4) ** -0.25
    elif name == "pebble":
        radii = 1 + np.sum([0.04 * np.cos(n * angles + dice.angle()) for n in (2, 3, 4)], axis=0)
    else:
        radii = 1 + (name != "round") * 0.07 * np.cos(HOLE_SHAPES[name] * angles)
    return polar(radii / radii.max())


def _cell(center: Array, centers: Array, reach: float) -> Array:
    """The Voronoi cell, less half a bar all round, within a circle, and with its corners rounded off."""
    offsets = (centers - center)[(centers != center).any(axis=1)]
    gaps = np.linalg.norm(offsets, axis=1)
    facing = np.maximum(polar(np.ones(OUTLINE_POINTS)) @ offsets.T / gaps, 1e-6)
    radii = np.minimum(((gaps - BAR) / 2 / facing).min(axis=1), reach)
    return polar(np.minimum(radii, np.mean([np.roll(radii, step) for step in range(-4, 5)], axis=0)))


def make_layout(
    dice: Dice, arrangement: str, shape: str, spacing: float, hole_radius: float, shore: float
) -> Layout:
    """`shore` is the least room between a hole and the side of the box."""
    centers = _centers(arrangement, dice) * spacing
    width, height = 2 * (centers.max(axis=0) + hole_radius + shore)
    if max(width, height) < 1.2 * min(width, height):
        width = height = max(width, height)
    aligned = shape in ("round", "hexagon", "square")
    holes = (
        Hole(center, 0, _cell(center, centers, hole_radius))
        if shape == "cell"
        else Hole(
            center, 30 * (shape == "hexagon") if aligned else dice.angle(), _shape(shape, dice) * hole_radius
        )
        for center in centers
    )
    return Layout((float(width), float(height)), tuple(holes), (HOLE_SHAPES | WILD_SHAPES)[shape])

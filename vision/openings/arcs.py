"""Looks for the curve of a token's rim in a close-up: a Hough transform for circles of one known size."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import circle, sample
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.edges import wall_directions

WALL = 0.1
"""Token radii beside an opening's wall that are left out, as it blurs into them."""
SHADOW = (0.18, 0.32)
"""Token radii from the wall where its contact shadow fades out. An edge along the wall there is no rim."""
SHORTEST_ARC = 0.17
"""Share of a token's rim. A sliver of 15% shows 0.3, less what the wall hides."""
RIM_POINTS = 72
STEP = 2
"""Pixels between the places at which a token is tried."""
RIM = circle((0, 0), 1, RIM_POINTS)
"""(RIM_POINTS, 2) on the unit circle."""

_REACH = round(1.35 * TOKEN_RADIUS / STEP)
_Y, _X = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1] * STEP / TOKEN_RADIUS
_RADII = np.hypot(_X, _Y)
_RING = np.exp(-((_RADII - 1) ** 2) / (2 * 0.05**2)).astype(np.float32)
_RING /= _RING.sum()
_RING_WAVES = [(_RING * wave(2 * np.arctan2(_Y, _X))).astype(np.float32) for wave in (np.cos, np.sin)]
_DOUBLED = np.stack([RIM[:, 0] ** 2 - RIM[:, 1] ** 2, 2 * RIM[:, 0] * RIM[:, 1]], 1)


def band(inner: float, outer: float) -> Array:
    """A kernel for `around`, between two distances in token radii. A whole token would sum to 1."""
    return np.asarray(((inner <= _RADII) & (outer > _RADII)) / np.sum(_RADII < 1), np.float32)


def around(image: Array, kernel: Array) -> Array:
    """Sums an image that has one pixel per `STEP` around each place where a token could be centered."""
    return cv2.filter2D(np.ascontiguousarray(image), -1, kernel, borderType=cv2.BORDER_CONSTANT)


class Arcs:
    """`edges` are the close-up's `edge_directions`."""

    def __init__(self, closeup: Closeup, edges: Array) -> None:
        self.shown = (closeup.clearance > WALL).astype(np.float32)
        wall = wall_directions(closeup.clearance)
        nearness = np.clip((SHADOW[1] - closeup.clearance) / (SHADOW[1] - SHADOW[0]), 0, 1)
        shadow = nearness * np.maximum(edges[..., 0] * wall[..., 0] + edges[..., 1] * wall[..., 1], 0)
        self._edges = (edges - cv2.merge([shadow] * 2) * wall) * cv2.merge([self.shown] * 2)
        self.lengths = around(self.shown[::STEP, ::STEP], _RING)
        """For a token centered on every `STEP`th pixel, the share of its rim that could be seen."""
        cos, sin = (around(self._edges[::STEP, ::STEP, n], _RING_WAVES[n]) for n in (0, 1))
        self.supports = (cos + sin) / np.maximum(self.lengths, SHORTEST_ARC)
        """For the same places, the share of that which is an edge."""

    def along(self, center: Array, radius: float = TOKEN_RADIUS) -> tuple[Array, Array]:
        """At each point of `RIM`: how well an edge follows it, from -1 to 1, and whether it can be seen."""
        points = center + (radius + np.array([-1.0, 0, 1])[:, None, None]) * RIM
        return (sample(self._edges, points) * _DOUBLED).sum(-1).max(0), sample(self.shown, points[1:2])[0]

    def support(self, center: Array, radius: float = TOKEN_RADIUS) -> float:
        """The share of one token's visible rim that is an edge."""
        edge, shown = self.along(center, radius)
        return float(edge.sum() / max(shown.sum(), SHORTEST_ARC * RIM_POINTS))

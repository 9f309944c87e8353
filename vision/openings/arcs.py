"""How much of a token's rim shows as an edge in a close-up."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import circle, sample
from vision.openings.closeup import TOKEN_RADIUS, Closeup
from vision.openings.edges import wall_directions
from vision.openings.lakebed import WALL

SHADOW = (0.18, 0.32)
"""Token radii from the wall where its contact shadow fades out. An edge along the wall there is no rim."""
RIM_POINTS = 72
RIM = circle((0, 0), 1, RIM_POINTS)
"""(RIM_POINTS, 2) on the unit circle."""

_SHIFTS = np.mgrid[-3:4, -3:4].reshape(2, -1).T * TOKEN_RADIUS / 12
_DOUBLED = np.stack([RIM[:, 0] ** 2 - RIM[:, 1] ** 2, 2 * RIM[:, 0] * RIM[:, 1]], 1)


class Arcs:
    """`edges` are the close-up's `edge_directions`."""

    def __init__(self, closeup: Closeup, edges: Array) -> None:
        self._clearance, self._all_edges = closeup.clearance, edges
        self.shown = (closeup.clearance > WALL).astype(np.float32)

    @cached_property
    def _edges(self) -> Array:
        edges, wall = self._all_edges, wall_directions(self._clearance)
        nearness = np.clip((SHADOW[1] - self._clearance) / (SHADOW[1] - SHADOW[0]), 0, 1)
        shadow = nearness * np.maximum(edges[..., 0] * wall[..., 0] + edges[..., 1] * wall[..., 1], 0)
        return np.asarray((edges - cv2.merge([shadow] * 2) * wall) * cv2.merge([self.shown] * 2))

    def along(self, center: Array, radius: float = TOKEN_RADIUS) -> tuple[Array, Array]:
        """At each point of `RIM`: how well an edge follows it, from -1 to 1, and whether it can be seen."""
        points = center + (radius + np.array([-1.0, 0, 1])[:, None, None]) * RIM
        return (sample(self._edges, points) * _DOUBLED).sum(-1).max(0), sample(self.shown, points[1:2])[0]

    def clear_of_the_wall(self, center: Array, radius: float) -> Array:
        """Which points of `RIM` lie beyond the wall's contact shadow, in which a rim may be missed."""
        return np.asarray(sample(self._clearance, (center + radius * RIM)[None])[0] > SHADOW[1])

    def support(self, center: Array, radius: float) -> float:
        """The share of one token's visible rim that is an edge."""
        edge, shown = self.along(center, radius)
        return float(edge.sum() / (shown.sum() + 1))

    def best_near(self, center: Array) -> float:
        """The `support` of a token whose place is only roughly known."""
        return max(self.support(center + shift, TOKEN_RADIUS) for shift in _SHIFTS)

"""Looks for the curve of a token's rim in a close-up: a Hough transform for circles of one known size."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import circle, sample
from vision.openings.closeup import STEP, TOKEN_RADIUS, Closeup
from vision.openings.edges import wall_directions
from vision.ranks import median

WALL = 0.1
"""Token radii beside an opening's wall that are left out, as it blurs into them."""
SHADOW = (0.18, 0.32)
"""Token radii from the wall where its contact shadow fades out. An edge along the wall there is no rim."""
SHORTEST_ARC = 0.17
"""Share of a token's rim. A sliver of 15% shows 0.3, less what the wall hides."""
BESIDE = 0.5
"""Token radii along the wall, by which a circle must move to lose a true rim."""
SHARP = 1.6
"""How many times faster colors change at a token's rim than somewhere just inside it and just outside it."""
RIM_POINTS = 72
RIM = circle((0, 0), 1, RIM_POINTS)
"""(RIM_POINTS, 2) on the unit circle."""

_REACH = round(1.35 * TOKEN_RADIUS / STEP)
_RADII = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]) * STEP / TOKEN_RADIUS
_ACROSS = np.linspace(0.55, 1.45, 10)
_DOUBLED = np.stack([RIM[:, 0] ** 2 - RIM[:, 1] ** 2, 2 * RIM[:, 0] * RIM[:, 1]], 1)


def rings(radius: int, width: float = 0.6) -> tuple[Array, Array, Array]:
    """Kernels for `around`: a ring that sums to 1, then that ring times each of `edge_directions`."""
    y, x = np.mgrid[-radius - 2 : radius + 3, -radius - 2 : radius + 3].astype(np.float32)
    ring = np.exp(-((np.hypot(x, y) - radius) ** 2) / (2 * width**2))
    ring /= ring.sum()
    return ring, ring * np.cos(2 * np.arctan2(y, x)), ring * np.sin(2 * np.arctan2(y, x))


_RING, *_RING_WAVES = rings(TOKEN_RADIUS // STEP)


def band(inner: float, outer: float) -> Array:
    """A kernel for every `STEP`th pixel, between two distances in token radii. A whole token sums to 1."""
    return np.asarray(((inner <= _RADII) & (outer > _RADII)) / np.sum(_RADII < 1), np.float32)


def around(image: Array, kernel: Array) -> Array:
    """Sums an image, under a kernel, around each place where a token could be centered."""
    return cv2.filter2D(np.ascontiguousarray(image), -1, kernel, borderType=cv2.BORDER_CONSTANT)


class Arcs:
    """`logs` and `edges` are the close-up's `log_colors` and `edge_directions`."""

    def __init__(self, closeup: Closeup, logs: Array, edges: Array) -> None:
        self._logs, self._clearance, self.edges = logs, closeup.clearance, edges
        self.shown = (closeup.clearance > WALL).astype(np.float32)
        wall = wall_directions(closeup.clearance)
        nearness = np.clip((SHADOW[1] - closeup.clearance) / (SHADOW[1] - SHADOW[0]), 0, 1)
        shadow = nearness * np.maximum(edges[..., 0] * wall[..., 0] + edges[..., 1] * wall[..., 1], 0)
        self._edges = (edges - cv2.merge([shadow] * 2) * wall) * cv2.merge([self.shown] * 2)
        self._lengths = around(self.shown[::STEP, ::STEP], _RING)
        self.supports = self.supports_without(0)
        """For a token centered on every `STEP`th pixel, the share of its visible rim that is an edge."""

    def supports_without(self, printed: Array | float) -> Array:
        """`supports`, less the edges in a float mask of every `STEP`th pixel."""
        edges = self._edges[::STEP, ::STEP]
        cos, sin = (around(edges[..., n] * (1 - printed), _RING_WAVES[n]) for n in (0, 1))
        return np.asarray((cos + sin) / np.maximum(self._lengths, SHORTEST_ARC))

    def beside(self) -> Array:
        """`supports` a little way along the wall. A rim fits in one place, a shadow's edge all along."""
        x, y = (cv2.Sobel(self._clearance[::STEP, ::STEP], cv2.CV_32F, n, 1 - n, ksize=5) for n in (1, 0))
        stride = BESIDE * TOKEN_RADIUS / STEP / (cv2.magnitude(x, y) + 1e-6)
        places, move = np.indices(x.shape[::-1], np.float32).T, cv2.merge([-y * stride, x * stride])
        return np.asarray(
            np.maximum(sample(self.supports, places + move) + sample(self.supports, places - move), 0) / 2
        )

    def along(self, center: Array, radius: float = TOKEN_RADIUS) -> tuple[Array, Array]:
        """At each point of `RIM`: how well an edge follows it, from -1 to 1, and whether it can be seen."""
        points = center + (radius + np.array([-1.0, 0, 1])[:, None, None]) * RIM
        return (sample(self._edges, points) * _DOUBLED).sum(-1).max(0), sample(self.shown, points[1:2])[0]

    def clear_of_the_wall(self, center: Array, radius: float) -> Array:
        """Which points of `RIM` lie beyond the wall's contact shadow, in which a rim may be missed."""
        return np.asarray(sample(self._clearance, (center + radius * RIM)[None])[0] > SHADOW[1])

    def sharp(self, center: Array) -> bool:
        """Whether colors change at the rim rather than all around it, as they do around a reflection."""
        points = center + _ACROSS[:, None, None] * TOKEN_RADIUS * RIM
        seen = sample(self.shown, points) > 0.5
        changes = np.linalg.norm(np.diff(sample(self._logs, points), axis=0), axis=-1)
        usual = np.array(
            [median(row[shown]) for row, shown in zip(changes, seen[1:] & seen[:-1], strict=True)]
        )
        inside, rim, outside = np.array_split(usual, 3)
        return bool(rim.max() > SHARP * max(inside.min(), outside.min()))

    def support(self, center: Array, radius: float = TOKEN_RADIUS) -> float:
        """The share of one token's visible rim that is an edge."""
        edge, shown = self.along(center, radius)
        return float(edge.sum() / max(shown.sum(), SHORTEST_ARC * RIM_POINTS))

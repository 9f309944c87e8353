"""Looks for the curve of a token's rim in a close-up, whatever the colors on either side of it."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import blur, circle, sample
from vision.light.lighting import channel_sum
from vision.openings.closeup import TOKEN_RADIUS, Closeup

WALL = 0.13
"""Token radii inside an opening's outline that are left out, as its wall blurs into them."""
SHADOW = (0.28, 0.42)
"""Token radii inside an opening where its wall's shadow fades out. An edge along the wall there is no rim."""
SHORTEST_ARC = 0.2
"""Share of a token's rim. A sliver of 15% shows 0.3, less what the wall hides."""
FAINT_EDGE = 0.8
"""Gray levels per pixel. An edge must beat this, and the noise, to count in full."""
RIM_POINTS = 72
STEP = 2

_RADIUS = TOKEN_RADIUS // STEP
_Y, _X = np.mgrid[-_RADIUS - 2 : _RADIUS + 3, -_RADIUS - 2 : _RADIUS + 3]
_RING = np.exp(-((np.hypot(_X, _Y) - _RADIUS) ** 2) / (2 * 0.6**2)).astype(np.float32)
_RING /= _RING.sum()
_RING_COS, _RING_SIN = (
    (_RING * wave(2 * np.arctan2(_Y, _X))).astype(np.float32) for wave in (np.cos, np.sin)
)
RIM = circle((0, 0), 1, RIM_POINTS)
"""(RIM_POINTS, 2) on the unit circle."""
_DOUBLED = np.stack([RIM[:, 0] ** 2 - RIM[:, 1] ** 2, 2 * RIM[:, 0] * RIM[:, 1]], 1)


class Arcs:
    """Holds each pixel's edge direction as a doubled angle, so that light-to-dark equals dark-to-light."""

    def __init__(self, closeup: Closeup) -> None:
        image = blur(closeup.image, 1.0)
        dx, dy = (cv2.Sobel(image, cv2.CV_32F, n, 1 - n, scale=1 / 8) for n in (1, 0))
        xx, yy, xy = (blur(channel_sum(a * b) / 3, 1.0) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
        self._shown = ((closeup.depth > WALL) & (closeup.hand < 0.1)).astype(np.float32)
        energy = (xx + yy)[::2, ::2][self._shown[::2, ::2] > 0]
        noise = float(np.percentile(energy, 15)) if len(energy) else 0.0
        weight = self._shown / (xx + yy + 3 * noise + FAINT_EDGE**2)
        cos, sin = (xx - yy) * weight, 2 * xy * weight
        wall_x, wall_y = (cv2.Sobel(closeup.depth, cv2.CV_32F, n, 1 - n, ksize=5) for n in (1, 0))
        steepness = wall_x**2 + wall_y**2 + 1e-6
        wall_cos, wall_sin = (wall_x**2 - wall_y**2) / steepness, 2 * wall_x * wall_y / steepness
        nearness = np.clip((SHADOW[1] - closeup.depth) / (SHADOW[1] - SHADOW[0]), 0, 1)
        shadow = nearness * np.maximum(cos * wall_cos + sin * wall_sin, 0)
        cos, sin = cos - shadow * wall_cos, sin - shadow * wall_sin
        self._edges = cv2.merge([cos, sin])
        self.lengths = _around(self._shown, _RING)
        """For a token centered on every `STEP`th pixel, the share of its rim that could be seen."""
        edges = _around(cos, _RING_COS) + _around(sin, _RING_SIN)
        self.supports = edges / np.maximum(self.lengths, SHORTEST_ARC)
        """For the same places, the share of that which is an edge."""

    def along(self, center: Array, radius: float = TOKEN_RADIUS) -> tuple[Array, Array]:
        """At each point of `RIM`: how well an edge follows it, from -1 to 1, and whether it can be seen."""
        points = center + (radius + np.array([-1.0, 0, 1])[:, None, None]) * RIM
        return (sample(self._edges, points) * _DOUBLED).sum(-1).max(0), sample(self._shown, points[1:2])[0]

    def support(self, center: Array, radius: float = TOKEN_RADIUS) -> float:
        """The share of one token's visible rim that is an edge."""
        edge, shown = self.along(center, radius)
        return float(edge.sum() / max(shown.sum(), SHORTEST_ARC * RIM_POINTS))


def _around(image: Array, ring: Array) -> Array:
    return cv2.filter2D(np.ascontiguousarray(image[::STEP, ::STEP]), -1, ring, borderType=cv2.BORDER_CONSTANT)

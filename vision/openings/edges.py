"""Which way the edges run in a close-up, whatever the colors on either side and however deep the shade."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import blur
from vision.naming.edges import structure_tensor
from vision.openings.closeup import TOKEN_RADIUS, Closeup, logarithm
from vision.ranks import percentile

FAINT_EDGE = 0.005
"""Change of the logarithm per pixel. An edge must beat this, and the noise, to count in full."""
NOISE_PERCENTILE, NOISE_WEIGHT = 25, 2.0
"""So much of an opening is taken to be flat, and an edge of this many times its energy counts half."""
FARTHEST_SLIP = 0.4
"""Token radii by which a lens or a bump may put an opening away from where it is expected."""
SLIP_COST = 0.6
"""Share of the outline that must become an edge, per token radius, for a slip to be believed."""

_THIRDS = np.full((1, 3), 1 / 3, np.float32)
_REACH = round(FARTHEST_SLIP * TOKEN_RADIUS)
_SLIPS = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].reshape(2, -1).T
_SLIPS = _SLIPS[np.hypot(*_SLIPS.T) <= _REACH]


def channel_mean(image: Array) -> Array:
    return cv2.transform(image, _THIRDS)


def log_colors(closeup: Closeup) -> Array:
    return logarithm(blur(closeup.image, 1.0), closeup.depth)


def edge_directions(logs: Array, depth: Array, reach: float = 1.0) -> Array:
    """(height, width, 2) from the structure tensor: the cosine and sine of twice each edge's angle.

    Doubling makes light-to-dark equal dark-to-light. The length is 1 at a plain edge and 0 in noise.
    `reach` is the pixels over which directions are averaged.
    """
    xx, yy, xy = (blur(each, reach) for each in structure_tensor(logs))
    energy = xx + yy
    noise = float(percentile(energy[::3, ::3][depth[::3, ::3] > 0], NOISE_PERCENTILE))
    weight = 1 / (energy + (NOISE_WEIGHT * noise + 3 * FAINT_EDGE**2))
    return np.asarray(cv2.merge([(xx - yy) * weight, 2 * xy * weight]))


def wall_directions(depth: Array) -> Array:
    """The same for edges that run along the opening's wall."""
    x, y = (cv2.Sobel(depth, cv2.CV_32F, n, 1 - n, ksize=5) for n in (1, 0))
    steepness = x * x + y * y + 1e-6
    return cv2.merge([(x * x - y * y) / steepness, 2 * x * y / steepness])


def slipped(closeup: Closeup, edges: Array, depth: Array) -> Closeup:
    """The close-up with its outline, expected where `depth` is 0, moved onto the opening's edge.

    A shadow has the opening's shape too, but only the opening has an edge all the way round.
    """
    rows, columns = np.nonzero(np.abs(depth) < 0.6 / TOKEN_RADIUS)
    rows, columns = rows[::4], columns[::4]
    width = depth.shape[1]
    seen = edges.reshape(-1, 2).take((_SLIPS @ (1, width))[:, None] + rows * width + columns, 0)
    support = np.einsum("spc,pc->s", seen, wall_directions(depth)[rows, columns]) / max(1, len(rows))
    slip = _SLIPS[np.argmax(support - SLIP_COST * np.hypot(*_SLIPS.T) / TOKEN_RADIUS)]
    depth, clearance = (np.roll(layer, slip, (1, 0)) for layer in (closeup.depth, closeup.clearance))
    return replace(closeup, depth=depth, clearance=clearance)

"""Proposes circles of any size along which a picture's edges run, whatever their colors."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import around, ring_kernels
from vision.loose.rims import Disc, Pyramid
from vision.naming.edges import structure_tensor

MIN_RADIUS_PIXELS = 10.0
MIN_RADIUS_SHARE = 1 / 110
"""Of the picture's long side. A box's tokens spread over a whole photo are twice this size."""
SIZE_STEP = 2**0.25
RING_RADIUS = 6
"""Pixels. Rings are sought at this size, where a tilted token is still nearly a circle."""
MIN_RING_VOTE = 0.18
"""A perfect ring scores about 0.8 and plain texture 0."""
SIZE_FAVOR = 0.3
"""Power of the radius by which votes are ranked, as texture makes far more small rings than large."""
MAX_VOTES = 2000
"""Bounds the work on a patterned cloth."""


def propose_circles(pyramid: Pyramid, bands: Sequence[float]) -> Iterator[list[Disc]]:
    """Circles along which edges run, the most convincing first: a list for each band, on demand.

    `bands` are the radii in pixels that bound them, from the largest down.
    """
    directions = cache(lambda level: _edge_directions(pyramid.levels[level]))
    for largest, smallest in itertools.pairwise(bands):
        votes = np.array(list(_ring_votes(pyramid, directions, smallest, largest))).reshape(-1, 4)
        yield list(_distinct(votes[np.argsort(-votes[:, 0] * votes[:, 3] ** SIZE_FAVOR)[:MAX_VOTES]]))


def _distinct(votes: Array) -> Iterator[Disc]:
    _, xs, ys, radii = votes.T
    left = np.ones(len(votes), bool)
    for n, (vote, x, y, radius) in enumerate(votes.tolist()):
        if left[n]:
            yield Disc(Disc.circle((x, y), radius).to_picture, vote)
            left &= (np.hypot(xs - x, ys - y) > 0.35 * radius) | (
                abs(np.log(radii / radius)) > 1.5 * math.log(SIZE_STEP)
            )


def rank(circle: Disc) -> float:
    """Least for the most convincing proposal. Its support is its vote."""
    return float(-circle.support * circle.radius**SIZE_FAVOR)


def propose_gaps(tokens: Sequence[Disc]) -> Iterator[Disc]:
    """Places with room for one token that would touch several others, and so show little rim."""
    centers = np.array([token.center for token in tokens])
    for one, other in itertools.combinations(tokens, 2):
        if 3.6 < math.dist(one.center, other.center) / one.radius < 4.4:
            x, y = np.mean([one.center, other.center], axis=0)
            distances = np.linalg.norm(centers - (x, y), axis=1) / one.radius
            if distances.min() > 1.6 and np.sum(distances < 2.3) >= 3:
                yield Disc.circle((x, y), one.radius)


def _ring_votes(
    pyramid: Pyramid, directions: Callable[[int], Array], smallest: float, largest: float
) -> Iterator[tuple[float, float, float, float]]:
    """Vote, x, y and radius of each place where the edges around it face it."""
    shape = pyramid.levels[0].shape[:2]
    radius = max(MIN_RADIUS_PIXELS, MIN_RADIUS_SHARE * max(shape))
    kernels = ring_kernels(RING_RADIUS, 0.7)
    while radius < smallest:
        radius *= SIZE_STEP
    while radius < min(largest, 0.62 * min(shape)):
        level = int(np.clip(math.log2(radius / (1.25 * RING_RADIUS)), 0, len(pyramid.levels) - 1))
        shrink = RING_RADIUS * 2**level / radius
        field = cv2.resize(directions(level), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        cos, sin = map(around, cv2.split(field), kernels)
        vote = cos + sin
        peaks = (vote > MIN_RING_VOTE) & (vote >= cv2.dilate(vote, np.ones((5, 5), np.uint8)))
        for row, column in np.argwhere(peaks):
            x, y = ((np.array([column, row]) + 0.5) / shrink - 0.5) * 2**level
            yield float(vote[row, column]), x, y, radius
        radius *= SIZE_STEP


def _edge_directions(picture: Picture) -> Array:
    """(height, width, 2): cosine and sine of twice each edge's angle, fading where there is none."""
    xx, yy, xy = structure_tensor(picture)
    energy = xx + yy
    scale = cv2.addWeighted(energy, 1, cv2.blur(energy, (7, 7)), 0.1, 4.0)
    return np.asarray(cv2.merge([(xx - yy) / scale, 2 * xy / scale]))

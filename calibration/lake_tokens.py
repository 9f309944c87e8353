"""Measures the tokens in the photo of the open lake."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import Design, Lake
from vision.geometry import (
    blur,
    cut_out,
    depth_inside,
    filled,
    project,
    rotation,
    sample,
    scaling,
)
from vision.locating.surface import opening_radius
from vision.loose.rims import Disc, Pyramid
from vision.loose.rings import propose_circles
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit, Template

SIZES = (0.9, 0.22)
"""A token's greatest and least radius, in opening radii."""
SIZE_SLACK, SAME_SIZE = 0.12, 0.06
"""Shares of a radius: by which a ring may misjudge a token's size, and by which two fits differ."""
MOSTLY_SHOWING = 0.35
"""Token radii from an opening's edge to the center of a token of which about 70% shows."""
GUESSES, STEPS = 2, 10
GOOD_MISFIT, FAINT = 0.25, 0.3
"""A taught token fits better than this, and has more than this share of its design's contrast."""
MOST_RINGS, ROUGHLY, EXACTLY, LEAST_TOKENS = 60, 7, 8, 2
"""Rings that are tried; tokens that settle the size roughly, and exactly; and the fewest that will do."""

_RADIUS, _MIDDLE = 24, 36
_POSE = scaling(_RADIUS, (_MIDDLE, _MIDDLE))
_SHIFTS = [(x, y) for x in (-0.12, 0, 0.12) for y in (-0.12, 0, 0.12)]


def token_radius(lake: Lake, designs: Sequence[Design]) -> float | None:
    """In lake pixels. None if the lake shows too few of the taught designs."""
    outlines = [area.outline for area in lake.areas]
    depth = depth_inside(filled(outlines, lake.empty.shape))
    added = cv2.addWeighted(lake.opened, 1, lake.empty, -1, 128)
    added[depth < 0] = 128
    (rings,) = propose_circles(Pyramid(added), [share * opening_radius(outlines) for share in SIZES])
    bank = sketches.Sketches(designs, compress=False)
    template = cache(lambda index: Template(index, designs[index]))

    def showing(ring: Disc) -> float:
        return float(sample(depth, np.array([[ring.center]]))[0, 0]) / ring.radius

    def tokens(rings: Sequence[Disc], sizes: Sequence[float]) -> Iterator[Fit]:
        found: list[Fit] = []
        for ring in islice((it for it in rings if showing(it) > MOSTLY_SHOWING), MOST_RINGS):
            if all(math.dist(ring.center, fit.center.tolist()) > fit.radius for fit in found):
                fit = _best_fit(lake, depth, ring, sizes, bank, template)
                if fit.misfit < GOOD_MISFIT * template(fit.design).telling and fit.contrast > FAINT:
                    found.append(fit)
                    yield fit

    sizes = np.log([fit.radius for fit in islice(tokens(rings, (0.9, 1, 1.12)), ROUGHLY)])
    if not len(sizes):
        return None
    radius = math.exp(max(sizes, key=lambda size: ((abs(sizes - size) < SAME_SIZE).sum(), size)))
    alike = [Disc.circle(it.center, radius) for it in rings if 0.7 < it.radius / radius < 1.3]
    alike.sort(key=lambda ring: showing(ring) < 1)
    fits = list(islice(tokens(alike, (1,)), EXACTLY))
    return float(np.median([fit.radius for fit in fits])) if len(fits) >= LEAST_TOKENS else None


def _best_fit(
    lake: Lake,
    depth: Array,
    ring: Disc,
    sizes: Sequence[float],
    bank: sketches.Sketches,
    template: Callable[[int], Template],
) -> Fit:
    """The design that fits best at a ring, going only by what the opening shows of it."""
    to_lake, shape = (
        scaling(ring.radius, ring.center) @ np.linalg.inv(_POSE),
        (2 * _MIDDLE + 1, 2 * _MIDDLE + 1),
    )
    near = cut_out(lake.opened, to_lake, shape).astype(np.float32)
    shown = (cut_out(depth, to_lake, shape) > 0.1 * ring.radius).astype(np.float32)
    starts = [_POSE @ scaling(size, shift) for size in sizes for shift in _SHIFTS]
    spots = np.array([project(start, sketches.OFFSETS / sketches.RADIUS) for start in starts])
    likeness = bank.likeness(sample(blur(near, sketches.SMOOTHING * _RADIUS), spots), sample(shown, spots))
    smooth, fits = blur(near, alignment.SMOOTHING * _RADIUS), []
    for design, angle in sketches.best_guesses(likeness.max(0), GUESSES):
        start = starts[likeness[:, design].max(1).argmax()] @ rotation(angle)
        fits.append(template(design).fit(smooth, start, SIZE_SLACK, STEPS, shown))
    best = min(fits, key=lambda fit: fit.misfit)
    return replace(best, pose=to_lake @ best.pose)

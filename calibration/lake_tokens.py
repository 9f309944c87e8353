"""Measures the tokens in the photo of the open lake."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from vision.box import Design, Lake
from vision.geometry import depth_inside, filled, sample
from vision.locating.surface import opening_radius
from vision.loose.rims import Disc, Pyramid
from vision.loose.rings import propose_circles
from vision.naming.alignment import Fit
from vision.naming.classifier import Classifier

SIZES = (0.9, 0.22)
"""A token's greatest and least radius, in opening radii."""
SAME_SIZE = 0.06
"""Share of a radius by which two fits differ."""
BESIDE_WALL = 0.04
"""Opening radii from an opening's edge within which nothing of a token is used."""
MOSTLY_SHOWING = 0.35
"""Token radii from an opening's edge to the center of a token of which about 70% shows."""
GUESSES = 2
GOOD_MISFIT, FAINT = 0.25, 0.3
"""A taught token fits better than this, and has more than this share of its design's contrast."""
MOST_RINGS, ROUGHLY, EXACTLY, LEAST_TOKENS = 60, 7, 8, 2
"""Rings that are tried; tokens that settle the size roughly, and exactly; and the fewest that will do."""


def token_radius(lake: Lake, designs: Sequence[Design]) -> float | None:
    """In lake pixels. None if the lake shows too few of the taught designs."""
    outlines = [area.outline for area in lake.areas]
    depth = depth_inside(filled(outlines, lake.empty.shape))
    added = cv2.addWeighted(lake.opened, 1, lake.empty, -1, 128)
    added[depth < 0] = 128
    (rings,) = propose_circles(Pyramid(added), [share * opening_radius(outlines) for share in SIZES])
    classifier = Classifier(designs)
    shown = (depth > BESIDE_WALL * opening_radius(outlines)).astype(np.float32)

    def showing(ring: Disc) -> float:
        return float(sample(depth, np.array([[ring.center]]))[0, 0]) / ring.radius

    def tokens(rings: Sequence[Disc], sizes: Sequence[float]) -> Iterator[Fit]:
        found: list[Fit] = []
        for ring in islice((it for it in rings if showing(it) > MOSTLY_SHOWING), MOST_RINGS):
            if all(math.dist(ring.center, fit.center.tolist()) > fit.radius for fit in found):
                fit = classifier.fits(lake.opened, ring.to_picture, GUESSES, sizes, shown)[0]
                if (
                    fit.misfit < GOOD_MISFIT * classifier.template(fit.design).telling
                    and fit.contrast > FAINT
                ):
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

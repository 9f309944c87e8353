"""Measures how large a token is in the lake, from the photo of the open lake."""

from collections.abc import Iterator, Sequence

import numpy as np

from vision.arcs import Arcs
from vision.arrays import Picture
from vision.box import UNKNOWN, Area, Design
from vision.classifier import Classifier
from vision.closeup import TOKEN_RADIUS, Closeup, Framing
from vision.search import find_tokens, likely_spots
from vision.surface import opening_radius

SIZES = np.geomspace(0.25, 0.85, 13)
"""Token radii that are tried, in opening radii."""
SIZE_SLACK = 0.12
FINALISTS = 3
LEAST_TOKENS = 2
MOSTLY_SHOWING = 0.6


def measure_token_radius(opened: Picture, areas: Sequence[Area], designs: Sequence[Design]) -> float | None:
    """In lake coordinates, or None if the photo shows too few of the taught designs."""
    classifier = Classifier(designs)

    def promise(radius: float) -> float:
        """A plain design matches part of a larger token too, but no rim runs round that part."""
        total = 0.0
        for closeup, arcs in _closeups(opened, areas, radius):
            spots = likely_spots(closeup, arcs, classifier)
            total += max((likeness.max() ** 2 * arcs.support(point) for point, likeness in spots), default=0)
        return total

    def sizes_found(radius: float) -> list[float]:
        return [
            radius * find.radius / TOKEN_RADIUS
            for closeup, arcs in _closeups(opened, areas, radius)
            for find in find_tokens(closeup, arcs, classifier, SIZE_SLACK)
            if find.label != UNKNOWN and find.showing > MOSTLY_SHOWING
        ]

    radii = SIZES * opening_radius([area.outline for area in areas])
    sizes = max(map(sizes_found, sorted(radii, key=promise)[-FINALISTS:]), key=len)
    if len(sizes) < LEAST_TOKENS:
        return None
    return float(np.median(sizes_found(float(np.median(sizes))) or sizes))


def _closeups(opened: Picture, areas: Sequence[Area], token_radius: float) -> Iterator[tuple[Closeup, Arcs]]:
    for area in areas:
        closeup = Framing(area, token_radius).plain(opened)
        yield closeup, Arcs(closeup)

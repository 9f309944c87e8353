"""Measures the tokens in the photo of the open lake: how large they are, and whether they look round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.box import UNKNOWN, Design, Lake
from vision.geometry import project, project_point, rectangle
from vision.locating.surface import opening_radius
from vision.naming.classifier import Classifier
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, Framing
from vision.openings.search import Find, find_tokens, likely_spots

SIZES = np.geomspace(0.25, 0.85, 13)
"""Token radii that are tried, in opening radii."""
SIZE_SLACK = 0.12
FINALISTS = 3
LEAST_TOKENS = 2
MOSTLY_SHOWING = 0.6
ROUND = 0.012
"""Share by which tokens may be wider than high, or higher than wide, before the lake is stretched."""


def fit_to_tokens(lake: Lake, designs: Sequence[Design]) -> Lake | None:
    """The lake with its token size measured, or None if it shows too few of the taught designs."""
    classifier = Classifier(designs)
    radii = SIZES * opening_radius([area.outline for area in lake.areas])
    guesses = sorted(
        (replace(lake, token_radius=radius) for radius in radii), key=lambda g: _promise(g, classifier)
    )
    lake, finds = max(
        ((g, _named(g, classifier)) for g in guesses[-FINALISTS:]), key=lambda pair: len(pair[1])
    )
    if len(finds) < LEAST_TOKENS:
        return None
    lake = _corrected(lake, finds)
    return _corrected(lake, finds) if (finds := _named(lake, classifier)) else lake


def _promise(lake: Lake, classifier: Classifier) -> float:
    """A plain design matches part of a larger token too, but no rim runs round that part."""
    total = 0.0
    for closeup, arcs in _closeups(lake):
        spots = likely_spots(closeup, arcs, classifier)
        total += max((likeness.max() ** 2 * arcs.support(point) for point, likeness in spots), default=0)
    return total


def _named(lake: Lake, classifier: Classifier) -> list[Find]:
    return [
        find
        for closeup, arcs in _closeups(lake)
        for find in find_tokens(closeup, arcs, classifier, SIZE_SLACK)
        if find.label != UNKNOWN and find.showing > MOSTLY_SHOWING
    ]


def _closeups(lake: Lake) -> Iterator[tuple[Closeup, Arcs]]:
    for area in lake.areas:
        closeup = Framing(area, lake).plain(lake.opened)
        yield closeup, Arcs(closeup)


def _corrected(lake: Lake, finds: list[Find]) -> Lake:
    """Oval tokens mean that the lake's proportions were misjudged, as when a wall was taken for its rim."""
    radius = lake.token_radius * float(np.median([find.radius for find in finds])) / TOKEN_RADIUS
    widening = 1 / float(np.median([find.aspect for find in finds]))
    if abs(widening - 1) < ROUND:
        return replace(lake, token_radius=radius)
    height, width = lake.empty.shape[:2]
    size = round(width * widening), height
    stretch = np.diag([size[0] / width, 1, 1])
    stretch[0, 2] = (stretch[0, 0] - 1) / 2
    empty, opened, closed = (
        cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)
        for picture in (lake.empty, lake.opened, lake.closed)
    )
    areas = tuple(
        replace(
            area,
            center=project_point(stretch, area.center),
            outline=project(stretch, area.outline).astype(np.float32),
        )
        for area in lake.areas
    )
    to_closed_photo = lake.to_closed_photo @ np.linalg.inv(stretch)
    return Lake(empty, opened, closed, rectangle(*size), areas, radius * widening**0.5, to_closed_photo)

"""Measures the tokens in the photo of the open lake: how large they are, and whether they look round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.box import UNKNOWN, Area, Design, Lake
from vision.geometry import filled, project, project_point, rectangle
from vision.locating.surface import opening_radius
from vision.naming.alignment import Fit
from vision.naming.classifier import Classifier
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Framing
from vision.openings.edges import edge_directions, log_colors
from vision.openings.finds import find_tokens
from vision.openings.search import Search

SIZES = np.geomspace(0.25, 0.85, 13)
"""Token radii that are tried, in opening radii."""
SIZE_SLACK = 0.12
FINALISTS = 3
AREAS_FOR_ALL, AREAS_FOR_FINALISTS = 4, 6
"""So many of the fullest areas are enough to choose between sizes."""
LEAST_TOKENS = 2
MOSTLY_SHOWING = 0.6
ROUND = 0.012
"""Share by which tokens may be wider than high, or higher than wide, before the lake is stretched."""


def fit_to_tokens(lake: Lake, designs: Sequence[Design]) -> Lake | None:
    """The lake with its token size measured, or None if it shows too few of the taught designs."""
    classifier = Classifier(designs)
    radii = SIZES * opening_radius([area.outline for area in lake.areas])
    areas = sorted(lake.areas, key=lambda area: -_fullness(lake, area))
    guesses = sorted(
        (replace(lake, token_radius=radius) for radius in radii),
        key=lambda guess: -_promise(guess, areas[:AREAS_FOR_ALL], classifier),
    )
    lake, fits = max(
        ((guess, _named(guess, areas[:AREAS_FOR_FINALISTS], classifier)) for guess in guesses[:FINALISTS]),
        key=lambda pair: len(pair[1]),
    )
    if fits:
        lake = _corrected(lake, fits)
    fits = _named(lake, lake.areas, classifier)
    return _corrected(lake, fits) if len(fits) >= LEAST_TOKENS else None


def _fullness(lake: Lake, area: Area) -> float:
    """How unlike the empty lake the middle of an area is, where no token is cut off."""
    middle = filled([(area.outline - area.center) * 0.6 + area.center], lake.empty.shape) > 0
    return float(np.std(lake.opened[middle] - lake.empty[middle].astype(np.float32), 0).sum())


def _promise(lake: Lake, areas: Sequence[Area], classifier: Classifier) -> float:
    """A plain design matches part of a larger token too, but no rim runs round that part."""
    return sum(
        max(
            (likeness.max() ** 2 * search.arcs.support(point) for point, likeness in search.spots()),
            default=0,
        )
        for search in _searches(lake, areas, classifier)
    )


def _named(lake: Lake, areas: Sequence[Area], classifier: Classifier) -> list[Fit]:
    return [
        find.fit
        for search in _searches(lake, areas, classifier)
        for find in find_tokens(search)
        if find.fit and find.label != UNKNOWN and find.showing.share > MOSTLY_SHOWING
    ]


def _searches(lake: Lake, areas: Sequence[Area], classifier: Classifier) -> Iterator[Search]:
    for area in areas:
        closeup = Framing(area, lake).plain(lake.opened)
        logs = log_colors(closeup)
        arcs = Arcs(closeup, logs, edge_directions(logs, closeup.depth))
        yield Search(closeup, arcs, classifier, SIZE_SLACK)


def _corrected(lake: Lake, fits: list[Fit]) -> Lake:
    """Oval tokens mean that the lake's proportions were misjudged, as when a wall was taken for its rim."""
    radius = lake.token_radius * float(np.median([fit.radius for fit in fits])) / TOKEN_RADIUS
    widening = float(np.median([np.hypot(*fit.pose[1, :2]) / np.hypot(*fit.pose[0, :2]) for fit in fits]))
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

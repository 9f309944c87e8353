"""Changes to a lake's layout. Each takes the areas and returns new ones, numbered from 1."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import median
from typing import TypeAlias

import numpy as np

from basics.messages import msg
from calibration.lake_edits import AreaEdit
from calibration.lake_layout import lay_out
from vision.arrays import Point
from vision.box import Area
from vision.geometry import circle, radius_of

Layout: TypeAlias = tuple[AreaEdit, ...]

LEAST_EDGE_AREAS = 4
"""One for each diver to start on."""
USUAL_RADIUS = 0.075
"""Share of the lake's width, for the first area on a blank lake."""


def from_areas(areas: Iterable[Area]) -> Layout:
    return tuple(
        AreaEdit(area.id, area.center, radius_of(area.outline), area.neighbors, area.edge) for area in areas
    )


def _suggested(layout: Layout) -> Layout:
    """The neighbors and edges that calibration would give to areas in these places."""
    if len(layout) < 3:
        ids = frozenset(area.id for area in layout)
        return tuple(replace(area, neighbors=ids - {area.id}, edge=True) for area in layout)
    outlines = [circle(area.center, area.radius, 12) for area in layout]
    laid = {
        next(
            area.id for area, outline in zip(layout, outlines, strict=True) if outline is found.outline
        ): found
        for found in lay_out(outlines)
    }
    own_id = {found.id: number for number, found in laid.items()}
    return tuple(
        replace(
            area,
            neighbors=frozenset(map(own_id.__getitem__, laid[area.id].neighbors)),
            edge=laid[area.id].edge,
        )
        for area in layout
    )


def _relinked(before: Layout, after: Layout) -> Layout:
    """Neighbors and edges follow the new places, except where the owner had overruled the suggestion."""
    ids = {area.id for area in after}
    overruled = {area.id: (area, usual) for area, usual in zip(before, _suggested(before), strict=True)}
    linked = []
    for area in _suggested(after):
        kept, usual = overruled.get(area.id, (area, area))
        neighbors = (area.neighbors | (kept.neighbors - usual.neighbors)) - (usual.neighbors - kept.neighbors)
        linked.append(
            replace(area, neighbors=neighbors & ids, edge=area.edge if kept.edge == usual.edge else kept.edge)
        )
    number = {area.id: place for place, area in enumerate(linked, 1)}
    return tuple(
        replace(area, id=number[area.id], neighbors=frozenset(number[other] for other in area.neighbors))
        for area in linked
    )


def added(layout: Layout, center: Point, lake_width: float) -> Layout:
    radius = median(area.radius for area in layout) if layout else USUAL_RADIUS * lake_width
    new = AreaEdit(max((area.id for area in layout), default=0) + 1, center, radius, frozenset(), True)
    return _relinked(layout, (*layout, new))


def removed(layout: Layout, area_id: int) -> Layout:
    return _relinked(layout, tuple(area for area in layout if area.id != area_id))


def moved(layout: Layout, area_id: int, center: Point) -> Layout:
    shifted = (replace(area, center=center) if area.id == area_id else area for area in layout)
    return _relinked(layout, tuple(shifted))


def link_toggled(layout: Layout, first: int, second: int) -> Layout:
    other = {first: {second}, second: {first}}
    return tuple(replace(area, neighbors=area.neighbors ^ other.get(area.id, set())) for area in layout)


def edge_toggled(layout: Layout, area_id: int) -> Layout:
    return tuple(replace(area, edge=not area.edge) if area.id == area_id else area for area in layout)


def starter(side: float) -> Layout:
    """Seventeen areas in staggered rows on a square. A start for editing, not the publisher's layout."""
    centers = [
        (side * (0.5 + 0.23 * across), side * (0.1 + 0.2 * row))
        for row, count in enumerate((3, 4, 3, 4, 3))
        for across in (np.arange(count) - (count - 1) / 2).tolist()
    ]
    return _suggested(
        tuple(
            AreaEdit(number, center, USUAL_RADIUS * side, frozenset(), True)
            for number, center in enumerate(centers, 1)
        )
    )


def problem(layout: Layout) -> str | None:
    """Why no game could be played on it."""
    if sum(area.edge for area in layout) < LEAST_EDGE_AREAS:
        words = msg("The lake needs at least {least} edge areas, for the divers to start on.")
        return words.fill(least=LEAST_EDGE_AREAS)
    lonely = next((area for area in layout if not area.neighbors), None)
    return msg("Area {area} has no neighbor. Give it one, or remove it.", area=lonely.id) if lonely else None

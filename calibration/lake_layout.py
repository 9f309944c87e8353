"""Numbers the openings, and works out which are neighbors and which lie at the lake's edge."""

import cv2
import numpy as np

from calibration.lake_edits import AreaEdit
from vision.arrays import Array
from vision.box import Area
from vision.geometry import centroid, circle, filled, project_point, scale_at

SHARED_BORDER = 0.25
"""In usual spacings. Plain neighbors share 0.32 or more, and areas that face each other across a gap less."""
WIDER_GAP = (1.3, 1.5), (0.42, 0.2)
"""In usual spacings: between two centers, and with each by how much their gap may exceed the usual one."""
EDGE_DEPTH = 0.47
"""In usual spacings from the outermost areas. A second row lies at 0.65 to 0.9."""
MAP_SIDE = 240
"""Pixels along the map on which borders are measured."""


def lay_out(outlines: list[Array]) -> tuple[Area, ...]:
    """Areas numbered in reading order."""
    centers = np.array([centroid(outline) for outline in outlines], np.float32)
    spacing = float(np.median(np.sort(np.linalg.norm(centers[:, None] - centers, axis=2))[:, 1]))
    order, hull = _reading_order(centers, 0.55 * spacing), cv2.convexHull(centers)
    outlines, centers = [outlines[index] for index in order], centers[order]
    borders, gaps = _borders_and_gaps(outlines)
    wider = np.interp(np.linalg.norm(centers[:, None] - centers, axis=2) / spacing, *WIDER_GAP)
    adjacent = (borders > SHARED_BORDER * spacing) & (gaps < np.median(gaps.min(1)) + wider * spacing)
    adjacent[np.arange(len(gaps)), gaps.argmin(1)] = True
    return tuple(
        Area(
            id=index + 1,
            center=(x, y),
            outline=outlines[index],
            neighbors=frozenset((np.flatnonzero((adjacent | adjacent.T)[index]) + 1).tolist()) - {index + 1},
            edge=cv2.pointPolygonTest(hull, (x, y), measureDist=True) < EDGE_DEPTH * spacing,
        )
        for index, (x, y) in enumerate(centers.tolist())
    )


def _borders_and_gaps(outlines: list[Array]) -> tuple[Array, Array]:
    """For each two outlines: the border that their Voronoi cells share in the lake, and their distance."""
    points = np.concatenate(outlines).astype(np.float32)
    pixel, shape = np.ptp(points, axis=0).max() / MAP_SIDE, (MAP_SIDE + 1, MAP_SIDE + 1)
    lake, *masks = (
        filled([(outline - points.min(0)) / pixel], shape) for outline in (cv2.convexHull(points), *outlines)
    )
    distances = np.array([cv2.distanceTransform(1 - mask, cv2.DIST_L2, 5) for mask in masks])
    gaps = np.array([distances[:, mask > 0].min(1) for mask in masks])
    cells, borders = distances.argmin(0), np.zeros_like(gaps)
    for here, beside in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        crossed = (cells[here] != cells[beside]) & (lake[here] > 0)
        np.add.at(borders, (cells[here][crossed], cells[beside][crossed]), 1)
    np.fill_diagonal(gaps, np.inf)
    return (borders + borders.T) * pixel, gaps * pixel


def lay_out_by_hand(edits: tuple[AreaEdit, ...], found: list[Array], to_lake: Array) -> tuple[Area, ...]:
    """The owner's areas. One that was placed on an opening takes that opening's outline."""
    areas, unclaimed = [], dict(enumerate(found))
    for edit in sorted(edits, key=lambda edit: edit.id):
        center = project_point(to_lake, edit.center)
        under = [n for n, outline in unclaimed.items() if cv2.pointPolygonTest(outline, center, False) > 0]
        if under:
            outline = unclaimed.pop(under[0])
        else:
            outline = circle(center, edit.radius * scale_at(to_lake, edit.center), 96)
        areas.append(Area(edit.id, centroid(outline), outline, edit.neighbors, edit.edge))
    return tuple(areas)


def _reading_order(centers: Array, row_height: float) -> list[int]:
    rows: list[list[int]] = []
    for index in np.argsort(centers[:, 1]):
        if not rows or centers[index, 1] - centers[rows[-1][0], 1] > row_height:
            rows.append([])
        rows[-1].append(index)
    return [index for row in rows for index in sorted(row, key=lambda n: centers[n, 0])]

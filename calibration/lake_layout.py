"""Numbers the openings, and works out which are neighbors and which lie at the lake's edge."""

import cv2
import numpy as np

from calibration.lake_edits import AreaEdit
from vision.arrays import Array
from vision.box import Area
from vision.geometry import centroid, circle, project_point, scale_at

NEAR = 1.38
"""In usual spacings. A square grid's diagonal, at 1.41, is no step."""
PLAINLY_FACING, FACING = 80, 100
"""Degrees. Seen from any third area, two areas with nothing between them are less than this apart."""
FAR = 1.9
EDGE_DEPTH = 0.6
"""In usual spacings from the outermost areas. A second row lies at 0.87."""


def lay_out(outlines: list[Array]) -> tuple[Area, ...]:
    """Areas numbered in reading order."""
    outlines = _reading_order(outlines)
    centers = np.array([centroid(outline) for outline in outlines], np.float32)
    offsets = centers[:, None] - centers
    distances = np.linalg.norm(offsets, axis=-1)
    spacing = _spacing(centers)
    directions = offsets / np.maximum(distances, 1e-6)[..., None]
    cosines = np.einsum("ikc,jkc->ijk", directions, directions)
    itself = np.eye(len(centers), dtype=bool)
    cosines[itself[:, None] | itself[None]] = 1
    widest = np.degrees(np.arccos(np.clip(cosines.min(-1), -1, 1)))
    adjacent = (widest < PLAINLY_FACING) & (distances < FAR * spacing)
    adjacent = (adjacent | (widest < FACING) & (distances < NEAR * spacing)) & ~itself
    hull = cv2.convexHull(centers)
    return tuple(
        Area(
            id=index + 1,
            center=(x, y),
            outline=outlines[index],
            neighbors=frozenset((np.flatnonzero(adjacent[index]) + 1).tolist()),
            edge=cv2.pointPolygonTest(hull, (x, y), measureDist=True) < EDGE_DEPTH * spacing,
        )
        for index, (x, y) in enumerate(centers.tolist())
    )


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


def _spacing(centers: Array) -> float:
    distances = np.sort(np.linalg.norm(centers[:, None] - centers, axis=-1), 1)
    return float(np.median(distances[:, 1]))


def _reading_order(outlines: list[Array]) -> list[Array]:
    centers = np.array([centroid(outline) for outline in outlines])
    row_height = 0.55 * _spacing(centers)
    rows: list[list[int]] = []
    for index in np.argsort(centers[:, 1]):
        if not rows or centers[index, 1] - centers[rows[-1][0], 1] > row_height:
            rows.append([])
        rows[-1].append(index)
    return [outlines[index] for row in rows for index in sorted(row, key=lambda n: centers[n, 0])]

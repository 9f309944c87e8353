"""Checks a set of openings against their own mean picture.

In one photo all openings have their wall and their shadow on the same side, so they look alike even where
their color is the surface's. That shows up a blob that is no opening, and an opening that made no blob.
"""

import math

import cv2
import numpy as np

from calibration.lake_outlines import BLACK, edge_strength, nearest_edge
from vision.arrays import Array, Picture
from vision.geometry import blur, centroid, project, radius_of, resizing

RADIUS, REACH = 12, 15
"""Pixels at which openings are compared: their radius, and half the side of their picture."""
UNLIKE, ALIKE = 0.4, 0.6
"""Shares of the usual likeness: under which a blob is no opening, and over which a place is one."""
APART, TOGETHER = 1.7, 5.0
"""Opening radii between the centers of two that do not overlap, and to an opening's nearest neighbor."""
OTHER_BED = 0.3
"""Log levels by which the lakebed in a missed opening may differ from that in all the others."""
ASTRAY = 0.1
"""Opening radii. An outline that is off its place or too small by more may follow a shadow."""
OVERGROWN = 1.3
"""Opening radii. An outline this large, around what looks like any other opening, follows something else."""
FEWEST = 5
"""Openings that it takes to tell what they look like."""


def completed(outlines: list[Array], empty: Picture, count: int) -> list[Array]:
    """Without the blobs that are no openings, and with missed openings added, up to `count`."""
    if len(outlines) < FEWEST:
        return outlines
    factor = RADIUS / float(np.median([radius_of(outline) for outline in outlines]))
    small = cv2.resize(empty, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    centers = project(resizing(factor), np.array([centroid(outline) for outline in outlines]))
    likeness = _likeness(small, centers)
    best_near = cv2.dilate(likeness, np.ones((RADIUS // 2 + 1,) * 2, np.uint8))
    columns, rows = np.clip(np.rint(centers), 0, np.array(small.shape[1::-1]) - 1).astype(int).T
    scores = best_near[rows, columns]
    usual = float(np.median(scores))
    kept: list[int] = []
    for index in np.argsort(-scores):
        if scores[index] > UNLIKE * usual and _gap(centers[index], list(centers[kept])) > APART / 2:
            kept.append(index)
    if not kept:
        return []
    found, places = [outlines[index] for index in kept], list(centers[kept])
    model = sorted(found, key=radius_of)[len(found) // 2]

    def traced_at(place: Array) -> Array:
        return nearest_edge(project(resizing(1 / factor), place) + model - centroid(model), empty)

    logs = np.log(blur(small, RADIUS / 3) + np.float32(BLACK))
    beds = logs[rows[kept], columns[kept]]
    bed_colored = ((logs > beds.min(0) - OTHER_BED) & (logs < beds.max(0) + OTHER_BED)).all(2)
    peaks = np.argwhere((likeness == best_near) & (likeness > ALIKE * usual) & bed_colored)
    for row, column in sorted(peaks, key=lambda peak: -likeness[tuple(peak)]):
        place = np.array([column, row])
        gaps = np.hypot(*(places - place).T) / RADIUS
        nearest = int(gaps.argmin())
        if len(found) < count and APART < gaps[nearest] < TOGETHER:
            found.append(traced_at(place))
            places.append(place)
        elif gaps[nearest] < 1 and radius_of(found[nearest]) * factor > OVERGROWN * RADIUS:
            found[nearest] = traced_at(place)
        elif gaps[nearest] < 1 and (
            gaps[nearest] > ASTRAY or radius_of(found[nearest]) * factor < (1 - ASTRAY) * RADIUS
        ):
            found[nearest] = max(found[nearest], traced_at(place), key=lambda one: edge_strength(one, empty))
    return found


def _likeness(small: Picture, centers: Array) -> Array:
    """For each pixel, 1 if the mean opening lies there, and less for another pattern or another contrast."""
    logs = np.log(small + np.float32(BLACK))
    detail = np.pad(blur(logs, 0.8) - blur(logs, RADIUS / 2), ((REACH, REACH), (REACH, REACH), (0, 0)))
    side = 2 * REACH + 1
    corners = np.clip(np.rint(centers), 0, np.array(small.shape[1::-1]) - 1).astype(int)
    mean = np.median([detail[top : top + side, left : left + side] for left, top in corners], 0)
    disc = (np.hypot(*np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1]) <= REACH).astype(np.float32)
    mean *= disc[..., None]
    products = cv2.matchTemplate(detail, mean, cv2.TM_CCORR)
    energies = cv2.matchTemplate((detail**2).sum(2), disc, cv2.TM_CCORR)
    return np.asarray(2 * products / (energies + (mean**2).sum() + 1e-6))


def _gap(place: Array, others: list[Array]) -> float:
    return min((math.dist(place, other) for other in others), default=math.inf) / RADIUS

"""Finds the openings in a photo of the empty lake: a family of blobs alike in size, of any color or shape."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.lake_likeness import completed
from calibration.lake_outlines import find_edge
from vision.arrays import Array, Picture, Point
from vision.geometry import blur, centroid, filled, project, radius_of, resizing

AREAS = 17
WORKING_SIZE = 560
RADII = (0.012, 0.11)
"""An opening's least and greatest radius, as shares of the photo's long side."""
LEVELS = 20
SOLID = 0.86
"""Share of its convex hull that a blob must fill."""
SIZE_SPREAD = 1.4
"""Openings differ from their family's middling radius by at most this factor."""
WELL_PACKED = 0.25
"""Share of the circle round it that a family fills. Printed figures can be steadier, but lie strung out."""


@dataclass
class _Blob:
    center: Point
    radius: float
    outlines: list[Array]
    """Its outline at each threshold that showed it. A real opening survives many."""

    @property
    def outline(self) -> Array:
        return sorted(self.outlines, key=radius_of)[len(self.outlines) // 2]


def find_openings(empty: Picture, differences: list[Array]) -> list[Array]:
    """Their outlines. `differences` are optional maps of how unlike another photo each pixel is."""
    factor = WORKING_SIZE / max(empty.shape[:2])

    def shrunk(image: Array) -> Array:
        return cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)

    lab = cv2.cvtColor(cv2.medianBlur(shrunk(empty), 3), cv2.COLOR_BGR2Lab).astype(np.float32)
    maps = [
        *cv2.split(lab),
        lab[..., 0] / (blur(lab[..., 0], WORKING_SIZE / 16) + 5),
        _edges(lab),
        *map(shrunk, differences),
    ]
    blobs: list[_Blob] = []
    for image in maps:
        _collect(image, blobs)
    family = _family(blobs)
    if family:
        inside = filled([blob.outline for blob in family], lab.shape) > 0
        _collect(blur(np.linalg.norm(lab - np.median(lab[inside], 0), axis=-1), 1.5), blobs)
        family = _family(blobs)
    outlines = [find_edge(project(resizing(1 / factor), blob.outline), empty) for blob in family]
    return completed(outlines, empty, AREAS)


def _edges(lab: Array) -> Array:
    """An opening in the surface's very color is still a smooth patch within a sharp edge."""
    ranges = cv2.morphologyEx(blur(lab, 0.7), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(np.log(ranges.sum(2) + 2))


def _collect(image: Array, blobs: list[_Blob]) -> None:
    least, most = (np.pi * (share * WORKING_SIZE) ** 2 for share in RADII)
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))
    lowest, highest = np.percentile(image[::3, ::3], (0.5, 99.5))
    for level in np.linspace(lowest, highest, LEVELS):
        for side in (image < level, image > level):
            mask = cv2.morphologyEx(side.view(np.uint8), cv2.MORPH_OPEN, kernel)
            for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                area = -cv2.contourArea(contour, oriented=True)
                if least < area < most and area > SOLID * cv2.contourArea(cv2.convexHull(contour)):
                    _add(contour[:, 0].astype(np.float32), blobs)


def _add(outline: Array, blobs: list[_Blob]) -> None:
    center, radius = centroid(outline), radius_of(outline)
    if cv2.minEnclosingCircle(outline)[1] > 1.6 * radius:
        return
    for blob in blobs:
        if abs(radius - blob.radius) < 0.12 * radius and math.dist(center, blob.center) < 0.15 * radius:
            blob.outlines.append(outline)
            return
    blobs.append(_Blob(center, radius, [outline]))


def _family(blobs: list[_Blob]) -> list[_Blob]:
    """The steadiest set of separate blobs of one size that lie together."""
    blobs = sorted(blobs, key=lambda blob: -len(blob.outlines))
    best: list[_Blob] = []
    best_score = 0.0
    faint = sorted(blobs[3 * AREAS :], key=lambda blob: -len(blob.outlines) * blob.radius)
    for seed in blobs[: 3 * AREAS] + faint[:AREAS]:
        kin = [
            blob
            for blob in blobs
            if 1 / SIZE_SPREAD < blob.radius / seed.radius < SIZE_SPREAD
            and len(blob.outlines) > 0.15 * len(seed.outlines)
        ]
        family = _grown(seed, kin)
        family.sort(key=lambda blob: -len(blob.outlines))
        steadiness = np.array([len(blob.outlines) for blob in family])
        score = np.sqrt(steadiness[:AREAS]).sum() - 0.7 * np.sqrt(steadiness[AREAS:]).sum()
        score *= min(1, _packing(family[:AREAS]) / WELL_PACKED) ** 2
        if score > best_score:
            best, best_score = family, score
    clear_surplus = len(best) > AREAS and len(best[AREAS].outlines) > 0.7 * len(best[AREAS // 2].outlines)
    return best if clear_surplus else best[:AREAS]


def _packing(family: list[_Blob]) -> float:
    radius = cv2.minEnclosingCircle(np.concatenate([blob.outlines[0] for blob in family]))[1]
    return sum(blob.radius**2 for blob in family) / radius**2


def _grown(seed: _Blob, kin: list[_Blob]) -> list[_Blob]:
    """The seed, and then each time the first of its kin that lies beside the family but overlaps none."""
    centers, radii = np.array([blob.center for blob in kin]), np.array([blob.radius for blob in kin])
    family, nearest = [seed], np.full(len(kin), np.inf)
    while len(family) < 3 * AREAS:
        nearest = np.minimum(
            nearest, np.hypot(*(centers - family[-1].center).T) / (radii + family[-1].radius)
        )
        beside = np.flatnonzero((nearest > 0.88) & (nearest < 2.2))
        if not len(beside):
            break
        family.append(kin[beside[0]])
    return family

"""Finds the openings roughly: a family of blobs that lie together, of any color and shape."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.lake_changes import middle_of
from calibration.lake_outlines import around, length, log_colors, squashed
from vision.arrays import Array, Picture
from vision.geometry import blur, centroid, circle, depth_inside, filled, radius_of, sample
from vision.locating.surface import opening_radius

AREAS = 17
RADII = (0.012, 0.12)
"""An opening's least and greatest radius, as shares of the photo's long side."""
LEVELS = 14
"""Thresholds that are tried on each map, over the range of its middle, where the lake is."""
SOLID, LONGEST = 0.72, 2.1
"""Share of its convex hull that a blob must fill, and the circle around it in its own radii."""
SAME_BLOB = 0.14
"""Radii by which a blob's place and size vary from one threshold to the next."""
SIZE_SPREAD = 1.7
"""Openings differ from their family's middling radius by at most this factor."""
ODD_SIZE = 0.55
"""Log radii from that at which a blob keeps about a third of its merit."""
BESIDE = 2.2
"""The farthest that an opening lies from the next, center to center, over the sum of their radii."""
WELL_PACKED = 0.25
"""Share of the circle round it that a family fills. Peekholes and printed figures lie strung out."""
CHANGED = 0.1
"""Log levels at which a pixel counts as half changed."""
UNCHANGED = 0.25
"""What is left of a blob's merit if it changes no more than the surface, as under a lamp's moving glare."""
EDGE = 2.0
"""How many times steeper than usual the colors run where a pixel counts as half an edge."""
FAINT, SURPLUS = 0.2, 0.7
"""Shares of the usual opening's merit: under which a blob is none, and over which an 18th is one."""
GUESSES = 4
"""Places, half a radius apart, at which a missing opening is looked for."""

_SHARES = np.arange(0.4, 1.5, 0.06)
"""Of the way to an outline. A blob may be a lid that overhangs, or lie beside one."""
_WITHIN, _ALONG, _BESIDE = _SHARES < 0.92, abs(_SHARES - 1) < 0.2, _SHARES > 1.05


@dataclass(frozen=True, eq=False)
class _Blob:
    outline: Array
    center: Array
    radius: float
    merit: float


def find_openings(empty: Picture, change: Array | None = None) -> list[Array]:
    """Their convex outlines in a small photo of the empty lake, the best first.

    Each may be a lid's, or stop at a shadow. `change` is how much each pixel differs in the other photos.
    """
    lab = cv2.cvtColor(cv2.medianBlur(empty, 3), cv2.COLOR_BGR2Lab).astype(np.float32)
    gradient = cv2.morphologyEx(blur(lab, 0.7), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    ranges = cv2.transform(gradient, np.ones((1, 3))) + 2
    evenly_lit = lab[..., 0] / (cv2.blur(lab[..., 0], (max(lab.shape) // 5,) * 2) + 5)
    maps = [sign * image for image in (evenly_lit, lab[..., 1], lab[..., 2]) for sign in (1, -1)]
    maps.append(-np.log(ranges))  # An opening of the surface's own color is a smooth patch within an edge.
    changed = None
    if change is not None:
        changed = squashed(change, CHANGED)
        # The last shows narrow bars between openings, even where the photos lie a little off.
        maps += [changed, blur(changed, 3), (change + CHANGED / 3) / (blur(change, 3) + CHANGED / 3)]
    outlines = [outline for image in maps for outline in _outlines(image)]
    edges = squashed(ranges, EDGE * float(np.median(ranges[::3, ::3])))
    return [blob.outline for blob in _family(list(_blobs(outlines, edges, changed)))]


def vacancies(taken: list[Array], *aligned: Picture) -> Iterator[Array]:
    """Free circles where the later pictures differ most from the first. One may straddle two openings."""
    empty, *others = (log_colors(cv2.pyrDown(cv2.pyrDown(it))) for it in aligned)
    changed = squashed(np.max([length(it - empty) for it in others], 0), CHANGED)
    radius = opening_radius(taken)
    away = -4 * depth_inside(filled([it / 4 for it in taken], changed.shape)) / radius
    room, changed = ((away > 0.7) & (away < BESIDE)).view(np.uint8), blur(changed * (away > 0), radius / 8)
    for _ in range(GUESSES):
        x, y = cv2.minMaxLoc(changed, room)[3]
        cv2.circle(room, (x, y), round(radius / 8), (0,), cv2.FILLED)
        yield circle((4 * x, 4 * y), radius, 32)


def _outlines(image: Array) -> Iterator[Array]:
    least, most = (np.pi * (share * max(image.shape)) ** 2 for share in RADII)
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))
    lowest, highest = np.percentile(middle_of(image)[::2, ::2], (1, 99))
    for level in np.linspace(lowest, highest, LEVELS + 2)[1:-1]:
        mask = cv2.morphologyEx((image > level).view(np.uint8), cv2.MORPH_OPEN, kernel)
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) >= 8 and least < (area := -cv2.contourArea(contour, oriented=True)) < most:
                hull = cv2.convexHull(contour)[:, 0].astype(np.float32)
                radius = radius_of(hull)
                if area > SOLID * np.pi * radius**2 and cv2.minEnclosingCircle(hull)[1] < LONGEST * radius:
                    yield hull


def _blobs(outlines: list[Array], edges: Array, changed: Array | None) -> Iterator[_Blob]:
    """An opening shows at many thresholds, has an edge all round, and changes more than the surface."""
    circles = np.array([(*centroid(outline), radius_of(outline)) for outline in outlines]).reshape(-1, 3)
    left = np.ones(len(outlines), bool)
    for index, own in enumerate(circles):
        if left[index]:
            same = np.flatnonzero(left & (np.abs(circles - own).max(1) < SAME_BLOB * own[2]))
            left[same] = False
            middling = same[np.argsort(circles[same, 2])[len(same) // 2]]
            outline, center = outlines[middling], circles[middling, :2]
            spokes = center + (around(outline, 32) - center) * _SHARES[:, None, None]
            merit = math.sqrt(len(same)) * float(sample(edges, spokes[_ALONG]).max(0).mean()) ** 2
            if changed is not None:
                seen = sample(changed, spokes)
                beside = (seen[_BESIDE][0] + 2 * seen[_BESIDE].min(0)).mean() / 3
                merit *= UNCHANGED + max(0.0, float(seen[_WITHIN].mean() - beside))
            yield _Blob(outline, center, circles[middling, 2], merit)


def _family(blobs: list[_Blob]) -> list[_Blob]:
    """The set of separate blobs, alike in size and lying together, that has the most merit."""

    def merit(family: list[_Blob]) -> float:
        own, surplus = family[:AREAS], family[AREAS:]
        radius = cv2.minEnclosingCircle(np.concatenate([blob.outline for blob in own]))[1]
        packing = sum(blob.radius**2 for blob in own) / radius**2
        total = sum(blob.merit for blob in own) - SURPLUS * sum(blob.merit for blob in surplus)
        return total * min(1, packing / WELL_PACKED) ** 2

    blobs.sort(key=lambda blob: -blob.merit)
    seeds = sorted(blobs, key=lambda blob: -blob.merit * blob.radius)[: 2 * AREAS]
    return max((_grown(seed, blobs) for seed in seeds), key=merit, default=[])


def _grown(seed: _Blob, blobs: list[_Blob]) -> list[_Blob]:
    """The seed, and then each time the best blob that lies beside the family but overlaps none of it."""
    kin = [
        blob
        for blob in blobs
        if 1 / SIZE_SPREAD < blob.radius / seed.radius < SIZE_SPREAD and blob.merit > FAINT**2 * seed.merit
    ]
    centers, radii = np.array([blob.center for blob in kin]), np.array([blob.radius for blob in kin])
    family, nearest = [seed], np.full(len(kin), np.inf)
    while len(family) < 2 * AREAS:
        nearest = np.minimum(
            nearest, np.hypot(*(centers - family[-1].center).T) / (radii + family[-1].radius)
        )
        beside = np.flatnonzero((nearest > 0.7) & (nearest < BESIDE))
        if not len(beside):
            break
        family.append(kin[beside[0]])
    size = np.median([blob.radius for blob in family])
    family = [
        replace(it, merit=it.merit * math.exp(-((math.log(it.radius / size) / ODD_SIZE) ** 2)))
        for it in family
    ]
    family.sort(key=lambda blob: -blob.merit)
    usual = family[min(len(family), AREAS) // 2].merit
    return [it for n, it in enumerate(family) if it.merit > (FAINT if n < AREAS else SURPLUS) * usual]

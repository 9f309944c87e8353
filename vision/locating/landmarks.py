"""A first guess at where a printed surface lies in a picture, from SIFT features."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import dot_products, project, resizing

FEATURE_SPACING = 9
"""Working pixels. Features are capped at this density, which leaves room beside a checked cloth's."""
LIKENESS_RATIO = 0.85
"""A match must be this much nearer than the next best."""
LEAST_MATCHES = 7
SLACK = 1 / 250
"""How far a match may miss, as a share of the picture's long side."""
MOST_PIXELS, OVERLAP = 80_000, 16
"""SIFT takes 250 bytes a pixel, so a larger picture is searched in tiles that overlap by so many."""
MATCHED_AT_ONCE = 256
"""Features. Each takes about 12 kB while it is compared with all the others."""
PLANES = 3
"""Guesses offered. The table is a plane too, and may outvote the lake."""


@dataclass(frozen=True, eq=False)
class Landmarks:
    points: Array
    descriptors: Array
    long_side: int


def find_landmarks(picture: Picture, working_size: int, mask: Array | None = None) -> Landmarks:
    """Looks at the picture shrunk to `working_size` pixels on its long side. `mask` may be any size."""
    long_side = max(picture.shape[:2])
    factor = min(1.0, working_size / long_side)
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    gray = cv2.resize(gray, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    gray = cv2.convertScaleAbs(gray, alpha=200 / (np.percentile(gray[::4, ::4], 97) + 1))
    if mask is not None:
        mask = cv2.resize(mask, gray.shape[::-1], interpolation=cv2.INTER_NEAREST)
    points, descriptors = [np.empty((0, 2))], [np.empty((0, 128), np.float32)]
    for low, high in _tiles(*gray.shape[::-1]):
        (left, top), (right, bottom) = np.maximum(0, low - OVERLAP), high + OVERLAP
        tile = np.s_[top:bottom, left:right]
        sift = cv2.SIFT.create(max(1, gray[tile].size // FEATURE_SPACING**2), contrastThreshold=0.012)
        features, described = sift.detectAndCompute(gray[tile], None if mask is None else mask[tile])
        if features:
            places = np.add(cv2.KeyPoint.convert(features), (left, top))
            own = ((places >= low) & (places < high)).all(1)
            points.append(places[own])
            descriptors.append(np.sqrt(described / np.maximum(described.sum(1, keepdims=True), 1))[own])
    return Landmarks(
        project(resizing(1 / factor), np.concatenate(points)), np.concatenate(descriptors), long_side
    )


def _tiles(width: int, height: int) -> Iterator[tuple[Array, Array]]:
    """Two opposite corners of each. They are nearly square, so that few features lie on a seam."""
    down = max(1, round(height / math.sqrt(MOST_PIXELS) + 0.25))
    counts = math.ceil(width * height / down / MOST_PIXELS), down
    for place in itertools.product(*map(range, counts)):
        low, high = np.add(place, [[0], [1]]) * (width, height) // counts
        yield low, high


def guess_homographies(known: Landmarks, seen: Landmarks) -> Iterator[Array]:
    """Maps from the known picture to the one seen, the best supported first."""
    if min(len(known.points), len(seen.points)) < LEAST_MATCHES:
        return
    pieces = np.array_split(known.descriptors, math.ceil(len(known.descriptors) / MATCHED_AT_ONCE))
    nearest, first, second = np.hstack([_two_nearest(piece, seen.descriptors) for piece in pieces])
    matches = np.flatnonzero(first < LIKENESS_RATIO**2 * second)
    closest = {int(nearest[match]): match for match in matches[np.argsort(-first[matches], kind="stable")]}
    sources, targets = known.points[list(closest.values())], seen.points[list(closest)]
    for _ in range(PLANES):
        if len(sources) < LEAST_MATCHES:
            return
        homography, agreeing = cv2.findHomography(
            sources, targets, cv2.USAC_MAGSAC, SLACK * seen.long_side, maxIters=5000, confidence=0.999
        )
        if homography is None or agreeing.sum() < LEAST_MATCHES:
            return
        yield homography
        sources, targets = sources[agreeing.ravel() == 0], targets[agreeing.ravel() == 0]


def _two_nearest(descriptors: Array, others: Array) -> Array:
    """(3, n): which of `others` is nearest to each, and the squared distances to it and to the next.

    They have a length of 1, so a matrix product gives that several times sooner than `cv2.BFMatcher`.
    """
    cosines, rows = dot_products(descriptors, others), np.arange(len(descriptors))
    nearest = cosines.argmax(1)
    first, cosines[rows, nearest] = cosines[rows, nearest], -1
    return np.array([nearest, 2 - 2 * first, 2 - 2 * cosines.max(1)])

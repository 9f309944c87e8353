"""Moves a rough outline onto its opening's true edge.

A rough outline often follows the rim's shadow, which is a soft change of brightness alone. The true edge
is a sharp step, it goes all the way round, and just beyond it lies surface that no token or lid changes.
"""

import math

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur, centroid, circle, radius_of, reaches, sample

RAYS = 96
STEP = 0.014
"""Opening radii between the places on a ray at which an edge is looked for."""
INWARD, OUTWARD = 0.42, 0.6
"""Opening radii from an outline to search. It may be a lid's, or just the lit part of the bed."""
MOVED = 0.1
"""Opening radii. An outline that moves or grows by more had not reached the edge, and is traced again."""
SHARP, BROAD = 1, 5
"""Steps to either side. An edge shows at both spans, a shadow only at the broad and a line at the sharp."""
BENDING = 0.06
"""What an outline pays for each step in or out, against a usual edge's strength of 1."""
REVERSED = 0.4
"""The worth of a step in the other direction than most, such as into the next opening."""
SEAM = 0.3
"""The worth of a lid's seam. It follows the edge only if the lid lies flush."""
PRINTED = 0.1
"""What is left of a step that shows with the lids on too, and so is likely to be print."""
BY_TOKENS, BY_LIDS = (0.2, 7), (0.1, 18)
"""Log levels at which a spot counts as half changed, and the steps past an edge within which that ends."""
STILL_INSIDE = 0.6
"""What an edge loses if the change goes on beyond it."""
BLACK = 10.0
"""Gray levels that are added before taking logarithms, so that noise in the dark is no edge."""

_DIRECTIONS = circle((0, 0), 1, RAYS)
_FINE_DIRECTIONS = np.roll(circle((0, 0), 1, 3 * RAYS), 1, 0)
_LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK)


def around(outline: Array, count: int) -> Array:
    """So many points, evenly spaced along an outline."""
    loop = np.vstack([outline, outline[:1]])
    lengths = np.append(0, np.cumsum(np.hypot(*np.diff(loop, axis=0).T)))
    places = np.linspace(0, lengths[-1], count, endpoint=False)
    return np.stack([np.interp(places, lengths, axis) for axis in loop.T], axis=1)


def along_rays(outline: Array, angles: Array) -> tuple[Array, Array]:
    """An outline's center, and its distance from there at each angle."""
    center = np.array(centroid(outline))
    return center, reaches(around(outline, RAYS), center, angles)


def log_colors(picture: Picture) -> Array:
    """In them a shadow is as deep on a dark print as on a pale one."""
    return cv2.LUT(picture, _LOGS)


def length(colors: Array) -> Array:
    return np.asarray(np.sqrt(cv2.transform(colors * colors, np.ones((1, 3)))))


def squashed(image: Array, half: float) -> Array:
    """From 0 to 1, and one half at `half`."""
    return np.asarray(image**2 / (image**2 + half**2))


def trace_edge(rough: Array, empty: Picture, opened: Picture, closed: Picture) -> Array:
    """The outline of the opening at a rough one. The pictures are aligned, and lit alike."""
    outline = _traced(rough, pictures := (empty, opened, closed))
    # One that cuts across its opening still spans it, and grows from a circle between its ends.
    (x, y), _ = cv2.minEnclosingCircle(outline)
    grown = _traced(circle((x, y), radius_of(outline), RAYS), pictures)
    outline = grown if radius_of(grown) > (1 + MOVED) * radius_of(outline) else outline
    far = math.dist(centroid(outline), centroid(rough)) > MOVED * radius_of(rough)
    return _traced(outline, pictures) if far else outline


def _traced(rough: Array, pictures: tuple[Picture, ...]) -> Array:
    center, lengths = along_rays(rough, np.arange(-1, 3 * RAYS - 1) * 2 * np.pi / (3 * RAYS))
    radii = _smooth_ring(lengths, 9)[:, None] + np.arange(-INWARD, OUTWARD, STEP) * radius_of(rough)
    points = center + _FINE_DIRECTIONS[:, None] * radii[..., None]
    profiles = [
        cv2.resize(log_colors(sample(picture, points)), (radii.shape[1], RAYS), interpolation=cv2.INTER_AREA)
        for picture in pictures
    ]
    path = _best_ring(_edges(*profiles))
    lengths = _smooth_ring(radii[1::3][np.arange(RAYS), path], 1.0)
    return np.asarray(center + _DIRECTIONS * lengths[:, None], np.float32)


def _edges(empty: Array, opened: Array, closed: Array) -> Array:
    """How much each place on each ray looks like the opening's edge, given (RAYS, steps, 3) log colors."""
    worth = (_unprinted_steps(empty, closed) + _unprinted_steps(opened, closed)) / 2
    worth += SEAM * np.minimum(_seams(closed), _seams(closed - empty))
    by_tokens = length(opened - empty)
    for change, (half, steps) in (
        (by_tokens, BY_TOKENS),
        (np.maximum(by_tokens, length(closed - empty)), BY_LIDS),
    ):
        worth -= STILL_INSIDE * cv2.erode(
            squashed(change, half), np.ones((1, steps), np.uint8), anchor=(0, 0)
        )
    return np.asarray(worth)


def _across(profiles: Array, span: int) -> Array:
    """The mean of `span` steps outward, less that of as many inward."""
    kernel = np.sign(np.arange(-span, span + 1, dtype=np.float32))[None] / span
    return cv2.filter2D(profiles, -1, kernel, borderType=cv2.BORDER_REPLICATE)


def _unprinted_steps(profiles: Array, closed: Array) -> Array:
    both = profiles, profiles - closed
    broads = [_across(it, BROAD) for it in both]
    strengths = np.sqrt(np.maximum(np.multiply([_across(it, SHARP) for it in both], broads).sum(-1), 0))
    own, unprinted = (_steps(*each, strengths.min(0)) for each in zip(broads, strengths, strict=True))
    return np.asarray(np.minimum(own, unprinted + PRINTED))


def _steps(broad: Array, strength: Array, shared: Array) -> Array:
    """The strongest set the direction, unless those that are no print run against them, as within a ring."""
    usual, cut = (np.median(broad[np.arange(RAYS), it.argmax(1)], 0) for it in (strength, shared))
    usual = usual if usual @ cut > 0 else cut
    out_of_shadow = (broad.sum(-1) > 0) & (broad @ (usual - usual.mean()) > 0)
    return _leveled(strength) * np.where((broad @ usual > 0) | out_of_shadow, 1, REVERSED)


def _seams(profiles: Array) -> Array:
    gray = profiles.mean(-1)
    return _leveled(np.maximum(cv2.blur(gray, (2 * BROAD + 1, 1)) - gray, 0))


def _leveled(strength: Array) -> Array:
    """About 1 for a usual edge, and not much more for the strongest."""
    return np.asarray(np.sqrt(strength / (np.median(strength.max(1)) + 1e-3)))


def _smooth_ring(values: Array, sigma: float) -> Array:
    return blur(np.tile(values, 3)[None].astype(np.float32), sigma)[0, len(values) : 2 * len(values)]


def _best_ring(strength: Array) -> Array:
    """One column per row, strong and smooth all the way round, by dynamic programming over two laps."""
    rays, columns = strength.shape
    bends = BENDING * np.abs(np.arange(columns)[:, None] - np.arange(columns)) ** 1.5
    totals, came_from, places = np.zeros(columns), [], np.arange(columns)
    for row in np.roll(np.tile(strength, (2, 1)), rays // 2, 0):
        options = totals - bends
        came_from.append(options.argmax(1))
        totals = options[places, came_from[-1]] + row
    path = [int(totals.argmax())]
    for choices in came_from[:0:-1]:
        path.append(int(choices[path[-1]]))
    return np.array(path[::-1][rays // 2 :][:rays])

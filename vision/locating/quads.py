"""Finds four-sided outlines, such as the rim of the box, by their straight edges."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur, project, resizing, sample

WORKING_SIZE = 720
"""Pixels on the picture's long side while searching. Lengths below are in these pixels."""
LINES = 72
SHORTEST_PIECE, SHORTEST_SIDE = 14, 90
SAME_LINE = 2.0
CLEAR_EDGE = 3.0
"""Lab levels per pixel at which an edge counts in full."""
ALONG = 21
"""An edge is averaged over this length, so that a pattern's changing edges cancel."""
OVERSHOOT, OVERSHOOT_COST = 30, 0.5
"""How far past a corner an edge is checked to have ended, as a tablecloth's stripes do not."""
PARALLEL = np.cos(np.radians(40))
LEAST_SUPPORT = 0.55
"""Share of an outline that must lie on edges. A hand may hide the rest."""


def find_quads(picture: Picture, count: int) -> list[tuple[float, Array]]:
    """The best supported outlines as (support from 0 to 1, (4, 2) corners clockwise), best first."""
    factor = WORKING_SIZE / max(picture.shape[:2])
    small = cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    lab = cv2.cvtColor(cv2.convertScaleAbs(small, alpha=max(1, 110 / (small.mean() + 1))), cv2.COLOR_BGR2Lab)
    lines = _lines(lab)
    if len(lines) < 4:
        return []
    crossings = np.cross(lines[:, None], lines[None])
    corners = crossings[..., :2] / np.where(np.abs(crossings[..., 2:]) < 1e-6, 1e-6, crossings[..., 2:])
    support = _side_support(blur(lab.astype(np.float32), 0.8), lines, corners)
    a, b = np.nonzero(np.triu(np.abs(lines[:, :2] @ lines[:, :2].T) > PARALLEL, 1))
    sides = support[a[:, None], a, b] + support[b[:, None], a, b]
    scores = np.triu(sides + sides.T) / 4
    quads = []
    for flat in np.argsort(-scores, axis=None)[:count]:
        one, other = divmod(int(flat), len(a))
        quad = corners[[a[one], a[one], b[one], b[one]], [a[other], b[other], b[other], a[other]]]
        quad = project(resizing(1 / factor), quad).astype(np.float32)
        if scores.flat[flat] >= LEAST_SUPPORT and cv2.isContourConvex(quad):
            quads.append((float(scores.flat[flat]), clockwise(quad)))
    return quads


def clockwise(quad: Array) -> Array:
    """The same corners, clockwise on screen from the top left one."""
    offsets = quad - quad.mean(0)
    return np.asarray(quad[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))], np.float32)


def _lines(lab: Picture) -> Array:
    """(n, 3) long straight edges as ax + by + c = 0 with unit (a, b), pieced together from segments."""
    detector = cv2.createLineSegmentDetector()
    channels = [lab[..., 0], *(cv2.convertScaleAbs(lab[..., n], alpha=2, beta=-128) for n in (1, 2))]
    found = [lines for lines in (detector.detect(channel)[0] for channel in channels) if lines is not None]
    pieces = np.concatenate([np.empty((0, 1, 4), np.float32), *found]).reshape(-1, 2, 2)
    lengths = np.linalg.norm(pieces[:, 0] - pieces[:, 1], axis=1)
    pieces, lengths = pieces[lengths >= SHORTEST_PIECE], lengths[lengths >= SHORTEST_PIECE]
    free = np.ones(len(pieces), bool)
    lines = []
    for seed in np.argsort(-lengths)[: 8 * LINES]:
        if not free[seed]:
            continue
        members = np.arange(len(pieces)) == seed
        for _ in range(2):
            ends = np.repeat(pieces[members], (lengths[members] / SHORTEST_PIECE).astype(int), 0)
            dx, dy, x, y = cv2.fitLine(ends.reshape(-1, 2), cv2.DIST_L2, 0, 0.01, 0.01).ravel()
            line = np.array([-dy, dx, dy * x - dx * y])
            members |= free & (np.abs(pieces @ line[:2] + line[2]).max(1) < SAME_LINE)
        free &= ~members
        lines.append((lengths[members].sum(), line))
    lines.sort(key=lambda entry: -entry[0])
    return np.array([line for _, line in lines[:LINES]], np.float64)


def _side_support(lab: Array, lines: Array, corners: Array) -> Array:
    """[line, i, j]: how well that line shows a side from its crossing with line i to that with j."""
    normals = lines[:, :2]
    directions = normals[:, ::-1] * (1, -1)
    reach = 2 * WORKING_SIZE
    points = (-lines[:, 2:] * normals)[:, None] + np.arange(-reach, reach)[:, None] * directions[:, None]
    across = sample(lab, points + normals[:, None]) - sample(lab, points - normals[:, None])
    in_picture = ((points >= 0) & (points < lab.shape[1::-1])).all(-1)
    edge = (
        np.minimum(1, np.linalg.norm(cv2.blur(across, (ALONG, 1)), axis=-1) / (2 * CLEAR_EDGE)) * in_picture
    )
    running = np.cumsum(edge, 1)
    along = np.einsum("lic,lc->li", corners, directions) + reach
    start, end = np.minimum(along[:, :, None], along[:, None]), np.maximum(along[:, :, None], along[:, None])

    def total(places: Array) -> Array:
        return np.asarray(
            running[np.arange(len(lines))[:, None, None], np.clip(places, 0, 2 * reach - 1).astype(int)]
        )

    beyond = total(end + OVERSHOOT) - total(end) + total(start) - total(start - OVERSHOOT)
    support = (total(end) - total(start)) / np.maximum(end - start, 1) - OVERSHOOT_COST * beyond / (
        2 * OVERSHOOT
    )
    return np.where(end - start >= SHORTEST_SIDE, support, -4).astype(np.float32)

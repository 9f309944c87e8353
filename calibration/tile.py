"""Finds the picture of Nessie in a photo of a finished camera tile: six squares, three by two."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from calibration.photos import Photo, scaled_to
from vision.arrays import Array, Picture, Point
from vision.geometry import blur, cut_out, project_point, rectangle, resizing
from vision.locating.quads import clockwise

SEARCHED_SIDE = 800
"""Pixels along the longer side of the photo."""
LEAST_AREA = 0.04
"""Share of the photo."""
EDGE_LEVELS = (25, 60, 140)
"""Canny's upper thresholds: for a picture in a frame of nearly its own color, up to one on a busy cloth."""
SQUARENESS = 0.94
"""Share of a quadrilateral that the outline within it must fill."""
SHAPE, SHAPE_SLACK = 3 / 2, 0.2
"""The picture's long side over its short one, and the share by which a slanting view changes that."""
SQUARE = 100
"""Pixels along a square's side when seams are sought."""
SEAM_SLACK = 3
"""Of those pixels, by which a seam may lie off its place."""
CLEAR_SEAMS = 0.3
"""Share of their length along which seams show more than lines beside them. Art alone gives about 0.1."""
NEARLY_AS_CLEAR = 0.8
LEAST_PRINT = 12.0
"""Levels of 255 by which the colors within the squares vary. An empty tile has less."""


def find_tile(photo: Photo) -> tuple[Point, ...] | None:
    """The picture's corners in the original's pixels, clockwise from the top left. None if none shows.

    A photo that is already cropped to the picture gives its own corners.
    """
    small = scaled_to(photo.picture, min(SEARCHED_SIDE, max(photo.picture.shape)))
    whole = rectangle(small.shape[1] - 1, small.shape[0] - 1)
    quads = [quad for quad in (whole, *_quads(small)) if _has_shape(quad)]
    views = ((quad, _straightened(small, quad)) for quad in quads)
    scored = [(_seams(view), quad) for quad, view in views if _is_printed(view)]
    clearest = max((seams for seams, _ in scored), default=0.0)
    if clearest < CLEAR_SEAMS:
        return None
    # A frame around the picture has its seams in nearly the same places.
    best = min((quad for seams, quad in scored if seams >= NEARLY_AS_CLEAR * clearest), key=cv2.contourArea)
    enlarge = photo.to_original @ resizing(max(photo.picture.shape) / max(small.shape))
    return tuple(project_point(enlarge, corner) for corner in best)


def _quads(picture: Picture) -> Iterator[Array]:
    smooth = blur(picture, 1.0)
    least = LEAST_AREA * picture.shape[0] * picture.shape[1]
    for level in EDGE_LEVELS:
        edges = cv2.morphologyEx(
            cv2.Canny(smooth, level / 2, level), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)
        )
        for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour).astype(np.float32)
            if len(hull) >= 4 and cv2.contourArea(hull) >= least:
                quad = cv2.approxPolyN(hull, 4).reshape(-1, 2)
                if len(quad) == 4 and cv2.contourArea(hull) >= SQUARENESS * cv2.contourArea(quad):
                    around = clockwise(quad)
                    yield np.roll(around, -int(around.sum(axis=1).argmin()), axis=0)


def _sides(quad: Array) -> tuple[float, float]:
    top, right, bottom, left = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1).tolist()
    return top + bottom + 1, left + right + 1


def _has_shape(quad: Array) -> bool:
    return abs(math.log(max(_sides(quad)) / min(_sides(quad)) / SHAPE)) < SHAPE_SLACK


def _straightened(picture: Picture, quad: Array) -> Picture:
    """Three squares wide and two high, on its side if need be."""
    width, height = _sides(quad)
    corners = np.roll(quad, int(height > width), axis=0).astype(np.float32)
    size = 3 * SQUARE, 2 * SQUARE
    return cut_out(picture, cv2.getPerspectiveTransform(rectangle(*size), corners), size)


def _is_printed(view: Picture) -> bool:
    margin = SQUARE // 8
    squares = view.reshape(2, SQUARE, 3, SQUARE, 3)[:, margin:-margin, :, margin:-margin]
    return bool(np.median(squares.std(axis=(1, 3)).max(axis=-1)) > LEAST_PRINT)


def _seams(view: Picture) -> float:
    """How clearly the faintest of the three seams shows."""
    columns, rows = _lines(view), _lines(np.ascontiguousarray(view.swapaxes(0, 1)))
    return min(
        float(lines[at - SEAM_SLACK : at + SEAM_SLACK + 1].max() - np.percentile(lines, 75))
        for lines, at in ((columns, SQUARE), (columns, 2 * SQUARE), (rows, SQUARE))
    )


def _lines(view: Picture) -> Array:
    """For each column, the share of it along which an upright edge runs."""
    smooth = cv2.blur(view.astype(np.float32), (1, 5))
    across, along = (np.abs(cv2.Sobel(smooth, -1, n, 1 - n, scale=1 / 8)).max(axis=2) for n in (1, 0))
    upright = (across > 2 * along + 1.5).astype(np.uint8)
    return np.asarray(cv2.dilate(upright, np.ones((1, 3), np.uint8)).mean(axis=0))

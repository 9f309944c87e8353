"""Small helpers for points, poses and homographies."""

import math
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Point

KNOT_STEP = 8
"""Pixels between the points that a cut-out maps exactly. Straight lines between them are out by a fiftieth
of a pixel at most tilts, and take half the time of `cv2.warpPerspective`."""

_NOTHING = np.empty(0)


def project(homography: Array, points: Array) -> Array:
    """Maps (..., 2) points through a (3, 3) homography."""
    mapped = np.asarray(points, np.float64) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def project_point(homography: Array, point: Point | Array) -> Point:
    x, y, depth = homography @ (point[0], point[1], 1.0)
    return float(x / depth), float(y / depth)


def stretch_at(homography: Array, point: Point | Array) -> tuple[float, float]:
    """How much a homography magnifies at one point: most, then least."""
    (a, b, c), (d, e, f), (g, h, i) = homography.tolist()
    x, y = float(point[0]), float(point[1])
    depth = g * x + h * y + i
    u, v = (a * x + b * y + c) / depth, (d * x + e * y + f) / depth
    a, b, d, e = a - u * g, b - u * h, d - v * g, e - v * h
    turning, mirroring = math.hypot(a + e, b - d), math.hypot(a - e, b + d)
    return (turning + mirroring) / abs(2 * depth), abs((turning - mirroring) / (2 * depth))


def scale_at(homography: Array, point: Point | Array) -> float:
    return math.sqrt(math.prod(stretch_at(homography, point)))


def scaling(factor: float, origin: Point | Array = (0.0, 0.0)) -> Array:
    """The (3, 3) map that multiplies by `factor`, then moves by `origin`."""
    return np.array([[factor, 0, origin[0]], [0, factor, origin[1]], [0, 0, 1]], np.float64)


def resizing(factor: float) -> Array:
    """The (3, 3) map that `cv2.resize` applies, which keeps pixel corners rather than centers."""
    return scaling(factor, (factor / 2 - 0.5, factor / 2 - 0.5))


def rotation(angle: float) -> Array:
    """The (3, 3) turn about the origin, in radians."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def rectangle(width: float, height: float) -> Array:
    """(4, 2) corners, clockwise from the origin."""
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)


def circle(center: Point | Array, radius: float, points: int) -> Array:
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    return np.asarray(center + radius * np.stack([np.cos(angles), np.sin(angles)], 1), np.float32)


def radius_of(outline: Array) -> float:
    """The radius of a circle as large as the outline."""
    return math.sqrt(cv2.contourArea(outline.astype(np.float32)) / math.pi)


def centroid(outline: Array) -> Point:
    moments = cv2.moments(outline.astype(np.float32))
    return moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]


def reaches(outline: Array, center: Array, angles: Array) -> Array:
    """An outline's distance from a point within it, at each angle."""
    x, y = (outline - center).T
    return np.asarray(np.interp(angles, np.arctan2(y, x), np.hypot(x, y), period=2 * np.pi))


def filled(outlines: list[Array], shape: tuple[int, ...]) -> Array:
    """A uint8 mask of the given (height, width) that is 1 inside the outlines."""
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [np.round(outline * 16).astype(np.int32)], (1,), shift=4)
    return mask


def depth_inside(mask: Array) -> Array:
    """Each pixel's distance from the mask's border: positive inside, negative outside."""
    inside = (mask > 0).astype(np.uint8)
    inward = cv2.distanceTransform(inside, cv2.DIST_L2, 5)
    outward = cv2.distanceTransform(1 - inside, cv2.DIST_L2, 5)
    return np.where(inside, inward - 0.5, 0.5 - outward).astype(np.float32)


def sample(image: Array, points: Array) -> Array:
    """Reads an image between its pixels at (rows, columns, 2) points."""
    places = np.ascontiguousarray(points, np.float32)
    return cv2.remap(image, places, _NOTHING, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def reduced(picture: Array, to_picture: Array, size: tuple[int, int], margin: int = 2) -> tuple[Array, Array]:
    """The part of a picture that a cut-out needs, halved as often as that allows, and the map into it.

    `margin` is in pixels of the result.
    """
    width, height = size
    halvings = int(math.log2(max(1.0, stretch_at(to_picture, (width / 2, height / 2))[1] * 1.25)))
    if not halvings:
        return picture, np.eye(3)
    xs, ys = cv2.perspectiveTransform(rectangle(width, height)[None], to_picture)[0].T.tolist()
    step = 2**halvings
    left, top = (int(max(0, min(values) - margin * step)) for values in (xs, ys))
    columns = (min(picture.shape[1], int(max(xs)) + (margin + 1) * step) - left) // step
    rows = (min(picture.shape[0], int(max(ys)) + (margin + 1) * step) - top) // step
    if min(columns, rows) <= 1:
        return picture, np.eye(3)
    picture = picture[top : top + rows * step, left : left + columns * step]
    for _ in range(halvings):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture, scaling(1 / step, ((0.5 - left) / step - 0.5, (0.5 - top) / step - 0.5))


def cut_out(picture: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    """Resamples a picture to (width, height) without aliasing. `to_picture` maps result to source."""
    (width, height), (picture, to_part) = size, reduced(picture, to_picture, size)
    exact = cv2.perspectiveTransform(_knots(width, height), to_part @ to_picture)
    places = cv2.resize(exact, None, fx=KNOT_STEP, fy=KNOT_STEP)
    half = KNOT_STEP // 2
    places = places[half : half + height, half : half + width]
    return cv2.remap(picture, places, _NOTHING, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@lru_cache(maxsize=64)
def _knots(width: int, height: int) -> Array:
    """(rows, columns, 2) points `KNOT_STEP` apart, from just outside one corner to beyond the other."""
    counts = math.ceil(width / KNOT_STEP) + 1, math.ceil(height / KNOT_STEP) + 1
    return np.ascontiguousarray(np.indices(counts, np.float32).T * KNOT_STEP - 0.5)


def blur(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def dot_products(rows: Array, others: Array) -> Array:
    """`rows @ others.T` in float32. NumPy has no BLAS on a phone or in a browser."""
    rows, others = (np.ascontiguousarray(each, np.float32) for each in (rows, others))
    return cv2.gemm(rows, others, 1, _NOTHING, 0, flags=cv2.GEMM_2_T)


def around(image: Array, kernel: Array) -> Array:
    """Sums an image under a kernel, around each pixel."""
    return cv2.filter2D(np.ascontiguousarray(image), -1, kernel, borderType=cv2.BORDER_CONSTANT)


def ring_kernels(radius: int, width: float) -> tuple[Array, Array]:
    """For `around`: a ring that sums to 1, times the cosine and the sine of twice the angle."""
    y, x = np.mgrid[-radius - 2 : radius + 3, -radius - 2 : radius + 3].astype(np.float32)
    ring = np.exp(-((np.hypot(x, y) - radius) ** 2) / (2 * width**2))
    ring /= ring.sum()
    return ring * np.cos(2 * np.arctan2(y, x)), ring * np.sin(2 * np.arctan2(y, x))

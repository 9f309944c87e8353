"""Outlines as (n, 2) arrays. Points are written as in SVG: "x,y x,y ..."; angles are degrees."""

import math

import numpy as np

from vision.arrays import Array

SPLINE_STEPS = 10


def points(text: str) -> Array:
    return np.array([point.split(",") for point in text.split()], dtype=float)


def rotation(degrees: float) -> Array:
    """(2, 2). With y down, a positive angle turns clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def heading(degrees: float) -> Array:
    return rotation(degrees)[:, 0]


def placement(x: float, y: float, angle: float = 0, scale: float = 1) -> Array:
    """(3, 3): scales, turns, then moves."""
    matrix = np.eye(3)
    matrix[:2, :2] = rotation(angle) * scale
    matrix[:2, 2] = x, y
    return matrix


def transform(matrix: Array, outline: Array) -> Array:
    """Applies a (3, 3) affine map."""
    moved: Array = outline @ matrix[:2, :2].T + matrix[:2, 2]
    return moved


def polar(radii: Array) -> Array:
    """The outline with these radii at even steps around the origin."""
    angles = np.linspace(0, math.tau, len(radii), endpoint=False)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def oval(x: float, y: float, across: float, down: float | None = None, angle: float = 0) -> Array:
    """By its half axes; a circle if only one is given."""
    return transform(placement(x, y, angle), polar(np.ones(64)) * (across, down or across))


def star(x: float, y: float, radius: float, tips: int = 5, waist: float = 0.48) -> Array:
    return transform(placement(x, y, -90, radius), polar(np.tile([1, waist], tips)))


def slab(x: float, y: float, width: float, height: float, corner: float) -> Array:
    """A rectangle with round corners, by its middle."""
    ring = polar(np.ones(32)) @ rotation(180 / 32).T
    outline: Array = ring * corner + np.sign(ring) * (width / 2 - corner, height / 2 - corner) + (x, y)
    return outline


def _spline(knots: Array) -> Array:
    """Catmull-Rom through all but the first and the last knot."""
    t = np.linspace(0, 1, SPLINE_STEPS, endpoint=False)[None, :, None]
    a, b, c, d = (knots[i : len(knots) - 3 + i, None] for i in range(4))
    spans = b + t * ((c - a) + t * ((2 * a - 5 * b + 4 * c - d) + t * (3 * (b - c) + d - a))) / 2
    return np.vstack([*spans, knots[-2]])


def rounded(knots: Array) -> Array:
    """A smooth closed outline through the knots."""
    return _spline(np.vstack([knots[-1], knots, knots[:2]]))


def blob(text: str) -> Array:
    return rounded(points(text))


def curve(text: str) -> Array:
    """A smooth open line."""
    knots = points(text)
    return _spline(np.vstack([knots[0], knots, knots[-1]]))


def tube(text: str) -> Array:
    """The outline of a limb with round ends, from "x,y,radius" along its spine."""
    spine = curve(text)
    middle, radius = spine[:, :2], spine[:, 2:]
    along = np.gradient(middle, axis=0)
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    side = along @ rotation(90).T * radius

    def cap(end: int, sign: int) -> list[Array]:
        return [middle[end] + sign * rotation(-turn) @ side[end] for turn in range(15, 180, 15)]

    return np.vstack([middle + side, *cap(-1, 1), (middle - side)[::-1], *cap(0, -1)])

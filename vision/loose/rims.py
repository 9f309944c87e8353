"""Fits an ellipse to the edge of a round thing, starting from a rough guess.

Rays are cast from the guess's center. Seen along them, a nearby ellipse is a wave with five
terms, so five edge points propose one and the other rays vote on it. An edge counts by its
direction more than by its contrast, which lets a faint rim win over bold art.
"""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point

RAYS = 80
EDGES_PER_RAY = 3
"""How many of a ray's edges may propose a rim: the face, its side wall and its shadow."""
FAINT_EDGE = 1.5
"""Levels of 255 per sample at which an edge counts half. Sensor noise stays below it."""
GRAIN = 3.5
"""On speckles, an edge counts half at this many times the ray-to-ray energy of the calmest third."""
MIN_IN_PICTURE = 0.6
"""Share of a rim that must lie inside the picture; less does not fix an ellipse."""
MIN_IN_CROP = 0.33
"""The same for a rim around the picture's middle, whose remains lie on all sides of it."""
MIN_ROUNDNESS = 0.45
"""Short axis over long axis: a token seen 63 degrees from above."""

_ANGLES = np.arange(RAYS) * (2 * np.pi / RAYS)
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_WAVES = np.column_stack([np.ones(RAYS), _DIRECTIONS, np.cos(2 * _ANGLES), np.sin(2 * _ANGLES)])
_FIVES = np.arange(0, RAYS // 5, 4)[:, None] + np.arange(5) * (RAYS // 5)
_CORNERS = np.array([1, 3, 5, 7, 1]) * (RAYS // 8)
"""A tight crop leaves rim only along the diagonals."""
_FIVES = np.vstack([_FIVES, _CORNERS])
_THROUGH_FIVE = np.stack([(_WAVES @ np.linalg.pinv(_WAVES[rays])).T for rays in _FIVES]).astype(np.float32)
_THROUGH_VOTERS = np.ascontiguousarray(_THROUGH_FIVE[..., ::2])
"""Every other ray votes."""
_RAY_NUMBERS = np.arange(RAYS)
_CHOICES = np.array(list(itertools.product(range(EDGES_PER_RAY), repeat=5)))
_VOTERS = np.tile(_RAY_NUMBERS[::2].astype(np.float32), (len(_FIVES) * len(_CHOICES), 1))
_RIDGE = 1e-6 * np.eye(5)


@dataclass(frozen=True, eq=False)
class Disc:
    """The outline of a round face in a picture."""

    to_picture: Array
    """(2, 3) affine map from the unit disc to the picture. It never mirrors."""
    support: float = 0.0
    """Share of the outline, from 0 to 1, along which the picture has an edge."""

    @classmethod
    def circle(cls, center: Point, radius: float) -> "Disc":
        return cls(np.array([[radius, 0.0, center[0]], [0.0, radius, center[1]]]))

    @cached_property
    def center(self) -> Point:
        return float(self.to_picture[0, 2]), float(self.to_picture[1, 2])

    @cached_property
    def radius(self) -> float:
        """The radius of a circle with the same area, in pixels."""
        (a, b, _), (c, d, _) = self.to_picture
        return float(abs(a * d - b * c) ** 0.5)

    @cached_property
    def outline(self) -> Array:
        """(RAYS, 2) points around the rim."""
        return np.asarray(_DIRECTIONS @ self.to_picture[:, :2].T + self.to_picture[:, 2])

    @cached_property
    def _from_picture(self) -> Array:
        return cv2.invertAffineTransform(self.to_picture)

    def scaled(self, factor: float) -> "Disc":
        return Disc(self.to_picture * [factor, factor, 1.0], self.support)

    def moved_to(self, center: Point) -> "Disc":
        return Disc(np.column_stack([self.to_picture[:, :2], center]))

    def reach(self, points: Array) -> Array:
        """How far (n, 2) points lie from the center, where 1 is on the rim."""
        inside = points @ self._from_picture[:, :2].T + self._from_picture[:, 2]
        return np.asarray(np.hypot(inside[:, 0], inside[:, 1]))


def overlap(one: Disc, other: Disc) -> bool:
    """Tokens may touch, and in perspective even seem to overlap a little."""
    return math.dist(one.center, other.center) < 0.7 * (one.radius + other.radius)


@dataclass(frozen=True)
class Search:
    """Where along the rays to look, in radii of the guess, and how strictly."""

    nearest: float
    farthest: float
    step: float
    slant_degrees: float
    """An edge that is this far from square to its ray counts half."""
    inward: float = 0.0
    """Share of its vote that an edge gains for each radius that it lies farther in."""
    gray: float = 1.0
    """Weight of brightness against hue. Only hue may tell a thin side wall from the print."""


WIDE = Search(0.55, 1.55, 0.04, 35.0)
NEAR = Search(0.8, 1.2, 0.025, 20.0)
EXACT = Search(0.88, 1.12, 0.012, 16.0)
OUTSIDE = Search(1.04, 1.5, 0.02, 16.0)
INSIDE = Search(0.62, 1.08, 0.015, 22.0, inward=1.2)
TRIM = Search(0.84, 1.08, 0.012, 22.0, inward=1.2, gray=0.35)
BORDER = Search(1.04, 1.2, 0.012, 22.0, inward=1.2)
MIN_STEP_PIXELS = 0.6
"""Sampling any finer than this finds the pixel grid, not edges."""


class Pyramid:
    """A picture at halving sizes, so that a large disc is sampled without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]
        while min(self.levels[-1].shape[:2]) >= 16:
            self.levels.append(cv2.pyrDown(self.levels[-1]))

    def sample(self, x: Array, y: Array, spacing: float) -> Array:
        """Float colors at float32 (rows, columns) places that lie `spacing` pixels apart."""
        level = min(int(math.log2(max(spacing, 1.0)) + 0.3), len(self.levels) - 1)
        colors = cv2.remap(self.levels[level], x / 2**level, y / 2**level, cv2.INTER_LINEAR, None, 1)
        return colors.astype(np.float32)

    def is_filled_by(self, disc: Disc) -> bool:
        size = np.array(self.levels[0].shape[1::-1])
        return bool(disc.reach(size[None] / 2)[0] < 0.25 and disc.radius > 0.4 * size.max())

    def holds(self, x: Array, y: Array) -> Array:
        height, width = self.levels[0].shape[:2]
        return np.asarray((x >= 0) & (y >= 0) & (x <= width - 1) & (y <= height - 1))


def fit_rim(pyramid: Pyramid, guess: Disc, search: Search) -> Disc | None:
    """The best-supported ellipse within the search's band around the guess."""
    step = max(search.step, MIN_STEP_PIXELS / guess.radius)
    reaches = np.arange(search.nearest - 2 * step, search.farthest + 3 * step, step)
    rays = _DIRECTIONS @ guess.to_picture[:, :2].T
    x, y = (np.outer(rays[:, n], reaches).astype(np.float32) + guess.center[n] for n in (0, 1))
    colors = pyramid.sample(x, y, step * guess.radius)
    if search.gray != 1:
        colors = cv2.transform(colors, np.eye(3) - (1 - search.gray) * np.array([[0.114, 0.587, 0.299]] * 3))
    worth, places = _edges(colors, reaches / step, search.slant_degrees)
    worth *= pyramid.holds(x, y)
    favor = (1 + search.inward * (1 - reaches)).astype(np.float32)
    found, weights = _follow(_best_wave(worth * favor, places), worth, places)
    on_rim = weights > 0.25
    if on_rim.sum() < RAYS // 4:
        return None
    rim = rays * (reaches[0] + found * step)[:, None] + guess.to_picture[:, 2]
    disc = _ellipse_through(rim[on_rim])
    if disc is None or not 0.5 < disc.radius / guess.radius < 2:
        return None
    in_picture = pyramid.holds(*disc.scaled(1 + step).outline.T).mean()
    support = weights.mean() / max(in_picture, MIN_IN_CROP if pyramid.is_filled_by(disc) else MIN_IN_PICTURE)
    return Disc(disc.to_picture, min(float(support), 1.0))


def _edges(colors: Array, distances: Array, slant_degrees: float) -> tuple[Array, Array]:
    """For each sample: its worth as a rim's edge (0 off an edge), and that edge's exact place."""
    wrapped = np.concatenate([colors[-1:], colors, colors[:1]])
    outward = cv2.Sobel(wrapped, cv2.CV_32F, 1, 0, scale=1 / 8)[1:-1]
    around = cv2.Sobel(wrapped, cv2.CV_32F, 0, 1, scale=1 / 8)[1:-1]
    energy, grain = (cv2.transform(slope * slope, np.ones((1, 3), np.float32)) for slope in (outward, around))
    sideways = grain / (distances * _ANGLES[1]).astype(np.float32) ** 2
    slant = sideways / (energy * np.float32(np.tan(np.radians(slant_degrees)) ** 2) + 1e-3)
    strength = np.sqrt(energy)
    before, here, after = strength[:, :-2], strength[:, 1:-1], strength[:, 2:]
    peak = (here > before) & (here >= after)
    worth, places = np.zeros_like(strength), np.zeros_like(strength)
    worth[:, 2:-2] = peak[:, 1:-1]  # A ray's end has no slope, so the sample beside it is a false peak.
    calm = np.partition(grain.ravel(), grain.size // 3)[grain.size // 3]
    worth *= energy / (energy + max(FAINT_EDGE**2, GRAIN * float(calm))) / (1 + slant**2)
    places[:, 1:-1] = peak * 0.5 * (after - before) / np.maximum(2 * here - before - after, 1e-6)
    return worth, places + np.arange(strength.shape[1], dtype=np.float32)


def _best_wave(worth: Array, places: Array) -> Array:
    """Tries the waves through the best edges of five evenly spread rays. Returns a place per ray."""
    best_edges = places[_RAY_NUMBERS[:, None], np.argsort(-worth, axis=1)[:, :EDGES_PER_RAY]]
    fives = best_edges[_FIVES[:, None, :], _CHOICES]
    waves = (fives @ _THROUGH_VOTERS).reshape(-1, RAYS // 2)
    votes = np.maximum(worth, 0.6 * cv2.dilate(worth, np.ones((1, 3), np.uint8)))
    votes[:, [0, -1]] = 0
    cast = cv2.remap(votes, waves, _VOTERS, cv2.INTER_NEAREST)
    rays, choice = divmod(int(cv2.reduce(cast, 1, cv2.REDUCE_SUM).argmax()), len(_CHOICES))
    return np.asarray(fives[rays, choice] @ _THROUGH_FIVE[rays])


def _follow(wave: Array, worth: Array, places: Array) -> tuple[Array, Array]:
    """Settles a wave on the edges beside it. Returns each ray's edge and how well it agrees."""

    def beside(wave: Array, slack: float) -> tuple[Array, Array]:
        gaps = (places - wave.astype(np.float32)[:, None]) / slack
        agreement = worth / (1 + np.square(np.square(gaps)))
        nearest = agreement.argmax(axis=1)
        return places[_RAY_NUMBERS, nearest], agreement[_RAY_NUMBERS, nearest]

    for slack in (2.0, 1.5):
        found, weights = beside(wave, slack)
        weighted = _WAVES.T * weights**2
        wave = _WAVES @ cv2.solve(weighted @ _WAVES + _RIDGE, weighted @ found[:, None])[1].ravel()
    return beside(wave, 1.5)


def _ellipse_through(points: Array) -> Disc | None:
    center, axes, degrees = cv2.fitEllipseDirect(points.astype(np.float32))
    if not min(axes) > MIN_ROUNDNESS * max(axes):
        return None
    cos, sin = math.cos(math.radians(2 * degrees)), math.sin(math.radians(2 * degrees))
    mean, excess = (axes[0] + axes[1]) / 4, (axes[0] - axes[1]) / 4
    rows = [[mean + excess * cos, excess * sin, center[0]], [excess * sin, mean - excess * cos, center[1]]]
    return Disc(np.array(rows))

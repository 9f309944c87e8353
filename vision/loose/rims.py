"""Fits an ellipse to the edge of a round thing, starting from a rough guess.

Rays are cast from the guess's center. Seen along them, a nearby ellipse is a wave with five
terms, so five edge points propose one and the other rays vote on it. An edge counts by its
direction more than by its contrast, which lets a faint rim win over bold art.
"""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.geometry import sample

RAYS = 80
EDGES_PER_RAY = 3
"""How many of a ray's edges may propose a rim: the face, its side wall and its shadow."""
FINALISTS = 24
"""Proposed rims on which all rays vote, after a few rays have voted on all."""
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
_JURY = np.arange(2, RAYS, 5)
_THROUGH_JURY = np.ascontiguousarray(_THROUGH_FIVE[..., _JURY])
_RAY_NUMBERS = np.arange(RAYS)
_CHOICES = np.array(list(itertools.product(range(EDGES_PER_RAY), repeat=5)))
_PICKS = _CHOICES + EDGES_PER_RAY * np.arange(5)
_JURY_ROWS = np.tile(_JURY.astype(np.float32), (len(_FIVES) * len(_CHOICES), 1))
_ALL_ROWS = np.tile(_RAY_NUMBERS.astype(np.float32), (FINALISTS, 1))
_SUM, _BESIDE = np.ones((1, 3), np.float32), np.ones((1, 3), np.uint8)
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
        (a, b, _), (c, d, _) = self.to_picture.tolist()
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
EXACT = Search(0.92, 1.08, 0.012, 16.0)
OUTSIDE = Search(1.04, 1.5, 0.02, 16.0)
INSIDE = Search(0.62, 1.08, 0.015, 22.0, inward=1.2)
TRIM = Search(0.84, 1.08, 0.012, 22.0, inward=1.2, gray=0.35)
MIN_STEP_PIXELS = 0.6
"""Sampling any finer than this finds the pixel grid, not edges."""


class Pyramid:
    """A picture at halving sizes, so that a large disc is sampled without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]
        while min(self.levels[-1].shape[:2]) >= 16:
            self.levels.append(cv2.pyrDown(self.levels[-1]))

    def sample(self, points: Array, spacing: float) -> Array:
        """Colors at float32 (rows, columns, 2) points that lie `spacing` pixels apart."""
        level = min(int(math.log2(max(spacing, 1.0)) + 0.3), len(self.levels) - 1)
        return sample(self.levels[level], points / 2**level)

    def is_filled_by(self, disc: Disc) -> bool:
        size = np.array(self.levels[0].shape[1::-1])
        return bool(disc.reach(size[None] / 2)[0] < 0.25 and disc.radius > 0.4 * size.max())

    def holds(self, points: Array) -> Array:
        """Whether each of (rows, columns, 2) points lies in the picture."""
        height, width = self.levels[0].shape[:2]
        return np.asarray(cv2.inRange(points, (0.0, 0.0), (width - 1.0, height - 1.0)) > 0)


@lru_cache(maxsize=64)
def _rays(search: Search, step: float) -> tuple[Array, Array]:
    """The distances along a ray, and the points of all rays, wrapped round by one ray at each end."""
    reaches = np.arange(search.nearest - 2 * step, search.farthest + 3 * step, step, dtype=np.float32)
    directions = _DIRECTIONS[np.arange(-1, RAYS + 1) % RAYS]
    return reaches, (directions[:, None] * reaches[:, None]).astype(np.float32)


def fit_rim(pyramid: Pyramid, guess: Disc, search: Search, least_support: float = 0.0) -> Disc | None:
    """The best-supported ellipse within the search's band around the guess, if it has that much support."""
    step = max(search.step, round(MIN_STEP_PIXELS / guess.radius, 3))
    reaches, on_unit_disc = _rays(search, step)
    points = cv2.transform(on_unit_disc, guess.to_picture)
    colors: Array = pyramid.sample(points, step * guess.radius).astype(np.float32)
    if search.gray != 1:
        colors = cv2.transform(colors, np.eye(3) - (1 - search.gray) * np.array([[0.114, 0.587, 0.299]] * 3))
    worth, places = _edges(colors, reaches / step, search.slant_degrees)
    inside = pyramid.holds(points[1:-1])
    worth *= inside
    if worth.max(axis=1).sum() < max(least_support * inside[:, -1].sum(), RAYS / 16):
        return None
    favored = worth * (1 + search.inward * (1 - reaches)) if search.inward else worth
    found, weights = _follow(_best_wave(favored, places), worth, places)
    on_rim = weights > 0.25
    if np.count_nonzero(on_rim) < RAYS // 4:
        return None
    rim = (_DIRECTIONS * (reaches[0] + found * step)[:, None])[on_rim]
    to_picture = _ellipse_through(cv2.transform(rim[None], guess.to_picture)[0])
    if to_picture is None or not 0.5 < (disc := Disc(to_picture)).radius / guess.radius < 2:
        return None
    support = float(weights.sum()) / RAYS
    if not inside.all():
        least = MIN_IN_CROP if pyramid.is_filled_by(disc) else MIN_IN_PICTURE
        support /= max(float(pyramid.holds(disc.scaled(1 + step).outline[None]).mean()), least)
    return Disc(to_picture, min(support, 1.0)) if support >= least_support else None


def _edges(colors: Array, distances: Array, slant_degrees: float) -> tuple[Array, Array]:
    """For each sample: its worth as a rim's edge (0 off an edge), and that edge's exact place."""
    outward, around = (cv2.Sobel(colors, -1, dx, 1 - dx, scale=1 / 8)[1:-1] for dx in (1, 0))
    energy, grain = cv2.transform(outward * outward, _SUM), cv2.transform(around * around, _SUM)
    allowed = energy * math.tan(math.radians(slant_degrees)) ** 2 + 1e-3
    slant = grain / (allowed * np.square(distances * (math.tau / RAYS)))
    calm = np.partition(grain[::2].ravel(), grain.size // 6)[grain.size // 6]
    worth = energy / ((energy + max(FAINT_EDGE**2, GRAIN * float(calm))) * (1 + slant * slant))
    strength, places = np.sqrt(energy).ravel(), np.zeros_like(energy)
    rise, fall = strength[1:-1] - strength[:-2], strength[1:-1] - strength[2:]
    peak = (rise > 0) & (fall >= 0)
    worth.ravel()[1:-1] *= peak
    places.ravel()[1:-1] = (rise - fall) * peak / (2 * np.abs(rise + fall) + 1e-6)
    worth[:, :2] = worth[:, -2:] = 0  # A ray's end has no slope, so the sample beside it is a false peak.
    return worth, places + np.arange(energy.shape[1], dtype=np.float32)


def _best_wave(worth: Array, places: Array) -> Array:
    """Tries the waves through the best edges of five evenly spread rays. Returns a place per ray."""
    best_edges = places[_FIVES[..., None], np.argsort(-worth[_FIVES], axis=2)[..., :EDGES_PER_RAY]]
    fives = best_edges.reshape(len(_FIVES), -1).take(_PICKS, axis=1)
    votes = np.maximum(worth, 0.6 * cv2.dilate(worth, _BESIDE))

    def tally(waves: Array, rows: Array) -> Array:
        return cv2.reduce(cv2.remap(votes, waves, rows, cv2.INTER_NEAREST), 1, cv2.REDUCE_SUM).ravel()

    rough = tally((fives @ _THROUGH_JURY).reshape(-1, len(_JURY)), _JURY_ROWS)
    rays, choices = np.divmod(np.argpartition(-rough, FINALISTS)[:FINALISTS], len(_CHOICES))
    waves = (fives[rays, choices, None] @ _THROUGH_FIVE[rays])[:, 0]
    return np.asarray(waves[tally(waves, _ALL_ROWS).argmax()])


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


def _ellipse_through(points: Array) -> Array | None:
    center, axes, degrees = cv2.fitEllipseDirect(points.astype(np.float32))
    if not min(axes) > MIN_ROUNDNESS * max(axes):
        return None
    cos, sin = math.cos(math.radians(2 * degrees)), math.sin(math.radians(2 * degrees))
    mean, excess = (axes[0] + axes[1]) / 4, (axes[0] - axes[1]) / 4
    rows = [[mean + excess * cos, excess * sin, center[0]], [excess * sin, mean - excess * cos, center[1]]]
    return np.array(rows)

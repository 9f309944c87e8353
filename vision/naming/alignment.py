"""Lays one design over a token as exactly as it will go, and measures what is left unexplained.

Pose, light, focus and color cast are fitted together by Gauss-Newton steps. Each has a cost
that grows as it strays from the ordinary, so a wrong design cannot be bent into a match.
"""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import FACE_SIZE, Design
from vision.geometry import blur, sample

RADIUS = 16
"""Samples per token radius."""
SMOOTHING = 0.045
"""Token radii, applied to design and picture alike. It removes most sensor noise."""
OUT_OF_FOCUS = 0.13
"""Token radii. The fit blends between the design and this blurred copy of it."""
RIM_FADE = (0.78, 0.96)
"""Token radii between which samples lose their weight, as the surroundings bleed in."""
PATCH = 0.16
"""Token radii: the size of the smallest difference between two designs that matters."""
LEAST_CONTRAST = 6.0
"""Gray levels. A plainer design is judged as if it had this much print."""
STRAY_COST = 0.012
"""Misfit added by a quantity that is one tolerance from the ordinary."""
SETTLED = 0.006
"""Token radii. A smaller step ends the fit."""
MOST_NOISE = 5.0
"""Gray levels. What even the best patches leave unexplained is forgiven as sensor noise, up to this."""
NO_DIFFERENCE = 0.02
"""Two photos of one design differ by this share of its variance, in their worst patches."""
CLIPPED = (244.0, 252.0)
"""Levels between which a design's photo is taken to have been overexposed, so the token may be lighter."""
HOPELESS = 0.75
"""A fit whose misfit is still above this after its first steps is not worth finishing."""

_STEPS = np.arange(-RADIUS, RADIUS + 1) / RADIUS
POINTS = np.array([(x, y) for y in _STEPS for x in _STEPS if np.hypot(x, y) < RIM_FADE[1]], np.float32)
"""(n, 2) sample positions on the unit disc."""
_COLUMNS, _ROWS = np.round((POINTS + 1) * RADIUS).astype(int).T
_RADII = np.hypot(*POINTS.T)
WEIGHTS = np.clip((RIM_FADE[1] - _RADII) / (RIM_FADE[1] - RIM_FADE[0]), 0, 1).astype(np.float32)
_CENTERS = POINTS[(np.round(POINTS * RADIUS) % 2 == 0).all(1) & (_RADII < 0.9)]
_PATCHES = np.exp(-((_CENTERS[:, None] - POINTS) ** 2).sum(-1) / (2 * PATCH**2)) * WEIGHTS
_PATCHES /= _PATCHES.sum(1, keepdims=True)
_CASTS = np.array([[1, 0, -1], [0.5, -1, 0.5]], np.float32)

_TOLERANCES = {
    "x": math.inf,
    "y": math.inf,
    "turn": math.inf,
    "size": 1.0,
    "squeeze": 1.0,
    "shear": 1.0,
    "contrast": math.inf,
    "veil": 0.6,
    "warm light": 0.22,
    "green light": 0.14,
    "warm veil": 0.08,
    "green veil": 0.06,
    "saturation": 0.2,
    "shade along x": 0.2,
    "shade along y": 0.2,
    "blur": 1.2,
    "color blur": 1.5,
    "tone curve": 0.5,
    "darker colors": 0.3,
    **{f"clipped {channel}": 0.25 for channel in ("blue", "green", "red")},
    "keystone along x": 0.1,
    "keystone along y": 0.1,
    **{f"curved shade {n}": 0.2 for n in range(3)},
    **{f"shadow edge {n}": 0.3 for n in range(4)},
}
"""What is fitted, and how far each ordinarily strays. The three strains are in units of `slack`."""
_STRAINS, _POSE, _CONTRAST = slice(3, 6), 6, 6


@dataclass(frozen=True, eq=False)
class Fit:
    design: int
    pose: Array
    """(3, 3) affine map from the design's unit disc into the image."""
    misfit: float
    """Unexplained variance as a share of the design's own, plus the cost of straying."""
    blemish: float
    """The same share in the worst small patch. A look-alike or a fingertip shows here."""
    contrast: float
    """The token's contrast in the image over its contrast in the design."""
    residual: Array
    """(n, 3) what is unexplained at `POINTS`, in units of the design's contrast."""
    unit: float
    """That unit in gray levels of the image."""

    @property
    def center(self) -> Array:
        return self.pose[:2, 2]

    @property
    def radius(self) -> float:
        return math.sqrt(abs(self.pose[0, 0] * self.pose[1, 1] - self.pose[0, 1] * self.pose[1, 0]))

    def lead_over(self, rival: "Fit") -> float:
        """Compares two fits where their designs differ: 1 if this one is right, 0 if neither is."""
        grid = np.zeros((2 * RADIUS + 1, 2 * RADIUS + 1, 3), np.float32)
        grid[_ROWS, _COLUMNS] = rival.residual * (rival.unit / self.unit)
        theirs = sample(grid, (places_of(np.linalg.inv(rival.pose) @ self.pose) + 1) * RADIUS)[0]
        worse = _PATCHES @ (np.square(theirs) - np.square(self.residual)).mean(1)
        apart = _PATCHES @ np.square(theirs - self.residual).mean(1)
        say = apart**2 / (apart @ apart + 1e-12)
        return float(say @ worse / (say @ apart + NO_DIFFERENCE))


class Template:
    """One design, with the change that each fitted quantity makes to its samples."""

    def __init__(self, index: int, design: Design) -> None:
        self._index = index
        half = FACE_SIZE / 2
        face = without_table(design.face)
        places = POINTS[None] * half + (FACE_SIZE - 1) / 2
        sharp, middling = blur(face, SMOOTHING * half), blur(face, 1.5 * SMOOTHING * half)
        art = sample(sharp, places)[0]
        along_x, along_y = (
            sample(cv2.Sobel(middling, cv2.CV_32F, dx, 1 - dx, scale=half / 8), places)[0] for dx in (1, 0)
        )
        softening = sample(blur(face, OUT_OF_FOCUS * half), places)[0] - art
        x, y = POINTS[:, :1], POINTS[:, 1:]
        level = np.full_like(art, art.mean())
        changes = [along_x, along_y, along_y * x - along_x * y]
        changes += [along_x * x + along_y * y, along_x * x - along_y * y, along_x * y + along_y * x]
        changes += [art, level, *(art * cast for cast in _CASTS), *(level * cast for cast in _CASTS)]
        changes += [_color_of(art), art * x, art * y, softening, _color_of(softening)]
        outward = along_x * x + along_y * y
        vividness = np.linalg.norm(_color_of(art - art.mean(0)), axis=1, keepdims=True)
        changes += [art * np.log((art + 8) / (art.mean() + 8)), vividness * np.ones(3)]
        clipped = blur(np.interp(face, CLIPPED, (0, 255)).astype(np.float32), SMOOTHING * half)
        changes += [sample(clipped, places)[0] * channel for channel in np.eye(3)]
        changes += [outward * x, outward * y, *(art * shade for shade in _uneven_light(x, y))]
        self._art = art
        self._changes = np.stack([change.ravel() for change in changes]).astype(np.float32)
        self._variance = _variance(art, WEIGHTS) + LEAST_CONTRAST**2
        self._whole = self._weighted(WEIGHTS)
        self.telling = (_variance(art - _ring_means(art), WEIGHTS) + LEAST_CONTRAST**2) / self._variance
        """Share of the print's variance that is not in rings, which any other design may have too."""

    def _weighted(self, weights: Array) -> tuple[Array, Array]:
        """What each channel of each sample counts, and the normal matrix."""
        worth = np.repeat(weights, 3) / np.float32(3 * weights.sum() * self._variance)
        return worth, ((self._changes * worth) @ self._changes.T).astype(np.float64)

    def fit(self, image: Array, pose: Array, slack: float, steps: int, shown: Array | None = None) -> Fit:
        """Fits to a float image, smoothed by `SMOOTHING`, starting from a (3, 3) pose.

        `slack` is how wrong that pose's size and shape may be, as a share. `shown` is a float
        mask of the image, for tokens that are partly covered.
        """
        tolerances = np.array(list(_TOLERANCES.values()))
        tolerances[_STRAINS] *= slack
        stiffness = STRAY_COST / tolerances**2 + 1e-4
        weights, (worth, normal) = WEIGHTS, self._whole
        if shown is not None:
            cover = sample(shown, places_of(pose))[0]
            if cover.min() < 1:
                weights = WEIGHTS * cover + 1e-4
                worth, normal = self._weighted(weights)
        inverse = cv2.invert(normal + np.diag(stiffness))[1]
        wanted = _variance(self._art, weights) + LEAST_CONTRAST**2
        strayed = np.zeros(len(stiffness))
        for step in range(steps):
            seen = sample(image, places_of(pose))[0]
            contrast = math.sqrt((_variance(seen, weights) + 1) / wanted)
            difference = (seen / contrast - self._art).ravel()
            amounts = inverse @ (self._changes @ (worth * difference) - stiffness * strayed)
            gain = min(max(1 + float(amounts[_CONTRAST]), 0.5), 2)
            move = np.clip(amounts[:_POSE] / gain, -0.2, 0.2)
            pose = pose @ _undoing(move)
            strayed[_STRAINS] += move[_STRAINS]
            if np.abs(move).max() < SETTLED or (step > 0 and gain**2 < 1 - HOPELESS):
                break
        amounts[_STRAINS] = move[_STRAINS]
        residual = (difference - amounts.astype(np.float32) @ self._changes).reshape(-1, 3)
        residual /= math.sqrt(self._variance)
        energy = np.einsum("ij,ij->i", residual, residual) / 3
        strayed[_POSE + 1 :] = amounts[_POSE + 1 :]
        patches = _PATCHES @ (energy * weights / WEIGHTS)
        unit = math.sqrt(self._variance) * contrast
        noise = min(np.partition(patches, len(patches) // 10)[len(patches) // 10], (MOST_NOISE / unit) ** 2)
        misfit = float(energy @ weights / weights.sum() - noise + stiffness @ strayed**2)
        blemish = float(patches.max() - 2 * noise)
        return Fit(self._index, pose, misfit, blemish, contrast * gain, residual, unit)


def places_of(pose: Array) -> Array:
    """(1, n, 2) image positions of `POINTS`."""
    return cv2.transform(POINTS[None], pose[:2])


def _uneven_light(x: Array, y: Array) -> list[Array]:
    """Second- and third-order shading, each with its flat or sloping share taken out."""
    curved = [x * x - 0.2, y * y - 0.2, 1.4 * x * y]
    edged = [x * (x * x - 0.4), y * (y * y - 0.4), 1.7 * x * (y * y - 0.13), 1.7 * y * (x * x - 0.13)]
    return curved + edged


def _ring_means(samples: Array) -> Array:
    """Each sample replaced by the mean of all those as far from the center."""
    rings = np.round(_RADII * RADIUS).astype(int)
    means = [np.bincount(rings, channel) / np.bincount(rings) for channel in samples.T]
    return np.asarray(np.stack(means, axis=1)[rings])


def _undoing(move: Array) -> Array:
    x, y, turn, size, squeeze, shear = move.tolist()
    moved = np.array(
        [[1 + size + squeeze, shear - turn, x], [shear + turn, 1 + size - squeeze, y], [0, 0, 1]]
    )
    return cv2.invert(moved)[1]


def _variance(samples: Array, weights: Array) -> float:
    total = float(weights.sum())
    means, squares = weights @ samples / total, weights @ np.square(samples) / total
    return max(0.0, sum((squares - means * means).tolist()) / 3)


def _color_of(samples: Array) -> Array:
    return np.asarray(samples - samples @ np.array([[0.114], [0.587], [0.299]], np.float32))


@cache
def _drawn_outward() -> Array:
    middle = (FACE_SIZE - 1) / 2
    grid = np.stack(np.meshgrid(np.arange(FACE_SIZE), np.arange(FACE_SIZE)), -1) - middle
    shrink = np.minimum(1, RIM_FADE[1] * middle / np.linalg.norm(grid, axis=-1, keepdims=True))
    return np.asarray(grid * shrink + middle, np.float32)


def without_table(face: Array) -> Array:
    """The face with its rim's colors drawn outward, so that blurring brings in no table."""
    return sample(face.astype(np.float32), _drawn_outward())

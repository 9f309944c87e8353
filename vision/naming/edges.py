"""Compares prints by the directions of their edges, whatever the colors on either side.

Under another lamp a glossy or metallic ink can turn from lighter than its ground to darker, but
its edges stay where they are. Each edge is a complex number at twice its angle, so it has no sign.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur, cut_out, rotation, sample, scaling
from vision.naming.differences import FACE_POSE

RADIUS = 32
"""Samples per token radius."""
REACH = 0.84
"""Token radii. Farther out lie the rim and its highlights."""
GRAIN = 0.025
"""Token radii. Finer detail differs between two cameras."""
ROUGH, EXACT = 0.06, 0.03
"""Token radii over which directions are averaged, to find a pose and then to judge it."""
FAINT_EDGE = 1.0
"""Levels of 255 per sample at which an edge counts half."""
NEIGHBORHOOD = 0.2
"""Token radii. An edge counts for less beside bolder ones."""
TURNS, RINGS = 72, 14
SIZES = (0.78, 0.85, 0.92, 1.0, 1.09, 1.18, 1.28)
SHIFTS = (-0.16, -0.08, 0.0, 0.08, 0.16)
STEPS = (0.04, 0.02, 0.01)
"""Token radii by which a pose is nudged, until no nudge improves it."""
MOST_NUDGES = 6
PRINTED = 0.95
"""Length of a face's vector of edges, which falls short of 1 only where there are hardly any."""

_ANGLES = np.arange(TURNS) * 2 * np.pi / TURNS
_RADII = np.linspace(0.1, REACH, RINGS)[:, None]
_POLAR = np.stack([_RADII * np.cos(_ANGLES), _RADII * np.sin(_ANGLES)], -1).reshape(-1, 2).astype(np.float32)
_OUTWARD = (np.sqrt(_RADII) * np.exp(-2j * _ANGLES)).astype(np.complex64)
"""Turns each direction into one measured from the radius, and weighs it by its ring's area."""
_MIDDLE = round(1.4 * RADIUS)
_POSE = scaling(RADIUS, (_MIDDLE, _MIDDLE))
_STARTS = np.array([_POSE @ scaling(size, (x, y)) for size in SIZES for x in SHIFTS for y in SHIFTS])
_STRAINS = ((1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, -1, 1, 0))
_NUDGES = np.zeros((6, 3, 3))
_NUDGES[:4, :2, :2] = np.reshape(_STRAINS, (4, 2, 2))
_NUDGES[4:, :2, 2] = np.eye(2)


@dataclass(frozen=True, eq=False)
class EdgeMatch:
    design: int
    pose: Array
    """(3, 3) affine map from the design's unit disc into the picture."""
    agreement: float
    """Correlation of the edges that are not rings: 1 for the same print, about 0.2 by chance."""


class Edges:
    """The edges of some faces, ready to be compared with any round patch of a picture."""

    def __init__(self, faces: Sequence[Picture]) -> None:
        fields = [_directions(face, FACE_POSE) for face in faces]
        rough, self._exact = (
            np.concatenate([_polar(blur(field, radii * RADIUS), _POSE[None]) for field in fields])
            for radii in (ROUGH, EXACT)
        )
        self._spectra = np.fft.fft(rough).conj()

    def matches(self, picture: Picture, pose: Array, count: int) -> list[EdgeMatch]:
        """The `count` likeliest faces, best first, near a rough (3, 3) map from the unit disc."""
        field = _directions(picture, pose)
        spectra = np.fft.fft(_polar(blur(field, ROUGH * RADIUS), _STARTS))
        scores = np.array([np.fft.ifft((spectra * it).sum(axis=1)).real for it in self._spectra])
        exact, matches = blur(field, EXACT * RADIUS), []
        for design in np.argsort(-scores.max(axis=(1, 2)))[:count].tolist():
            start, turn = divmod(int(scores[design].argmax()), TURNS)
            found, agreement = self._climb(exact, design, _STARTS[start] @ rotation(_ANGLES[turn]))
            matches.append(EdgeMatch(design, pose @ np.linalg.inv(_POSE) @ found, agreement))
        return sorted(matches, key=lambda match: -match.agreement)

    def agreement(self, face: Picture, design: int) -> float:
        """Of a face that is already turned like the design."""
        return self._climb(blur(_directions(face, FACE_POSE), EXACT * RADIUS), design, _POSE)[1]

    def has_print(self, design: int) -> bool:
        """A blank face, or one of rings alone, agrees with nothing."""
        return float(np.linalg.norm(self._exact[design])) > PRINTED

    def _climb(self, field: Array, design: int, pose: Array) -> tuple[Array, float]:
        wanted = self._exact[design].conj()
        for step in STEPS:
            moves = np.eye(3) + step * np.concatenate([np.zeros((1, 3, 3)), _NUDGES, -_NUDGES])
            for _ in range(MOST_NUDGES):
                poses = pose @ moves
                scores = (_polar(field, poses) * wanted).real.sum(axis=(1, 2))
                pose = poses[scores.argmax()]
                if scores.argmax() == 0:
                    break
        return pose, float(scores.max())


def structure_tensor(image: Array) -> list[Array]:
    """The products xx, yy and xy of each pixel's slopes, summed over the colors."""
    dx, dy = (cv2.Sobel(image, cv2.CV_32F, n, 1 - n, scale=1 / 8) for n in (1, 0))
    return [cv2.transform(a * b, np.ones((1, 3), np.float32)) for a, b in ((dx, dx), (dy, dy), (dx, dy))]


def _directions(picture: Picture, pose: Array) -> Array:
    """(rows, columns, 2) around one token: cosine and sine of twice each edge's angle."""
    near = cut_out(picture, pose @ np.linalg.inv(_POSE), (2 * _MIDDLE + 1, 2 * _MIDDLE + 1))
    xx, yy, xy = structure_tensor(blur(near.astype(np.float32), GRAIN * RADIUS))
    scale = xx + yy + 0.5 * blur(xx + yy, NEIGHBORHOOD * RADIUS) + FAINT_EDGE**2
    return np.asarray(cv2.merge([(xx - yy) / scale, 2 * xy / scale]))


def _polar(field: Array, poses: Array) -> Array:
    """(poses, RINGS, TURNS) complex unit vectors, without the rings that any two designs may share."""
    affine = poses.astype(np.float32)
    places = np.array([cv2.transform(_POLAR[None], pose[:2])[0] for pose in affine])
    turns = np.arctan2(affine[:, 1, 0] - affine[:, 0, 1], affine[:, 0, 0] + affine[:, 1, 1])
    edges = sample(field, places).view(np.complex64).reshape(-1, RINGS, TURNS) * _OUTWARD
    edges -= edges.mean(axis=2, keepdims=True)
    lengths = np.sqrt(np.square(edges.view(np.float32)).sum(axis=(1, 2)) + 1.0)
    return np.asarray(edges * (np.exp(-2j * turns) / lengths).astype(np.complex64)[:, None, None])

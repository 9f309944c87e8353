"""How much room recognition has to spare: in worse pictures, and between its designs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import skimage

from basics.callbacks import Progress
from basics.messages import msg
from calibration.designs import Comparer
from companion.evaluation.results import Outcome, is_named
from vision.arrays import Array, Picture
from vision.box import FACE_SIZE, UNKNOWN, Design
from vision.loose.discs import Disc, cut_face
from vision.naming.classifier import Classifier

SAMPLES = 36
"""Tokens that are spoiled in each way, taken evenly from all those seen."""
PAIRS = 6
DIM_NOISE = 0.012
"""Of full scale: the sensor noise that stays when the light goes."""

_images: Any = skimage
"""scikit-image has no type annotations."""
_SQUARE = slice(FACE_SIZE * 15 // 100, FACE_SIZE * 85 // 100)
"""The largest square within a face."""


@dataclass(frozen=True)
class Step:
    level: float
    named: float
    misnamed: float


@dataclass(frozen=True)
class Curve:
    name: str
    unit: str
    tokens: int
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Pair:
    """Two designs with different labels, turned the same way up."""

    labels: tuple[str, str]
    faces: tuple[Picture, Picture]
    misfit: float
    similarity: float
    """Structural similarity, which is 1 for equal pictures."""


def _blurred(face: Array, percent: float, _: np.random.Generator) -> Any:
    return _images.filters.gaussian(face, sigma=percent / 100 * FACE_SIZE, channel_axis=-1)


def _noisy(face: Array, percent: float, rng: np.random.Generator) -> Any:
    return _images.util.random_noise(face, var=(percent / 100) ** 2, rng=rng)


def _dimmed(face: Array, percent: float, rng: np.random.Generator) -> Any:
    return _noisy(face * percent / 100, 100 * DIM_NOISE, rng)


def _shrunk(face: Array, pixels: float, _: np.random.Generator) -> Any:
    return _images.transform.resize(_images.transform.resize(face, (pixels, pixels)), face.shape[:2])


_SPOILERS = (
    (msg("Blur"), msg("% of a token's width"), _blurred, (0, 3, 6, 10, 15)),
    (msg("Noise"), msg("% of full scale"), _noisy, (0, 10, 25, 45, 70)),
    (msg("Dimness"), msg("% of the light"), _dimmed, (100, 20, 6, 3, 1)),
    (msg("Size"), msg("pixels across"), _shrunk, (FACE_SIZE, 24, 14, 9, 5)),
)


def spoil(outcomes: Sequence[Outcome], classifier: Classifier, progress: Progress) -> list[Curve]:
    """Names the whole tokens that were seen again, from ever worse copies of their faces."""
    faces = [(it.real, it.picture) for it in outcomes if it.is_face and is_named(it.real)]
    if not faces:
        return []
    faces.sort(key=lambda face: str(face[0]))
    chosen = [faces[n] for n in np.linspace(0, len(faces) - 1, min(SAMPLES, len(faces))).astype(int)]
    rng = np.random.default_rng(0)
    curves: list[Curve] = []
    for name, unit, spoiler, levels in _SPOILERS:
        steps = []
        for level in levels:
            named = misnamed = 0
            for real, face in chosen:
                worse = spoiler(_images.util.img_as_float(face), level, rng)
                label = classifier.name_face(_images.util.img_as_ubyte(np.clip(worse, 0, 1))).label
                named += label == real
                misnamed += label not in (real, UNKNOWN)
            steps.append(Step(level, named / len(chosen), misnamed / len(chosen)))
        curves.append(Curve(name, unit, len(chosen), tuple(steps)))
        progress(len(curves) / len(_SPOILERS))
    return curves


def closest_pairs(designs: Sequence[Design]) -> list[Pair]:
    """The pairs of labels that the classifier has the least reason to tell apart, closest first."""
    comparer = Comparer([design.face for design in designs])
    fits = [
        (fit, design)
        for index, design in enumerate(designs)
        for fit in comparer.closest(
            index, [n for n, other in enumerate(designs) if other.label < design.label]
        )
    ]
    pairs: dict[tuple[str, str], Pair] = {}
    for fit, design in sorted(fits, key=lambda item: item[0].misfit):
        other = designs[fit.design]
        labels = other.label, design.label
        if labels not in pairs and len(pairs) < PAIRS:
            turned = cut_face(design.face, Disc(fit.pose[:2]))
            squares = other.face[_SQUARE, _SQUARE], turned[_SQUARE, _SQUARE]
            similarity = float(_images.metrics.structural_similarity(*squares, channel_axis=-1))
            pairs[labels] = Pair(labels, (other.face, turned), fit.misfit, similarity)
    return list(pairs.values())

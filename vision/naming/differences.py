"""How two aligned faces differ, once light, focus and glints have been allowed for."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import FACE_SIZE
from vision.geometry import blur, sample, scaling

RADIUS = 32
"""Samples per token radius."""
REACH = 0.86
"""Token radii. Farther out, copies differ by how they were punched."""
SMOOTHING = 0.025
"""Token radii: enough for sensor noise, and little enough to keep the dark edges of a glinting stroke."""
GLINT = 0.08
"""Token radii from the middle of a glint to ink that does not glint."""
SPOT = 0.04
"""Token radii: a smaller difference is dust."""
LEAST_CONTRAST = 6.0
"""Levels of 255. A plainer face is judged as if it had this much print."""
SHADES = 10
"""Bands of lightness, of equal area, whose colors are compared."""
VIVIDNESS = 0.6
"""Share by which light and glints change how vivid one color is."""
GLINTING_INK = 0.5
"""Share of the face's brightest level. On darker ink a glint stands out as much as print does."""

COPY_MISFIT, COPY_BLEMISH = 0.08, 1.2
COPY_SPOT, COPY_PALE_SPOT, COPY_LOST_INK, COPY_TINT, COPY_STAIN = 0.1, 0.14, 0.55, 0.05, 0.06
"""How far two copies may differ, in the units of `Difference`."""


FACE_POSE = scaling(FACE_SIZE / 2, ((FACE_SIZE - 1) / 2,) * 2)
"""From the unit disc to a face."""
FACE_RADII = np.hypot(*(np.indices((FACE_SIZE, FACE_SIZE)) - FACE_POSE[0, 2])) / FACE_POSE[0, 0]
"""For each pixel of a face, its distance from the center in token radii."""
PRINT = (FACE_RADII < REACH).astype(np.uint8)
"""A mask of the part of a face that its copies share."""
FLARE = 20
"""Levels of 255 added to white, lest a channel that is nearly black magnify its noise."""
GRID = np.stack(np.meshgrid(*[np.arange(-RADIUS, RADIUS + 1, dtype=np.float32) / RADIUS] * 2), -1)
_RADII = np.linalg.norm(GRID, axis=-1)
_PLACES = GRID * np.minimum(1, 0.92 / np.maximum(_RADII, 1e-6))[..., None]
_X, _Y = GRID[..., :1], GRID[..., 1:]
_NEARBY = (np.hypot(*np.mgrid[-3:4, -3:4]) <= GLINT * RADIUS).astype(np.uint8)


@dataclass(frozen=True)
class Difference:
    misfit: float
    """What is unexplained, as a share of the print's variance."""
    typical: float
    """The same at the median spot."""
    blemish: float
    """The worst spot, in standard deviations of the print."""
    spot: float
    """The worst spot as a share of the brightest level, so that a dim photo hides no difference."""
    pale_spot: float
    """The same, away from dark ink."""
    lost_ink: float
    """The most ink, in standard deviations, that one face has where the other has none nearby."""
    tint: float
    """The greatest change of hue in one shade, as a share of white. It tells red ink from black."""
    stain: float
    """The same at one spot, as a share of the brightest level. A glint pales a color, but keeps its hue."""

    def is_from_light(self) -> bool:
        """Whether they are copies. A glint pales part of a dark stroke, but adds or removes none."""
        slight = self.spot < COPY_SPOT and self.blemish < COPY_BLEMISH
        glints = self.pale_spot < COPY_PALE_SPOT and self.lost_ink < COPY_LOST_INK
        return (
            (slight or glints)
            and self.misfit < COPY_MISFIT
            and self.tint < COPY_TINT
            and self.stain < COPY_STAIN
        )


def difference(face: Picture, other: Picture, pose: Array) -> Difference:
    """`pose` is the (3, 3) map from the unit disc of `face` into `other`."""
    one, two = view(face), view(other, pose)
    # No two tokens are punched at the same place in the print, so only what both show is compared.
    in_other = cv2.transform(GRID, (np.linalg.inv(FACE_POSE) @ pose)[:2])
    shared = (_RADII < REACH) & ((np.linalg.norm(in_other, axis=-1) < REACH) | (_RADII < REACH / 2))
    relit = _relit(one, two, shared)
    brightest = max(float(np.percentile(two[shared], 97)), 1.0)
    deviation = float(np.sqrt(two[shared].var(axis=0).mean() + LEAST_CONTRAST**2))
    gaps = _spots(relit - two, shared)
    lost = np.maximum(cv2.erode(relit, _NEARBY) - two, cv2.erode(two, _NEARBY) - relit).clip(0)
    dark = np.minimum(relit, two).mean(axis=2) < GLINTING_INK * brightest
    pale = cv2.dilate(dark.astype(np.uint8), _NEARBY)[shared] == 0
    return Difference(
        misfit=float(np.square(gaps).mean() / deviation**2),
        typical=float(np.median(gaps) ** 2 / deviation**2),
        blemish=float(gaps.max() / deviation),
        spot=float(gaps.max() / brightest),
        pale_spot=float(gaps[pale].max(initial=0) / brightest),
        lost_ink=float(_spots(lost, shared).max() / deviation),
        tint=_tint(one[shared], two[shared]),
        stain=_stain(relit, two, shared) / brightest,
    )


def _spots(gaps: Array, shared: Array) -> Array:
    return np.asarray(np.sqrt(np.square(blur(gaps, SPOT * RADIUS)[shared]).mean(axis=1)))


def view(face: Picture, pose: Array = FACE_POSE) -> Array:
    """A face sampled on `GRID`, with its rim's colors drawn outward over the table."""
    places = cv2.transform(_PLACES, pose[:2])
    return sample(blur(face.astype(np.float32), SMOOTHING * FACE_SIZE / 2), places)


def _relit(one: Array, two: Array, shared: Array) -> Array:
    """The first picture under the light and focus of the second, by least squares."""
    soft = blur(one, 0.05 * RADIUS)
    level = np.full_like(one, one.mean())
    terms = [one * channel for channel in np.eye(3, dtype=np.float32)]
    terms += [level, level * _X, level * _Y, *(one * shade for shade in (_X, _Y, _X * _X, _Y * _Y, _X * _Y))]
    terms += [soft - one, *(cv2.Sobel(soft, -1, dx, 2 - dx) for dx in range(3))]
    rows = np.reshape([*terms, two], (len(terms) + 1, -1)).take(np.flatnonzero(np.repeat(shared, 3)), axis=1)
    normal = cv2.mulTransposed(rows, False, dtype=cv2.CV_64F)
    amounts = cv2.solve(normal[:-1, :-1], normal[:-1, -1:], flags=cv2.DECOMP_SVD)[1].ravel().tolist()
    return np.asarray(sum(amount * term for amount, term in zip(amounts, terms, strict=True)))


def _tint(one: Array, two: Array) -> float:
    """Takes (n, 3) samples. Each face is white-balanced on its own lightest shades."""
    bands = np.array_split(np.argsort(one.sum(1) / (one.mean() + 1) + two.sum(1) / (two.mean() + 1)), SHADES)
    hues = []
    for samples in (one, two):
        shades = np.array([samples[band].mean(0) for band in bands])
        shades /= shades[-3:].mean(0) + FLARE
        hues.append(shades - shades.mean(1, keepdims=True))
    vividness = np.linalg.norm(hues, axis=2).min(0)
    return float((np.linalg.norm(hues[0] - hues[1], axis=1) - VIVIDNESS * vividness).max())


def _stain(one: Array, two: Array, shared: Array) -> float:
    """In levels: how far the paler color lies from every paler or darker shade of the other."""
    colors = [blur(face, GLINT * RADIUS)[shared] for face in (one, two)]
    hues = [color - color.mean(1, keepdims=True) for color in colors]
    across = np.linalg.norm(np.cross(*hues), axis=1)
    return float((across / (np.linalg.norm(hues, axis=2).max(0) + 1)).max())

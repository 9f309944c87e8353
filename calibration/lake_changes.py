"""What changes from the photo of the empty lake to the other two: the openings, and not the surface."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.lake_outlines import length, log_colors
from calibration.photos import scaled_to
from vision.arrays import Array, Picture
from vision.geometry import blur, cut_out, resizing
from vision.locating.landmarks import Landmarks, find_landmarks, guess_homographies

SMALL_SIDE = 480
"""Pixels on the long side at which whole photos are matched and compared."""
SAME_PRINT = 0.6
"""Correlation of fine detail from which a spot is taken to show the same print in two photos."""
LIGHT_REACH = 1 / 30
"""Share of the photo's long side over which light is taken to be even."""
OTHER_LIGHT = 0.12
"""Log levels by which unchanged print may differ once two photos are lit roughly alike."""


@dataclass(frozen=True, eq=False)
class LakePhoto:
    picture: Picture

    @cached_property
    def small(self) -> Picture:
        return scaled_to(self.picture, SMALL_SIDE)

    @cached_property
    def landmarks(self) -> Landmarks:
        return find_landmarks(self.picture, SMALL_SIDE)

    @property
    def from_small(self) -> Array:
        return resizing(max(self.picture.shape) / SMALL_SIDE)


@dataclass(frozen=True, eq=False)
class Comparison:
    to_photo: Array
    """The homography from the empty lake's photo into the other."""
    change: Array
    """For each pixel of the empty lake's small picture, in log levels."""


def compare(empty: LakePhoto, other: LakePhoto, known: Array | None = None) -> Comparison | None:
    """None if the photos share no print, and the homography is not `known`."""
    logs, (height, width) = _logs(empty.small), empty.small.shape[:2]
    planes = []
    for to_photo in guess_homographies(empty.landmarks, other.landmarks) if known is None else [known]:
        laid = _logs(cut_out(other.picture, to_photo @ empty.from_small, (width, height)))
        planes.append((to_photo, laid, _same_print(logs, laid)))
    if not planes:
        return None
    # The table and the lakebed are planes too, but the surface fills more of the photo's middle.
    to_photo, laid, same = max(planes, key=lambda plane: middle_of(plane[2]).mean())
    change = laid - logs
    roughly = length(change - _light(change, same))
    unchanged = (same + 0.1) * np.exp(-((roughly / OTHER_LIGHT) ** 2))
    return Comparison(to_photo, length(change - _light(change, unchanged)))


def middle_of(image: Array) -> Array:
    height, width = image.shape[:2]
    return image[height // 4 : -height // 4, width // 4 : -width // 4]


def _logs(picture: Picture) -> Array:
    return blur(log_colors(picture), 0.8)


def _same_print(one: Array, other: Array) -> Array:
    a, b = (
        gray - cv2.blur(gray, (5, 5)) for gray in (cv2.transform(it, np.ones((1, 3))) for it in (one, other))
    )
    shared, total = (cv2.blur(product, (9, 9)) for product in (2 * a * b, a * a + b * b))
    return np.asarray(shared > SAME_PRINT * total + 1e-4, np.float32)


def _light(change: Array, weights: Array) -> Array:
    """The smooth part of the change, by normalized convolution."""
    size = change.shape[1::-1]
    terms = cv2.merge([change * weights[..., None], weights])
    smooth = blur(
        cv2.resize(terms, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA), LIGHT_REACH * max(size) / 8
    )
    return cv2.resize(smooth[..., :3] / (smooth[..., 3:] + 1e-6), size)

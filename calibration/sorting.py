"""The first step of teaching a box: finds the loose tokens in photos, and sorts them by design."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np

from basics.callbacks import Progress, quietly
from calibration.designs import Comparer, Face, Group, find_faces, group_faces
from calibration.photos import Photo
from calibration.quality import TOKENS_BLURRED, Finding, check_token_photo
from vision.arrays import Array
from vision.geometry import project, project_point, scaling
from vision.naming.sketches import TURNS

LIKE_FACES = 0.85
"""The rough correlation of two views of one token."""
UNTOUCHED = 0.7
"""Share of the tokens that must lie just as before. Some are lost to glare or to the photo's edge."""
SAME_PLACE, SAME_PIXELS = 0.5, 0.08
"""Token radii between a token and where it is expected: in another shot, and in a copy of the photo."""
LEAST_TOKENS = 6
"""Any four tokens fit some change of viewpoint."""


class Repeat(Enum):
    SAME_PHOTO = auto()
    """Perhaps saved again, or at another size."""
    SAME_SIDE = auto()
    """Another shot of tokens that nobody has turned over."""


@dataclass(frozen=True, eq=False)
class Spread:
    """The tokens that one photo shows."""

    name: str
    faces: tuple[Face, ...]
    """From the top down, placed in the original photo's pixels."""
    findings: tuple[Finding, ...]

    @property
    def blurred(self) -> bool:
        """Whether the owner should be asked for a sharper photo."""
        return any(finding.problem == TOKENS_BLURRED for finding in self.findings)

    def renamed(self, name: str) -> "Spread":
        faces = tuple(replace(face, photo=name) for face in self.faces)
        return Spread(name, faces, tuple(replace(finding, photo=name) for finding in self.findings))


def read_spread(name: str, photo: Photo) -> Spread:
    """`name` is what findings call the photo."""
    faces, enlarge = find_faces(name, photo.picture), photo.to_original
    placed = tuple(
        replace(face, center=project_point(enlarge, face.center), radius=float(face.radius * enlarge[0, 0]))
        for face in faces
    )
    return Spread(name, placed, tuple(check_token_photo(name, photo.picture, faces)))


def sort_spreads(spreads: Iterable[Spread], progress: Progress = quietly) -> list[Group]:
    """The designs in all the photos, which must have different names."""
    return group_faces([face for spread in spreads for face in spread.faces], progress)


def repeat_of(one: Spread, other: Spread) -> Repeat | None:
    """Goes by how the tokens lie, not by their designs: a box may print both sides alike."""
    if not one.faces or not other.faces:
        return None
    comparer = Comparer([face.picture for face in (*one.faces, *other.faces)])
    count = len(one.faces)
    likeness = np.array([comparer.likeness(count + n)[:count] for n in range(len(other.faces))])
    here, there = (np.array([face.center for face in spread.faces]) for spread in (one, other))
    radius = other.faces[0].radius

    def lie_alike(homography: Array, radii: float) -> bool:
        places = project(homography, here)
        across, down = (project(homography, here + step) - places for step in np.eye(2))
        angles = np.arctan2(across[:, 1] - down[:, 0], across[:, 0] + down[:, 1])
        turns = np.round(angles / math.tau * TURNS).astype(int) % TURNS
        near = np.linalg.norm(there[:, None] - places, axis=2) < radii * radius
        alike = likeness[:, np.arange(count), turns] > LIKE_FACES
        return bool((near & alike).any(axis=0).sum() >= UNTOUCHED * max(count, len(there)))

    if lie_alike(scaling(float(np.median(there.sum(1)) / np.median(here.sum(1)))), SAME_PIXELS):
        return Repeat.SAME_PHOTO
    best = likeness.max(axis=2)
    later, earlier = np.nonzero(best > np.maximum(LIKE_FACES, best.max(axis=1, keepdims=True) - 0.05))
    if min(count, len(later)) < LEAST_TOKENS:
        return None
    homography = cv2.findHomography(here[earlier], there[later], cv2.RANSAC, SAME_PLACE * radius)[0]
    return Repeat.SAME_SIDE if homography is not None and lie_alike(homography, SAME_PLACE) else None

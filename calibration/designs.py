"""Turns the faces in photos of tokens into designs, by merging copies of one print.

Merging errs toward keeping faces apart. A copy that is kept costs a little speed, whereas a
look-alike merged with its part would be awarded.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from basics.callbacks import Progress
from vision.arrays import Array, Picture, Point
from vision.box import FACE_SIZE, Design
from vision.geometry import blur, circle, filled, rotation, sample, scaling
from vision.loose.discs import cut_face, find_discs
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit
from vision.naming.classifier import Classifier

COPY_MISFIT = 0.1
"""Share of a face's variance that noise and light may leave unexplained in a copy."""
COPY_SPOT = 0.1
"""Share of full brightness by which a copy may differ at one spot. A look-alike's patch is more."""
SPOT_REACH = 0.86
"""Token radii. Farther out, copies differ by how they were punched."""
RIVALS = 4
"""Rough matches that are fitted exactly."""
POSE_SLACK, FIT_STEPS = 0.05, 10

_MIDDLE = (FACE_SIZE - 1) / 2
_POSE = scaling(FACE_SIZE / 2, (_MIDDLE, _MIDDLE))
_PRINT = filled([circle((_MIDDLE, _MIDDLE), SPOT_REACH * FACE_SIZE / 2, 48)], (FACE_SIZE, FACE_SIZE))


@dataclass(frozen=True, eq=False)
class Face:
    """One token as one photo showed it."""

    picture: Picture
    """Laid out like `Design.face`."""
    photo: str
    center: Point = (0.0, 0.0)
    radius: float = 0.0
    """In the photo's pixels, like `center`."""


@dataclass(frozen=True, eq=False)
class Group:
    """Copies of one design, the clearest first."""

    faces: tuple[Face, ...]

    @property
    def picture(self) -> Picture:
        return self.faces[0].picture

    @property
    def copies(self) -> int:
        """The most that one photo showed, since two photos may show the same token."""
        return max(Counter(face.photo for face in self.faces).values())


def find_faces(photo: str, picture: Picture) -> list[Face]:
    """The tokens in a photo, from the top down."""
    return [Face(cut_face(picture, disc), photo, disc.center, disc.radius) for disc in find_discs(picture)]


def learn_designs(
    faces: Mapping[str, Sequence[Face]], progress: Progress | None = None
) -> tuple[Design, ...]:
    """One design for each print under each label."""
    designs: list[Design] = []
    for done, label in enumerate(sorted(faces), 1):
        designs += [Design(label, group.picture, group.copies) for group in group_faces(faces[label])]
        if progress:
            progress(done / len(faces))
    return tuple(designs)


def group_faces(faces: Sequence[Face], progress: Progress | None = None) -> list[Group]:
    """Sorts faces by design. Groups that resemble each other come side by side."""
    if len(faces) < 2:
        return [Group((face,)) for face in faces]
    ordered = sorted(faces, key=lambda face: -_clarity(face.picture))
    comparer = Comparer([face.picture for face in ordered])
    groups: dict[int, list[Face]] = {}
    for index, face in enumerate(ordered):
        groups.setdefault(comparer.original_of(index, list(groups)), []).append(face)
        if progress:
            progress((index + 1) / len(ordered))
    return [Group(tuple(groups[index])) for index in comparer.by_resemblance(list(groups))]


class Comparer:
    """Compares faces with each other, by their places in a list, with the classifier's alignment."""

    def __init__(self, faces: Sequence[Picture]) -> None:
        self._faces = faces
        self._classifier = Classifier([Design("", face) for face in faces])
        spots = sketches.OFFSETS[None] / sketches.RADIUS * FACE_SIZE / 2 + _MIDDLE
        self._sketches = [sample(_smoothed(face, sketches.SMOOTHING), spots) for face in faces]

    def original_of(self, index: int, among: Sequence[int]) -> int:
        """Which of `among` a face is a copy of, or its own index if it is a copy of none."""
        return next((fit.design for fit in self.closest(index, among) if self._is_copy(fit)), index)

    def closest(self, index: int, among: Sequence[int]) -> list[Fit]:
        """The likeliest of `among` fitted to one face, best first."""
        if not among:
            return []
        image = _smoothed(self._faces[index], alignment.SMOOTHING)
        fits = [
            self._classifier.template(among[n]).fit(image, _POSE @ rotation(angle), POSE_SLACK, FIT_STEPS)
            for n, angle in sketches.best_guesses(self._likeness(index)[list(among)], RIVALS)
        ]
        return sorted(fits, key=lambda fit: fit.misfit)

    def by_resemblance(self, indexes: Sequence[int]) -> list[int]:
        """Orders faces so that each is followed by the likest of those that are left."""
        chain, left = list(indexes[:1]), list(indexes[1:])
        while left:
            chain.append(left.pop(int(self._likeness(chain[-1])[left].max(axis=1).argmax())))
        return chain

    def _likeness(self, index: int) -> Array:
        return np.asarray(self._classifier.sketches.likeness(self._sketches[index])[0])

    def _is_copy(self, fit: Fit) -> bool:
        return fit.misfit < COPY_MISFIT and self._worst_spot(fit) < COPY_SPOT

    def _worst_spot(self, fit: Fit) -> float:
        """As a share of the face's brightest level, so that a dim photo hides no difference."""
        brightest = np.percentile(self._faces[fit.design][_PRINT > 0], 97) * fit.contrast
        residual = fit.residual[np.hypot(*alignment.POINTS.T) < SPOT_REACH]
        return float(fit.unit * np.sqrt(np.mean(residual**2, axis=1).max()) / max(brightest, 1))


def _smoothed(face: Picture, radii: float) -> Array:
    return blur(face.astype(np.float32), radii * FACE_SIZE / 2)


def _clarity(face: Picture) -> float:
    """The strength of a face's detail, above the scale of sensor noise."""
    detail = _smoothed(face, alignment.SMOOTHING / 2) - _smoothed(face, alignment.SMOOTHING)
    return float(cv2.norm(detail, cv2.NORM_L2, _PRINT))

"""Turns the faces in photos of tokens into designs, by merging copies of one print.

Merging errs toward keeping faces apart. A copy that is kept costs a little speed, whereas a
look-alike merged with its part would be awarded.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from basics.callbacks import Progress
from vision.arrays import Array, Picture, Point
from vision.box import FACE_SIZE, Design
from vision.geometry import blur, circle, filled, rotation, sample, scaling
from vision.loose.discs import cut_face, find_discs
from vision.naming import alignment, differences, sketches
from vision.naming.alignment import Fit, Template
from vision.naming.differences import Difference, difference

RIVALS = 5
"""Rough matches that are fitted exactly."""
PLAIN_COPY, NO_COPY = 0.01, 0.2
"""Misfits under which no other rival is tried, and over which a face is not compared closely."""
SLIGHT_LIKENESS = 0.85
"""Faces whose difference is slight correlate above 0.9 even roughly, so none under this is fitted."""
SLIGHT_BLEMISH = 3 * alignment.NO_DIFFERENCE
"""Beyond it the classifier tells two faces apart, such as a nearly symmetric print and its mirrored back."""
POSE_SLACK, FIT_STEPS = 0.1, 12

Sameness = Callable[[Difference], bool]

_MIDDLE = (FACE_SIZE - 1) / 2
_POSE = scaling(FACE_SIZE / 2, (_MIDDLE, _MIDDLE))
_PRINT = filled([circle((_MIDDLE, _MIDDLE), differences.REACH * FACE_SIZE / 2, 48)], (FACE_SIZE, FACE_SIZE))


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
    """One design for each print under each label. A copy that glints is kept too, as another view of it."""
    designs: list[Design] = []
    for done, label in enumerate(sorted(faces), 1):
        groups = group_faces(faces[label], same=Difference.is_slight)
        designs += [Design(label, group.picture, group.copies) for group in groups]
        if progress:
            progress(done / len(faces))
    return tuple(designs)


def group_faces(
    faces: Sequence[Face], progress: Progress | None = None, same: Sameness = Difference.is_from_light
) -> list[Group]:
    """Sorts faces by design. Groups that resemble each other come side by side."""
    if len(faces) < 2:
        return [Group((face,)) for face in faces]
    ordered = sorted(faces, key=lambda face: -_clarity(face.picture))
    comparer = Comparer([face.picture for face in ordered])
    firsts = list(range(len(ordered)))

    def join(index: int, among: Sequence[int]) -> None:
        original = comparer.original_of(index, among, same)
        first = firsts[original]
        # A chain of small differences must not lead to another design.
        if first == original or comparer.closest(index, [first])[0].misfit < NO_COPY:
            firsts[index] = first

    for index in range(len(ordered)):
        join(index, range(index))
        if progress:
            progress((index + 1) / len(ordered))
    for index in range(len(ordered)):
        if firsts.count(index) == 1:  # Glints pass for detail, so its copies may all have come later.
            join(index, range(index + 1, len(ordered)))
    return [
        Group((ordered[first], *(face for n, face in enumerate(ordered) if firsts[n] == first != n)))
        for first in comparer.by_resemblance(sorted(set(firsts)))
    ]


class Comparer:
    """Compares faces with each other, by their places in a list, with the classifier's alignment."""

    def __init__(self, faces: Sequence[Picture]) -> None:
        self._faces = faces
        designs = [Design("", face) for face in faces]
        self._bank = sketches.Sketches(designs, compress=False)
        self._template = cache(lambda index: Template(index, designs[index]))
        spots = sketches.OFFSETS[None] / sketches.RADIUS * FACE_SIZE / 2 + _MIDDLE
        self._sketches = [sample(_smoothed(face, sketches.SMOOTHING), spots) for face in faces]

    def original_of(self, index: int, among: Sequence[int], same: Sameness = Difference.is_slight) -> int:
        """Which of `among` a face is a copy of, or its own index if it is a copy of none."""
        doubtful = []
        teaching = same is Difference.is_slight
        for fit in self._fits(index, among, SLIGHT_LIKENESS if teaching else -1.0):
            if teaching and fit.blemish > SLIGHT_BLEMISH:
                continue
            if fit.misfit < PLAIN_COPY and same(self._difference(index, fit)):
                return fit.design
            if fit.misfit < NO_COPY:
                doubtful.append(fit)
        doubtful.sort(key=lambda fit: fit.misfit)
        return next((fit.design for fit in doubtful if same(self._difference(index, fit))), index)

    def closest(self, index: int, among: Sequence[int]) -> list[Fit]:
        """The likeliest of `among` fitted to one face, best first."""
        return sorted(self._fits(index, among), key=lambda fit: fit.misfit)

    def by_resemblance(self, indexes: Sequence[int]) -> list[int]:
        """Orders faces so that each is followed by the likest of those that are left."""
        chain, left = list(indexes[:1]), list(indexes[1:])
        while left:
            chain.append(left.pop(int(self.likeness(chain[-1])[left].max(axis=1).argmax())))
        return chain

    def likeness(self, index: int) -> Array:
        """(faces, turns): the rough correlation of one face with each, turned by `sketches.ANGLES`."""
        return np.asarray(self._bank.likeness(self._sketches[index])[0])

    def _fits(self, index: int, among: Sequence[int], least_likeness: float = -1.0) -> Iterator[Fit]:
        likeness = self.likeness(index)
        among = [other for other in among if likeness[other].max() >= least_likeness]
        if not among:
            return
        image = _smoothed(alignment.without_table(self._faces[index]), alignment.SMOOTHING)
        for n, angle in sketches.best_guesses(likeness[list(among)], RIVALS):
            yield self._template(among[n]).fit(image, _POSE @ rotation(angle), POSE_SLACK, FIT_STEPS)

    def _difference(self, index: int, fit: Fit) -> Difference:
        return difference(self._faces[fit.design], self._faces[index], fit.pose)


def _smoothed(face: Picture, radii: float) -> Array:
    return blur(face.astype(np.float32), radii * FACE_SIZE / 2)


def _clarity(face: Picture) -> float:
    """The strength of a face's detail, above the scale of sensor noise."""
    detail = _smoothed(face, alignment.SMOOTHING / 2) - _smoothed(face, alignment.SMOOTHING)
    return float(cv2.norm(detail, cv2.NORM_L2, _PRINT))

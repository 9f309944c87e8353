"""Turns the faces in photos of tokens into designs, by merging copies of one print.

Merging errs toward keeping faces apart. A copy that is kept costs a little speed, whereas a
look-alike merged with its part would be awarded.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from basics.callbacks import Progress, quietly
from vision.arrays import Array, Picture, Point
from vision.box import FACE_SIZE, Design
from vision.geometry import blur, project, rotation, sample
from vision.loose.discs import Disc, cut_face, find_discs
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit, Template
from vision.naming.differences import FACE_POSE, PRINT, difference

RIVALS = 5
"""Rough matches that are fitted exactly."""
NO_COPY, UNLIKE = 0.2, 0.55
"""The misfit over which faces are not compared closely, and the rough likeness under which not at all."""
SURE_MISFIT, SURE_BLEMISH = 0.006, 0.015
"""Faces that fit better than this are copies, with no closer look."""
SLIGHT_LIKENESS, SLIGHT_MISFIT, SLIGHT_BLEMISH, SLIGHT_SHIFT = 0.85, 0.04, 0.06, 0.08
"""Within these, either face teaches the classifier all that the other does. The shift is in token radii."""
MIRRORED = 0.6
"""A face whose mirror image leaves under this share of its own misfit is a back, not a copy."""
BLANK, PLAIN = 0.06, 0.14
"""Shares of its level by which a face varies: with no print, and with too little to tell it from light."""
OTHER_SHADE = 0.3
"""Log levels by which the colors of two such faces differ if they are other designs."""
POSE_SLACK, FIT_STEPS = 0.1, 12
BATCH = 32
"""Faces that are compared roughly in one product."""


@dataclass(frozen=True, eq=False)
class Face:
    """One token as one photo showed it."""

    picture: Picture
    """Laid out like `Design.face`."""
    photo: str
    center: Point = (0.0, 0.0)
    radius: float = 0.0
    """In the photo's pixels, like `center`."""
    rim: Disc | None = None
    """Where it was cut from the photo as that was opened, which may be shrunk."""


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
    return [
        Face(cut_face(picture, disc), photo, disc.center, disc.radius, disc) for disc in find_discs(picture)
    ]


def learn_designs(
    faces: Mapping[str, Sequence[Face]], close_ups: Mapping[Face, Picture]
) -> tuple[Design, ...]:
    """One design for each print under each label. A copy that glints is kept too, as another view of it."""
    designs: list[Design] = []
    for label in sorted(faces):
        for place, group in enumerate(group_faces(faces[label], strict=True)):
            large = close_ups.get(group.faces[0]) if place == 0 else None
            designs.append(Design(label, group.picture, group.copies, large))
    return tuple(designs)


def group_faces(faces: Sequence[Face], progress: Progress = quietly, strict: bool = False) -> list[Group]:
    """Sorts faces by design. Groups that resemble each other come side by side.

    With `strict`, a copy that glints or is punched off center gets a group of its own.
    """
    if len(faces) < 2:
        return [Group((face,)) for face in faces]
    ordered = sorted(faces, key=lambda face: -_clarity(face.picture))
    comparer = Comparer([face.picture for face in ordered])
    firsts = list(range(len(ordered)))

    def join(index: int, among: Sequence[int]) -> None:
        original = comparer.original_of(index, among, strict)
        first = firsts[original]
        # A chain of small differences must not lead to another design.
        if (
            first == original
            or comparer.is_blank(index)
            or comparer.closest(index, [first])[0].misfit < NO_COPY
        ):
            firsts[index] = first

    for index in range(len(ordered)):
        join(index, [other for other in range(index) if not strict or firsts[other] == other])
        progress((index + 1) / len(ordered))
    for index in range(len(ordered)):
        if not strict and firsts.count(index) == 1:  # Glints pass for detail, so copies may come later.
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
        self._sketches = np.concatenate([_sketch(face) for face in faces])
        self._colors, spreads = (
            np.array([cv2.meanStdDev(it, mask=PRINT) for it in faces]).swapaxes(0, 1)[..., 0] + 1
        )
        self._variety = spreads.max(1) / self._colors.max(1)
        self._batch = lru_cache(4)(lambda first: self._bank.likeness(self._sketches[first : first + BATCH]))

    def original_of(self, index: int, among: Sequence[int], strict: bool = True) -> int:
        """Which of `among` a face is a copy of, or its own index if it is a copy of none."""
        face, doubtful = self._faces[index], []
        if self.is_blank(index):
            blanks = (other for other in among if self.is_blank(other))
            return next((other for other in blanks if self._is_same_shade(index, other)), index)
        for fit in self._fits(index, among, SLIGHT_LIKENESS if strict else UNLIKE):
            if self._variety[[index, fit.design]].max() < PLAIN and not self._is_same_shade(
                index, fit.design
            ):
                continue
            if _is_slight(fit) and fit.misfit < SURE_MISFIT and fit.blemish < SURE_BLEMISH:
                return fit.design
            if _is_slight(fit) if strict else fit.misfit < NO_COPY:
                doubtful.append(fit)
        for fit in sorted(doubtful, key=lambda fit: fit.misfit):
            alike = strict or difference(self._faces[fit.design], face, fit.pose).is_from_light()
            if alike and not self._is_back(face, fit):
                return fit.design
        return index

    def is_blank(self, index: int) -> bool:
        return bool(self._variety[index] < BLANK)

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
        return np.asarray(self._batch(index - index % BATCH)[index % BATCH])

    def _fits(self, index: int, among: Sequence[int], least_likeness: float = -1.0) -> Iterator[Fit]:
        likeness = self.likeness(index)
        among = [other for other in among if likeness[other].max() >= least_likeness]
        if not among:
            return
        image = _for_fitting(self._faces[index])
        for n, angle in sketches.best_guesses(likeness[among], RIVALS):
            if likeness[among[n], round(angle / math.tau * sketches.TURNS)] >= least_likeness:
                yield self._template(among[n]).fit(image, FACE_POSE @ rotation(angle), POSE_SLACK, FIT_STEPS)

    def _is_same_shade(self, one: int, other: int) -> bool:
        return bool(np.abs(np.log(self._colors[one] / self._colors[other])).max() < OTHER_SHADE)

    def _is_back(self, face: Picture, fit: Fit) -> bool:
        """A nearly symmetric print fits its mirrored back well, but that back's mirror image better."""
        mirrored, template = cv2.flip(face, 1), self._template(fit.design)
        likeness = self._bank.likeness(_sketch(mirrored))[0, fit.design]
        if likeness.max() < SLIGHT_LIKENESS:
            return False
        image = _for_fitting(mirrored)
        poses = (FACE_POSE @ rotation(angle) for _, angle in sketches.best_guesses(likeness[None], 2))
        return any(
            template.fit(image, pose, POSE_SLACK, FIT_STEPS).misfit < MIRRORED * fit.misfit for pose in poses
        )


def _is_slight(fit: Fit) -> bool:
    shift = math.hypot(*(fit.center - FACE_POSE[:2, 2])) / fit.radius
    return fit.misfit < SLIGHT_MISFIT and fit.blemish < SLIGHT_BLEMISH and shift < SLIGHT_SHIFT


def _sketch(face: Picture) -> Array:
    spots = project(FACE_POSE, sketches.OFFSETS[None] / sketches.RADIUS)
    return sample(_smoothed(face, sketches.SMOOTHING), spots)


def _for_fitting(face: Picture) -> Array:
    return _smoothed(alignment.without_table(face), alignment.SMOOTHING)


def _smoothed(face: Picture, radii: float) -> Array:
    return blur(face.astype(np.float32), radii * FACE_SIZE / 2)


def _clarity(face: Picture) -> float:
    """The strength of a face's detail, above the scale of sensor noise."""
    gray = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
    detail = _smoothed(gray, alignment.SMOOTHING / 2) - _smoothed(gray, alignment.SMOOTHING)
    return float(cv2.norm(detail, cv2.NORM_L2, PRINT))

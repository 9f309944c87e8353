"""Tells which pictures a box has learned from. They flatter it, so they are no test."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property

import cv2
import numpy as np

from basics.errors import InputError
from calibration.source import Source
from vision.arrays import Array, Picture

PRINT_SIDE = 48
"""Pixels. At this size one lid that is off still shows, and JPEG's noise does not."""
SAME_PICTURE = 10
"""Levels of 255 by which a copy that was shrunk or saved again may differ at its worst pixel."""
_DECODED_SIDE = 480
_ID_DIGITS = 24


def lesson_id(png: bytes) -> str:
    """Names a taught face by its content, so that the name holds in every copy of the box."""
    return hashlib.sha256(png).hexdigest()[:_ID_DIGITS]


def _print_of(picture: Picture) -> Array:
    """In gray, since JPEG smears colors."""
    small = cv2.resize(picture, (PRINT_SIDE, PRINT_SIDE), interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)


class LearnedPictures:
    """A box's own photos, also as smaller or turned copies, and pictures whose tokens it was taught."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def include(self, picture: Picture, lessons: Collection[str] = ()) -> bool:
        """`lessons` are the ids of the faces that were cut from this picture."""
        if not self._lessons.isdisjoint(lessons):
            return True
        turns = [np.ascontiguousarray(np.rot90(_print_of(picture), turn)) for turn in range(4)]
        return any(
            cv2.norm(own, turn, cv2.NORM_INF) <= SAME_PICTURE for own in self._prints for turn in turns
        )

    @cached_property
    def _lessons(self) -> frozenset[str]:
        return frozenset(lesson_id(lesson.face.read()) for lesson in self._source.lessons)

    @cached_property
    def _prints(self) -> list[Array]:
        return list(self._readable_prints())

    def _readable_prints(self) -> Iterator[Array]:
        """A box with a good cache works even if one of its photos is damaged."""
        for photo in (*self._source.lake.values(), *(tokens.photo for tokens in self._source.tokens)):
            with suppress(InputError):
                yield _print_of(photo.open(_DECODED_SIDE).picture)

"""The truth about a box: the owner's photos and edits. Everything else is computed from these."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from basics.archive import Archive
from basics.files import read_bytes
from calibration.lake_edits import LakeEdits
from calibration.photos import MAX_PHOTO_BYTES, Photo, decode_photo
from calibration.values import Label, Place
from vision.arrays import Point

MAX_PHOTOS = 2_000
LONGEST_PART_NAME = 24
WORKING_SIDE = 2560
"""Pixels. With all 68 tokens in one photo, each is still wider than a stored face."""


@dataclass(frozen=True)
class PhotoFile:
    """Where a photo's bytes are. They are read only when needed."""

    path: Path | None = None
    member: str | None = None
    """Set if `path` is a zip."""
    data: bytes | None = field(default=None, repr=False)
    """Instead of `path`, for a photo that has just been taken."""
    title: str = field(default="", compare=False)
    """What messages call it, where its path would mean nothing to the owner."""

    @property
    def name(self) -> str:
        """What messages call it. A title stays translatable."""
        return self.title or (f"{self.path}: {self.member}" if self.member else str(self.path))

    def __str__(self) -> str:
        return str(self.name)

    def read(self) -> bytes:
        if self.path is None:
            return self.data or b""
        if self.member is None:
            return read_bytes(self.path, MAX_PHOTO_BYTES)
        with Archive(self.path) as archive:
            return archive.read(self.member, MAX_PHOTO_BYTES)

    def open(self, longest_side: int = WORKING_SIDE) -> Photo:
        return decode_photo(self.read(), self.name, longest_side)


@dataclass(frozen=True)
class Mark:
    """The label that the owner gave to the token at this point of a photo."""

    center: Place
    label: Label


@dataclass(frozen=True)
class TokenPhoto:
    """Tokens on a table: all of one `label`, or unsorted and labelled by `marks`."""

    photo: PhotoFile
    label: str | None = None
    marks: tuple[Mark, ...] = ()

    def label_at(self, center: Point, radius: float) -> str | None:
        """None for an unsorted token that the owner has not labelled."""
        marked = (mark.label for mark in self.marks if math.dist(mark.center, center) < radius)
        return self.label or next(marked, None)


@dataclass(frozen=True)
class Tile:
    """A finished camera tile. Without `corners`, the whole photo is the picture."""

    photo: PhotoFile
    corners: tuple[Point, ...] = ()
    """Clockwise from the picture's top left."""


@dataclass(frozen=True)
class Lesson:
    """A token that was corrected during play and taught to the box."""

    id: int
    label: str
    face: PhotoFile


@dataclass(frozen=True)
class PartLook:
    """What the family calls a part, and how far its token's picture is turned clockwise to be upright."""

    name: str = ""
    degrees: int = 0


@dataclass(frozen=True)
class Source:
    """Points are pixels of the upright photos at their original size."""

    name: str
    lake: Mapping[str, PhotoFile] = field(default_factory=dict)
    """By the names in `LAKE_PHOTOS`. Empty in a token-only box."""
    tokens: tuple[TokenPhoto, ...] = ()
    divers: Mapping[str, PhotoFile] = field(default_factory=dict)
    """By color."""
    tile: Tile | None = None
    lake_edits: LakeEdits = field(default_factory=LakeEdits)
    lessons: tuple[Lesson, ...] = ()
    parts: Mapping[str, PartLook] = field(default_factory=dict)
    """By label."""

    @property
    def photos(self) -> list[PhotoFile]:
        tile = [self.tile.photo] if self.tile else []
        faces = [lesson.face for lesson in self.lessons]
        return [
            *self.lake.values(),
            *(item.photo for item in self.tokens),
            *self.divers.values(),
            *tile,
            *faces,
        ]

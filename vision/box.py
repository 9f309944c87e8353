"""What has been learned about one owner's box. Plain data: `calibration` makes it."""

from dataclasses import dataclass

from vision.arrays import Array, Picture, Point

UNKNOWN = "unknown"
"""The label of a token whose design was never taught or cannot be told."""

FACE_SIZE = 96
"""Side of a token's face picture in pixels. The token's rim touches all four sides."""
CLOSE_UP_SIZE = 256


@dataclass(frozen=True, eq=False)
class Design:
    """One printed face of a token."""

    label: str
    face: Picture
    """(FACE_SIZE, FACE_SIZE, 3), seen from straight above, at any rotation."""
    copies: int = 1
    """The most tokens with this face that any one photo showed."""
    close_up: Picture | None = None
    """The same face at `CLOSE_UP_SIZE`, for showing. Only the first design of each part has one."""


@dataclass(frozen=True)
class Diver:
    """A diver's color: the owner's word for it, and how it looked in their photo."""

    color: str
    bgr: tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Area:
    """One opening in the lake's surface, in lake coordinates. Ids count from 1."""

    id: int
    center: Point
    outline: Array
    """(n, 2) float32."""
    neighbors: frozenset[int]
    edge: bool


@dataclass(frozen=True, eq=False)
class Lake:
    """The lake from straight above. Its three pictures are aligned and lit alike."""

    empty: Picture
    opened: Picture
    closed: Picture
    corners: Array
    """(4, 2) float32: the surface's corners, clockwise from the top left."""
    areas: tuple[Area, ...]
    token_radius: float
    to_closed_photo: Array
    """(3, 3) homography from lake coordinates to the owner's photo of the closed lake."""


@dataclass(frozen=True, eq=False)
class Box:
    """Everything that recognition needs. A token-only box has no lake."""

    designs: tuple[Design, ...]
    lake: Lake | None = None
    divers: tuple[Diver, ...] = ()

    @property
    def labels(self) -> list[str]:
        return sorted({design.label for design in self.designs})

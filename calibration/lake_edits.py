"""What the owner set by hand on the lake. Points are pixels of their photos, so edits outlive any cache."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vision.arrays import Point

Corners = Mapping[str, tuple[Point, ...]]
"""The surface's four corners by photo name (such as `lake-empty`), clockwise from any corner."""


@dataclass(frozen=True)
class AreaEdit:
    """One area, placed on the photo of the closed lake."""

    id: int
    center: Point
    radius: float
    """Used only where no opening is found under `center`."""
    neighbors: frozenset[int]
    edge: bool


@dataclass(frozen=True)
class LakeEdits:
    corners: Corners = field(default_factory=dict)
    areas: tuple[AreaEdit, ...] | None = None
    """The whole layout. When given, it replaces the one that was found."""

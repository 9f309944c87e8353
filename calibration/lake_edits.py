"""What the owner set by hand on the lake. Points are pixels of their photos, so edits outlive any cache."""

from dataclasses import dataclass, field
from typing import Annotated

from basics.limits import Between, Check, Length
from calibration.values import MAX_AREAS, MAX_COORDINATE, LakePhotoName, Neighbors, Place, Quad, Whole, linked

Corners = dict[LakePhotoName, Quad]
"""The surface's four corners by photo name (such as `lake-empty`), clockwise from any corner."""


@dataclass(frozen=True)
class AreaEdit:
    """One area, placed on the photo of the closed lake."""

    id: Whole
    center: Place
    radius: Annotated[float, Between(1, MAX_COORDINATE)]
    """Used only where no opening is found under `center`."""
    neighbors: Neighbors
    edge: bool


@dataclass(frozen=True)
class LakeEdits:
    corners: Corners = field(default_factory=dict)
    areas: Annotated[tuple[AreaEdit, ...], Length(0, MAX_AREAS), Check(linked)] | None = None
    """The whole layout. When given, it replaces the one that was found."""

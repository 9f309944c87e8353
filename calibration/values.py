"""The kinds of value that box and labels files share, as annotations for `basics.shapes`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from basics.limits import Between, Length, MisfitError
from basics.messages import msg
from calibration.source import MAX_NAME_LENGTH

MAX_AREAS = 64
MAX_COORDINATE = 1e6
"""Pixels: far outside any photo, yet safe in the 32-bit arithmetic of drawing."""

Name = Annotated[str, Length(1, MAX_NAME_LENGTH)]
Whole = Annotated[int, Between(1, 1_000_000)]
Number = Annotated[float, Between(-MAX_COORDINATE, MAX_COORDINATE)]
Place = tuple[Number, Number]
Corners = Annotated[tuple[Place, ...], Length(4, 4)]


@dataclass(frozen=True)
class StoredArea:
    id: Whole
    center: Place
    neighbors: Annotated[frozenset[Whole], Length(0, MAX_AREAS)]
    edge: bool


Areas = TypeVar("Areas", bound=Sequence[StoredArea])


def linked(areas: Areas) -> Areas:
    """A check that no id comes twice, and that every neighbor is another of the areas."""
    ids = {area.id for area in areas}
    if len(ids) < len(areas) or not all(area.neighbors <= ids - {area.id} for area in areas):
        raise MisfitError(msg("{place} has ids and neighbors that do not match"))
    return areas

"""The kinds of value that box and labels files share, as annotations for `basics.shapes`."""

from typing import Annotated, Any, Literal

from basics.limits import Between, Check, Length, MisfitError
from basics.messages import msg
from calibration.names import LAKE_PHOTOS
from vision.box import UNKNOWN

MAX_NAME_LENGTH = 255
"""Characters in a box's name, a label or a color: any file name fits."""
MAX_AREAS = 64
MAX_COORDINATE = 1e6
"""Pixels: far outside any photo, yet safe in the 32-bit arithmetic of drawing."""

Name = Annotated[str, Length(1, MAX_NAME_LENGTH)]
Whole = Annotated[int, Between(1, 1_000_000)]
Number = Annotated[float, Between(-MAX_COORDINATE, MAX_COORDINATE)]
Place = tuple[Number, Number]
Quad = Annotated[tuple[Place, ...], Length(4, 4)]
LakePhotoName: Any = Literal[LAKE_PHOTOS]
Neighbors = Annotated[frozenset[Whole], Length(0, MAX_AREAS)]


def linked(areas: tuple[Any, ...]) -> tuple[Any, ...]:
    """A check that no id comes twice, and that every neighbor is another of the areas."""
    ids = {area.id for area in areas}
    if len(ids) < len(areas) or not all(area.neighbors <= ids - {area.id} for area in areas):
        raise MisfitError(msg("{place} has ids and neighbors that do not match"))
    return areas


def _taught(label: str) -> str:
    if label == UNKNOWN:
        raise MisfitError(msg("{place} cannot be {word}"), word=UNKNOWN)
    return label


Label = Annotated[Name, Check(_taught)]

"""Reading the figures of Finding Nessie, as a person would."""

from collections.abc import Iterable

from basics.labels import PARTS
from companion.flows.core.figure import Bitmap, Figure, Region, Symbol


def is_tile(figure: Figure) -> bool:
    return PARTS[0] in figure.regions


def lakes(figures: Iterable[Figure]) -> list[Figure]:
    return [each for each in figures if any(name.isdigit() for name in each.regions)]


def pictures_in(region: Region) -> list[str]:
    return [shape.key for shape in region.shapes if isinstance(shape, Bitmap)]


def icons_in(region: Region) -> list[str]:
    return [shape.icon for shape in region.shapes if isinstance(shape, Symbol)]


def parts_on(figures: Iterable[Figure]) -> list[set[str]]:
    """For each camera tile among the figures, the parts that it shows."""
    return [
        {name for name, square in tile.regions.items() if pictures_in(square)}
        for tile in filter(is_tile, figures)
    ]

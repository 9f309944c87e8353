"""A vector figure: plain shapes, some of them grouped into regions that can be tapped.

Places and sizes are in the figure's own units, with y downwards, and a shape is placed by its center.
Later shapes cover earlier ones. A color may also be `#rrggbbaa`, as `looks.faded` makes it.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

from companion.flows.core.blocks import Block, Point
from companion.flows.core.commands import Command
from companion.flows.core.looks import look_of, readable_on


@dataclass(frozen=True)
class Rect:
    center: Point
    size: Point
    color: str
    rounding: float = 0
    """The radius of its corners."""


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    color: str
    width: float = 3
    """In the screen's density-independent pixels, however large the figure is drawn."""
    closed: bool = False


@dataclass(frozen=True)
class Symbol:
    """One of the app's icons."""

    icon: str
    center: Point
    size: float
    color: str


@dataclass(frozen=True)
class Label:
    """A number or a short word, on one line. `size` is the font's."""

    text: str
    center: Point
    size: float
    color: str


@dataclass(frozen=True)
class Bitmap:
    """A picture, stretched to `size`. Its key is from `Flow.picture` or `pictures.art`."""

    key: str
    center: Point
    size: Point
    rounding: float = 0
    silhouette: bool = False
    """Drawn in black."""


Shape: TypeAlias = Rect | Line | Symbol | Label | Bitmap


@dataclass(frozen=True)
class Region:
    """Shapes that are one thing to a finger and to a screen reader."""

    name: str
    """Tells it from the figure's other regions. It is never shown."""
    center: Point
    size: Point
    shapes: tuple[Shape, ...] = ()
    label: str = ""
    """For a screen reader."""
    command: Command | None = None


@dataclass(frozen=True)
class Figure(Block):
    """Fitted whole into the spare height, or `height`."""

    size: Point
    parts: tuple[Shape | Region, ...]
    _: KW_ONLY
    height: float | None = None
    reach: float = 0
    """A tap this near to a region's edge goes to the nearest region: a finger need not be exact."""

    @property
    def regions(self) -> dict[str, Region]:
        return {part.name: part for part in self.parts if isinstance(part, Region)}

    def shapes(self) -> Iterator[Shape]:
        """In the order of drawing."""
        for part in self.parts:
            yield from part.shapes if isinstance(part, Region) else (part,)


def disc(center: Point, across: float, color: str) -> Rect:
    return Rect(center, (across, across), color, across / 2)


def badge_shapes(color: str, center: Point, across: float) -> tuple[Shape, ...]:
    """A player's color with its own shape. The dark rim parts it from a ground of the same color."""
    paint, shape = look_of(color)
    return (
        disc(center, 1.14 * across, "ink"),
        disc(center, across, "white"),
        disc(center, 0.88 * across, paint),
        Symbol(shape, center, 0.58 * across, readable_on(paint)),
    )

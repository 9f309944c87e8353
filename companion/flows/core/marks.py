"""A picture with marks on it that a finger can tap or drag. Points are in the units of its `size`."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

from companion.flows.core.blocks import Block, Point
from companion.flows.core.commands import Command

NO_PIN = -1

Touch: TypeAlias = tuple[int, float, float]
"""A pin's index or `NO_PIN`, then x and y."""


@dataclass(frozen=True)
class Pin:
    x: float
    y: float
    text: str = ""
    shape: Literal["disc", "square", "handle", "ring"] = "ring"
    """A disc or a square holds the text. A handle leaves its middle in view. A ring is only the circle."""
    color: str = "white"
    radius: float = 0
    """Of a circle around it. 0 draws none."""


@dataclass(frozen=True)
class MarkedPicture(Block):
    """Fitted whole, like an `Image`. A pin is hit within its radius, or within half a finger's width."""

    key: str
    size: Point
    pins: tuple[Pin, ...] = ()
    lines: tuple[tuple[int, int], ...] = ()
    """Between pins, by their indexes."""
    _: KW_ONLY
    label: str = ""
    """What it shows, for a screen reader."""
    tap: Command | None = None
    """Sent with a `Touch` as its `value`."""
    drag: Command | None = None
    """A pin and its lines follow the finger. On release this is sent with a `Touch` as its `value`."""
    pull: bool = False
    """Any touch brings the nearest pin under the finger, and counts as a drag."""
    height: float | None = None

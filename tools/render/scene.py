"""One moment on the table, as plain values. The box is at the origin with its sides along the axes."""

from dataclasses import dataclass

from tools.render.camera import Camera
from tools.render.cardboard import Placed
from tools.render.colors import Color
from tools.render.kit import Kit


@dataclass(frozen=True)
class Diver:
    color: str
    x: float
    y: float
    angle: float
    ground: float
    lift: float = 0
    fallen: bool = False


@dataclass(frozen=True)
class Arm:
    """What one person's arm looks like."""

    skin: Color
    sleeve: Color
    cuff: float
    """Millimeters from the wrist to the sleeve."""
    scale: float
    """1 for an adult."""
    left: bool


@dataclass(frozen=True)
class Hand:
    """Placed by the tip of its forefinger."""

    arm: Arm
    x: float
    y: float
    height: float
    bearing: float
    """Degrees, from the fingertip to the shoulder."""
    spread: float = 0
    """0 points with one finger; 1 has them all out."""


@dataclass(frozen=True)
class Lake:
    kit: Kit
    bed_angle: float
    tokens: tuple[Placed, ...]
    lids: tuple[Placed | None, ...]
    """By area. None leaves it open."""

    @property
    def open_areas(self) -> list[int]:
        return [area for area, lid in enumerate(self.lids) if lid is None]


@dataclass(frozen=True)
class Scene:
    camera: Camera
    table: Placed
    sun: tuple[float, float]
    """How far a shadow falls for each millimeter of height."""
    lake: Lake | None = None
    loose: tuple[Placed, ...] = ()
    """Cards on the table, on top of the lake or in the air."""
    divers: tuple[Diver, ...] = ()
    hands: tuple[Hand, ...] = ()

"""One moment on the table, as plain values. The box is at the origin with its sides along the axes."""

from dataclasses import dataclass

import cv2

from tools.render.camera import Camera
from tools.render.cardboard import Placed
from tools.render.colors import Color
from tools.render.kit import Kit
from vision.arrays import Array, Picture

GAMMA = 2.2


@dataclass(frozen=True, eq=False)
class Piece:
    """How a diver is made: a prism, in one paint."""

    profile: Array
    """(n, 2) across and up."""
    thickness: float
    paint: Color
    relief: float = 0.3
    """How much darker a face is that lies edge-on to the light."""
    shadow: tuple[float, float] = (1.2, 0.33)
    """How far it is blurred, and how deep."""


@dataclass(frozen=True)
class Diver:
    color: str
    x: float
    y: float
    angle: float
    ground: float
    lift: float = 0
    fallen: bool = False
    piece: Piece | None = None
    """None for the usual one of its color."""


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
class Head:
    x: float
    y: float
    height: float
    hair: Color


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
class Lamp:
    """The one light that casts shadows. The rest is diffuse daylight."""

    share: float
    """Of all the light on the table."""
    size: float
    """How much a shadow's edge is blurred, for each millimeter that the shadow falls."""
    warmth: float
    """How much redder the lamp is than the daylight, which tints the shadows blue."""

    def levels(self, lamp_seen: Array, sky_seen: Array) -> Picture:
        """Gray levels that are left of 255, in each channel, where these shares of the two lights arrive."""
        shares = (self.share * (1 + self.warmth * tint) for tint in (-1, 0, 1))
        light = cv2.merge([cv2.addWeighted(lamp_seen, share, sky_seen, 1 - share, 0) for share in shares])
        return cv2.convertScaleAbs(abs(light) ** (1 / GAMMA), alpha=255)

    @property
    def shadow_depth(self) -> float:
        """The share of a gray level that is lost in full shadow."""
        return float(1 - (1 - self.share) ** (1 / GAMMA))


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
    lamp: Lamp | None = None
    """None for a studio's soft light."""
    heads: tuple[Head, ...] = ()

"""What one picture showed. Points are picture coordinates unless their name says lake."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from basics.messages import msg
from vision.arrays import Array, Picture, Point

MAY_SHOW = 0.5
"""The `clearness` up to which a token may show, though none is listed."""


class AreaState(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    HIDDEN = "hidden"
    """Under a hand, out of the picture, or not to be told."""


class Waters(StrEnum):
    CLEAR = "clear"
    NOT_CLEAR = "not-clear"
    NOT_SEEN = "not-seen"


class Trouble(StrEnum):
    """Why a picture could not be judged."""

    NO_LAKE = "no-lake"
    COVERED = "covered"
    TOO_DARK = "too-dark"
    TOO_STEEP = "too-steep"
    TOO_FAR = "too-far"

    @property
    def advice(self) -> str:
        return _ADVICE[self]


_ADVICE = {
    Trouble.NO_LAKE: msg("The lake is not in view. Point the camera at the whole box."),
    Trouble.COVERED: msg("The camera sees nothing at all. Check that nothing covers its lens."),
    Trouble.TOO_DARK: msg("It is too dark to see. Switch on a lamp."),
    Trouble.TOO_STEEP: msg("The camera is too far to the side. Hold it more above the box."),
    Trouble.TOO_FAR: msg("The tokens are too small to tell apart. Bring the camera closer."),
}


@dataclass(frozen=True, eq=False)
class Evidence:
    """Why something was decided as it was, for a programmer to read."""

    reasons: tuple[str, ...]
    pictures: Mapping[str, Picture]
    """By caption."""


@dataclass(frozen=True)
class TokenSighting:
    """A token in an open area, or a loose one (`area` is None)."""

    label: str
    """`UNKNOWN` unless the design is beyond doubt."""
    center: Point
    radius: float
    area: int | None
    fully_visible: bool
    confidence: float
    candidates: tuple[str, ...] = ()
    """Labels that it could be, likeliest first. Empty if it is like nothing that was taught."""
    lake_center: Point | None = None
    face: Picture | None = field(default=None, compare=False, repr=False)
    """The token as it was seen, laid out like `Design.face`, so it can be shown or taught."""
    wholeness: float | None = None
    """How likely it is that all of it shows, from 0 to 1. None: `fully_visible` is all that is known."""


@dataclass(frozen=True)
class AreaSighting:
    id: int
    state: AreaState
    waters: Waters = Waters.NOT_SEEN
    touched: bool = False
    """A hand reaches into or over this area."""
    settled: bool = True
    """False while an open area's contents move. Its tokens and waters are then not read."""
    openness: float | None = None
    """How likely it is that the lid is off, from 0 to 1. None: `state` is all that is known."""
    clearness: float | None = None
    """How likely it is that no token shows, from 0 to 1. None: `waters` is all that is known."""
    unseen: float = 0.0
    """The share of an open area that glare, a hand or the picture's edge kept from being read."""
    fresh: bool = True
    """False when its tokens and waters repeat an earlier reading, and so are no new evidence."""
    hiding: bool = False
    """What is `unseen` is large enough to hide a whole token, and lies where one could."""
    out_of_picture: bool = False
    """So much of the area is beyond the picture's edge that a find or a diver could be missed."""
    explain: Callable[[], Evidence] | None = field(default=None, compare=False, repr=False)
    """Works out the evidence for its tokens and waters. It holds on to what was seen, so keep few."""


@dataclass(frozen=True)
class DiverSighting:
    """A diver resting on a lid. One that is held, hidden or beside the box is not listed."""

    color: str
    area: int
    center: Point
    confidence: float = 1.0
    """How likely it is that this diver stands here, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class View:
    """How the camera sees the lake."""

    to_picture: Array
    """(3, 3) homography from lake coordinates to picture coordinates."""
    tilt_degrees: float
    token_pixels: float
    """A token's width at the middle of the lake."""
    brightness: float
    """The lake's mean level, from 0 (black) to 1 (white)."""


@dataclass(frozen=True)
class Observation:
    """With `trouble`, nothing is listed; `view` is still given if the lake was found."""

    view: View | None = None
    trouble: Trouble | None = None
    areas: tuple[AreaSighting, ...] = ()
    tokens: tuple[TokenSighting, ...] = ()
    divers: tuple[DiverSighting, ...] = ()
    hand_in_view: bool = False
    other_divers: tuple[DiverSighting, ...] = ()
    """Divers whose colors are not in play, by the box's word for the color or else a common one."""
    fresh: bool = True
    """False when nothing has changed and all this repeats the last reading."""
    holds_until_s: float = 0.0
    """Until then a video's frames would only repeat it, as long as nothing changes."""
    repeated: bool = False
    """The picture is the one before over again. A live camera has then frozen, as its noise never repeats.

    A compressed video of a still table repeats too.
    """
    explain: Callable[[], Evidence] | None = field(default=None, compare=False, repr=False)
    """Works out the evidence for the lake as a whole. It holds on to what was seen, so keep few."""

    @property
    def lake_found(self) -> bool:
        return self.view is not None

    @property
    def cropped(self) -> bool:
        return any(area.out_of_picture for area in self.areas)

    @property
    def open_areas(self) -> list[int]:
        return [area.id for area in self.areas if area.state is AreaState.OPEN]

    @property
    def clear_areas(self) -> list[int]:
        return [area.id for area in self.areas if area.waters is Waters.CLEAR]

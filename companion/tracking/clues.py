"""What the table has shown, in the few kinds of happening from which a game can be told.

A clue is a snapshot: while its lid is off or its diver rests, the table gives new ones with the same `key`.
A `strength` is in rough log-odds: what it costs a history to say that the clue was a trick of the light.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from calibration.photos import encode_jpeg
from companion.games.finding_nessie.moves import Clearing
from vision.arrays import Picture, Point


@dataclass(frozen=True, eq=False)
class Portrait:
    """A token as it was first seen."""

    face: Picture | None = field(repr=False)

    @cached_property
    def jpeg(self) -> bytes | None:
        return None if self.face is None else encode_jpeg(self.face)


@dataclass(frozen=True)
class Token:
    """One that lay still in an open area, and may have been whole."""

    label: str | None
    """None if it is in doubt."""
    candidates: tuple[str, ...]
    ripe: bool
    """It has lain in doubt for so long that a better look is not worth waiting for."""
    portrait: Portrait


@dataclass(frozen=True)
class Opening:
    """A lid's time off the lake."""

    key: int
    time_s: float
    area: int
    strength: float
    lifted: tuple[tuple[str, float], ...]
    """For each diver ever sighted: 1 if it was plainly taken off for this, -1 if it plainly stood by."""
    standing: tuple[tuple[str, int], ...]
    """Where the divers stood as the lid came off, or until just before."""
    tokens: tuple[Token, ...]
    unseen: bool
    """Something may have been found that the camera did not see."""
    cut_short: bool
    """Its end fell in a blackout."""
    waters: Clearing
    left_at: Point | None
    """In lake coordinates: a token that the lid went back over."""
    ended_s: float | None
    """When the lid was last seen off, once the search is over."""


@dataclass(frozen=True)
class Arrival:
    """A diver is sighted on a lid where it had not been for a while."""

    key: int
    time_s: float
    color: str
    area: int
    strength: float
    in_middle: bool
    watched: bool
    """The camera saw it come. It did not merely find it there."""
    placed: bool
    """A hand was seen at this very lid, or no dive followed. A foul needs that."""
    came_from: int | None
    """The lid on which it was last sighted."""
    lingers: bool
    """It has rested for longer than a player takes between stepping and diving."""


@dataclass(frozen=True)
class Blackout:
    """The whole lake was out of sight."""

    key: int
    time_s: float
    seconds: float | None
    """None if that is not known, as between two videos or before a game was resumed."""
    ended_s: float
    places: tuple[tuple[str, int], ...]
    """Of the divers that were in sight afterwards."""
    shifted: tuple[tuple[str, bool], ...]
    """For those that were in sight before too: whether they now stand on another spot, however near."""


Clue = Opening | Arrival | Blackout


_STEPS = (0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.5, 8.0, 10.0)


def in_steps(strength: float) -> float:
    """Rounded down, so that a clue changes, and is weighed again, only a few times."""
    return _STEPS[max(bisect_right(_STEPS, strength) - 1, 0)]

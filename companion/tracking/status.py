"""What the referee tells the screens besides the game itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from basics.messages import msg
from companion.cameras.source import Frame
from companion.games.finding_nessie.moves import FoulKind
from vision.arrays import Point
from vision.observation import Observation, Trouble

DEFAULT_HALTING = frozenset({FoulKind.OCCUPIED_AREA})
"""The fouls that stop play until they are put right or overruled. The others are reminders."""


class Detector(StrEnum):
    NO_CAMERA = "no-camera"
    PAUSED = "paused"
    WATCHING = "watching"
    HAND_IN_VIEW = "hand-in-view"
    LAKE_LOST = "lake-lost"
    TOO_DARK = "too-dark"
    BAD_VIEW = "bad-view"
    FAILED = "failed"


CROPPED = msg("Part of the lake is out of the picture. Move the camera until every lid shows.")

_TROUBLES = {
    Trouble.COVERED: Detector.NO_CAMERA,
    Trouble.NO_LAKE: Detector.LAKE_LOST,
    Trouble.TOO_DARK: Detector.TOO_DARK,
}


@dataclass(frozen=True)
class Alert:
    """A foul that the players can still put right or overrule."""

    kind: FoulKind
    player: str
    message: str
    halts: bool
    area: int | None = None
    spot: Point | None = None
    """In lake coordinates: the token that was left showing."""


@dataclass(frozen=True)
class Lost:
    """The table keeps contradicting the game. These are the referee's guesses, for the players to check."""

    divers: Mapping[str, int | None]
    player: str
    message: str


@dataclass(frozen=True)
class WrongColors:
    """The divers on the lake are not the players'."""

    seen: tuple[str, ...]
    missing: tuple[str, ...]
    message: str


@dataclass(frozen=True)
class Status:
    detector: Detector
    advice: str = ""
    frame: Frame | None = None
    observation: Observation | None = None
    """Of `frame`."""
    alert: Alert | None = None
    cut_off: bool = False
    """A token in the open area lies partly hidden and could be pulled out."""


def detector_state(observation: Observation) -> tuple[Detector, str]:
    """With advice for the players, if there is any."""
    trouble = observation.trouble or (None if observation.lake_found else Trouble.NO_LAKE)
    if trouble:
        return _TROUBLES.get(trouble, Detector.BAD_VIEW), trouble.advice
    if observation.cropped:
        return Detector.BAD_VIEW, CROPPED
    return Detector.HAND_IN_VIEW if observation.hand_in_view else Detector.WATCHING, ""


def clock_time(seconds: float) -> str:
    """A place in a video."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"

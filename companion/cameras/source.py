"""What all frame sources have in common, whether a camera, a phone or footage being played."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from vision.arrays import Picture

READ_PATIENCE_S = 0.2
"""The longest that `read` waits, so that its caller can notice a pause or a stop."""


@dataclass(frozen=True, eq=False)
class Frame:
    """An upright picture. It may be shared between threads, so nobody draws on it."""

    picture: Picture
    time_s: float
    """Counted from the start of the source. It never runs backwards."""


Wants = Callable[[float], bool]
"""Asked with a frame's time before the frame is converted, which costs as much as decoding it."""


def every_frame(_time_s: float) -> bool:
    return True


class FrameSource(Protocol):
    """Frames as they happen. One thread may `read`; any thread may use the rest."""

    @property
    def name(self) -> str: ...

    @property
    def problem(self) -> str | None:
        """A sentence for the players while there is no picture. A camera reconnects by itself."""

    @property
    def finished(self) -> bool:
        """No frame will come again: the footage is over, or the source was closed."""

    def read(self, wants: Wants = every_frame) -> Frame | None:
        """A wanted frame that was not read before, or None if none came within `READ_PATIENCE_S`."""

    def latest(self) -> Frame | None:
        """The newest frame, without waiting: the same object until there is a newer one."""

    def close(self) -> None: ...

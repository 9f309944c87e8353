"""What the pages that take pictures or teach tokens share."""

from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.commands import Command

SHOWN_SIDE = 1280
"""Pixels: enough for a tablet."""
THUMBNAIL_SIDE = 320
"""Pixels."""
KNOWN_LOOKALIKE = msg(
    "The box knows this token as a look-alike. If you teach it, look-alikes will count as that part."
)
TEACH_ANYWAY = msg("Teach anyway")


@dataclass(frozen=True)
class ChooseCamera(Command):
    pass


@dataclass(frozen=True)
class TakePhoto(Command):
    pass


@dataclass(frozen=True)
class ChooseFiles(Command):
    pass

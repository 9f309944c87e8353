"""What the pages that take pictures share."""

from dataclasses import dataclass

from companion.flows.core.commands import Command

SHOWN_SIDE = 1280
"""Pixels: enough for a tablet."""
THUMBNAIL_SIDE = 320
"""Pixels."""


@dataclass(frozen=True)
class ChooseCamera(Command):
    pass


@dataclass(frozen=True)
class TakePhoto(Command):
    pass


@dataclass(frozen=True)
class ChooseFiles(Command):
    pass

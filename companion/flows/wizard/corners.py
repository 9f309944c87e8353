"""Marking four corners on a photo, for a lake that was not found and for the camera tile."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from basics.messages import msg
from calibration.marking import is_frame
from calibration.photos import Photo
from calibration.source import PhotoFile
from companion.flows.checking.taking import SHOWN_SIDE
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Notice, Page, Scroll, Split, Text
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.marks import NO_PIN, MarkedPicture, Pin, Touch
from companion.flows.core.session import Session
from companion.flows.wizard.shots import Corners
from companion.flows.wizard.steps import Next
from vision.locating.quads import clockwise

OF_LAKE = msg("Drag the four dots onto the corners of the lake's surface.")
OF_TILE = msg("Drag the four dots onto the corners of Nessie's picture.")

_FIRST_PLACES = ((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))
_SIDES = ((0, 1), (1, 2), (2, 3), (3, 0))


@dataclass(frozen=True)
class MoveCorner(Command):
    value: Touch = (NO_PIN, 0, 0)


def ask_corners(
    session: Session,
    file: PhotoFile,
    title: str,
    words: str,
    then: Callable[[Corners], object],
    before: Corners = (),
) -> None:
    """`title` says which photo it is. `then` gets the corners clockwise, in the original's pixels."""
    prompts.wait_for(
        session,
        msg("Opening the photo"),
        lambda _: file.open(SHOWN_SIDE),
        lambda photo: session.push(CornersFlow(session, photo, title, words, then, before)),
    )


class CornersFlow(Flow):
    def __init__(
        self,
        session: Session,
        photo: Photo,
        title: str,
        words: str,
        then: Callable[[Corners], object],
        before: Corners,
    ) -> None:
        super().__init__(session)
        self._photo, self._title, self._words, self._then = photo, title, words, then
        self._corners = list(before or ((photo.size[0] * x, photo.size[1] * y) for x, y in _FIRST_PLACES))

    def view(self) -> Page:
        pins = tuple(Pin(x, y, shape="handle", color="sun") for x, y in self._corners)
        key = self.picture(self._photo.picture)
        photo = MarkedPicture(
            key, self._photo.size, pins, _SIDES, label=self._words, drag=MoveCorner(), pull=True
        )
        body = Split(
            (
                photo,
                Scroll(
                    (
                        Text(self._title, "heading"),
                        Notice(self._words, "tap"),
                    )
                ),
            ),
            0.6,
            0.75,
        )
        return Page(msg("Mark the corners"), body, footer=(Button(msg("Done"), Next(), "check", "primary"),))

    @handles
    def _move(self, command: MoveCorner) -> None:
        pin, x, y = command.value
        if 0 <= pin < len(self._corners):
            self._corners[pin] = x, y

    @handles
    def _accept(self, _command: Next) -> None:
        if not is_frame(self._corners, self._photo.size):
            prompts.tell(self.session, msg("Not quite"), msg("Put one dot on each of the four corners."))
            return
        self.close()
        self._then(tuple((round(x, 1), round(y, 1)) for x, y in clockwise(np.array(self._corners)).tolist()))

"""Marking four corners on a photo, for a lake that was not found and for the camera tile."""

from collections.abc import Callable

import numpy as np
from kivy.uix.widget import Widget

from calibration.marking import is_frame
from calibration.photos import Photo
from calibration.source import PhotoFile
from companion.app import dialogs
from companion.app.page import Page
from companion.app.running import running_app
from companion.app.widgets import Column, Notice, Scroll, Split, TextButton
from companion.app.wizard.touch_picture import CornerPicker
from vision.arrays import Point
from vision.geometry import project, project_point
from vision.locating.quads import clockwise

SHOWN_SIDE = 1600
"""Pixels: enough for a tablet."""

Corners = tuple[Point, ...]


def ask_corners(
    file: PhotoFile, of_what: str, then: Callable[[Corners], object], before: Corners = ()
) -> None:
    """`then` gets them clockwise, in the original's pixels."""
    dialogs.wait_for(
        "Opening the photo",
        lambda _: file.open(SHOWN_SIDE),
        lambda photo: running_app().push(CornersPage(photo, of_what, then, before)),
    )


class CornersPage(Page):
    title = "Mark the corners"

    def __init__(
        self, photo: Photo, of_what: str, then: Callable[[Corners], object], before: Corners
    ) -> None:
        super().__init__()
        self._photo, self._then = photo, then
        shrink = np.linalg.inv(photo.to_original)
        self.picker = CornerPicker(photo.picture, [project_point(shrink, corner) for corner in before])
        self._words = f"Drag the four dots onto the corners of {of_what}."

    def build(self) -> Widget:
        return Split(Column(self.picker, fill=True), Scroll(Notice(self._words, "tap")), 0.7, 0.8)

    def footer(self) -> list[Widget]:
        return [TextButton("Done", self._accept, icon="check", kind="primary")]

    def _accept(self) -> None:
        corners = clockwise(np.array(self.picker.corners))
        if not is_frame(self.picker.corners, self.picker.extent):
            dialogs.tell("Not quite", "Put one dot on each of the four corners.")
        elif self.app.page is self:
            self.app.pop()
            self._then(tuple((x, y) for x, y in project(self._photo.to_original, corners).round(1).tolist()))

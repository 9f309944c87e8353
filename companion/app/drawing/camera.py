"""A camera's live picture."""

from typing import Any

import cv2
import numpy as np
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from basics.messages import msg
from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets import Column, Icon, PictureView, Text
from companion.app.widgets.shapes import Slab
from companion.cameras.source import Frame
from vision.arrays import Picture, Point

PREVIEW_INTERVAL_S = 1 / 12
"""Smooth enough to aim by, and far lighter on a battery than every frame."""

MOST_ZOOM = 5


class CameraView(AnchorLayout):
    """The newest frame of the flow's preview or the session's camera, or why there is none."""

    def __init__(self, block: Any, painter: Painter) -> None:
        super().__init__(padding=dp(4))
        self._painter = painter
        if height := getattr(block, "height", None):
            self.size_hint_y, self.height = None, dp(height)
        self.frame: Frame | None = None
        self.view = PictureView(rounding=14)
        self._words = Text(color=theme.WHITE, align="center")
        self._message = Column(Icon("camera-off", 40, theme.WHITE), self._words, padding=theme.MARGIN)
        self.focus: tuple[Point, Point] | None = None
        """Two corners of the part of the frame to zoom in on. With None, all of it is shown."""
        self._shrink, self._origin = 1.0, (0, 0)
        self._drawn_at: tuple[Point, Point] | None = None
        self.add_widget(self.view)
        with self.canvas.before:
            self._slab = Slab(theme.INK)
        self.bind(pos=self._place, size=self._place)
        Clock.schedule_interval(self._poll, PREVIEW_INTERVAL_S)

    def take(self, block: Any) -> bool:
        return bool(block.height == self.block.height)

    def to_screen(self, point: Point) -> Point:
        """Where a point of the frame is drawn."""
        x, y = point[0] - self._origin[0], point[1] - self._origin[1]
        return self.view.to_screen((x * self._shrink, y * self._shrink))

    def on_new_shape(self) -> None:
        """The picture has appeared, gone, or moved on the screen: whatever is drawn over it must follow."""

    def _place(self, *_: object) -> None:
        self._slab.place(self.pos, self.size)
        self.frame = None  # The next poll scales the picture to the new size.

    def _poll(self, _elapsed: float) -> None:
        if self.get_root_window() is None:
            return
        source = self._painter.flow.preview or self._painter.session.camera
        problem = source.problem if source else msg("No camera is chosen.")
        frame = source.latest() if source and not problem else None
        same_picture = frame and self.frame and frame.picture is self.frame.picture
        if not same_picture and (frame or self.view.picture is not None):
            self._show(frame)
        drawn_at = (self.to_screen((0, 0)), self.to_screen((1000, 1000))) if frame else None
        if drawn_at != self._drawn_at:
            self._drawn_at = drawn_at
            self.on_new_shape()
        self._words.say("" if frame else problem or msg("Waiting for the camera"))
        if frame and self._message.parent:
            self.remove_widget(self._message)
        elif not frame and not self._message.parent:
            self.add_widget(self._message)

    def _show(self, frame: Frame | None) -> None:
        """Only as many pixels as the screen shows go to the graphics card."""
        self.frame = frame
        if frame is None:
            self.view.show(None)
            return
        picture, self._origin = frame.picture, (0, 0)
        if self.focus:
            picture, self._origin = _crop(
                picture, self.focus, max(self.view.width, 1) / max(self.view.height, 1)
            )
        height, width = picture.shape[:2]
        self._shrink = min(1.0, max(min(self.width / width, self.height / height), 0.1))
        self.view.show(cv2.resize(picture, None, fx=self._shrink, fy=self._shrink))


def _crop(picture: Picture, focus: tuple[Point, Point], aspect: float) -> tuple[Picture, tuple[int, int]]:
    """The part around `focus` that has the view's shape, as far as the picture allows, and its top left."""
    low, high = np.array(focus)
    across = max(high[0] - low[0], (high[1] - low[1]) * aspect)
    whole = np.array(picture.shape[1::-1])
    size = np.minimum(np.maximum((across, across / aspect), whole / MOST_ZOOM), whole)
    (left, top), (width, height) = (
        np.clip((low + high - size) / 2, 0, whole - size).astype(int),
        size.astype(int),
    )
    return picture[top : top + height + 1, left : left + width + 1], (int(left), int(top))

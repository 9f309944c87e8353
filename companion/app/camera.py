"""Seeing through a camera, and choosing one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from basics.errors import InputError
from basics.messages import msg
from companion.android import ON_ANDROID
from companion.app import dialogs, files, theme
from companion.app.page import Page
from companion.app.phone import PhonePage, link
from companion.app.widgets import Column, Icon, ListItem, Notice, PictureView, Scroll, Split, Text, TextButton
from companion.app.widgets.shapes import Slab
from companion.cameras.choices import CameraChoice, list_cameras, open_camera
from companion.cameras.footage import Playback, open_footage
from companion.cameras.source import Frame, FrameSource
from companion.flows.core.session import VIDEO
from vision.arrays import Picture, Point

PREVIEW_INTERVAL_S = 1 / 12
"""Smooth enough to aim by, and far lighter on a battery than every frame."""

MOST_ZOOM = 5

VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".webm", ".mkv", ".avi", ".zip")

PHONE_ADDRESS = "phone"


def open_address(address: str, start_s: float = 0.0) -> FrameSource:
    """A camera as the settings remember it, or a video."""
    if address.startswith(VIDEO):
        footage = open_footage(Path(address.removeprefix(VIDEO)))
        return Playback(footage, start_s=start_s)
    if address == PHONE_ADDRESS and PhonePage.server is None:
        raise InputError(msg("Phones are switched off."))
    return link.open_camera() if address == PHONE_ADDRESS else open_camera(address)


class CameraView(AnchorLayout):
    """The newest frame of `source`, or why there is none. It neither reads nor closes the source."""

    def __init__(self, source: FrameSource | None = None, **options: Any) -> None:
        super().__init__(padding=dp(4), **options)
        self.source = source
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
        problem = self.source.problem if self.source else msg("No camera is chosen.")
        frame = self.source.latest() if self.source and not problem else None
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


class CameraPicker(Page):
    """Previews one camera at a time, as Android demands. `then` gets the open source, and must close it."""

    title = msg("Choose a camera")

    def __init__(self, then: Callable[[FrameSource], object]) -> None:
        super().__init__()
        self._then = then
        self._choices: list[CameraChoice] | None = None
        self._source: FrameSource | None = None
        self._address = self.chosen = ""
        self.app.worker.submit(list_cameras, self._offer)

    def build(self) -> Widget:
        cameras = [
            ListItem(
                "camera",
                each.name,
                partial(self._preview, each.address),
                selected=each.address == self._address,
            )
            for each in self._choices or ()
        ]
        remark = (
            msg("Looking for cameras")
            if self._choices is None
            else msg("This device has no camera of its own.")
        )
        phone = ListItem(
            "phone", msg("Use my phone"), self._use_phone, detail=msg("Any phone on the same Wi-Fi")
        )
        others = [
            phone,
            ListItem(
                "link", msg("Network camera"), self._ask_address, detail=msg("An MJPEG or RTSP address")
            ),
            ListItem("video", msg("Video file"), self._ask_video, detail=msg("A game that was filmed")),
        ]
        if ON_ANDROID:  # It has no permission for the network, and its OpenCV reads no video.
            others = []
        return Split(CameraView(self._source), Scroll(*cameras or [Notice(remark)], *others), 0.6, 0.38)

    def footer(self) -> list[Widget]:
        return [
            TextButton(
                msg("Use this camera"), self._accept, icon="check", kind="primary", disabled=not self._source
            )
        ]

    def on_close(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if self._source:
            self._source.close()
        self._source, self._address = None, ""

    def _offer(self, choices: list[CameraChoice]) -> None:
        self._choices = choices
        addresses = [choice.address for choice in choices]
        if self.parent and addresses and not self._source:
            last = self.app.settings.camera
            self._preview(last if last in addresses else addresses[0])
        self.refresh()

    def _preview(self, address: str) -> None:
        self._let_go()
        try:
            self._source, self._address = open_camera(address), address
        finally:
            self.refresh()

    def _ask_address(self) -> None:
        last = self.app.settings.camera
        dialogs.ask_text(
            msg("The camera's address"),
            self._preview,
            hint=msg("http:// or rtsp://"),
            text=last if "://" in last else "",
            longest=900,
        )

    def _use_phone(self) -> None:
        self._let_go()
        self.app.open("phone", on_camera=partial(self._hand_over, address=PHONE_ADDRESS))

    def _ask_video(self) -> None:
        self._let_go()
        files.open_file(msg("Choose a video"), VIDEO_SUFFIXES, self._play_video)

    def _play_video(self, path: Path) -> None:
        address = f"{VIDEO}{path.resolve()}"
        self._hand_over(open_address(address), address)

    def _accept(self) -> None:
        source, self._source = self._source, None
        if source:
            self._hand_over(source, self._address)

    def _hand_over(self, source: FrameSource, address: str) -> None:
        while self in self.app.pages:
            self.app.pop()
        self.chosen = address
        self._then(source)
        self.app.keep(replace(self.app.settings, camera="" if address.startswith(VIDEO) else address))

"""A frame's way from the worker's pixels to whichever flow is looking. See `page/alone/frames.js`."""

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np

from companion.cameras.source import Frame
from companion.flows.core.session import Session
from companion.web.standalone.cameras import PageFrames
from companion.web.standalone.stillness import Stillness, Window
from vision.arrays import Array

_TO_BGR = {"RGBA": cv2.COLOR_RGBA2BGR, "I420": cv2.COLOR_YUV2BGR_I420, "NV12": cv2.COLOR_YUV2BGR_NV12}


class Pixels(Protocol):
    """Levels that are still outside Python's memory."""

    width: int
    height: int
    corner: Sequence[int] | None
    """Left and top, if these are only a part of the frame."""
    format: str
    """`gray` for a thumbnail, else `RGBA`, or the planes `I420` or `NV12` in the colors of BT.601."""

    def copy_to(self, target: Array) -> None: ...


class FrameIntake:
    def __init__(self, session: Session) -> None:
        self._session, self._stillness = session, Stillness()
        self._time_s = 0.0

    def wants(self, taken_s: float, film: int) -> bool:
        """A frame has come from the camera, or from the video with the number `film`."""
        session, camera = self._session, self._session.camera
        if not isinstance(camera, PageFrames) or camera.number != film:
            return False
        had_problem, self._time_s = camera.problem, camera.time_of(taken_s)
        if had_problem:
            session.act(session.camera_changed)
        return camera.latest() is None or self.wants_later(0.0)

    def wants_later(self, later_s: float) -> bool:
        reader = self._session.frame_reader
        return reader is not None and reader.wants(self._time_s + later_s)

    def wanted_part(self, thumbnail: Pixels) -> Window | None:
        """Of the frame that was just wanted, in its thumbnail's cells. None if the last picture will do."""
        session, reader = self._session, self._session.frame_reader
        last = session.camera.latest() if session.camera else None
        flow = next((flow for flow in session.flows if flow.frame_reader is reader), session.page)
        region = flow.watched_region()
        lake = None if last is None or region is None else region / last.picture.shape[1::-1]
        return self._stillness.to_read(_array(thumbnail), lake, self._time_s, flow.sure_until_s())

    def take(self, pixels: Pixels | None) -> None:
        """The last picture stands in for whatever pixels are not given."""
        session, camera, reader = self._session, self._session.camera, self._session.frame_reader
        if not isinstance(camera, PageFrames):
            return
        if pixels and not pixels.corner:
            picture = picture_of(pixels)
        elif (last := camera.latest()) is None:
            return
        elif pixels and pixels.corner:
            picture, (left, top) = last.picture.copy(), pixels.corner
            picture_of(pixels, picture[top : top + pixels.height, left : left + pixels.width])
        else:
            picture = last.picture
        camera.keep(frame := Frame(picture, self._time_s))
        if reader:
            session.look(reader, camera, frame)()


def picture_of(pixels: Pixels, target: Array | None = None) -> Array:
    return cv2.cvtColor(_array(pixels), _TO_BGR[pixels.format], target)


def _array(pixels: Pixels) -> Array:
    height, width = pixels.height, pixels.width
    shapes = {"gray": (height, width), "RGBA": (height, width, 4)}
    levels = np.empty(shapes.get(pixels.format, (height * 3 // 2, width)), np.uint8)
    pixels.copy_to(levels.reshape(-1))
    return levels

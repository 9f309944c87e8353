"""A session as the page sees it: views as JSON, pictures and sounds by key, and commands coming back."""

import itertools
import secrets
from dataclasses import dataclass
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import cv2

from basics.shapes import decode
from calibration.photos import encode_jpeg, encode_png
from companion.art.tunes import TUNES, wave_file
from companion.flows.core.base import BaseFlow
from companion.flows.core.pictures import ART_FOLDER
from companion.flows.core.session import Session
from companion.flows.core.wire import command_from_json, to_json
from companion.household import diagnostics
from companion.web.file_dialogs import OfferFile, PickFiles
from companion.web.page_host import PageHost
from vision.arrays import Array

Json: TypeAlias = dict[str, Any]

PREVIEW_SIDE = 800
"""Pixels along the camera's picture, for a page that does not hold that camera itself."""

DEVICE = "device"
"""Stands where a flow's name would, when the page tells of itself."""


@dataclass(frozen=True)
class _Device:
    browser: str
    camera: str
    last_page_error: str


def _own_resource(key: str) -> bytes | None:
    """One of the app's drawings or tunes."""
    kind, _, name = key.partition(":")
    if kind == "sound":
        return wave_file(name) if name in TUNES else None
    return next((path.read_bytes() for path in ART_FOLDER.glob("*.png") if path.stem == name), None)


class Screen:
    """Used on the flows' thread only."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._run = secrets.token_hex(4)
        """Tells this run's flows and pictures from those of the run before."""
        self._names: WeakKeyDictionary[BaseFlow, str] = WeakKeyDictionary()
        self._numbers = itertools.count()
        self._shown: object = None
        self._views: list[Json] = []
        """The JSON of `_shown`. Comparing views is far quicker than making it again."""
        self._preview: tuple[Array | None, bytes] = None, b""

    def describe(self, language: str) -> Json:
        """`language` is the browser's. One that was chosen in the settings comes first."""
        session = self.session
        language = session.language if session.settings.language else language
        shown = (
            language,
            [(self._name(flow), session.view_of(flow)) for flow in (session.page, *session.dialogs)],
        )
        if shown != self._shown:
            self._shown, self._views = (
                shown,
                [{"flow": name, **to_json(view, language)} for name, view in shown[1]],
            )
            if isinstance(session.host, PageHost):
                self._views = session.host.as_picked(self._views)
        views = self._views
        return {"run": self._run, "language": language, "views": views, "at_home": len(session.flows) == 1}

    def send(self, flow_name: str, data: object) -> None:
        """A command for a flow that has left the front came too late. Raises MalformedError."""
        if flow_name == DEVICE:
            for name, fact in vars(decode(data, _Device, DEVICE)).items():
                diagnostics.note(name, fact)
        elif (flow := self._front(flow_name)) and (command := command_from_json(data, flow)):
            self.session.send(command, flow)

    def give_files(self, flow_name: str, files: list[tuple[str, bytes]]) -> None:
        if isinstance(flow := self._front(flow_name), PickFiles):
            self.session.act(lambda: flow.receive(files))

    def resource(self, key: str) -> bytes | None:
        """The file behind a key in a view or an effect, if it is still there."""
        kind = key.partition(":")[0]
        if kind in ("art", "sound"):
            return _own_resource(key)
        if kind == "camera":
            return self._camera_picture()
        if isinstance(front := self.session.flows[-1], OfferFile) and key == front.key:
            return front.data
        picture = self.session.picture(key)
        if picture is None or isinstance(picture, bytes):
            return picture
        return encode_png(picture) if picture.shape[2:] == (4,) else encode_jpeg(picture)

    def _name(self, flow: BaseFlow) -> str:
        if flow not in self._names:
            self._names[flow] = f"{self._run}-{next(self._numbers)}"
        return self._names[flow]

    def _front(self, name: str) -> BaseFlow | None:
        front = self.session.flows[-1]
        return front if self._name(front) == name else None

    def _camera_picture(self) -> bytes | None:
        frame = self.session.camera.latest() if self.session.camera else None
        if frame is None:
            return None
        if frame.picture is not self._preview[0]:
            scale = min(1, PREVIEW_SIDE / max(frame.picture.shape))
            self._preview = frame.picture, encode_jpeg(cv2.resize(frame.picture, None, fx=scale, fy=scale))
        return self._preview[1]

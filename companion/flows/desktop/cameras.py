"""Choosing a camera: the device's own, a phone, a stream or a video."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from basics.messages import msg
from companion.cameras.choices import CameraChoice, list_cameras
from companion.cameras.source import FrameSource
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Camera, Icon, Item, Notice, Page, Scroll, Split
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import JobQueue
from companion.flows.core.session import PHONE, VIDEO, Session

VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".webm", ".mkv", ".avi", ".zip")


@dataclass(frozen=True)
class Preview(Command):
    address: str


@dataclass(frozen=True)
class Use(Command):
    source: Literal["previewed", "phone", "network", "video"]


_OTHERS = (
    Item(msg("Use my phone"), Use("phone"), Icon("phone"), msg("Any phone on the same Wi-Fi")),
    Item(msg("Network camera"), Use("network"), Icon("link"), msg("An MJPEG or RTSP address")),
    Item(msg("Video file"), Use("video"), Icon("video"), msg("A game that was filmed")),
)


class CameraPicker(Flow):
    """Previews one camera at a time, as Android demands. `then` gets the open source, and must close it."""

    local = True

    def __init__(
        self, session: Session, then: Callable[[FrameSource, str], object], only_own: bool = False
    ) -> None:
        super().__init__(session)
        self._then, self._others = then, () if only_own else _OTHERS
        self._choices: list[CameraChoice] | None = None
        self._address = ""
        self.run(list_cameras, self._offer, queue=JobQueue.LONG)

    def view(self) -> Page:
        cameras: list[Block] = [
            Item(each.name, Preview(each.address), Icon("camera"), selected=each.address == self._address)
            for each in self._choices or ()
        ]
        remark = (
            msg("Looking for cameras")
            if self._choices is None
            else msg("This device has no camera of its own.")
        )
        body = Split((Camera(), Scroll((*(cameras or [Notice(remark)]), *self._others))), 0.6, 0.38)
        use = Button(msg("Use this camera"), Use("previewed"), "check", "primary", enabled=bool(self.preview))
        return Page(msg("Choose a camera"), body, footer=(use,))

    def on_close(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if self.preview:
            self.preview.close()
        self.preview, self._address = None, ""

    def _offer(self, choices: list[CameraChoice]) -> None:
        self._choices = choices
        addresses, last = [choice.address for choice in choices], self.session.settings.camera
        if addresses and not self.preview and self.session.page is self:
            self._open(last if last in addresses else addresses[0])

    def _open(self, address: str) -> None:
        self._let_go()
        self.preview, self._address = self.session.host.open_camera(address), address

    def _play_video(self, path: Path) -> None:
        address = f"{VIDEO}{path.resolve()}"
        self._hand_over(address, self.session.host.open_camera(address))
        self.session.keep(replace(self.session.settings, camera=""))

    def _hand_over(self, address: str, source: FrameSource) -> None:
        self.preview = None
        self.close()
        self._then(source, address)

    @handles
    def _preview(self, command: Preview) -> None:
        self._open(command.address)

    @handles
    def _use(self, command: Use) -> None:
        session, last = self.session, self.session.settings.camera
        if command.source == "network":
            title, hint = msg("The camera's address"), msg("http:// or rtsp://")
            prompts.ask_text(session, title, self._open, hint=hint, text=last * ("://" in last), longest=900)
        elif command.source == "phone":
            self._let_go()
            session.open("phone", on_camera=partial(self._hand_over, PHONE))
        elif command.source == "video":
            self._let_go()
            session.pick_file(msg("Choose a video"), VIDEO_SUFFIXES, self._play_video)
        elif self.preview:
            self._hand_over(self._address, self.preview)

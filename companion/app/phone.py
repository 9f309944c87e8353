"""The QR code that makes a phone the camera or a scoreboard."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import segno
from kivy.clock import Clock
from kivy.uix.widget import Widget

from basics.messages import joined, message_of, msg
from companion.app import theme
from companion.app.drawing.frames import FlowDialog, FlowPage
from companion.app.page import Page
from companion.app.running import running_app
from companion.app.widgets import Card, Notice, PictureView, Scroll, Split, Text, TextButton
from companion.cameras.source import FrameSource
from companion.web.server.advice import NO_CONNECTION_HELP, WARNING_HELP
from companion.web.server.link import Link
from companion.web.server.pairing import forget_phones
from vision.arrays import Picture

if TYPE_CHECKING:
    from companion.web.server.server import PhoneServer

POLL_S = 0.2
PIXELS_PER_MODULE = 12

link = Link()
"""The phones show the app's own session. The camera picker gets a phone's frames here."""


def qr_picture(text: str) -> Picture:
    dark = np.array(list(segno.make_qr(text).matrix_iter(scale=PIXELS_PER_MODULE)), bool)
    return np.where(dark, 0, 255).astype(np.uint8)[..., None].repeat(3, axis=2)


def _start_server() -> "PhoneServer":
    from companion.web.server.server import PhoneServer

    app = running_app()
    link.session, link.has_window = app.session, True
    link.is_covered = lambda: (
        not isinstance(app.page, FlowPage)
        or any(not isinstance(dialog, FlowDialog) for dialog in app.dialogs)
    )
    return PhoneServer(link)


class PhonePage(Page):
    """With `on_camera`, it waits for the phone's first picture and hands that camera over."""

    title = msg("Use my phone")

    server: ClassVar["PhoneServer | None"] = None
    """It outlives the page: phones stay joined until the user switches them off."""

    def __init__(self, on_camera: Callable[[FrameSource], object] | None = None) -> None:
        super().__init__()
        self._on_camera = on_camera
        self._camera = link.open_camera() if on_camera else None
        self._problem = ""
        self._polling = Clock.schedule_interval(self._poll, POLL_S)
        self._start()

    @classmethod
    def stop_server(cls) -> None:
        server, cls.server = cls.server, None
        if server:
            server.close()

    def build(self) -> Widget:
        if self.server is None:
            return Scroll(
                Notice(self._problem, tone="warning") if self._problem else Notice(msg("Getting ready"))
            )
        last_step = (
            msg(
                "Allow the camera, and prop the phone over the box. "
                "A second phone can join as the scoreboard."
            )
            if self._on_camera
            else msg("The phone shows what the app shows, and can do what it does.")
        )
        steps = (msg("Point the phone's camera at this code, and open the link."), WARNING_HELP, last_step)
        return Split(
            PictureView(qr_picture(self.server.url)),
            Scroll(
                Card(*(Text(joined([f"{number}.", step])) for number, step in enumerate(steps, 1))),
                Notice(NO_CONNECTION_HELP, "help"),
                Text(self.server.url, "small", color=theme.MUTED),
            ),
            0.45,
            0.42,
        )

    def footer(self) -> list[Widget]:
        if self._problem:
            return [TextButton(msg("Try again"), self._start, icon="again", kind="primary")]
        if self.server is None:
            return []
        return [
            TextButton(msg("Switch phones off"), self._switch_off, kind="plain"),
            *(
                []
                if self._on_camera
                else [TextButton(msg("Done"), self.app.pop, icon="check", kind="primary")]
            ),
        ]

    def on_close(self) -> None:
        self._polling.cancel()
        if self._camera:
            self._camera.close()

    def _start(self) -> None:
        self._problem = ""
        self.app.worker.submit(self._keep_server, self._started, self._failed)

    def _keep_server(self) -> None:
        """A server from before the computer changed networks could no longer be reached."""
        if self.server and not self.server.reachable:
            self.stop_server()
        PhonePage.server = self.server or _start_server()

    def _started(self, _nothing: None) -> None:
        self.app.bind(on_stop=_stop_with_app)
        self.refresh()

    def _failed(self, error: Exception) -> None:
        self._problem = message_of(error)
        self.refresh()

    def _switch_off(self) -> None:
        self.app.worker.submit(self.stop_server)
        self.app.worker.submit(forget_phones)
        self.app.pop()

    def _poll(self, _elapsed: float) -> None:
        if self._camera and self._on_camera and self._camera.latest() and self.app.page is self:
            camera, self._camera = self._camera, None
            self.app.pop()
            self._on_camera(camera)


def _stop_with_app(_app: object) -> None:
    PhonePage.stop_server()

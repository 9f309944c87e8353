"""For a computer with a window: the QR code that makes a phone the camera or a scoreboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import segno

from basics.messages import joined, message_of, msg
from companion.cameras.source import FrameSource
from companion.flows.core.blocks import Button, Card, Image, Notice, Page, Scroll, Split, Text, blocks
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.web.server.advice import NO_CONNECTION_HELP, WARNING_HELP
from companion.web.server.link import Link
from companion.web.server.pairing import forget_phones
from companion.web.server.server import PhoneServer
from vision.arrays import Picture

POLL_S = 0.2
PIXELS_PER_MODULE = 12


@lru_cache(maxsize=1)
def qr_picture(text: str) -> Picture:
    dark = np.array(list(segno.make_qr(text).matrix_iter(scale=PIXELS_PER_MODULE)), bool)
    return np.where(dark, 0, 255).astype(np.uint8)[..., None].repeat(3, axis=2)


class PhoneSwitch:
    """It outlives the page: phones stay joined until the user switches them off."""

    def __init__(self, session: Session) -> None:
        self.link = Link()
        self.link.session, self.link.has_window = session, True
        self.server: PhoneServer | None = None

    def switch_on(self) -> str:
        """Gives the address. A server from before the computer changed networks could not be reached."""
        if self.server and not self.server.reachable:
            self.close()
        self.server = self.server or PhoneServer(self.link)
        return self.server.url

    def close(self) -> None:
        server, self.server = self.server, None
        if server:
            server.close()


@dataclass(frozen=True)
class Switch(Command):
    on: bool


class PhonePage(Flow):
    """With `on_camera`, it waits for the phone's first picture and hands that camera over."""

    local = True

    def __init__(
        self, session: Session, switch: PhoneSwitch, on_camera: Callable[[FrameSource], object] | None = None
    ) -> None:
        super().__init__(session)
        self._phones, self._on_camera = switch, on_camera
        self._camera = switch.link.open_camera() if on_camera else None
        self._url = self._problem = ""
        self._switch(Switch(True))
        session.post(self._await_camera)

    def view(self) -> Page:
        title = msg("Use my phone")
        if self._problem:
            again = Button(msg("Try again"), Switch(True), "again", "primary")
            return Page(title, Scroll((Notice(self._problem, tone="warning"),)), footer=(again,))
        if not self._url:
            return Page(title, Scroll((Notice(msg("Getting ready")),)))
        last_step = (
            msg(
                "Allow the camera, and prop the phone over the box. "
                "A second phone can join as the scoreboard."
            )
            if self._on_camera
            else msg("The phone shows what the app shows, and can do what it does.")
        )
        steps = (msg("Point the phone's camera at this code, and open the link."), WARNING_HELP, last_step)
        words = (
            Card(tuple(Text(joined([f"{number}.", step])) for number, step in enumerate(steps, 1))),
            Notice(NO_CONNECTION_HELP, "help"),
            Text(self._url, "small", color="muted"),
        )
        footer = blocks(
            Button(msg("Switch phones off"), Switch(False), kind="plain"),
            None if self._on_camera else Button(msg("Done"), Back(), "check", "primary"),
        )
        code = Image(self.picture(qr_picture(self._url)))
        return Page(title, Split((code, Scroll(words)), 0.45, 0.42), footer=footer)

    def on_close(self) -> None:
        if self._camera:
            self._camera.close()

    def _await_camera(self) -> None:
        if not (self.is_open and self._camera and self._on_camera):
            return
        if self._camera.latest() and self.session.flows[-1] is self:
            camera, self._camera = self._camera, None
            self.close()
            self._on_camera(camera)
        else:
            self.session.post(self._await_camera, POLL_S)

    @handles
    def _switch(self, command: Switch) -> None:
        self._problem = ""
        if command.on:
            self.run(
                self._phones.switch_on,
                lambda url: setattr(self, "_url", url),
                lambda error: setattr(self, "_problem", message_of(error)),
            )
        else:
            self.session.run(self._phones.close)
            self.session.run(forget_phones)
            self.close()

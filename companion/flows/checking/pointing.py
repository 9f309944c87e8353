"""Takes test pictures with the camera, one after another."""

from collections.abc import Callable

from basics.messages import msg
from companion.flows.checking.taking import TakePhoto
from companion.flows.core.blocks import Button, Notice, Page, Scroll, Split
from companion.flows.core.commands import Back
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session

_WORDS = msg("Open a lid or two, and pull a token into view. Photograph the whole box, as in a game.")


class Pointing(Flow):
    def __init__(self, session: Session, then: Callable[[bytes], object]) -> None:
        super().__init__(session)
        self._then = then

    def view(self) -> Page:
        body = Split((self.session.camera_block(), Scroll((Notice(_WORDS, "camera"),))), 0.68, 0.7)
        footer = (
            Button(msg("Done"), Back(), "check", "quiet"),
            Button(msg("Take photo"), TakePhoto(), "camera", "primary"),
        )
        return Page(msg("Test my box"), body, footer=footer)

    def on_close(self) -> None:
        self.session.use_camera(None)

    def wanted_photo(self) -> str | None:
        return _WORDS

    def on_photo(self, data: bytes) -> None:
        if self.session.flows[-1] is self:
            self._then(data)

    @handles
    def _take(self, _command: TakePhoto) -> None:
        self.session.take_photo(self.on_photo)

"""The winner's picture, to look at and to pass on."""

from pathlib import Path

import numpy as np
from PIL import Image

from basics.files import atomic_write
from basics.messages import msg
from companion.app import theme
from companion.app.widgets import Text
from companion.flows.core import blocks, prompts
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.library.exports import file_stem
from companion.library.listing import Listing
from companion.library.poster import draw_poster


def _app_lettering(text: str, size: int) -> Image.Image:
    label = Text(f"{text} ", "title", color=theme.WHITE, compact=True, font_size=size)
    label.texture_update()
    mask = Image.frombytes("RGBA", label.texture.size, label.texture.pixels).getchannel("A")
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)  # Joined letters take less room than Kivy leaves them.
    return mask.crop((left, 0, right, mask.height))


class WinnerPage(Flow):
    def __init__(self, session: Session, game: Listing) -> None:
        super().__init__(session)
        self._name, self._poster = (
            f"{file_stem(game)}.png",
            draw_poster(game, session.language, _app_lettering),
        )
        self._pixels = np.asarray(self._poster)[..., ::-1]

    def view(self) -> blocks.Page:
        share = blocks.Button(msg("Save and share"), prompts.Choose(0), "share", "primary")
        return blocks.Page(msg("Winner's picture"), blocks.Image(self.picture(self._pixels)), footer=(share,))

    @handles
    def _share(self, _command: prompts.Choose) -> None:
        self.session.host.save_file(msg("Save the picture"), self._name, self._write)

    def _write(self, path: Path) -> None:
        with atomic_write(path) as stream:
            self._poster.save(stream, "PNG")

"""The winner's picture, to look at and to pass on."""

from pathlib import Path

import numpy as np
from kivy.uix.widget import Widget
from PIL import Image

from basics.files import atomic_write
from basics.messages import msg
from companion.app import files, theme
from companion.app.page import Page
from companion.app.widgets import PictureView, Text, TextButton
from companion.library.exports import file_stem
from companion.library.listing import Listing
from companion.library.poster import draw_poster


def _app_lettering(text: str, size: int) -> Image.Image:
    label = Text(f"{text} ", "title", color=theme.WHITE, compact=True, font_size=size)
    label.texture_update()
    mask = Image.frombytes("RGBA", label.texture.size, label.texture.pixels).getchannel("A")
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)  # Joined letters take less room than Kivy leaves them.
    return mask.crop((left, 0, right, mask.height))


class WinnerPage(Page):
    title = msg("Winner's picture")

    def __init__(self, game: Listing) -> None:
        super().__init__()
        self._name, self._poster = (
            f"{file_stem(game)}.png",
            draw_poster(game, self.app.session.language, _app_lettering),
        )

    def build(self) -> Widget:
        return PictureView(np.asarray(self._poster)[..., ::-1])

    def footer(self) -> list[Widget]:
        return [TextButton(msg("Save and share"), self._share, icon="share", kind="primary")]

    def _share(self) -> None:
        files.save_file(msg("Save the picture"), self._name, self._write)

    def _write(self, path: Path) -> None:
        with atomic_write(path) as stream:
            self._poster.save(stream, "PNG")

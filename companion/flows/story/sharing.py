"""Sending a finished game on, as a page or as a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from basics.files import write_bytes
from basics.messages import msg
from calibration.photos import encode_jpeg
from companion.flows.core.blocks import Image, Page
from companion.flows.core.flow import handles
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.play.ending import SHARE_BUTTONS, Form, Share
from companion.flows.play.match import Match
from companion.flows.story.page import story_page
from companion.flows.story.poster import draw_poster
from companion.flows.story.story import Story
from companion.flows.story.telling import Telling
from companion.library.exports import file_stem
from vision.arrays import Picture

QUALITY = 90
"""On JPEG's scale. Lettering stays crisp."""


class Sharing(Telling):
    """Shows the picture. With a `form`, it offers that at once."""

    def __init__(
        self, session: Session, game_id: str = "", match: Match | None = None, form: Form | None = None
    ) -> None:
        self._poster: Picture | None = None
        self._wanted = form
        super().__init__(session, game_id, match)

    def view(self) -> Page:
        title = msg("Send this game")
        if self._poster is None or self.story is None:
            return Page(title, Image(art("nessie")))
        return Page(title, Image(self.picture(self._poster), self.story.headline), footer=SHARE_BUTTONS)

    def on_box(self, story: Story) -> None:
        self.run(partial(draw_poster, story, self.session.language), self._show)

    def _show(self, poster: Picture) -> None:
        self._poster = poster
        if self._wanted:
            self._share(Share(self._wanted))

    @handles
    def _share(self, command: Share) -> None:
        story, poster, language = self.story, self._poster, self.session.language
        if story is None or poster is None:
            return

        def offer(title: str, suffix: str, data: Callable[[], bytes]) -> None:
            def write(path: Path) -> None:
                write_bytes(path, data(), overwrite=True)

            self.session.host.save_file(title, file_stem(story.listing) + suffix, write)

        if command.form is Form.PAGE:
            offer(msg("The story, as a web page"), ".html", lambda: story_page(story, language).encode())
        else:
            offer(msg("The game in one picture"), ".jpg", partial(encode_jpeg, poster, QUALITY))

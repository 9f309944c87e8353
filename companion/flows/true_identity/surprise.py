"""A secret from the app, with its picture for a witness who cannot read yet."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass

from basics.messages import msg
from companion.art.things import thing_picture
from companion.flows.core.blocks import Blocks, Button, Dialog, Image, Text, blocks
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.games.true_identity.words import nouns_in, pictured_nouns_in, same_word


@dataclass(frozen=True)
class Draw(Command):
    harder: bool = False


@dataclass(frozen=True)
class Take(Command):
    word: str


def secret_picture(flow: Flow, secret: str, size: float) -> Image | None:
    nouns = pictured_nouns_in(flow.session.language)
    thing = next((thing for noun, thing in nouns.items() if same_word(noun, secret)), None)
    return Image(flow.picture(thing_picture(thing)), secret, height=size, width=size) if thing else None


def secret_shown(flow: Flow, secret: str) -> Blocks:
    return blocks(secret_picture(flow, secret, 130), Text(secret, "title", align="center"))


class Surprise(Flow):
    is_dialog = True

    def __init__(self, session: Session, used: Collection[str], then: Callable[[str], object]) -> None:
        super().__init__(session)
        self._used, self._then, self._word = used, then, ""
        self._draw(Draw())

    def view(self) -> Dialog:
        buttons = (
            Button(msg("Another word"), Draw(), "again", "quiet"),
            Button(msg("Hide the secret"), Take(self._word), "check", "primary"),
        )
        harder = Button(msg("A harder word, with no picture"), Draw(harder=True), kind="plain")
        return Dialog(msg("Nessie is really..."), (*secret_shown(self, self._word), harder), buttons, "eye")

    @handles
    def _draw(self, command: Draw) -> None:
        pictured = list(pictured_nouns_in(self.session.language))
        harder = [noun for noun in nouns_in(self.session.language) if noun not in pictured]
        unwanted = {self._word, *self._used}
        self._word = random.choice(
            [noun for noun in (harder if command.harder else pictured) if noun not in unwanted]
        )

    @handles
    def _take(self, command: Take) -> None:
        if command.word == self._word:
            self.close()
            self._then(self._word)


class Peek(Flow):
    is_dialog = True

    def __init__(self, session: Session, secret: str) -> None:
        super().__init__(session)
        self._secret = secret

    def view(self) -> Dialog:
        ok = Button(msg("OK"), Back(), kind="primary")
        return Dialog(msg("Nessie is really..."), secret_shown(self, self._secret), (ok,), "eye")

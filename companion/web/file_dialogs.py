"""Choosing a file, saving one and following a link. A browser allows these only in the tap that asks."""

import mimetypes
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from basics.messages import msg
from companion.flows.core.blocks import Block, Dialog, Notice, Text, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.prompts import cancel_button
from companion.flows.core.session import Session


@dataclass(frozen=True)
class FileButton(Block):
    """Opens the browser's own chooser."""

    text: str
    suffixes: tuple[str, ...]
    many: bool


@dataclass(frozen=True)
class SaveButton(Block):
    """Saves the file behind `key`. Where the browser can share it, a second button does that."""

    text: str
    share_text: str
    key: str
    name: str
    media_type: str


@dataclass(frozen=True)
class HandedOver(Command):
    way: Literal["shared", "downloaded"]


@dataclass(frozen=True)
class LinkButton(Block):
    text: str
    address: str


class PickFiles(Flow):
    is_dialog = True

    def __init__(
        self,
        session: Session,
        title: str,
        suffixes: tuple[str, ...],
        many: bool,
        then: Callable[[list[tuple[str, bytes]]], object],
    ) -> None:
        super().__init__(session)
        button = FileButton(msg("Choose files") if many else msg("Choose a file"), suffixes, many)
        self._dialog, self._then = Dialog(title, (), (cancel_button(), button), "folder"), then

    def view(self) -> Dialog:
        return self._dialog

    def receive(self, files: list[tuple[str, bytes]]) -> None:
        """Each file's name and content."""
        self.close()
        if files:
            self._then(files)


class OfferFile(Flow):
    is_dialog = True

    def __init__(self, session: Session, title: str, name: str, data: bytes) -> None:
        super().__init__(session)
        self._title, self._name, self.data = title, name, data
        self.key = f"file:{secrets.token_hex(8)}"
        self._outcome: Notice | None = None

    def view(self) -> Dialog:
        media_type = mimetypes.guess_type(self._name)[0] or "application/octet-stream"
        save = SaveButton(msg("Save the file"), msg("Share"), self.key, self._name, media_type)
        content = blocks(Text(self._name), self._outcome, save)
        return Dialog(self._title, content, (cancel_button(msg("Close")),), "export")

    @handles
    def _confirm(self, command: HandedOver) -> None:
        words = msg("The file was passed on.") if command.way == "shared" else msg("It is in your downloads.")
        self._outcome = Notice(words, tone="good")


class OfferLink(Flow):
    is_dialog = True

    def __init__(self, session: Session, address: str, title: str = msg("This goes to another site")) -> None:
        super().__init__(session)
        self._address, self._title = address, title

    def view(self) -> Dialog:
        where = Text(self._address.partition("?")[0], "small", color="muted")
        buttons = cancel_button(msg("Close")), LinkButton(msg("Open the link"), self._address)
        return Dialog(self._title, (where,), buttons, "link")

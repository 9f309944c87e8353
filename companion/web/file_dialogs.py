"""Choosing a file, saving one and following a link. A browser allows these only in the tap that asks."""

from collections.abc import Callable
from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import Block, Dialog, Text
from companion.flows.core.flow import Flow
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
    """Downloads the dialog's file."""

    text: str
    name: str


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

    def view(self) -> Dialog:
        buttons = cancel_button(msg("Close")), SaveButton(msg("Save the file"), self._name)
        return Dialog(self._title, (Text(self._name),), buttons, "export")


class OfferLink(Flow):
    is_dialog = True

    def __init__(self, session: Session, address: str) -> None:
        super().__init__(session)
        self._address = address

    def view(self) -> Dialog:
        where = Text(self._address.partition("?")[0], "small", color="muted")
        buttons = cancel_button(msg("Close")), LinkButton(msg("Open the link"), self._address)
        return Dialog(msg("This goes to another site"), (where,), buttons, "link")

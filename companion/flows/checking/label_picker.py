"""Asks what a token really is."""

from collections.abc import Sequence
from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import Block, Dialog, Grid, Icon, Image, Item, Tile, blocks
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.pictures import Pixels
from companion.flows.core.prompts import Choose, cancel_button
from companion.flows.core.session import Session

WHAT_IS_THIS = msg("What is this?")


@dataclass(frozen=True, eq=False)
class Choice:
    text: str
    picture: Pixels | str | Icon
    """A string is the key of one of the app's drawings. An icon makes it a row under the others."""
    action: Action
    selected: bool = False
    circle: bool = True


class LabelPicker(Flow):
    is_dialog = True

    def __init__(
        self, session: Session, face: Pixels | None, choices: Sequence[Choice], title: str = WHAT_IS_THIS
    ) -> None:
        super().__init__(session)
        self._face, self._choices, self._title = face, choices, title

    def view(self) -> Dialog:
        tiles: list[Block] = []
        rows: list[Block] = []
        for index, choice in enumerate(self._choices):
            if isinstance(choice.picture, Icon):
                rows.append(
                    Item(choice.text, Choose(index), choice.picture, color="foam", selected=choice.selected)
                )
                continue
            key = choice.picture if isinstance(choice.picture, str) else self.picture(choice.picture)
            picture = Image(
                key, height=76 if self._face is None else 48, tablet_height=76, circle=choice.circle
            )
            tiles.append(Tile(choice.text, Choose(index), picture, "foam", selected=choice.selected))
        face = (
            None
            if self._face is None
            else Image(self.picture(self._face), height=104, tablet_height=150, circle=True)
        )
        return Dialog(self._title, blocks(face, Grid(tuple(tiles), 84, 3, gap=6), *rows), (cancel_button(),))

    @handles
    def _choose(self, command: Choose) -> None:
        if 0 <= command.index < len(self._choices):
            self.close()
            self._choices[command.index].action()

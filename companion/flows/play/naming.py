"""Asking for a player's color or name."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from basics.messages import msg
from basics.wording import one_line
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Dialog, Field, Grid, Tile, badge, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.games.colors import color_name
from companion.household.settings import LONGEST_NAME


@dataclass(frozen=True)
class PickColor(Command):
    color: str


@dataclass(frozen=True)
class PickName(Command):
    name: str | None = None
    """None for what has been typed."""


class ColorPicker(Flow):
    is_dialog = True

    def __init__(
        self, session: Session, colors: Sequence[str], chosen: str, then: Callable[[str], object]
    ) -> None:
        super().__init__(session)
        self._colors, self._chosen, self._then = colors, chosen, then

    def view(self) -> Dialog:
        tiles = tuple(
            Tile(
                color_name(color), PickColor(color), badge(color, 44), "foam", selected=color == self._chosen
            )
            for color in self._colors
        )
        return Dialog(msg("Choose a color"), (Grid(tiles, 88),), (prompts.cancel_button(),))

    @handles
    def _pick(self, command: PickColor) -> None:
        self.close()
        if command.color in self._colors and command.color != self._chosen:
            self._then(command.color)


class NamePicker(Flow):
    """Offers the household's names. An empty name means that the player goes by their color."""

    is_dialog = True

    def __init__(
        self, session: Session, name: str, taken: Collection[str], then: Callable[[str], object]
    ) -> None:
        super().__init__(session)
        self._typed, self._taken, self._then = name, taken, then
        self._offers = [known for known in session.settings.names if known != name and known not in taken]

    def view(self) -> Dialog:
        field = Field(
            msg("Name"),
            self._typed,
            prompts.Type(),
            on_enter=PickName(),
            longest=LONGEST_NAME,
            focus=not self._offers,
        )
        offers = tuple(Button(name, PickName(name), kind="quiet") for name in self._offers)
        buttons = prompts.cancel_button(), Button(msg("OK"), PickName(), kind="primary")
        return Dialog(
            msg("Who is playing?"), blocks(field, Grid(offers, 130) if offers else None), buttons, "person"
        )

    @handles
    def _type(self, command: prompts.Type) -> None:
        self._typed = command.value[:LONGEST_NAME]

    @handles
    def _pick(self, command: PickName) -> None:
        name = one_line(self._typed if command.name is None else command.name)[:LONGEST_NAME]
        self.close()
        if name and name in self._taken:
            prompts.tell(
                self.session, msg("That name is taken"), msg("Each player needs a name of their own.")
            )
        else:
            self._then(name)

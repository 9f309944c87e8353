"""What a tap on the scoreboard offers: a player's turn, name, color and seat, and the parts on their tile."""

from dataclasses import dataclass
from functools import partial

from basics.labels import PARTS
from basics.messages import msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Column, Dialog, Row, Text, badge
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.looks import LOOKS
from companion.flows.play.boxes import OpenBox
from companion.flows.play.guidance import headline_name
from companion.flows.play.match import Match
from companion.flows.play.naming import ColorPicker, NamePicker
from companion.flows.play.own_parts import OwnParts
from companion.flows.play.tokens import camera_tile, token_image, token_name
from companion.games.finding_nessie.moves import (
    DropOut,
    GivePart,
    GiveTurn,
    NamePart,
    Recolor,
    Rename,
    Reseat,
    TakePart,
)
from companion.games.finding_nessie.part_names import given_name
from companion.games.finding_nessie.setup import PLAYER_COUNTS
from companion.games.finding_nessie.state import Phase
from companion.tracking.status import WrongColors


@dataclass(frozen=True)
class TapPlayer(Command):
    color: str


@dataclass(frozen=True)
class TapSquare(Command):
    color: str
    part: str


@dataclass(frozen=True)
class SetPart(Command):
    part: str
    held: bool


@dataclass(frozen=True)
class NameIt(Command):
    pass


def open_player(match: Match, color: str) -> None:
    state, play = match.state, match.game.play
    if color not in state.playing:
        return
    under_way, movable = state.phase is not Phase.OVER, len(state.playing) > min(PLAYER_COUNTS)
    turn = msg("It is my turn") if state.turns else msg("I go first")
    offers: list[tuple[bool, str | Block, str, Action]] = [
        (under_way, badge(color, 36), turn, partial(play, GiveTurn(color))),
        (True, "edit", msg("Change my name"), partial(_ask_name, match, color)),
        (True, "swap", msg("Change my color"), partial(_ask_color, match, color)),
        (under_way and movable, "up", msg("Sit earlier"), partial(_change_seat, match, color, -1)),
        (under_way and movable, "down", msg("Sit later"), partial(_change_seat, match, color, 1)),
        (under_way and movable, "close", msg("Drop out"), partial(_confirm_dropping_out, match, color)),
    ]
    prompts.menu(
        match.session,
        headline_name(state, color),
        [prompts.Option(*offer[1:]) for offer in offers if offer[0]],
    )


def _ask_name(match: Match, color: str) -> None:
    setup, session = match.state.setup, match.session
    name = setup.players[setup.colors.index(color)].name

    def rename(new: str) -> None:
        match.game.play(Rename(color, new or color.capitalize()))
        session.keep(session.settings.remembering([new] if new else []))

    taken = [setup.name(other) for other in setup.colors if other != color]
    session.push(NamePicker(session, "" if name == color.capitalize() else name, taken, rename))


def _ask_color(match: Match, color: str) -> None:
    colors = match.box.colors if match.box else tuple(LOOKS)
    match.session.push(
        ColorPicker(match.session, colors, color, lambda new: match.game.play(Recolor(color, new)))
    )


def _change_seat(match: Match, color: str, step: int) -> None:
    seats = list(match.state.playing)
    if color in seats:
        here = seats.index(color)
        there = (here + step) % len(seats)
        seats[here], seats[there] = seats[there], seats[here]
        match.game.play(Reseat(tuple(seats)))


def _confirm_dropping_out(match: Match, color: str) -> None:
    text = msg(
        "{name}, take your diver off the lake. The others play on.", name=match.state.setup.name(color)
    )
    prompts.confirm(
        match.session, msg("Drop out?"), text, msg("Drop out"), partial(match.game.play, DropOut(color))
    )


def color_changes(match: Match, wrong: WrongColors) -> list[Recolor]:
    """Players whose diver is not on the lake take, in order, those that are nobody's."""
    spare = [color for color in wrong.seen if color not in match.state.setup.colors]
    return [Recolor(old, new) for old, new in zip(wrong.missing, spare, strict=False)]


class PartDialog(Flow):
    """The second of the two taps. A finger that missed its square on a small tile can choose again here."""

    is_dialog = True

    def __init__(self, match: Match, tap: TapSquare) -> None:
        super().__init__(match.session)
        self._match, self._seat, self._part = match, match.state.setup.colors.index(tap.color), tap.part

    @property
    def _color(self) -> str:
        return self._match.state.setup.colors[self._seat]

    def view(self) -> Dialog:
        color, part, pictures = self._color, self._part, self._match.pictures
        parts = self._match.state.tile(color)
        if part in parts:
            words = msg("Take this part off the tile?")
            button = Button(msg("Take it off"), SetPart(part, False), "minus", "primary")
        else:
            words = msg("Put this part on the tile?")
            button = Button(msg("Put it on"), SetPart(part, True), "plus", "primary")
        asking = Row(
            (
                token_image(self, pictures, part, 72),
                Column((Text(token_name(part, pictures.names), "strong"), Text(words)), gap=0),
            )
        )
        tile = camera_tile(
            self, color, parts, pictures, 160, {each: TapSquare(color, each) for each in PARTS}
        )
        return Dialog(
            headline_name(self._match.state, color),
            (asking, tile, Button(msg("Name this part"), NameIt(), "edit", "quiet")),
            (prompts.cancel_button(), button),
            "camera",
        )

    @handles
    def _tap_square(self, command: TapSquare) -> None:
        if command.part in PARTS:
            self._part = command.part

    @handles
    def _name_it(self, _command: NameIt) -> None:
        match = self._match

        def take(box: OpenBox | None, names: tuple[str, ...]) -> None:
            match.box = box
            renamed = [
                part
                for part in PARTS
                if given_name(part, names) != given_name(part, match.state.setup.part_names)
            ]
            for count, part in enumerate(renamed):
                match.game.play(NamePart(part, given_name(part, names)), joined=count > 0)

        self.close()
        self.session.push(OwnParts(self.session, match.box, match.state.setup.part_names, take, self._part))

    @handles
    def _set_part(self, command: SetPart) -> None:
        self.close()
        self._match.game.play((GivePart if command.held else TakePart)(self._color, command.part))

"""Showing tokens and camera tiles, and choosing a token."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from basics.messages import msg, msg_in
from companion.flows.core.blocks import Dialog, Grid, Image, Tile
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.looks import look_of
from companion.flows.core.pictures import art
from companion.flows.core.prompts import cancel_button
from companion.flows.core.session import Session
from companion.flows.play.blocks import CameraTile, Square
from companion.games.finding_nessie.setup import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from companion.household.box_pictures import BoxPictures

WORTH_A_TAP = (*PARTS, LUCKY_FISH, LOOKALIKE)


@dataclass(frozen=True)
class PickToken(Command):
    label: str


def token_name(label: str) -> str:
    if label in PARTS:
        return msg("Part {number}", number=PARTS.index(label) + 1)
    names = {
        LUCKY_FISH: msg("Lucky fish"),
        LOOKALIKE: msg("Look-alike"),
        NOTHING: msg_in("a token", "Nothing"),
    }
    return names.get(label, label.replace("-", " ").capitalize())


def token_image(flow: Flow, pictures: BoxPictures, label: str, size: float) -> Image:
    key = flow.picture(pictures.tokens[label]) if label in pictures.tokens else art(label)
    return round_image(key, size)


def round_image(key: str, size: float, label: str = "") -> Image:
    return Image(key, label, height=size, width=size, circle=True)


def token_grid(
    flow: Flow, pictures: BoxPictures, labels: Sequence[str], selected: Collection[str] = (), most: int = 4
) -> Grid:
    """Each sends `PickToken`. Every look-alike is shown, so that a child can find the very one they see."""
    tiles = []
    for label in labels:
        images = [token_image(flow, pictures, label, 52)]
        if label == LOOKALIKE and pictures.lookalikes:
            images = [round_image(flow.picture(face), 52) for face in pictures.lookalikes]
        tiles += [
            Tile(token_name(label), PickToken(label), image, "sand", selected=label in selected)
            for image in images
        ]
    return Grid(tuple(tiles), 84, most, gap=6)


def camera_tile(
    flow: Flow,
    color: str,
    parts: Collection[str],
    pictures: BoxPictures,
    height: float | None = None,
    commands: Mapping[str, Command] | None = None,
) -> CameraTile:
    squares = tuple(
        Square(
            part,
            flow.picture(pictures.squares[part]) if part in parts else None,
            token_name(part),
            (commands or {}).get(part),
        )
        for part in PARTS
    )
    return CameraTile(look_of(color)[0], squares, pictures.columns, height)


class TokenPicker(Flow):
    is_dialog = True

    def __init__(
        self,
        session: Session,
        title: str,
        pictures: BoxPictures,
        then: Callable[[str], object],
        labels: Sequence[str] = WORTH_A_TAP,
    ) -> None:
        super().__init__(session)
        self._title, self._pictures, self._then, self._labels = title, pictures, then, labels

    def view(self) -> Dialog:
        return Dialog(
            self._title, (token_grid(self, self._pictures, self._labels),), (cancel_button(),), "search"
        )

    @handles
    def _pick(self, command: PickToken) -> None:
        self.close()
        self._then(command.label)

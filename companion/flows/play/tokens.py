"""Showing tokens and camera tiles, and choosing a token."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from basics.labels import LOOKALIKE, LUCKY_FISH, PARTS
from basics.messages import msg
from companion.flows.core.blocks import Block, Column, Dialog, Grid, Image, TapCard, Text, Tile
from companion.flows.core.commands import Command
from companion.flows.core.figure import Bitmap, Figure, Rect, Region, Symbol
from companion.flows.core.flow import Flow, handles
from companion.flows.core.looks import faded, look_of, mix
from companion.flows.core.pictures import art
from companion.flows.core.prompts import cancel_button
from companion.flows.core.session import Session
from companion.games.finding_nessie.part_names import token_name as token_name
from companion.household.box_pictures import BoxPictures

WORTH_A_TAP = (*PARTS, LUCKY_FISH, LOOKALIKE)

TILE_RIM = 0.09
"""The frame of a camera tile, in squares."""


@dataclass(frozen=True)
class PickToken(Command):
    label: str


def token_image(flow: Flow, pictures: BoxPictures, label: str, size: float) -> Image:
    return round_image(flow.picture(pictures.tokens[label]) if label in pictures.tokens else art(label), size)


def round_image(key: str, size: float, label: str = "") -> Image:
    return Image(key, label, height=size, width=size, circle=True)


def token_grid(
    flow: Flow, pictures: BoxPictures, labels: Sequence[str], selected: Collection[str] = ()
) -> Block:
    """Each sends `PickToken`. Every look-alike is shown, so that a child can find the very one they see."""
    many = LOOKALIKE in labels and len(pictures.lookalikes) > 1
    tiles = tuple(
        Tile(
            token_name(label, pictures.names),
            PickToken(label),
            token_image(flow, pictures, label, 52),
            "sand",
            selected=label in selected,
        )
        for label in labels
        if not (many and label == LOOKALIKE)
    )
    if not many:
        return Grid(tiles, 84, 4, gap=6)
    lookalikes = tuple(
        TapCard(token_name(LOOKALIKE), PickToken(LOOKALIKE), (round_image(flow.picture(face), 52),), "foam")
        for face in pictures.lookalikes
    )
    return Column(
        (Grid(tiles, 84, 4, gap=6), Text(msg("Look-alikes"), "strong"), Grid(lookalikes, 84, 3, gap=4)), gap=6
    )


def camera_tile(
    flow: Flow,
    color: str,
    parts: Collection[str],
    pictures: BoxPictures,
    height: float | None = None,
    commands: Mapping[str, Command] | None = None,
) -> Figure:
    keys = {part: flow.picture(pictures.squares[part]) for part in PARTS if part in parts}
    return tile_figure(color, keys, pictures.columns, height, commands)


def tile_figure(
    color: str,
    keys: Mapping[str, str],
    columns: int = 3,
    height: float | None = None,
    commands: Mapping[str, Command] | None = None,
) -> Figure:
    """Six squares in a frame of the diver's color. `keys` has the picture of each part that is found."""
    return _tile_figure(color, tuple(keys.items()), columns, height, tuple((commands or {}).items()))


@lru_cache(maxsize=16)
def _tile_figure(
    color: str,
    found: tuple[tuple[str, str], ...],
    columns: int,
    height: float | None,
    sent: tuple[tuple[str, Command], ...],
) -> Figure:
    """A tile is in every view of a game, and seldom changes."""
    keys, commands = dict(found), dict(sent)
    size = columns + 2 * TILE_RIM, len(PARTS) // columns + 2 * TILE_RIM
    squares = []
    for index, part in enumerate(PARTS):
        center = TILE_RIM + index % columns + 0.5, TILE_RIM + index // columns + 0.5
        shade = mix("ink", "water", 0.45 if (index % columns + index // columns) % 2 else 0.25)
        gap = Rect(center, (1, 1), shade), Symbol("help", center, 0.5, faded("white", 0.25))
        shapes = (Bitmap(keys[part], center, (1, 1)),) if part in keys else gap
        squares.append(Region(part, center, (1, 1), shapes, token_name(part), commands.get(part)))
    middle = size[0] / 2, size[1] / 2
    frame = Rect(middle, size, look_of(color)[0], 2 * TILE_RIM)
    seams = Rect(middle, (columns, len(PARTS) // columns), "ink")
    return Figure(size, (frame, seams, *squares), height=height)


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

"""A finished game of Finding Nessie on the lake: one turn of it, or everywhere that a part turned up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.errors import InputError
from calibration.photos import decode_photo
from companion.app import theme
from companion.app.history.finds import Found
from companion.app.nessie.camera_tile import CameraTile
from companion.app.nessie.lake_map import LakeMap, Mark
from companion.app.page import Page
from companion.app.widgets import (
    Card,
    Column,
    Grid,
    Notice,
    PictureView,
    PlayerChip,
    Row,
    Scroll,
    Split,
    Tappable,
    Text,
    Tile,
    art,
)
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import State
from companion.games.finding_nessie.story import Steps, label_words
from companion.household.box_pictures import BoxPictures
from vision.arrays import Array
from vision.box import FACE_SIZE

MAX_PICTURE_PIXELS = 1_000_000
"""A token's picture has about a hundredth of this. An imported one could claim any size."""


@lru_cache(maxsize=256)
def _picture(label: str, jpeg: bytes | None) -> Array:
    """The camera's own picture. The app's drawing stands in where there is none that can be shown."""
    if jpeg:
        with suppress(InputError):
            return decode_photo(jpeg, label, FACE_SIZE, max_pixels=MAX_PICTURE_PIXELS).picture
    return art(label)


def _token(found: Found, size: float) -> Widget:
    return PictureView(_picture(found.label, found.jpeg), height=size, width=size, circle=True)


def _part_marks(finds: Sequence[Found]) -> dict[int, Mark]:
    """Where several parts were found in one area, the latest shows."""
    latest = {found.area: found for found in finds if found.label in PARTS and found.area is not None}
    return {
        area: Mark(theme.FOAM, picture=_picture(found.label, found.jpeg)) for area, found in latest.items()
    }


def lake_after(steps: Steps, finds: Sequence[Found], turn: int) -> Widget:
    """The divers, the parts found so far, and the turn's own area lit up."""
    state = next((step.state for step in reversed(steps) if len(step.state.turns) <= turn), steps[0].state)
    marks = _part_marks([found for found in finds if found.turn <= turn])
    for color, area in state.divers.items():
        if area is not None:
            marks[area] = Mark(divers=(*marks.get(area, Mark()).divers, color))
    if state.turns and (area := state.turns[-1].area) is not None:
        marks[area] = replace(marks.get(area, Mark()), color=theme.SUN)
    return LakeMap(state.setup.lake, marks)


def turn_finds(finds: Sequence[Found], turn: int) -> Widget | None:
    cells = [
        Column(_token(found, 64), Text(label_words(found.label), "small", align="center"), spacing=0)
        for found in finds
        if found.turn == turn
    ]
    return Grid(*cells, cell=80) if cells else None


def camera_tiles(final: State, turn: int, pictures: BoxPictures) -> Widget:
    """Cut from the last state, so that a find counts from its dive, however late it was confirmed."""
    state = replace(final, turns=final.turns[:turn])
    cards = [
        Card(
            PlayerChip(state.setup.name(color), color, size=26, style="small", one_line=True),
            CameraTile(color, state.tile(color), pictures.squares, columns=pictures.columns, height=72),
            spacing=dp(4),
        )
        for color in state.setup.colors
    ]
    return Grid(*cards, cell=130, most=2)


class FindsPage(Page):
    title = "Where was Nessie?"

    def __init__(self, final: State, finds: Sequence[Found]) -> None:
        super().__init__()
        self._setup, self._finds = final.setup, [found for found in finds if found.label in PARTS]
        self._part: str | None = None

    def build(self) -> Widget:
        finds = [found for found in self._finds if self._part in (None, found.label)]
        self._marks = _part_marks(finds)
        self._lake = LakeMap(self._setup.lake, self._marks)
        buttons = Grid(*map(self._part_button, PARTS), cell=72, most=3, spacing=dp(6))
        below = map(self._row, finds) if self._part else [Notice("Tap a part to see each time it was found.")]
        return Split(self._lake, Scroll(buttons, *below), 0.55, 0.5)

    def _part_button(self, part: str) -> Widget:
        jpeg = next((found.jpeg for found in self._finds if found.label == part and found.jpeg), None)
        choose, chosen = partial(self._choose, part), part == self._part
        return Tile(_picture(part, jpeg), "", choose, size=48, name=label_words(part), selected=chosen)

    def _row(self, found: Found) -> Widget:
        who = PlayerChip(self._setup.name(found.player), found.player, size=28, one_line=True)
        words = f"Turn {found.turn}, {'area not seen' if found.area is None else f'area {found.area}'}"
        row = Row(_token(found, 56), Column(who, Text(words), spacing=0))
        return Tappable(row, name=words, on_tap=partial(self._light_up, found.area))

    def _light_up(self, area: int | None) -> None:
        lit = {each: replace(mark, color=theme.SUN) for each, mark in self._marks.items() if each == area}
        self._lake.show(self._marks | lit)

    def _choose(self, part: str) -> None:
        self._part = None if part == self._part else part
        self.refresh()

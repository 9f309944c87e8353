"""A finished game of Finding Nessie on the lake: one turn of it, or everywhere that a part turned up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from basics.errors import InputError
from basics.labels import PARTS
from basics.messages import msg
from calibration.photos import decode_photo
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Card,
    Column,
    Grid,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    Split,
    TapCard,
    Text,
    badge,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.play.boxes import OpenBox
from companion.flows.play.lake import MAY_DIVE, Mark, divers_on, lake_map
from companion.flows.play.tokens import camera_tile, round_image, token_name
from companion.flows.story.finds import Found, finds_of, foul_pictures
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.story import Steps
from companion.household.box_pictures import own_pictures
from companion.library.rows import Pictures
from vision.arrays import Picture

MAX_PICTURE_PIXELS = 4_000_000
"""Far more than the picture of a token or a foul has. An imported one could claim any size."""
LONGEST_SIDE = 512
"""Pixels."""


class Souvenirs:
    """What a finished game left behind, with the camera's pictures. Making one is slow."""

    def __init__(self, steps: Steps, pictures: Pictures) -> None:
        self.steps, self.final = steps, steps[-1].state
        self.finds = finds_of(steps, pictures)
        self.box: OpenBox | None = None
        """Once it is set, its own lake, tile and tokens replace the app's drawings."""
        self._fouls = foul_pictures(steps, pictures)
        self._own = own_pictures()
        self._decoded: dict[bytes | None, Picture] = {}
        for jpeg in {found.jpeg for found in self.finds} | {jpeg for _, jpeg in self._fouls}:
            with suppress(InputError):
                self._decoded[jpeg] = decode_photo(
                    jpeg or b"", "", LONGEST_SIDE, max_pixels=MAX_PICTURE_PIXELS
                ).picture

    def key(self, flow: Flow, label: str, jpeg: bytes | None) -> str:
        """The camera's own picture, or else the box's, or else the app's drawing."""
        picture = self._decoded.get(jpeg, self.box.pictures.tokens.get(label) if self.box else None)
        return art(label) if picture is None else flow.picture(picture)

    def part_marks(self, flow: Flow, finds: Sequence[Found]) -> dict[int, Mark]:
        """Every different part that was found in an area shows there."""
        keys: dict[int, dict[str, str]] = {}
        for found in finds:
            if found.label in PARTS and found.area is not None:
                keys.setdefault(found.area, {})[found.label] = self.key(flow, found.label, found.jpeg)
        return {area: Mark("foam", pictures=tuple(parts.values())) for area, parts in keys.items()}

    def lake_after(self, flow: Flow, turn: int) -> Block:
        """The divers, the parts found so far, and the turn's own area lit up."""
        states = [step.state for step in self.steps]
        state = next((state for state in reversed(states) if len(state.turns) <= turn), states[0])
        marks = self.part_marks(flow, [found for found in self.finds if found.turn <= turn])
        for area in state.setup.areas:
            if divers := divers_on(state.divers, area):
                marks[area] = Mark(divers=divers)
        if state.turns and (opened := state.turns[-1].area) is not None:
            marks[opened] = replace(marks.get(opened, Mark()), color=MAY_DIVE)
        return lake_map(flow, state.setup, self.box, marks)

    def seen_in(self, flow: Flow, turn: int) -> Blocks:
        """The turn's finds, and the pictures of its fouls."""
        cells = tuple(
            Column(
                (
                    round_image(self.key(flow, found.label, found.jpeg), 64),
                    Text(token_name(found.label), "small", align="center"),
                ),
                gap=0,
            )
            for found in self.finds
            if found.turn == turn
        )
        fouls = (
            Image(flow.picture(self._decoded[jpeg]), msg("The camera's picture of the foul"), height=160)
            for number, jpeg in self._fouls
            if number == turn and jpeg in self._decoded
        )
        return (*([Grid(cells, 96)] if cells else ()), *fouls)

    def camera_tiles(self, flow: Flow, turn: int) -> Block:
        """Cut from the last state, so that a find counts from its dive, however late it was confirmed."""
        last = turn >= len(self.final.turns)
        state = self.final if last else replace(self.final, turns=self.final.turns[:turn], gifts=())
        pictures = self.box.pictures if self.box else self._own
        cards = (
            Card(
                (
                    Row((badge(color, 26), Text(state.setup.name(color), "small", one_line=True)), gap=6),
                    camera_tile(flow, color, state.tile(color), pictures, 72),
                ),
                gap=4,
            )
            for color in state.setup.colors
        )
        return Grid(tuple(cards), 130, 2)


@dataclass(frozen=True)
class ShowPart(Command):
    part: str


@dataclass(frozen=True)
class LightUp(Command):
    area: int | None


class FindsFlow(Flow):
    def __init__(self, session: Session, souvenirs: Souvenirs) -> None:
        super().__init__(session)
        self._souvenirs = souvenirs
        self._finds = [found for found in souvenirs.finds if found.label in PARTS]
        self._part: str | None = None
        self._lit: int | None = None

    def view(self) -> Page:
        finds = [found for found in self._finds if self._part in (None, found.label)]
        marks = self._souvenirs.part_marks(self, finds)
        if self._lit is not None and self._lit in marks:
            marks[self._lit] = replace(marks[self._lit], color=MAY_DIVE)
        lake = lake_map(self, self._souvenirs.final.setup, self._souvenirs.box, marks)
        buttons = Grid(tuple(map(self._part_button, PARTS)), 72, 3, gap=6)
        below = (
            map(self._row, finds)
            if self._part
            else [Notice(msg("Tap a part to see each time it was found."))]
        )
        return Page(msg("Where was Nessie?"), Split((lake, Scroll((buttons, *below))), 0.55, 0.5))

    def _part_button(self, part: str) -> Block:
        jpeg = next((found.jpeg for found in self._finds if found.label == part and found.jpeg), None)
        image = round_image(self._souvenirs.key(self, part, jpeg), 48)
        return TapCard(label_words(part), ShowPart(part), (image,), selected=part == self._part)

    def _row(self, found: Found) -> Block:
        name = Text(self._souvenirs.final.setup.name(found.player), "strong", one_line=True)
        words = msg("Turn {turn}, area not seen") if found.area is None else msg("Turn {turn}, area {area}")
        words = words.fill(turn=found.turn, area=found.area)
        image = round_image(self._souvenirs.key(self, found.label, found.jpeg), 56)
        lines = Column((Row((badge(found.player, 28), name), gap=6), Text(words)), gap=0)
        return TapCard(words, LightUp(found.area), (Row((image, lines)),))

    @handles
    def _show_part(self, command: ShowPart) -> None:
        self._part, self._lit = None if command.part == self._part else command.part, None

    @handles
    def _light_up(self, command: LightUp) -> None:
        self._lit = command.area

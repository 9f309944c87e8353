"""Shows the app's reading of one picture, which the owner confirms or corrects by tap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from basics.labels import PARTS
from basics.messages import joined, msg
from calibration.names import GAME_LABELS
from companion.evaluation.labels import Scene
from companion.evaluation.results import Results
from companion.flows.checking.bench import Seen
from companion.flows.checking.crop import Crop
from companion.flows.checking.label_picker import Choice, LabelPicker
from companion.flows.checking.truth import Spot, Truth
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    Card,
    Grid,
    Icon,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    Split,
    Text,
    Tile,
    Toggle,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.marks import NO_PIN, MarkedPicture, Touch
from companion.flows.core.session import Session
from companion.flows.play.tokens import token_name
from vision.arrays import Picture
from vision.box import UNKNOWN, Box
from vision.geometry import radius_of

AROUND_AREA, AROUND_LAKE = 0.22, 0.04
"""Share of its width that is shown on each side."""


@dataclass(frozen=True)
class TapArea(Command):
    value: Touch = (NO_PIN, 0, 0)


@dataclass(frozen=True)
class TapTokens(Command):
    area: int | None
    value: Touch = (NO_PIN, 0, 0)


@dataclass(frozen=True)
class CorrectToken(Command):
    index: int


@dataclass(frozen=True)
class SetLake(Command):
    value: bool = True


@dataclass(frozen=True)
class Decide(Command):
    keep: bool


class Review(Flow):
    """It closes, and then hands over the picture's labels, or None if the picture is not to be kept."""

    def __init__(
        self,
        session: Session,
        box: Box,
        seen: Seen,
        then: Callable[[Scene | None], object],
        back: Action = tuple,
        mistakes: Results | None = None,
    ) -> None:
        super().__init__(session)
        self._back, self._mistakes = back, mistakes or Results()
        self._box, self._seen, self._then = box, seen, then
        self.truth = Truth(seen, box.lake)
        self._art = {design.label: design.face for design in reversed(box.designs)}
        outlines = self.truth.outlines
        self._crops: dict[int | None, Crop] = {
            None: Crop(
                seen.picture, np.concatenate(list(outlines.values())) if outlines else None, AROUND_LAKE
            ),
            **{area: Crop(seen.picture, outline, AROUND_AREA) for area, outline in outlines.items()},
        }

    def view(self) -> Page:
        learned = Notice(msg("The box has learned from this picture, so it is no test."), tone="warning")
        picture, rows = self._lake() if self.truth.outlines else self._no_lake()
        body = Split(
            (
                picture,
                Scroll(blocks(learned if self._seen.learned_from else None, *self._wrong(), *rows), gap=8),
            ),
            0.45,
            0.38,
        )
        drop = Button(msg("Remove") if self._seen.scene else msg("Skip"), Decide(False), "trash", "quiet")
        return Page(
            msg("Is this right?"), body, footer=(drop, Button(msg("Yes"), Decide(True), "check", "primary"))
        )

    def _wrong(self) -> Iterator[Block]:
        """The page shows the owner's labels, so what the app made of the picture is said above them."""
        for mistake in self._mistakes.mistakes:
            face = (
                None if mistake.picture is None else Image(self.picture(mistake.picture), height=64, width=64)
            )
            words = joined([msg("The app's mistake"), mistake.describe(token_name)], ": ")
            yield Card((Row(blocks(face, Text(words, "small"))),), "blush")
        for each in self._mistakes.lake_mistakes:
            yield Notice(joined([msg("The app's mistake"), each.problem], ": "), tone="warning")

    def _lake(self) -> tuple[Block, Blocks]:
        crop, opened = self._crops[None], self.truth.open_areas
        rings = tuple(
            crop.ring(
                tuple(outline.mean(axis=0)), radius_of(outline), "sun" if area in opened else "shallows"
            )
            for area, outline in self.truth.outlines.items()
        )
        pins = tuple(
            replace(ring, text=str(area), shape="disc") if area in opened else ring
            for area, ring in zip(self.truth.outlines, rings, strict=True)
        )
        lake = MarkedPicture(
            self.picture(crop.picture), crop.size, pins, label=msg("The lake"), tap=TapArea()
        )
        cards = (
            Card(
                (
                    Text(msg("Area {area} is open", area=area), "strong"),
                    self._tokens(area, 150),
                    *self._tiles(area),
                ),
                gap=6,
            )
            for area in sorted(opened & self.truth.outlines.keys())
        )
        return lake, blocks(
            *cards,
            None if opened else Notice(msg("All the lids are on."), "lake"),
            Notice(
                msg("Tap a token that is wrong or was missed. Tap an area on the lake to open or close it."),
                "tap",
            ),
        )

    def _no_lake(self) -> tuple[Block, Blocks]:
        observation, lake = self._seen.observation, self.truth.shows_lake
        asked = self._box.lake and not observation.lake_found
        return self._tokens(None, None), blocks(
            Notice(observation.trouble.advice, tone="warning") if observation.trouble else None,
            Toggle(msg("The lake is in this picture"), SetLake(), lake, msg("The app did not find it"))
            if asked
            else None,
            None if lake else Notice(msg("Tap a token that is wrong or was missed."), "tap"),
            *self._tiles(None),
        )

    def _spots(self, area: int | None) -> list[Spot]:
        return [spot for spot in self.truth.shown if spot.area == area]

    def _tokens(self, area: int | None, height: float | None) -> Block:
        crop = self._crops[area]
        rings = tuple(
            crop.ring(spot.center, self.truth.radius, "sun" if spot.whole else "white")
            for spot in self._spots(area)
        )
        tap = None if area is None and self.truth.shows_lake else TapTokens(area)
        return MarkedPicture(
            self.picture(crop.picture), crop.size, rings, label=msg("Tokens"), tap=tap, height=height
        )

    def _tiles(self, area: int | None) -> Blocks:
        tiles = tuple(
            Tile(
                _caption(spot),
                CorrectToken(self.truth.spots.index(spot)),
                Row(
                    tuple(
                        Image(self.picture(face), height=56, tablet_height=72, circle=True)
                        for face in self._faces(spot)
                    ),
                    gap=2,
                ),
                "foam" if not spot.whole else "pale-sun" if spot.label else "blush",
            )
            for spot in sorted(self._spots(area), key=lambda spot: not spot.whole)
        )
        return (Grid(tiles, 136, 4, gap=6),) if tiles else ()

    def _faces(self, spot: Spot) -> list[Picture]:
        """Nobody knows the parts by number, so the box's own picture of one is shown beside it."""
        return [spot.face, *([self._art[spot.label]] if spot.whole and spot.label in PARTS else ())]

    def _ask(self, spot: Spot) -> None:
        give, faces = (
            partial(self.truth.give, spot),
            self._art,
        )
        labels = [
            *(label for label in GAME_LABELS if label in faces),
            *sorted(faces.keys() - set(GAME_LABELS)),
        ]
        choices = [
            *(
                Choice(token_name(it), faces[it], partial(give, it), spot.whole and it == spot.label)
                for it in labels
            ),
            Choice(msg("Cut off"), Icon("moon"), partial(give, UNKNOWN, False), not spot.whole),
            Choice(
                msg("Not from this box"),
                Icon("help"),
                partial(give, UNKNOWN),
                spot.whole and spot.label == UNKNOWN,
            ),
            Choice(msg("No token is there"), Icon("close"), partial(self.truth.remove, spot)),
        ]
        self.session.push(LabelPicker(self.session, spot.face, choices))

    @handles
    def _tap_area(self, command: TapArea) -> None:
        areas = list(self.truth.outlines)
        if 0 <= command.value[0] < len(areas):
            self.truth.open_areas ^= {areas[command.value[0]]}

    @handles
    def _tap_tokens(self, command: TapTokens) -> None:
        (pin, x, y), spots = command.value, self._spots(command.area)
        if crop := self._crops.get(command.area):
            self._ask(spots[pin] if 0 <= pin < len(spots) else self.truth.new_spot((crop.x + x, crop.y + y)))

    @handles
    def _correct(self, command: CorrectToken) -> None:
        if 0 <= command.index < len(self.truth.spots):
            self._ask(self.truth.spots[command.index])

    @handles
    def _set_lake(self, command: SetLake) -> None:
        self.truth.shows_lake = command.value or self._seen.observation.lake_found

    def on_back(self) -> None:
        self.close()
        self._back()

    @handles
    def _decide(self, command: Decide) -> None:
        if command.keep and (unnamed := self.truth.unnamed):
            words = msg("The app could not tell what this token is. Please say.")
            prompts.tell(
                self.session, msg("One more thing"), words, icon="help", then=partial(self._ask, unnamed[0])
            )
            return
        self.close()
        self._then(self.truth.scene() if command.keep else None)


def _caption(spot: Spot) -> str:
    if not spot.whole:
        return msg("Cut off")
    if spot.label is None:
        return msg("Not sure")
    return msg("Not from this box") if spot.label == UNKNOWN else token_name(spot.label)

"""How to play Finding Nessie with the app, mostly in pictures."""

import math
from dataclasses import dataclass

from basics.labels import LOOKALIKE, LUCKY_FISH, PARTS
from basics.messages import joined, msg
from companion.flows.core.blocks import (
    Block,
    Card,
    Column,
    Grid,
    Icon,
    IconButton,
    Image,
    Page,
    Row,
    Scroll,
    Spacer,
    Text,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.pictures import art
from companion.flows.play.lake import MAY_DIVE, MAY_JUMP, Mark, drawn_lake
from companion.flows.play.tokens import tile_figure
from companion.games.finding_nessie.setup import LakeArea

PICTURE_HEIGHT = 130


def _little_lake(marks: dict[int, Mark]) -> Block:
    centers = [(x + y % 2 / 2, y * 0.87) for y in range(3) for x in range(4 - y % 2)]
    areas = [
        LakeArea(
            n,
            center,
            frozenset(m for m, other in enumerate(centers) if 0 < math.dist(center, other) < 1.1),
            True,
        )
        for n, center in enumerate(centers)
    ]
    return drawn_lake(areas, marks | {10: Mark(divers=("blue",))}, PICTURE_HEIGHT)


def _icons(*names: str, color: str = "water") -> Block:
    return Row(
        (Spacer(), *(Icon(name, 64, color) for name in names), Spacer()), height=PICTURE_HEIGHT, gap=16
    )


def _finds() -> Block:
    finds = [(PARTS[0], msg("A photo!")), (LUCKY_FISH, msg("Go again")), (LOOKALIKE, msg("So close"))]
    columns = (
        Column((Image(art(label), height=76, circle=True), Text(words, "small", align="center")), gap=6)
        for label, words in finds
    )
    return Row(tuple(columns), height=PICTURE_HEIGHT)


def _steps() -> list[tuple[Block, str, str]]:
    start = {n: Mark(MAY_DIVE, "flag") for n in range(11) if n != 5} | {0: Mark(divers=("red",))}
    choice = {n: Mark(MAY_DIVE, "mask") if n in (1, 4) else Mark(MAY_JUMP, "jump") for n in range(10)}
    found = {part: art(part) for index, part in enumerate(PARTS) if index not in (2, 4)}
    return [
        (
            tile_figure("red", found, height=PICTURE_HEIGHT),
            msg("Photograph Nessie"),
            msg("She is hiding in six parts. Get all six onto your camera tile before anyone else does."),
        ),
        (
            _little_lake(start),
            msg("Get ready"),
            msg("Each diver takes a lid of its own at the lake's edge. Whoever had a bath last goes first."),
        ),
        (
            _little_lake(choice | {0: Mark(MAY_DIVE, divers=("red",))}),
            msg("1. Dive or jump"),
            msg("Dive where you are or next door. Or jump to any other free lid, and that is your turn."),
        ),
        (
            _finds(),
            msg("2. Look under the lid"),
            msg("A token counts once you see all of it. If one peeks out, pull it out and let it rest."),
        ),
        (
            _icons("hand", "waves", "check"),
            msg("3. Clear the waters"),
            msg("Push every token out of sight. Put the lid back, and your diver on top."),
        ),
        (
            _icons("eye-off", "heart", color="coral"),
            msg("Play fair"),
            msg("The camera cannot check this: never tilt or shake the box, and never take a token out."),
        ),
        (
            Image(art("prop"), msg("A phone on a pile of books, above the box"), height=PICTURE_HEIGHT),
            msg("Prop up the camera"),
            msg(
                "Lay a phone on a tall pile of books or a cereal box, "
                "with its camera over the edge and a tin on top."
            ),
        ),
        (
            _icons("sun", "lake", "undo"),
            msg("Help it to see"),
            msg(
                "Keep the whole lake in view, with a lamp to one side. "
                "If the app gets something wrong, tap Undo or Fix."
            ),
        ),
    ]


@dataclass(frozen=True)
class ReadAloud(Command):
    step: int


class HowTo(Flow):
    def view(self) -> Page:
        cards = (
            Card(
                (picture, Row((Text(title, "heading", color="deep"), self._listen(index))), Text(words)),
                gap=6,
            )
            for index, (picture, title, words) in enumerate(_steps())
        )
        return Page(msg("How to play"), Scroll((Grid(tuple(cards), 280, 4),), 1300))

    def on_close(self) -> None:
        self.session.hush()

    def _listen(self, step: int) -> Block:
        settings = self.session.settings
        heard = settings.voice and not settings.muted
        return IconButton(msg("Read it to me"), ReadAloud(step), "sound", "primary", enabled=heard)

    @handles
    def _read_aloud(self, command: ReadAloud) -> None:
        for _, title, words in _steps()[command.step :][:1]:
            self.session.say(joined([title, words], ". "), urgent=True)

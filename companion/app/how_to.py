"""How to play Finding Nessie with the app, mostly in pictures."""

import math

from kivy.graphics import Color, Line, Triangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.nessie.camera_tile import CameraTile
from companion.app.nessie.lake_map import LakeMap, Mark
from companion.app.page import Page
from companion.app.widgets import Card, Column, Grid, Icon, PictureView, Row, Scroll, Spacer, Text, art
from companion.app.widgets.shapes import Slab, draw_icon, middle
from companion.games.finding_nessie.setup import LakeArea
from vision.arrays import Point

PICTURE_HEIGHT = 130
"""In dp."""


class _PropDrawing(Widget):
    """A phone lying on a pile of books, weighed down by a tin, with its camera over the box."""

    _SLABS = (
        (theme.MUTED, (-120, -64), (240, 5)),
        (theme.CORAL, (-112, -59), (84, 24)),
        (theme.SUN, (-106, -35), (76, 20)),
        (theme.REED, (-114, -15), (86, 25)),
        (theme.HEATHER, (-108, 10), (80, 22)),
        (theme.INK, (-70, 32), (92, 8)),
        (theme.CORAL, (-68, 40), (28, 24)),
        (theme.WATER, (-18, -59), (110, 22)),
    )
    """Color, corner and size, in dp from the middle."""

    def __init__(self) -> None:
        super().__init__(size_hint_y=None, height=dp(PICTURE_HEIGHT))
        self.bind(pos=self._draw, size=self._draw)

    def _at(self, x: float, y: float) -> Point:
        return middle(self)[0] + dp(x), middle(self)[1] + dp(y)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*theme.faded(theme.SUN, 0.35))
            Triangle(points=[*self._at(14, 32), *self._at(-18, -37), *self._at(92, -37)])
            for color, corner, (width, height) in self._SLABS:
                Slab(color).place(self._at(*corner), (dp(width), dp(height)), dp(4))
            Color(*theme.WHITE)
            for _, (x, y), (width, height) in self._SLABS[1:5]:
                Line(
                    points=[*self._at(x + 10, y + height / 2), *self._at(x + width - 22, y + height / 2)],
                    width=dp(1),
                )
            draw_icon("nessie", self._at(37, -48), dp(20), theme.WHITE)
            draw_icon("sun", self._at(96, 42), dp(36), theme.SUN)


def _little_lake(marks: dict[int, Mark]) -> LakeMap:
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
    return LakeMap(areas, marks, size_hint_y=None, height=dp(PICTURE_HEIGHT))


def _step(picture: Widget, title: str, text: str) -> Widget:
    return Card(picture, Text(title, "heading", color=theme.DEEP), Text(text), spacing=dp(6))


def _icons(*names: str, color: theme.Color = theme.WATER) -> Widget:
    return Row(
        Spacer(),
        *(Icon(name, 64, color) for name in names),
        Spacer(),
        height=dp(PICTURE_HEIGHT),
        spacing=dp(16),
    )


def _finds() -> Widget:
    finds = [("part-1", "A photo!"), ("lucky-fish", "Go again"), ("lookalike", "So close")]
    columns = [
        Column(PictureView(art(label), height=84, circle=True), Text(words, align="center"))
        for label, words in finds
    ]
    return Row(*columns, height=dp(PICTURE_HEIGHT))


class HowToPage(Page):
    title = "How to play"

    def build(self) -> Widget:
        start = {n: Mark(theme.SUN, "flag") for n in range(11) if n != 5} | {
            0: Mark(divers=("red",)),
            10: Mark(divers=("blue",)),
        }
        choice = {n: Mark(theme.SUN, "mask") if n in (1, 4) else Mark(theme.WHITE, "jump") for n in range(10)}
        choice |= {0: Mark(theme.SUN, divers=("red",)), 10: Mark(divers=("blue",))}
        tile = CameraTile("red", ("part-1", "part-2", "part-4", "part-6"), height=PICTURE_HEIGHT)
        steps = [
            _step(
                tile,
                "Photograph Nessie",
                "She is hiding in six parts. Get all six onto your camera tile before anyone else does.",
            ),
            _step(
                _little_lake(start),
                "Get ready",
                "Each diver takes a lid of its own at the lake's edge. Whoever had a bath last goes first.",
            ),
            _step(
                _little_lake(choice),
                "1. Dive or jump",
                "Dive where you are or next door. Or jump to any other free lid, and that is your turn.",
            ),
            _step(
                _finds(),
                "2. Look under the lid",
                "A token counts once you see all of it. If one peeks out, pull it out and let it rest.",
            ),
            _step(
                _icons("hand", "waves", "check"),
                "3. Clear the waters",
                "Push every token out of sight. Put the lid back, and your diver on top.",
            ),
            _step(
                _icons("eye-off", "heart", color=theme.CORAL),
                "Play fair",
                "The camera cannot check this: never tilt or shake the box, and never take a token out.",
            ),
            _step(
                _PropDrawing(),
                "Prop up the camera",
                "Lay a phone on a tall pile of books or a cereal box, "
                "with its camera over the edge and a tin on top.",
            ),
            _step(
                _icons("sun", "lake", "undo"),
                "Help it to see",
                "Keep the whole lake in view, with a lamp to one side. "
                "If the app gets something wrong, tap Undo or Fix.",
            ),
        ]
        return Scroll(Grid(*steps, cell=280, most=4), widest=dp(1300))

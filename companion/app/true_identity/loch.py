"""The loch: the search ship, the letters W H A T ?, and Nessie, who is a shadow until she is reached."""

from functools import cache
from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, Ellipse, Rectangle
from kivy.graphics.texture import Texture
from kivy.properties import NumericProperty

from companion.app import theme
from companion.app.touch_games.drawing import Scene, draw_slab
from companion.app.widgets import art
from companion.app.widgets.pictures import to_texture
from companion.app.widgets.shapes import Slab, draw_icon, draw_words, middle
from companion.games.true_identity.state import LETTERS, Mystery
from vision.arrays import Point

SAILING_S = 1.2
_ASPECT = 2.6
"""The picture's width over its height. It is drawn in the middle of whatever room there is."""
_START, _STEP, _ALONGSIDE = 0.31, 0.045, 0.61
"""Shares of the picture's width. Five steps either way stay on the water and short of Nessie."""
_SKY = theme.from_hex("#fff0c2")
_SHADOW: theme.Color = (0.0, 0.08, 0.16, 0.8)
_SCENERY = (
    ("sun", 0.8, 1.45, 0.5, theme.SUN),
    ("fish", 0.22, -0.3, 0.28, theme.SHALLOWS),
    ("fish", 0.74, -0.62, 0.34, theme.SUN),
    ("fish", 0.4, -0.75, 0.2, theme.BLUSH),
    ("bubbles", 0.62, -0.3, 0.22, theme.SHALLOWS),
    ("bubbles", 0.1, -0.7, 0.18, theme.SHALLOWS),
)
"""An icon, its place and size on the picture's own scale, and its color."""


@cache
def _nessie() -> Texture:
    return to_texture(art("nessie"), 300)


def _ship_place(mystery: Mystery | None) -> float:
    if mystery is None:
        return _START
    return _ALONGSIDE if mystery.found else _START + _STEP * mystery.ship


class Loch(Scene):
    ship = NumericProperty(_START)

    def __init__(self, mystery: Mystery | None, **options: Any) -> None:
        super().__init__(**options)
        self.letters_standing = mystery.letters_standing if mystery else 0
        self._found = bool(mystery and mystery.found)
        self.ship = _ship_place(mystery)
        self.bind(ship=self.redraw)

    def sail_from(self, earlier: Mystery) -> None:
        goal, self.ship = self.ship, _ship_place(earlier)
        Animation(ship=goal, duration=SAILING_S, transition="in_out_sine").start(self)

    @property
    def _unit(self) -> float:
        """The picture's height."""
        return float(min(self.height, self.width / _ASPECT))

    def _at(self, across: float, up: float) -> Point:
        x, y = middle(self)
        return x + (across - 0.5) * self._unit * _ASPECT, y + (up - 0.5) * self._unit

    def draw(self) -> None:
        shore = self._at(0, 0.58)[1]
        Slab(_SKY).place(self.pos, self.size)
        for across, width, rise in ((0.2, 0.9, 0.2), (0.5, 1.1, 0.13), (0.82, 0.85, 0.28)):
            Color(*theme.mix(theme.MINT, theme.REED, rise + 0.1))
            size = width * self._unit, 2 * rise * self._unit
            Ellipse(pos=(self._at(across, 0)[0] - size[0] / 2, shore - size[1] / 2), size=size)
        Slab(theme.WATER).place(self.pos, (self.width, shore - self.y))
        Slab(theme.WATER).place((self.x, (self.y + shore) / 2), (self.width, (shore - self.y) / 2), 1)
        self._draw_scenery()
        for step in range(-len(LETTERS), len(LETTERS) + 1):
            buoy = self._unit * (0.03 if step else 0.055)
            draw_icon("disc", self._at(_START + _STEP * step, 0.08), buoy, theme.SHALLOWS)
        for index, letter in enumerate(LETTERS):
            self._draw_letter(letter, 0.11 + 0.118 * index, index < self.letters_standing)
        self._draw_nessie()
        self._draw_ship()

    def _draw_scenery(self) -> None:
        """Only what fits: a phone shows none of it."""
        for icon, across, up, size, color in _SCENERY:
            x, y = self._at(across, up)
            if abs(y - middle(self)[1]) + size * self._unit / 2 < self.height / 2:
                draw_icon(icon, (x, y), size * self._unit, color)

    def _draw_letter(self, letter: str, across: float, standing: bool) -> None:
        unit = self._unit
        height = 0.34 if standing else 0.13
        center = self._at(across, 0.56 + height / 2)
        draw_slab((center[0], center[1] - 0.02 * unit), (0.27 * unit, height * unit), theme.DEEP, 0.05 * unit)
        draw_slab(center, (0.27 * unit, height * unit), theme.CORAL if standing else theme.WHITE, 0.05 * unit)
        draw_words(
            letter, center, 0.25 * unit, theme.WHITE if standing else theme.MUTED, 1 if standing else 0.45
        )

    def _draw_nessie(self) -> None:
        texture, (x, y) = _nessie(), self._at(0.835, 0.4)
        width = 0.84 * self._unit
        height = width * texture.height / texture.width
        Color(*(theme.WHITE if self._found else _SHADOW))
        Rectangle(texture=texture, pos=(x - width / 2, y - height / 2), size=(width, height))
        if not self._found:
            draw_words("?", (x + 0.03 * width, y - 0.1 * height), 0.26 * self._unit, theme.SUN)

    def _draw_ship(self) -> None:
        draw_icon("boat", self._at(self.ship, 0.31), 0.44 * self._unit, theme.SUN)

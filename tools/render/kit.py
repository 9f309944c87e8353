"""Everything in one box, printed and punched from a `Recipe`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from tools.render.art import lake_life
from tools.render.art.lake import PIXELS_PER_MM, lakebed_print, lid_print, surface_print
from tools.render.art.pen import Pen
from tools.render.art.tokens import TokenStyle, draw_lookalike, draw_near_copy, draw_part, token_face
from tools.render.cardboard import GRAY_BOARD, Card, punched
from tools.render.chance import Dice
from tools.render.colors import Color, hsv, lighter
from tools.render.layouts import Hole, Layout, make_layout
from tools.render.recipes import Recipe
from tools.render.shapes import oval, placement, polar, slab, transform
from vision.arrays import Array

PARTS = tuple(f"part-{number}" for number in range(1, 7))
LUCKY_FISH, LOOKALIKE, NOTHING, STRANGER = "lucky-fish", "lookalike", "nothing", "stranger"
TOKENS, NOTHING_TOKENS = 68, 46
MOST_COVER = 0.5
"""The share of the lakebed that tokens may cover if there is to be room to clear the waters."""

LID_PLAY = 0.25
"""Millimeters between a flush lid and its hole."""
LID_OVERHANG = 2.0
"""Millimeters by which a lid that rests on top is wider than its hole, all round."""


@dataclass(frozen=True, eq=False)
class Kit:
    recipe: Recipe
    layout: Layout
    surface: Card
    lakebed: Card
    lids: tuple[Card, ...]
    """One for each hole, with that hole's shape."""
    tokens: tuple[tuple[Card, Card], ...]
    """Front and back."""
    strangers: tuple[Card, ...]

    @property
    def token_radius(self) -> float:
        return self.tokens[0][0].width / 2

    @property
    def surface_height(self) -> float:
        return self.recipe.height

    @property
    def bed_height(self) -> float:
        """At the corners. It leaves room under the surface for one token on another."""
        shallowest = self.recipe.height - 3 * self.recipe.board - 0.5
        build = self.recipe.build
        return min(shallowest, self.recipe.height - build.depth) if build else shallowest

    def bed_heights(self, places: Array) -> Array:
        """The lakebed is a paraboloid. `places` is (..., 2)."""
        sag = self.recipe.build.sag if self.recipe.build else 0
        outward = ((2 * places / self.layout.size) ** 2).mean(axis=-1)
        heights: Array = self.bed_height - sag * np.maximum(1 - outward, 0)
        return heights

    def bed_at(self, x: float, y: float) -> float:
        return float(self.bed_heights(np.array([x, y])))


def make_kit(recipe: Recipe) -> Kit:
    dice = Dice(f"kit {recipe.name}")
    layout = make_layout(
        dice, recipe.arrangement, recipe.hole_shape, recipe.spacing, recipe.hole_radius, recipe.shore
    )
    picture = surface_print(layout, recipe.lake, dice)
    holes = Pen(*layout.size, PIXELS_PER_MM).mask(*(hole.outline for hole in layout.holes))
    width = 2 * recipe.token_size * min(hole.inner_radius for hole in layout.holes)
    roomy = math.sqrt(MOST_COVER * math.prod(layout.size) / TOKENS / (math.pi / 4))
    press = _TokenPress(recipe, min(width, roomy))
    return Kit(
        recipe,
        layout,
        Card(punched(picture, 255 - holes), layout.size[0], recipe.board, edge=_edge(recipe)),
        Card(lakebed_print(layout, recipe.lake, dice), layout.size[0]),
        tuple(_lid(recipe, hole, picture, dice) for hole in layout.holes),
        press.tokens(),
        tuple(
            press.card(STRANGER, partial(draw, color=hsv(dice.angle(), 0.7, 0.9)))
            for draw in lake_life.STRANGERS
        ),
    )


def _edge(recipe: Recipe) -> Color:
    return recipe.build.cut_edge if recipe.build else GRAY_BOARD


def _lid(recipe: Recipe, hole: Hole, surface: Array, dice: Dice) -> Card:
    side = 2 * round(recipe.hole_radius + LID_OVERHANG + 1)
    pen = Pen(side, side, PIXELS_PER_MM)
    if recipe.lid_color:
        picture = lid_print(side, recipe.lid_color, dice)
    else:
        x, y = hole.center * PIXELS_PER_MM + (np.array(surface.shape[1::-1]) - 1) / 2
        middle = (len(pen.image) - 1) / 2
        to_surface = placement(x, y, hole.angle) @ placement(-middle, -middle)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture = cv2.warpAffine(surface, to_surface[:2], pen.image.shape[:2], flags=flags)
    play = recipe.build.lid_play if recipe.build else LID_PLAY
    outline = hole.shape * (1 + (-play if recipe.flush_lids else LID_OVERHANG) / hole.inner_radius)
    peekhole = _peekhole(
        recipe.peekhole_shape, recipe.peekhole_offset * hole.inner_radius, recipe.peekhole_radius
    )
    picture = cv2.multiply(picture, np.array([*[1 - recipe.lid_shade] * 3, 1.0]))
    face = punched(picture, cv2.subtract(pen.mask(outline), pen.mask(peekhole)))
    return Card(face, side, recipe.board, edge=_edge(recipe))


def _peekhole(shape: str, x: float, radius: float) -> Array:
    if shape == "mask":
        waisted = 1.3 + 0.55 * np.cos(np.linspace(0, 2 * math.tau, 64, endpoint=False))
        return transform(placement(x, 0, 0, radius), polar(waisted))
    return slab(x, 0, 7 * radius, 2 * radius, radius) if shape == "slot" else oval(x, 0, radius)


@dataclass(frozen=True)
class _TokenPress:
    recipe: Recipe
    width: float

    def card(self, label: str, draw: Callable[[Pen], None], style: TokenStyle | None = None) -> Card:
        face = token_face(style or self.recipe.tokens, draw)
        return Card(face, self.width, self.recipe.board, label, _edge(self.recipe))

    def tokens(self) -> tuple[tuple[Card, Card], ...]:
        costume = self.recipe.costume
        lookalike = draw_near_copy if self.recipe.near_copies else draw_lookalike
        pieces = []
        for part, label in enumerate(PARTS):
            pieces += 2 * [self._piece(label, partial(draw_part, costume=costume, part=part))]
            pieces += [self._piece(LOOKALIKE, partial(lookalike, costume=costume, part=part))]
        pieces += 4 * [self._piece(LUCKY_FISH, partial(lake_life.lucky_fish, color=self.recipe.lucky_color))]
        nothings = [self._nothing(index, color) for index, color in enumerate(self.recipe.nothing_colors)]
        return (*pieces, *(nothings[index % len(nothings)] for index in range(NOTHING_TOKENS)))

    def _nothing(self, index: int, color: Color) -> tuple[Card, Card]:
        return self._piece(NOTHING, partial(lake_life.NOTHINGS[index % len(lake_life.NOTHINGS)], color=color))

    def _piece(self, label: str, draw: Callable[[Pen], None]) -> tuple[Card, Card]:
        front, style = self.card(label, draw), self.recipe.tokens
        if self.recipe.backs == "alike":
            return front, front
        if self.recipe.backs == "mirrored":
            return front, Card(cv2.flip(front.image, 1), self.width, self.recipe.board, label, front.edge)
        other = replace(style, water=lighter(style.water, 0.45), zoom=style.zoom * 0.8)
        return front, self.card(label, draw, other)

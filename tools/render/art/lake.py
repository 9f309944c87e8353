"""The big prints: the lake's surface, the lakebed and the lids. The pen's unit is the millimeter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tools.render.art import lake_life, shore
from tools.render.art.pen import Pen
from tools.render.chance import Dice
from tools.render.colors import Color, darker, lighter, mix, rgb
from tools.render.layouts import Layout
from tools.render.shapes import curve, oval, polar, slab
from vision.arrays import Array

PIXELS_PER_MM = 5
FIGURES_ON_A_BED = 45
_SAND = rgb("f6dfa4")
_WAVE = curve("-5,0 -2.5,1.3 0,0")


@dataclass(frozen=True)
class LakeStyle:
    water: Color
    land: Color | None
    """None if the water reaches the sides of the box."""
    detail: float
    """How much is printed on the water: 1 is a lot, and at 0.1 it is nearly bare."""
    bed: Color
    illustrated_bed: bool
    bed_figures: str | None = None
    """Bold print on the lakebed, about as large as tokens: `scenery`, `bubbles` or `rings`."""
    foam: bool = False
    """A white line along the rim of each hole."""


def _mottled(size: tuple[float, float], color: Color, strength: float, dice: Dice) -> Pen:
    pen = Pen(*size, PIXELS_PER_MM)
    clouds = 1 + strength * (dice.clouds((96, 96), (6, 6)) + 0.4 * dice.clouds((96, 96), (18, 18)))
    small = np.clip(clouds[..., None] * color, 0, 255).astype(np.uint8)
    pen.image = cv2.resize(cv2.cvtColor(small, cv2.COLOR_BGR2BGRA), pen.image.shape[1::-1])
    return pen


def _waves(pen: Pen, size: tuple[float, float], water: Color, count: float, dice: Dice) -> None:
    for _ in range(round(count)):
        color = lighter(water, dice.uniform(0.3, 0.75)) if dice.chance(0.65) else darker(water, 0.2)
        with pen.at(dice.around(size[0] / 2), dice.around(size[1] / 2), dice.around(8), dice.uniform(0.5, 1)):
            pen.line(color, 0.8, *(_WAVE + np.array([5 * crest, 0]) for crest in range(dice.randint(1, 3))))


def _waterline(layout: Layout, dice: Dice) -> Array:
    """A wavy line that keeps clear of every hole."""
    rays = polar(np.ones(180))
    hull = cv2.convexHull(np.vstack([hole.outline for hole in layout.holes]).astype(np.float32))[:, 0]
    bearings = np.arctan2(rays[:, 1], rays[:, 0])
    reach = (hull @ rays.T).max(axis=0)
    facing = np.maximum(np.cos(bearings[:, None] - bearings), 1e-3)
    radii = (reach / facing).min(axis=1)
    ripple = 1.6 * np.sin(9 * bearings + dice.angle()) + np.sin(14 * bearings + dice.angle())
    return polar(radii + 6 + ripple)


def _strew(
    pen: Pen,
    free: Array,
    drawings: Sequence[Callable[[Pen, Color], None]],
    count: int,
    largest: float,
    dice: Dice,
) -> None:
    """Puts each drawing where there is most room. `free` is a mask, and what is used is taken from it."""
    middle = (np.array(free.shape[::-1]) - 1) / 2
    for index in range(count):
        room = cv2.distanceTransform(np.pad(free[::PIXELS_PER_MM, ::PIXELS_PER_MM], 1), cv2.DIST_L2, 5)[
            1:-1, 1:-1
        ]
        merit = np.minimum(room, largest * 1.4) + dice.arrays.random(room.shape)
        row, column = divmod(int(merit.argmax()), room.shape[1])
        radius = min(float(room[row, column]), largest * dice.uniform(0.8, 1))
        x, y = np.array([column, row]) - middle / PIXELS_PER_MM
        with pen.at(x, y, scale=radius / 46, flip=dice.chance(0.5)):
            drawings[index % len(drawings)](pen, dice.choice(shore.BRIGHT))
        spot = column * PIXELS_PER_MM, row * PIXELS_PER_MM
        cv2.circle(free, spot, round(radius * PIXELS_PER_MM), (0,), cv2.FILLED)


def surface_print(layout: Layout, style: LakeStyle, dice: Dice) -> Array:
    """Before the holes are punched."""
    pen = _mottled(layout.size, style.water, 0.02 + 0.04 * style.detail, dice)
    _waves(pen, layout.size, style.water, 520 * style.detail**2, dice)
    waterline = _waterline(layout, dice) if style.land else slab(0, 0, *layout.size, 1)
    wet = pen.mask(waterline)
    if style.land:
        land = _mottled(layout.size, style.land, 0.05, dice)
        land.line(_SAND, 7, waterline, closed=True)
        pen.line(lighter(style.water, 0.4), 5, waterline, closed=True)
        pen.image = np.where(wet[..., None] > 127, pen.image, land.image)
        pen.line(lighter(style.water, 0.85), 1.1, waterline, closed=True)
        dry = (wet == 0).astype(np.uint8)
        _strew(pen, dry, shore.LANDMARKS, round(4 * style.detail), 21, dice)
        _strew(pen, dry, shore.ON_LAND, round(54 * style.detail), 10, dice)
    between = ((wet > 0) & (pen.mask(*(hole.outline for hole in layout.holes)) == 0)).astype(np.uint8)
    _strew(pen, between, shore.AFLOAT, round(26 * style.detail), 8, dice)
    if style.foam:
        pen.line(lighter(style.water, 0.85), 3.2, *(hole.outline for hole in layout.holes), closed=True)
    return pen.image


def lakebed_print(layout: Layout, style: LakeStyle, dice: Dice) -> Array:
    pen = _mottled(layout.size, style.bed, 0.07 if style.illustrated_bed else 0.015, dice)
    scenery = (lake_life.weed, lake_life.fern, lake_life.school, lake_life.cone_shell)
    if style.illustrated_bed:
        plain = pen.image.copy()
        for index in range(260):
            x, y = (dice.around(side / 2) for side in layout.size)
            with pen.at(x, y, dice.angle(), dice.uniform(0.08, 0.2)):
                if index % 3:
                    pen.fill(mix(style.bed, _SAND, dice.uniform(0.2, 0.6)), oval(0, 0, 16, 10))
                else:
                    dice.choice(scenery)(pen, lighter(style.bed, 0.3))
        pen.image = cv2.addWeighted(pen.image, 0.35, plain, 0.65, 0)
    for _ in range(FIGURES_ON_A_BED if style.bed_figures else 0):
        x, y = (dice.around(side / 2) for side in layout.size)
        with pen.at(x, y, dice.angle(), dice.uniform(0.13, 0.25)):
            if style.bed_figures == "rings":
                pen.line(lighter(style.bed, 0.4), 4, oval(0, 0, 50), closed=True)
            elif style.bed_figures == "bubbles":
                lake_life.bubbles(pen, lighter(style.bed, 0.3))
            else:
                dice.choice(lake_life.NOTHINGS)(pen, mix(dice.choice(shore.BRIGHT), style.bed, 0.3))
    return pen.image


def lid_print(side: float, color: Color, dice: Dice) -> Array:
    """For lids that are not cut from the surface's own picture."""
    pen = _mottled((side, side), color, 0.02, dice)
    for share in (0.2, 0.3, 0.39):
        pen.line(lighter(color, 0.35), 0.7, oval(dice.around(1), dice.around(1), side * share), closed=True)
    _waves(pen, (side, side), color, 5, dice)
    return pen.image

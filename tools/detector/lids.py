"""Lakes on which to learn lids and divers: the lids carry pictures, and the divers are of any cut."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from tools.detector.boxes import STYLES, any_color, grainy, motif, training_kit
from tools.detector.scenes import empty_scene, reaching_hand, strewn_tokens
from tools.render.art.lake import PIXELS_PER_MM
from tools.render.art.pen import Pen
from tools.render.cardboard import Card, Placed
from tools.render.chance import Dice
from tools.render.colors import Color, darker, hsv, mix
from tools.render.games.habits import face_down
from tools.render.kit import Kit
from tools.render.recipes import PAINTS
from tools.render.scene import Diver, Head, Piece, Scene
from tools.render.setting import closed_lake, lid_height, shaken, sink
from tools.render.shapes import heading, oval, slab
from tools.render.solids import DIVER_HEIGHT, PROFILE

SIZES = ((480, 360), (640, 480), (640, 480), (800, 600))
LIDS_ON, MANNED, SHARED = 0.7, 0.55, 0.25


def pictured_kit(seed: int, dice: Dice) -> Kit:
    recipe = STYLES[seed % len(STYLES)](seed)
    if recipe.peekhole_shape == "round" and recipe.peekhole_radius < 7 and dice.chance(0.3):
        recipe = replace(recipe, peekhole_offset=dice.uniform(0.1, 0.55))
    if dice.chance(0.25):
        water = darker(recipe.lake.water, dice.uniform(0.1, 0.6))
        recipe = replace(recipe, lake=replace(recipe.lake, water=water))
    kit = training_kit(seed, recipe)
    count, grain = dice.choice((0, 0, 0.5, 1, 2, 5)), dice.choice((0, 0, 0.02, 0.06))
    unevenness = dice.choice((0, 0, 0.06, 0.15))
    lids = tuple(
        _shaded(_pictured(lid, count, grain, recipe.lake.water, dice), unevenness, dice) for lid in kit.lids
    )
    return replace(kit, lids=lids, surface=_pictured(kit.surface, 25 * count, grain, recipe.lake.water, dice))


def _pictured(card: Card, count: float, grain: float, ground: Color, dice: Dice) -> Card:
    pen = Pen(card.width, card.length, PIXELS_PER_MM)
    pen.image = card.image.copy()
    for _ in range(dice.arrays.poisson(count)):
        size, place = 5 * 7 ** dice.random() ** 2, (dice.around(card.width / 2), dice.around(card.length / 2))
        with pen.at(*place, dice.angle(), size / 90):
            motif(pen, ground, min(1, dice.uniform(8, 30) / size), dice)
    image = np.where(card.image[..., 3:] < 255, card.image, pen.image)
    return Card(grainy(image, round(card.width / 2), grain, dice), card.width, card.thickness, edge=card.edge)


def _shaded(lid: Card, strength: float, dice: Dice) -> Card:
    """As if it were punched from a picture of deep and shallow water."""
    gain = np.exp(strength * dice.clouds(lid.image.shape[1::-1], (2, 2)))
    image = cv2.multiply(lid.image, cv2.merge([gain, gain, gain, np.ones_like(gain)]), dtype=cv2.CV_8U)
    return Card(image, lid.width, lid.thickness, edge=lid.edge)


def lids_scene(kit: Kit, dice: Dice) -> Scene:
    scene = empty_scene(kit, dice, dice.choice(SIZES), 48)
    tokens = strewn_tokens(kit, dice) if dice.chance(0.6) else sink(kit, shaken(kit, dice), [], dice)
    lake, low = closed_lake(kit, tokens, dice), dice.uniform(0.3, 2)
    return replace(
        scene,
        sun=(scene.sun[0] * low, scene.sun[1] * low),
        lake=replace(
            lake, lids=tuple(_untidy(it, dice) if it and dice.chance(LIDS_ON) else None for it in lake.lids)
        ),
        lamp=scene.lamp and replace(scene.lamp, share=dice.uniform(0.3, 0.9)),
    )


def _untidy(lid: Placed, dice: Dice) -> Placed:
    if dice.chance(0.22):
        x, y = heading(dice.angle()) * dice.uniform(1, 11)
        lid = replace(lid, x=lid.x + x, y=lid.y + y, angle=lid.angle + dice.around(25), ground=lid.top)
    return face_down(lid) if dice.chance(0.07) else lid


def peopled(scene: Scene, kit: Kit, dice: Dice) -> Scene:
    """With divers, hands, and what they hold."""
    assert scene.lake is not None
    shadow = dice.uniform(0.4, 2.5), dice.choice((0, 1, 1, 1, 1, 1, 1, 1)) * dice.uniform(0.1, 0.6)
    manned = [lid for lid in scene.lake.lids if lid and dice.chance(MANNED)]
    hands = tuple(reaching_hand(kit, dice) for _ in range(dice.choice((0, 0, 1, 1, 2))))
    held = [
        Placed(
            dice.choice(kit.lids),
            it.x + dice.around(15),
            it.y + dice.around(15),
            dice.angle(),
            kit.surface_height,
            dice.uniform(2, 40),
        )
        for it in hands
        if dice.chance(0.4)
    ]
    hair = hsv(dice.uniform(10, 45), dice.random(), dice.uniform(0.08, 0.7))
    return replace(
        scene,
        divers=tuple(diver for lid in manned for diver in _divers_on(lid, kit, shadow, dice)),
        loose=tuple(held),
        hands=hands,
        heads=(Head(dice.around(150), dice.around(150), 120, hair),) * dice.chance(0.06),
    )


def _divers_on(lid: Placed, kit: Kit, shadow: tuple[float, float], dice: Dice) -> Iterator[Diver]:
    """A second one stands close by, or right against the first."""
    piece, fallen = _piece(_paint(kit, dice), shadow, dice)
    x, y = (lid.x, lid.y) + heading(dice.angle()) * dice.choice((4, 8, 8, 14, 24)) * math.sqrt(dice.random())
    first = Diver("", x, y, dice.angle(), lid_height(kit), fallen=fallen, piece=piece)
    if not dice.chance(SHARED):
        yield first
        return
    paint = (
        mix(piece.paint, any_color(dice), dice.uniform(0.2, 0.5)) if dice.chance(0.2) else _paint(kit, dice)
    )
    across, along = np.ptp(piece.profile[:, 0]), np.ptp(piece.profile[:, 1]) if fallen else piece.thickness
    side, gap = dice.choice((0, 90, 90, 180, 270, 270)), dice.choice((0, 0, 2, 6))
    step = heading(first.angle + side + dice.around(25)) * ((along if side % 180 else across) + gap)
    yield replace(first, x=x - step[0] / 3, y=y - step[1] / 3)
    x, y = (x, y) + step * 2 / 3
    yield replace(
        first, x=x, y=y, angle=first.angle + dice.around(10 + 10 * gap), piece=replace(piece, paint=paint)
    )


def _paint(kit: Kit, dice: Dice) -> Color:
    """Often nearly the lids' own."""
    usual, lid = dice.choice(list(PAINTS.values())), kit.recipe.lid_color or kit.recipe.lake.water
    like_the_lids = darker(mix(lid, any_color(dice), dice.uniform(0.05, 0.3)), dice.uniform(0, 0.45))
    [paint] = dice.choices((usual, PAINTS["blue"], like_the_lids, any_color(dice)), (5, 1, 2, 2))
    return darker(mix(paint, any_color(dice), dice.uniform(0, 0.12)), dice.uniform(0, 0.2))


def _piece(paint: Color, shadow: tuple[float, float], dice: Dice) -> tuple[Piece, bool]:
    """A figure, a block or a pawn, and whether its profile lies level."""
    size, relief = dice.uniform(0.7, 1.25), dice.uniform(0.1, 0.5) if shadow[1] else 0
    if dice.chance(0.75 if shadow[1] else 0.3):
        profile = (PROFILE + dice.arrays.normal(0, 0.5, PROFILE.shape)) * dice.arrays.uniform(
            0.8, (1.2, 1.35)
        )
        return Piece(size * profile, size * dice.uniform(7, 12), paint, relief, shadow), dice.chance(0.1)
    block = slab(0, 0, dice.uniform(16, 26), dice.uniform(10, 17), dice.choice((0.3, 0.3, 3)))
    outline = size * (block if dice.chance(0.75) else oval(0, 0, dice.uniform(7, 11), dice.uniform(6, 9)))
    height = dice.uniform(6, 34) if shadow[1] else 1
    return Piece(outline + np.array([0, DIVER_HEIGHT / 2]), height, paint, relief, shadow), True

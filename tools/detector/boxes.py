"""Boxes to train on. Their art is drawn at random, so that the network cannot learn any of it by heart."""

from dataclasses import replace

import cv2
import numpy as np

from tools.detector.troubles import FIRST_TROUBLED
from tools.render.art import lake_life, shore
from tools.render.art.lake import PIXELS_PER_MM
from tools.render.art.pen import Pen
from tools.render.cardboard import Card
from tools.render.chance import Dice
from tools.render.colors import WHITE, Color, darker, hsv, lighter, mix
from tools.render.homes import home_recipe
from tools.render.kit import Kit, make_kit
from tools.render.recipes import Recipe, random_recipe
from tools.render.shapes import oval, polar
from tools.render.wilds import wild_recipe
from vision.arrays import Array
from vision.geometry import blur

STYLES = (wild_recipe, home_recipe, wild_recipe, wild_recipe, random_recipe, wild_recipe, wild_recipe)
DRAWINGS = (*lake_life.NOTHINGS, *lake_life.STRANGERS, *shore.LANDMARKS, *shore.ON_LAND, *shore.AFLOAT)
FACES, FACE_PIXELS = 24, 128
"""New ones for each box."""


def training_kit(seed: int, recipe: Recipe | None = None) -> Kit:
    dice, kit = Dice(f"training {seed}"), make_kit(recipe or STYLES[seed % len(STYLES)](seed))
    grain, front = dice.choice((0, 0, 0.02, 0.06)), kit.tokens[0][0]
    faces = [*(sides[0].image for sides in kit.tokens[:36:2]), *(_face(kit, dice) for _ in range(FACES))]
    thickness = front.thickness * dice.choice((0.1, 0.4, 1, 1, 1, 1, 1.3))
    if troubled := seed >= FIRST_TROUBLED:
        thickness *= dice.choice((0.02, 1, 1))
    cards = [Card(grainy(face, 16, grain, dice), front.width, thickness, edge=front.edge) for face in faces]
    bed = _scenery(kit, dice) if dice.chance(0.45) else kit.lakebed.image
    if troubled and dice.chance(0.5):
        bed = blur(_scenery(kit, dice), PIXELS_PER_MM * dice.uniform(0.1, 0.8))
    lakebed = Card(grainy(bed, 200, grain * dice.uniform(0.5, 2), dice), kit.lakebed.width)
    return replace(kit, lakebed=lakebed, tokens=tuple(zip(cards, cards, strict=True)))


def grainy(image: Array, across: int, strength: float, dice: Dice) -> Array:
    """Like sand, or worn cardboard. `across` counts the finest specks."""
    fine, coarse = (dice.clouds(image.shape[1::-1], (cells, cells)) for cells in (across, across // 5))
    gain = 1 + strength * (fine + coarse)
    return cv2.multiply(image, cv2.merge([gain, gain, gain, np.ones_like(gain)]), dtype=cv2.CV_8U)


def any_color(dice: Dice) -> Color:
    return hsv(dice.angle(), dice.random(), dice.uniform(0.15, 1))


def motif(pen: Pen, ground: Color, boldness: float, dice: Dice) -> None:
    """About a hundred units across: a drawing, or flat shapes with no outline."""
    if dice.chance(0.5):
        dice.choice(DRAWINGS)(pen, mix(ground, any_color(dice), boldness))
        return
    for layer in range(dice.randint(1, 6)):
        size = dice.uniform(15, 45) / (1 + layer / 2)
        lobes = np.linspace(0, 2 * np.pi, 60, endpoint=False) * dice.randint(2, 7)
        with pen.at(dice.around(45 - size), dice.around(45 - size), dice.angle()):
            outline = polar(size * (1 + dice.choice((0, 0.1, 0.35)) * np.sin(lobes)))
            pen.fill(mix(ground, any_color(dice), boldness), outline * (1, dice.choice((1, 0.8, 0.5, 0.2))))


def _face(kit: Kit, dice: Dice) -> Array:
    bed, pen = kit.recipe.lake.bed, Pen(100, 100, FACE_PIXELS / 100)
    grounds = bed, mix(bed, any_color(dice), 0.15), kit.recipe.tokens.water, any_color(dice), WHITE
    [ground] = dice.choices(grounds, (3, 2, 2, 3, 0.5))
    with pen.inside(oval(0, 0, 49.8)):
        pen.wash(lighter(ground, dice.choice((0, 0, 0.12))), ground)
        with pen.at(dice.around(8), dice.around(8), scale=dice.choice((0.3, 0.6, 0.7, 0.8, 0.9, 1, 1.4))):
            motif(pen, ground, dice.uniform(0.6, 1), dice)
        if dice.chance(0.3):
            ring = dice.choice((WHITE, darker(ground, 0.4), any_color(dice)))
            pen.line(ring, dice.uniform(2, 12), oval(0, 0, dice.choice((50, 50, 45))), closed=True)
    return pen.image


def _scenery(kit: Kit, dice: Dice) -> Array:
    """Print on the lakebed that is easily taken for tokens."""
    bed, pen = kit.recipe.lake.bed, Pen(*kit.layout.size, PIXELS_PER_MM)
    pen.image = kit.lakebed.image.copy()
    kinds, opacity = dice.sample(("motif", "motif", "ring", "disc", "contour"), 2), dice.uniform(0.3, 1)
    for _ in range(dice.randint(25, 130)):
        x, y = (dice.around(side / 2) for side in kit.layout.size)
        color, kind = (
            mix(bed, dice.choice((WHITE, any_color(dice))), dice.uniform(0.15, 0.7)),
            dice.choice(kinds),
        )
        with pen.at(x, y, dice.angle(), kit.token_radius / 50 * dice.uniform(0.3, 1.5)):
            if kind == "motif":
                motif(pen, bed, 1, dice)
            elif kind == "disc":
                pen.fill(color, oval(0, 0, 50, dice.choice((50, 40, 30))))
            else:
                outline = oval(0, 0, 50) if kind == "ring" else oval(0, 0, 200, dice.uniform(60, 150))
                pen.line(color, dice.uniform(2, 9), outline, closed=True)
    return cv2.addWeighted(pen.image, opacity, kit.lakebed.image, 1 - opacity, 0)

"""Lakes to train on: most lids are off, and the openings hold slivers, piles, fingers or nothing."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tools.detector.boxes import any_color
from tools.detector.troubles import troubled
from tools.render.bodies import body_shade, shaded
from tools.render.cardboard import Placed
from tools.render.chance import Dice
from tools.render.games.habits import face_down
from tools.render.hands import random_arm
from tools.render.kit import Kit
from tools.render.light import good_light, poor_light
from tools.render.phones import sensor_for
from tools.render.scene import Hand, Scene
from tools.render.setting import aim_at_lake, closed_lake, random_lamp, random_sun, stand_diver
from tools.render.shapes import heading
from tools.render.tables import PLAIN_TABLES, lay_table
from vision.arrays import Picture
from vision.geometry import blur

SIZES = ((800, 450), (1024, 576), (1280, 720), (1280, 720), (1600, 900))
LIDS_ON = 0.15
CONTENTS = {(0, 0): 18, (1, 0): 12, (2, 0): 2, (0, 1): 4, (2, 1): 2, (3, 2): 2, (5, 4): 2}
"""How often an opening gets so many tokens at its edge, and in its middle."""


def empty_scene(kit: Kit, dice: Dice, size: tuple[int, int] = (1600, 1200), steepest: float = 14) -> Scene:
    lake = replace(closed_lake(kit, (), dice), lids=(None,) * len(kit.lids))
    camera = aim_at_lake(kit, size, dice.uniform(1, steepest), 10, 0.94, dice)
    table = lay_table(dice.choice(PLAIN_TABLES), dice)
    return Scene(camera, table, random_sun(dice), lake, lamp=random_lamp(kit, dice))


def play_scene(kit: Kit, dice: Dice) -> Scene:
    scene, lake = (
        empty_scene(kit, dice, dice.choice(SIZES), 40),
        closed_lake(kit, strewn_tokens(kit, dice), dice),
    )
    lids = tuple(_untidy(lid, dice) if lid and dice.chance(LIDS_ON) else None for lid in lake.lids)
    manned = (area for area, lid in enumerate(lids) if lid and dice.chance(0.5))
    x, y = dice.choice(list(kit.layout.centers)) + heading(dice.angle()) * dice.uniform(20, 50)
    held = Placed(dice.choice(kit.lids), x, y, dice.angle(), kit.surface_height, dice.uniform(0, 40))
    return replace(
        scene,
        sun=(scene.sun[0] * (low := dice.uniform(0.6, 1.6)), scene.sun[1] * low),
        lake=replace(lake, lids=lids),
        lamp=scene.lamp and replace(scene.lamp, share=dice.uniform(0.3, 0.9)),
        divers=tuple(stand_diver(kit, dice.choice(kit.recipe.divers), area, dice) for area in manned),
        loose=(held,) * dice.chance(0.6),
        hands=tuple(reaching_hand(kit, dice) for _ in range(dice.randint(0, 3))),
    )


def photograph(
    kit: Kit, scene: Scene, picture: Picture, play: bool, dice: Dice, trouble: bool = False
) -> Picture:
    """Of the painted `picture`. In play, soft focus and compression wipe out faint rims."""
    light = poor_light(dice) if play and dice.chance(0.4) else good_light(dice)
    if trouble and dice.chance(0.7):
        picture = troubled(picture, kit, scene, dice)
    if play and scene.lamp and dice.chance(0.3):
        picture = shaded(picture, body_shade(scene, [(dice.angle(), dice.uniform(0.7, 1))]))
    picture = sensor_for(kit, str(dice.random()), light, scene.camera.size, dice).develop(picture)
    soft = blur(picture, dice.uniform(0.3, 1.3) * len(picture) / 720) if play else picture
    quality = [cv2.IMWRITE_JPEG_QUALITY, dice.randint(25 if play else 80, 92)]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", soft, quality)[1], cv2.IMREAD_COLOR))


def strewn_tokens(kit: Kit, dice: Dice) -> tuple[Placed, ...]:
    """Most lie at an opening's edge, where little or nothing of them shows."""
    tokens: list[Placed] = []
    for hole in kit.layout.holes:
        [(edge, middle)] = dice.choices(list(CONTENTS), list(CONTENTS.values()))
        for number in range(edge + middle):
            ray = dice.choice(list(hole.outline)) - hole.center
            out = 1 + dice.uniform(-0.5, 1.05) * kit.token_radius / np.hypot(*ray)
            x, y = hole.center + ray * (out if number < edge else 0.8 * math.sqrt(dice.random()))
            under = [it.top for it in tokens if math.dist((it.x, it.y), (x, y)) < 1.95 * kit.token_radius]
            if (ground := max([kit.bed_at(x, y), *under])) < kit.bed_at(x, y) + 2.2 * kit.recipe.board:
                tokens.append(Placed(dice.choice(dice.choice(kit.tokens)), x, y, dice.angle(), ground))
    return tuple(tokens)


def _untidy(lid: Placed, dice: Dice) -> Placed:
    if dice.chance(0.25):
        lid = replace(lid, x=lid.x + dice.around(4), y=lid.y + dice.around(4), ground=lid.top)
    return face_down(lid) if dice.chance(0.15) else lid


def reaching_hand(kit: Kit, dice: Dice) -> Hand:
    outer = max(dice.sample(list(kit.layout.centers), 2), key=lambda center: float(np.hypot(*center)))
    x, y = outer + heading(dice.angle()) * dice.uniform(0, kit.recipe.hole_radius)
    arm, bearing = random_arm(dice), math.degrees(math.atan2(y, x)) + dice.around(50)
    arm = replace(arm, skin=any_color(dice)) if dice.chance(0.15) else arm
    arm = replace(arm, scale=dice.uniform(0.6, 1.2))
    return Hand(
        arm, x, y, kit.surface_height + dice.choice((0, 0, 15, 40)), bearing, dice.choice((0, 0, 0.5, 1))
    )

"""Single pictures of a game in progress, with their labels."""

import itertools
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tools.render.bodies import body_shade, shaded
from tools.render.camera import Camera
from tools.render.cardboard import Placed
from tools.render.chance import Dice
from tools.render.files import write_jpeg, write_json
from tools.render.hands import random_arm
from tools.render.kit import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS, Kit
from tools.render.layouts import AREAS
from tools.render.light import good_light, poor_light
from tools.render.painter import Painter
from tools.render.phones import sensor_for
from tools.render.scene import Diver, Hand, Lake, Scene
from tools.render.setting import (
    aim_at_lake,
    beside_box,
    closed_lake,
    lid_height,
    random_lamp,
    random_sun,
    shaken,
    sink,
    spread_out,
    stand_diver,
    token_limits,
    with_lid,
)
from tools.render.shapes import heading
from tools.render.tables import TABLES, lay_table
from tools.render.truth import tokens_in_view
from vision.arrays import Array, Picture

WASHED_OUT = 0.35
"""A token under this much glare need not be named."""
FEATURED = (*PARTS, LUCKY_FISH, LOOKALIKE)
"""These take turns to lie in the open, so that a few pictures cover every label."""
BODY_SHADOWS, HANDS_BESIDE = 0.35, 0.3
"""The shares of pictures at home in which a player leans over the box, and a finger rests by an opening."""
SMALL_QUALITY = 65
FULL_HD, HD = (1920, 1080), (1280, 720)


@dataclass(frozen=True)
class Conditions:
    tilts: tuple[float, float]
    sizes: tuple[tuple[int, int], ...]
    poor_light: bool = False
    piled: bool = False


KINDS = {
    "plain": Conditions((0, 15), (FULL_HD,)),
    "hard": Conditions((10, 35), (FULL_HD, HD), poor_light=True),
    "piled": Conditions((0, 20), (FULL_HD,), piled=True),
    "steep": Conditions((53, 57), (FULL_HD,)),
}


def write_stills(kit: Kit, folder: Path, kinds: dict[str, str], small: bool = False) -> None:
    """`kinds` gives the kind of picture for each file name. Small files are all 720p, of a low quality."""
    truth = []
    for (name, kind), featured in zip(kinds.items(), itertools.cycle(FEATURED)):
        dice = Dice(f"still {kit.recipe.name} {kind} {name}")
        scene = _scene(kit, KINDS[kind], featured, dice)
        if small:
            width, height = scene.camera.size
            scene = replace(scene, camera=replace(scene.camera, size=HD if width > height else HD[::-1]))
        picture, labels = _photograph(kit, scene, KINDS[kind], dice)
        write_jpeg(folder / name, picture, SMALL_QUALITY if small else dice.randint(72, 92))
        truth.append({"file": name} | labels)
    write_json(folder / "truth.json", truth)


def _photograph(kit: Kit, scene: Scene, conditions: Conditions, dice: Dice) -> tuple[Picture, dict[str, Any]]:
    painter = Painter()
    light = poor_light(dice) if conditions.poor_light else good_light(dice)
    sensor = sensor_for(kit, "play", light, scene.camera.size, dice)
    tokens = tokens_in_view(scene.camera, scene.lake, painter.layers(scene)) if scene.lake else []
    for token in tokens:
        token["washed_out"] = sensor.glare_at(np.array(token["center"])) > WASHED_OUT
    labels = {
        "lake": scene.lake is not None,
        "hand": bool(scene.hands),
        "open_areas": scene.lake.open_areas if scene.lake else [],
        "tokens": tokens,
    }
    picture = painter.paint(scene)
    if scene.lamp and not light.shadow and dice.chance(BODY_SHADOWS):
        lamp_side = math.degrees(math.atan2(-scene.sun[1], -scene.sun[0]))
        picture = shaded(picture, body_shade(scene, [(lamp_side + dice.around(50), dice.uniform(0.7, 1))]))
    return sensor.develop(picture), labels


def _scene(kit: Kit, conditions: Conditions, featured: str, dice: Dice) -> Scene:
    width, height = dice.choice(conditions.sizes)
    size = (height, width) if dice.chance(0.2) else (width, height)
    skew = 45 if height > HD[1] and dice.chance(0.3) else 10
    camera = aim_at_lake(kit, size, dice.uniform(*conditions.tilts), skew, dice.uniform(0.84, 0.97), dice)
    scene = Scene(camera, lay_table(dice.choice(TABLES), dice), random_sun(dice), lamp=random_lamp(kit, dice))
    if dice.chance(0.06):
        return replace(scene, loose=_clutter(kit, dice))
    areas = dice.sample(range(AREAS), AREAS)
    opened = [areas.pop() for _ in range(dice.choices((0, 1, 2), (1, 9, 2))[0])]
    lake = closed_lake(kit, _tokens(kit, camera, opened, conditions.piled, featured, dice), dice)
    divers = [stand_diver(kit, color, areas.pop(), dice) for color in kit.recipe.divers[: dice.randint(2, 4)]]
    loose = [_put_down(lake, area, areas, dice) for area in opened]
    for area in opened:
        lake = with_lid(lake, area, None)
        divers[0] = Diver(divers[0].color, *beside_box(kit, dice.angle(), 55), dice.angle(), 0)
    hands = (_hand(kit, dice.choice(opened or areas), dice),) if dice.chance(0.2) else ()
    if scene.lamp and opened and not hands and dice.chance(HANDS_BESIDE):
        hands = (_hand_beside(kit, opened[0], dice),)
    return replace(scene, lake=lake, loose=tuple(loose), divers=tuple(divers), hands=hands)


def _clutter(kit: Kit, dice: Dice) -> tuple[Placed, ...]:
    """Lids and tokens on a table with no box."""
    cards = [*kit.lids[:5], *shaken(kit, dice)[:8]]
    return tuple(Placed(card, dice.around(150), dice.around(120), dice.angle()) for card in cards)


def _put_down(lake: Lake, area: int, vacant: list[int], dice: Dice) -> Placed:
    """An area's lid, beside the box or on the lake well away from it."""
    kit, lid = lake.kit, lake.lids[area]
    assert lid is not None
    inner = [other for other in vacant if all(near in vacant for near in kit.layout.neighbors(other))]
    if inner and dice.chance(0.35):
        x, y = kit.layout.centers[dice.choice(inner)] * 0.94 + heading(dice.angle()) * 9
        return Placed(lid.card, x, y, dice.angle(), lid_height(kit))
    return Placed(lid.card, *beside_box(kit, dice.angle(), 45), dice.angle())


def _hand(kit: Kit, area: int, dice: Dice) -> Hand:
    x, y = kit.layout.centers[area] + heading(dice.angle()) * dice.uniform(0, 70)
    bearing = math.degrees(math.atan2(y, x)) + dice.around(70)
    height = kit.surface_height + dice.uniform(0, 40)
    return Hand(random_arm(dice), x, y, height, bearing, dice.choice((0, 0.5, 1)))


def _hand_beside(kit: Kit, area: int, dice: Dice) -> Hand:
    bearing = dice.angle()
    x, y = kit.layout.centers[area] + heading(bearing) * (kit.recipe.hole_radius + dice.uniform(-4, 12))
    return Hand(random_arm(dice), x, y, kit.surface_height, bearing + dice.around(30))


def _seen_through(kit: Kit, camera: Camera, area: int) -> Array:
    """Where a token lies that appears in the middle of a hole. A studio box is too shallow to matter."""
    center, eye = kit.layout.centers[area], camera.eye
    drop = kit.surface_height - kit.bed_at(*center) - 1.5 * kit.recipe.board if kit.recipe.build else 0
    spot: Array = center + (center - eye[:2]) * drop / (eye[2] - kit.surface_height)
    return spot


def _spots(kit: Kit, camera: Camera, area: int, dice: Dice) -> list[Array]:
    """Where up to two tokens lie wholly or nearly within a hole, which chance alone seldom brings about."""
    hole, radius = kit.layout.holes[area], kit.token_radius
    room, direction = hole.inner_radius - radius, heading(dice.angle())
    out = dice.choice((dice.uniform(0.3, 0.9), dice.uniform(0.75, 1.05)))
    first = _seen_through(kit, camera, area) + direction * room * out
    spots = [first, first - direction * 2.05 * radius]
    return spots[: dice.choices((0, 1, 2), (1, 5, 7))[0]]


def _tokens(
    kit: Kit, camera: Camera, opened: list[int], piled: bool, featured: str, dice: Dice
) -> tuple[Placed, ...]:
    spots = [spot for area in opened for spot in _spots(kit, camera, area, dice)]
    cards = shaken(kit, dice)
    cards.insert(0, cards.pop([card.label for card in cards].index(featured)))
    for index in range(1, len(spots)):
        if dice.chance(0.3):
            cards[index] = dice.choice(kit.strangers)
        elif dice.chance(0.4):
            other = next(at for at in range(len(spots), len(cards)) if cards[at].label != NOTHING)
            cards.insert(index, cards.pop(other))
    tokens = sink(kit, cards, spots, dice)
    for area in opened:
        if piled:
            tokens = _pile(kit, tokens, area, dice)
        elif dice.chance(0.15):
            reach = kit.recipe.hole_radius + kit.token_radius * dice.uniform(0.5, 1.8)
            tokens = tuple(t for t in tokens if math.dist((t.x, t.y), kit.layout.centers[area]) > reach)
    return tokens


def _pile(kit: Kit, tokens: tuple[Placed, ...], area: int, dice: Dice) -> tuple[Placed, ...]:
    """Takes tokens from elsewhere and drops them on those in an area."""
    count, center = dice.randint(1, 3), kit.layout.centers[area]
    drops = center + dice.arrays.uniform(-1, 1, (count, 2)) * kit.recipe.hole_radius * 0.6
    drops = spread_out(drops, 2.03 * kit.token_radius, token_limits(kit))
    taken = dice.sample([t for t in tokens[4:] if t.ground == kit.bed_at(t.x, t.y)], count)
    dropped = (
        replace(token, x=x, y=y, ground=kit.bed_at(x, y) + kit.recipe.board)
        for token, (x, y) in zip(taken, drops.tolist(), strict=True)
    )
    return (*(token for token in tokens if token not in taken), *dropped)

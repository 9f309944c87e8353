"""Stages a script before a camera and turns its shots into footage."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tools.render.bodies import body_shade, shaded
from tools.render.chance import Dice
from tools.render.files import write_json
from tools.render.games.players import Players
from tools.render.games.script import Mess, Script
from tools.render.games.stage import Shot, Stage
from tools.render.hands import random_arm
from tools.render.kit import Kit
from tools.render.light import Light, good_light, poor_light
from tools.render.painter import Painter
from tools.render.phones import sensor_for
from tools.render.scene import Arm, Scene
from tools.render.setting import aim_at_lake, closed_lake, random_lamp, random_sun, shaken, sink
from tools.render.shapes import heading, placement
from tools.render.tables import TABLES, lay_table
from vision.arrays import Picture

SIZE = (1280, 720)
FPS = 12
MOST_GLARE = 0.3
"""More would wash out tokens that the game's labels count as found."""
NOISE_LEFT = 0.5
"""Cameras smooth the noise in video over several frames."""
SWAY_PIXELS, SWAY_DEGREES = 7, 0.5
LEAN_S = 0.7
"""How long a player takes to lean over the table, or to sit up again."""
COVER_COLOR = (14, 16, 38)
"""A hand held over the lens."""


@dataclass(frozen=True)
class Game:
    shots: list[Shot]
    fps: int
    light: Light
    sways: bool
    truth: dict[str, Any]


def random_game(kit: Kit, script: Script, dice: Dice, tilts: tuple[float, float] = (3, 26)) -> Game:
    camera = aim_at_lake(kit, SIZE, dice.uniform(*tilts), 5, dice.uniform(0.84, 0.9), dice)
    lake = closed_lake(kit, sink(kit, shaken(kit, dice), [], dice), dice)
    scene = Scene(camera, lay_table(dice.choice(TABLES), dice), random_sun(dice), lake)
    first, players = dice.randrange(0, 360, 90), script.players
    seats = {player: first + 360 * n / len(players) + dice.around(12) for n, player in enumerate(players)}
    arms = {player: random_arm(dice) for player in players}
    if lamp := random_lamp(kit, dice):
        # The lamp is behind the first player, whose shadow so falls on the box. The last wears its color.
        x, y = heading(seats[players[0]] + 180 + dice.around(40)) * dice.uniform(0.3, 0.6)
        scene = replace(scene, sun=(float(x), float(y)), lamp=lamp)
        arms[players[-1]] = replace(arms[players[-1]], sleeve=kit.recipe.lake.water)
    stage = Stage(scene, seats, arms, FPS)
    light = poor_light(dice) if Mess.POOR_LIGHT in script.mess else good_light(dice)
    light = replace(light, glare=min(light.glare, MOST_GLARE), noise=light.noise * NOISE_LEFT)
    return Game(stage.shots, FPS, light, Mess.SWAY in script.mess, Players(stage, script, dice).play())


def pictures(game: Game, dice: Dice) -> Iterator[Picture]:
    lake = game.shots[0].scene.lake
    assert lake is not None
    painter, sensor = Painter(), sensor_for(lake.kit, "play", game.light, SIZE, dice, 1 / game.fps)
    phases = [dice.angle() for _ in range(3)]
    last = None
    for index, (shot, shade) in enumerate(zip(game.shots, _body_shades(game), strict=True)):
        if shot is not last:
            painted, last = _covered(painter, shot), shot
        seen = painted if shade is None else shaded(painted, shade)
        yield sensor.develop(_swayed(seen, index / game.fps, phases) if game.sways else seen)


def _body_shades(game: Game) -> Iterator[Picture | None]:
    """For each shot. A player leans in for as long as their hand is over the table."""
    steps = round(LEAN_S * game.fps)
    leans: dict[Arm, tuple[float, int]] = {}
    shade, drawn = None, None
    for scene in (shot.scene for shot in game.shots):
        reaching = {hand.arm: hand.bearing for hand in scene.hands} if scene.lamp else {}
        leans = {arm: (bearing, 0) for arm, bearing in reaching.items()} | leans
        leans = {
            arm: (bearing, min(steps, step + 1) if arm in reaching else step - 1)
            for arm, (bearing, step) in leans.items()
            if step or arm in reaching
        }
        if drawn != (leans, scene.camera):
            drawn, shares = (
                (leans, scene.camera),
                [(bearing, step / steps) for bearing, step in leans.values()],
            )
            shade = body_shade(scene, shares) if shares else None
        yield shade


def _covered(painter: Painter, shot: Shot) -> Picture:
    picture = painter.paint(shot.scene) if shot.cover < 1 else np.zeros((*SIZE[::-1], 3), np.uint8)
    picture[:, : round(shot.cover * SIZE[0])] = COVER_COLOR
    return picture


def _swayed(picture: Picture, time_s: float, phases: list[float]) -> Picture:
    """A camera that turns slightly about its lens shifts near and far things alike."""
    x, y, roll = (math.sin(0.9 * time_s + p) * 0.7 + math.sin(3.1 * time_s + 2 * p) * 0.3 for p in phases)
    middle = np.array(SIZE) / 2
    sway = placement(middle[0] + SWAY_PIXELS * x, middle[1] + SWAY_PIXELS * y, SWAY_DEGREES * roll)
    sway = sway @ placement(-middle[0], -middle[1])
    return cv2.warpAffine(picture, sway[:2], SIZE, borderMode=cv2.BORDER_REFLECT)


def write_game(game: Game, path: Path, dice: Dice) -> None:
    """The video at `path`, then its labels beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), game.fps, SIZE)
    if not video.isOpened():
        raise OSError(f"{path}: OpenCV cannot write MPEG-4 video here.")
    for picture in pictures(game, dice):
        video.write(picture)
    video.release()
    write_json(path.with_suffix(".json"), game.truth)

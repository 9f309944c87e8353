"""Stages a script before a camera and turns its shots into footage."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tools.render.chance import Dice
from tools.render.files import write_json
from tools.render.games.players import Players
from tools.render.games.script import Mess, Script
from tools.render.games.stage import Shot, Stage
from tools.render.hands import random_arm
from tools.render.kit import Kit
from tools.render.light import Light, Sensor, good_light, poor_light
from tools.render.painter import Painter
from tools.render.scene import Scene
from tools.render.setting import aim_at_lake, closed_lake, random_sun, shaken, sink
from tools.render.shapes import placement
from tools.render.tables import TABLES, lay_table
from vision.arrays import Picture

SIZE = (1280, 720)
FPS = 12
MOST_GLARE = 0.3
"""More would wash out tokens that the game's labels count as found."""
NOISE_LEFT = 0.5
"""Cameras smooth the noise in video over several frames."""
SWAY_PIXELS, SWAY_DEGREES = 7, 0.5
COVER_COLOR = (14, 16, 38)
"""A hand held over the lens."""


@dataclass(frozen=True)
class Game:
    shots: list[Shot]
    fps: int
    light: Light
    sways: bool
    truth: dict[str, Any]


def random_game(kit: Kit, script: Script, dice: Dice) -> Game:
    camera = aim_at_lake(kit, SIZE, dice.uniform(3, 26), 5, dice.uniform(0.84, 0.9), dice)
    lake = closed_lake(kit, sink(kit, shaken(kit, dice), [], dice), dice)
    scene = Scene(camera, lay_table(dice.choice(TABLES), dice), random_sun(dice), lake)
    first, players = dice.randrange(0, 360, 90), script.players
    seats = {player: first + 360 * n / len(players) + dice.around(12) for n, player in enumerate(players)}
    stage = Stage(scene, seats, {player: random_arm(dice) for player in players}, FPS)
    light = poor_light(dice) if Mess.POOR_LIGHT in script.mess else good_light(dice)
    light = replace(light, glare=min(light.glare, MOST_GLARE), noise=light.noise * NOISE_LEFT)
    return Game(stage.shots, FPS, light, Mess.SWAY in script.mess, Players(stage, script, dice).play())


def pictures(game: Game, dice: Dice) -> Iterator[Picture]:
    painter, sensor = Painter(), Sensor(game.light, SIZE, dice)
    phases = [dice.angle() for _ in range(3)]
    last = None
    for index, shot in enumerate(game.shots):
        if shot is not last:
            painted, last = _covered(painter, shot), shot
        yield sensor.develop(_swayed(painted, index / game.fps, phases) if game.sways else painted)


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

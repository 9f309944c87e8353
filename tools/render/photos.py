"""The photos that an owner takes to teach their box: handheld, at one table, in fair light."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tools.render.art.tile import MM_PER_UNIT, PICTURE_DROP, TILE_WIDTH, camera_tile
from tools.render.camera import Camera, at_height
from tools.render.cardboard import Card, Placed
from tools.render.chance import Dice
from tools.render.files import write_jpeg, write_json
from tools.render.kit import Kit
from tools.render.light import good_light
from tools.render.painter import Painter
from tools.render.phones import sensor_for
from tools.render.recipes import PAINTS
from tools.render.scene import Diver, Scene
from tools.render.setting import aim_at_lake, closed_lake, random_lamp, random_sun, shaken, sink, spread_out
from tools.render.tables import PLAIN_TABLES, lay_table
from tools.render.truth import lake_truth, locate

LAKE_SIZE, MANY_TOKENS_SIZE, FEW_TOKENS_SIZE, DIVER_SIZE = (2048, 1536), (2048, 1536), (1280, 960), (800, 600)
SIDES = ("side-a", "side-b")


class Owner:
    """Takes the photos of one box."""

    def __init__(self, kit: Kit, table: str | None = None, quality: int = 82) -> None:
        self._kit, self._quality = kit, quality
        self._dice = Dice(f"photos {kit.recipe.name}")
        self._table = lay_table(table or self._dice.choice(PLAIN_TABLES), self._dice)
        self._sun, self._lamp = random_sun(self._dice), random_lamp(kit, self._dice)

    def photograph_box(self, folder: Path) -> list[dict[str, Any]]:
        """Writes all that `nessie calibrate` reads, and returns the true areas of the closed lake."""
        kit, dice = self._kit, self._dice
        closed = closed_lake(kit, sink(kit, shaken(kit, dice), [], dice), dice)
        opened = replace(closed, lids=(None,) * len(closed.lids))
        for name, lake in (("empty", replace(opened, tokens=())), ("open", opened), ("closed", closed)):
            camera = aim_at_lake(kit, LAKE_SIZE, dice.uniform(2, 14), 0, 1, dice)
            camera = replace(camera, azimuth=dice.around(8))
            camera = camera.framing(
                at_height(kit.layout.corners, kit.surface_height), dice.uniform(0.78, 0.92)
            )
            self._shoot(folder / f"lake-{name}.jpg", Scene(camera, self._table, self._sun, lake))
        for label in sorted({front.label for front, _ in kit.tokens}):
            for side, name in enumerate(SIDES):
                cards = [sides[side] for sides in kit.tokens if sides[0].label == label]
                self._shoot(folder / "tokens" / label / f"{name}.jpg", self._loose(cards))
        for color in kit.recipe.divers:
            self._shoot(folder / "divers" / f"{color}.jpg", self._diver(color))
        return lake_truth(kit, camera)

    def photograph_unsorted(self, folder: Path, with_designs: bool = False) -> None:
        """All the tokens at once, as the app's wizard asks for them. Designs tell which are copies."""
        truth = []
        for side, name in enumerate(SIDES):
            scene = self._loose([sides[side] for sides in self._kit.tokens])
            self._shoot(folder / f"{name}.jpg", scene)
            tokens, cards = [locate(scene.camera, t) for t in scene.loose], [t.card for t in scene.loose]
            labels: dict[str, Any] = {"file": f"{name}.jpg", "tokens": tokens}
            if with_designs:
                labels["blurred"] = False
                for token, card in zip(tokens, cards, strict=True):
                    token["design"] = cards.index(card)
            truth.append(labels)
        write_json(folder / "truth.json", truth)

    def photograph_tile(self, path: Path, cropped: bool = False) -> None:
        """A finished camera tile; if cropped, its picture and nothing else."""
        recipe = self._kit.recipe
        tile = Card(camera_tile(recipe.costume, PAINTS[recipe.divers[0]], True, 4), TILE_WIDTH, recipe.board)
        if cropped:
            middle = np.array([0, PICTURE_DROP * MM_PER_UNIT, recipe.board])
            camera = Camera((900, 600), (0, middle[1], middle[2]), 0, 0)
            camera = camera.framing(middle + np.array([[150, 100, 0]]) * MM_PER_UNIT, 1)
        else:
            corner = np.array([[tile.width / 2, tile.length / 2, 0]])
            camera = Camera(FEW_TOKENS_SIZE, (0, 0, 0), 2, 0.6).framing(corner, 0.95)
        self._shoot(path, Scene(camera, self._table, self._sun, loose=(Placed(tile, 0, 0),)))

    def _loose(self, cards: list[Card]) -> Scene:
        dice, width = self._dice, cards[0].width
        limits = np.array([1.15, 0.85]) * width * 0.75 * math.sqrt(len(cards))
        positions = spread_out(dice.arrays.uniform(-limits, limits, (len(cards), 2)), 1.22 * width, limits)
        loose = tuple(
            Placed(card, x, y, dice.angle()) for card, (x, y) in zip(cards, positions.tolist(), strict=True)
        )
        size = MANY_TOKENS_SIZE if len(cards) > 10 else FEW_TOKENS_SIZE
        camera = Camera(size, (0, 0, 0), dice.uniform(0, 14), dice.around(5), zoom=dice.uniform(0.85, 1.2))
        reach = np.maximum(limits + width / 2, dice.uniform(1.8, 3) * width)
        corners = at_height(reach * np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)]), 0)
        return Scene(camera.framing(corners, dice.uniform(0.86, 0.96)), self._table, self._sun, loose=loose)

    def _diver(self, color: str) -> Scene:
        dice = self._dice
        camera = Camera(DIVER_SIZE, (0, 0, 10), dice.uniform(15, 45), 0, distance=dice.uniform(110, 170))
        diver = Diver(color, dice.around(8), dice.around(8), dice.around(50), 0, fallen=dice.chance(0.25))
        return Scene(camera, self._table, self._sun, divers=(diver,))

    def _shoot(self, path: Path, scene: Scene) -> None:
        sensor = sensor_for(self._kit, "calibration", good_light(self._dice), scene.camera.size, self._dice)
        write_jpeg(path, sensor.develop(Painter().paint(replace(scene, lamp=self._lamp))), self._quality)

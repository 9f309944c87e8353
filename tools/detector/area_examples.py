"""What the network for lids and divers is shown of each rendered area, and what it should answer."""

from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

import cv2
import numpy as np

from tools.detector.boxes import any_color
from tools.detector.examples import LEVELS, from_above, lake_to_mm, taught
from tools.detector.lids import lids_scene, peopled, pictured_kit
from tools.detector.scenes import empty_scene, photograph
from tools.render.chance import Dice
from tools.render.kit import Kit
from tools.render.painter import Painter
from tools.render.scene import Diver, Scene
from tools.render.setting import closed_lake, shaken, sink
from vision.arrays import Array, Picture
from vision.box import Lake
from vision.geometry import scaling
from vision.lake.windows import SIDE, Windows
from vision.light.lighting import LightMeter
from vision.locating.small_lake import SmallLake
from vision.locating.surface import surface_around

SET_UPS, PICTURES = 4, 4
"""Of each box, and of each set-up."""
PHOTO_SIZE = (800, 600)


class AreaExamples(NamedTuple):
    """Those of one box."""

    features: Array
    """As bytes, with `LEVELS` to a unit."""
    opened: Array
    divers: Array
    """At half a window's size, out of 255: how much of each pixel shows a diver."""


def area_examples(seed: int) -> AreaExamples:
    cv2.setNumThreads(1)
    kit = pictured_kit(seed, dice := Dice(f"areas {seed}"))
    lake = _taught(kit, dice)
    small = SmallLake(lake, _surface(lake))
    windows, meter, rows = Windows(small), LightMeter(small.empty.astype(np.float32), small.surface), []
    for _ in range(SET_UPS):
        bare, painter = lids_scene(kit, dice), Painter()
        assert bare.lake is not None
        for _ in range(PICTURES):
            scene = peopled(bare, kit, dice)
            divers = _divers_in(scene, painter)
            picture = photograph(
                kit, scene, _printed(painter.paint(scene), divers, dice), True, dice, dice.chance(0.5)
            )
            mislocated = scaling(1, (dice.gauss(0, 0.6), dice.gauss(0, 0.6)))
            to_picture = scene.camera.plane(kit.surface_height) @ mislocated @ lake_to_mm(kit)
            light = meter.measure(seen := small.cut_out(picture, to_picture))
            evened = (light.without_old_glare() or light).removed_from(seen)
            marked = windows.of(small.cut_out(divers, to_picture))
            halved = marked.reshape(-1, SIDE // 2, 2, SIDE // 2, 2).mean((2, 4)).astype(np.uint8)
            maps = np.array([windows.features(*each) for each in enumerate(windows.of(evened))])
            levels = np.rint(LEVELS * maps).clip(-127, 127).astype(np.int8)
            rows.append((levels, [lid is None for lid in bare.lake.lids], halved))
    return AreaExamples(*map(np.concatenate, zip(*rows, strict=True)))


def _surface(lake: Lake) -> Array:
    return surface_around([area.outline for area in lake.areas], lake.empty.shape, 0.1)


def _taught(kit: Kit, dice: Dice) -> Lake:
    poorly = dice.chance(0.25)
    lake = taught(kit, from_above(kit, empty_scene(kit, dice, PHOTO_SIZE), dice, poorly), dice)
    scene = empty_scene(kit, dice, PHOTO_SIZE)
    scene = replace(scene, lake=closed_lake(kit, sink(kit, shaken(kit, dice), [], dice), dice))
    closed, meter = (
        from_above(kit, scene, dice, poorly),
        LightMeter(lake.empty.astype(np.float32), _surface(lake)),
    )
    return replace(lake, closed=meter.measure(closed).removed_from(closed))


def _divers_in(scene: Scene, painter: Painter) -> Picture:
    """255 where a pixel shows one."""
    mask = np.zeros(scene.camera.size[::-1], np.uint8)
    for thing, sprite in dropwhile(lambda layer: not isinstance(layer[0], Diver), painter.layers(scene)):
        if sprite.color is not None:
            solid = sprite.through[..., 0] < 128
            mask[sprite.top :, sprite.left :][: len(solid), : solid.shape[1]][solid] = 255 * isinstance(
                thing, Diver
            )
    return mask


def _printed(picture: Picture, divers: Picture, dice: Dice) -> Picture:
    """Some divers have a mask or a belt printed on them."""
    if dice.chance(0.2):
        rows, columns = divers.shape
        picture[(dice.clouds((columns, rows), (columns // 6, rows // 6)) > 1.1) & (divers > 0)] = any_color(
            dice
        )
    return picture

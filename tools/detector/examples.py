"""What the network is shown of each rendered opening, and what it should answer."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tools.detector.boxes import training_kit
from tools.detector.scenes import empty_scene, photograph, play_scene
from tools.detector.troubles import FIRST_TROUBLED
from tools.render.chance import Dice
from tools.render.kit import Kit
from tools.render.painter import Layer, Painter
from tools.render.scene import Scene
from tools.render.shapes import transform
from vision.arrays import Array, Picture
from vision.box import Area, Lake
from vision.geometry import centroid, cut_out, project, rectangle, scaling
from vision.light.lighting import LightMeter
from vision.locating.surface import surface_around
from vision.openings.closeup import STEP, TOKEN_RADIUS, Closeup, Frame, Framing
from vision.openings.detector import prepared
from vision.openings.lakebed import Lakebed

PICTURES = 6
"""Of each box."""
PIXELS_PER_MM = 3
GRAIN, SIDE = 2 * STEP, 40
"""Pixels of a close-up between the points that are labelled, and such points across an example."""
MOST_TOKENS = 8
LEVELS = 56
"""Features are kept as bytes, with so many levels to a unit."""
ON_TOP, LAKEBED, TOKEN = 0, 1, 2
"""What a pixel shows. Tokens are numbered from the last."""


class Example(NamedTuple):
    features: Array
    shows: Array
    """(SIDE, SIDE) for each point, what it shows of this opening."""
    tokens: Array
    """(MOST_TOKENS, 3) each one's center among those points, and the share of it that shows."""


def token_examples(seed: int) -> Example:
    """Those of one box, stacked."""
    return Example(*map(np.stack, zip(*examples_of(seed), strict=True)))


def examples_of(seed: int, pictures: int = PICTURES) -> Iterator[Example]:
    cv2.setNumThreads(1)
    kit, dice = training_kit(seed), Dice(f"examples {seed}")
    lake = taught(kit, from_above(kit, empty_scene(kit, dice), dice), dice)
    lakebed, framings = Lakebed(lake), [Framing(area, lake) for area in lake.areas]
    surface = surface_around([area.outline for area in lake.areas], lake.empty.shape, 0.1)
    meter = LightMeter(lake.empty.astype(np.float32), surface)
    for _ in range(pictures):
        scene, painter = play_scene(kit, dice), Painter()
        assert scene.lake is not None
        picture = photograph(kit, scene, painter.paint(scene), True, dice, seed >= FIRST_TROUBLED)
        owners = _owners(scene, painter.layers(scene))
        mislocated = scaling(1, (dice.gauss(0, 0.5), dice.gauss(0, 0.5)))
        to_picture = scene.camera.plane(kit.surface_height) @ mislocated @ lake_to_mm(kit)
        light = meter.measure(cut_out(picture, to_picture, lake.empty.shape[1::-1]))
        frame = Frame(picture, to_picture, light.gain, light.veil, np.zeros((2, 2), np.float32))
        centers = scene.camera.project(np.array([(it.x, it.y, it.top) for it in scene.lake.tokens]))
        for framing, lid in zip(framings, scene.lake.lids, strict=True):
            closeup, _, features = prepared(framing.closeup(frame), framing.depth, lakebed)
            to_closeup = np.linalg.inv(to_picture @ framing.to_lake)
            shows = cv2.warpPerspective(owners, to_closeup, framing.size, flags=cv2.INTER_NEAREST)
            shows *= (closeup.depth > -0.15) & (lid is None)
            yield _example(closeup, features, shows, project(to_closeup, centers))


def from_above(kit: Kit, scene: Scene, dice: Dice, play: bool = False) -> Picture:
    """A photo of the lake, as calibration cuts it out."""
    width, length = (round(side * PIXELS_PER_MM) for side in kit.layout.size)
    photo = photograph(kit, scene, Painter().paint(scene), play, dice)
    return cut_out(photo, scene.camera.plane(kit.surface_height) @ lake_to_mm(kit), (width, length))


def lake_to_mm(kit: Kit) -> Array:
    return scaling(1 / PIXELS_PER_MM, -np.array(kit.layout.size) / 2)


def taught(kit: Kit, empty: Picture, dice: Dice) -> Lake:
    """The lake with the small errors that calibration makes."""
    areas, bias = [], dice.gauss(1, 0.015)
    for number, hole in enumerate(kit.layout.holes):
        outline = hole.center + (hole.outline - hole.center) * dice.arrays.normal(bias, 0.012, 2)
        line = transform(np.linalg.inv(lake_to_mm(kit)), outline).astype(np.float32)
        areas.append(Area(number, centroid(line), line, frozenset(), True))
    radius = kit.token_radius * PIXELS_PER_MM * dice.gauss(0.98, 0.02)
    return Lake(empty, empty, empty, rectangle(*empty.shape[1::-1]), tuple(areas), radius, np.eye(3))


def _owners(scene: Scene, layers: list[Layer]) -> Picture:
    """What each pixel of the picture shows. The first two layers are the box's shadow and the lakebed."""
    assert scene.lake is not None
    numbers: dict[object, int] = {token: TOKEN + n for n, token in enumerate(scene.lake.tokens)}
    faces = {thing: sprite for thing, sprite in layers if thing in numbers}
    owners = np.full(scene.camera.size[::-1], LAKEBED, np.uint8)
    for thing, sprite in layers[2:]:
        if sprite.color is not None:
            patch = owners[sprite.top :, sprite.left :][: len(sprite.through), : sprite.through.shape[1]]
            below = LAKEBED if thing in numbers else ON_TOP
            patch[sprite.through[..., 0] < 128] = numbers[thing] if faces.get(thing) is sprite else below
    return owners


def _example(closeup: Closeup, layers: Array, shows: Array, centers: Array) -> Example:
    """Cut to size around the opening's middle."""
    corner = (np.array(closeup.depth.shape[::-1]) // GRAIN - SIDE) // 2
    shares = np.bincount(shows.ravel(), minlength=TOKEN + len(centers))[TOKEN:] / (math.pi * TOKEN_RADIUS**2)
    tokens = np.column_stack([(centers - STEP / 2) / GRAIN - corner, shares])[np.argsort(-shares)][
        :MOST_TOKENS
    ]

    def cut(image: Array, per_point: int) -> Array:
        rows, columns = (np.arange(SIDE * per_point) + start * per_point for start in corner[::-1])
        padded = np.pad(image, [(0, 1), (0, 1), (0, 0)])
        return np.asarray(padded[np.ix_(rows.clip(-1, len(image)), columns.clip(-1, image.shape[1]))])

    points = np.minimum(shows[STEP // 2 :: GRAIN, STEP // 2 :: GRAIN, None], TOKEN)
    tokens = np.pad(tokens, [(0, MOST_TOKENS - len(tokens)), (0, 0)]).astype(np.float32)
    levels = np.rint(LEVELS * cut(layers, GRAIN // STEP)).clip(-127, 127).astype(np.int8)
    return Example(levels, cut(points, 1)[..., 0], tokens)

"""The inside of a deep box: its concave lakebed, the light that gets down to it, and the gloss on top.

Light is worked out on a plan of the box, seen from straight above, and then projected.
"""

from functools import lru_cache, reduce

import cv2
import numpy as np

from tools.render.camera import Camera, at_height
from tools.render.cardboard import Placed
from tools.render.chance import Dice
from tools.render.kit import Kit
from tools.render.scene import Lamp
from tools.render.shapes import placement
from tools.render.sprites import Sprite, Window, scale_at, to_world
from vision.arrays import Array

PLAN_PIXELS_PER_MM = 1.5
RAY_STEP = 8
"""Pixels between the rays that are followed to the lakebed. It is smooth, so the rest are interpolated."""
SKY_SPREAD = 0.7
"""How far diffuse light reaches under the rim, as a share of the depth."""
BOUNCE = 0.04
"""The share of light that gets everywhere under the surface."""
LOBE = 0.16
"""The slope of the cardboard at which the lamp's reflection has fallen to 1/e."""
WARP, LID_SLOPE = 0.02, 0.03
"""Slopes by which the surface and a lid differ from level."""
MOST_SHEEN, SHEEN_BELOW = 0.45, 0.5
"""How near to white the glossiest print gets, and the share of that which tokens and the lakebed get."""

Lids = tuple[Placed | None, ...]


@lru_cache(maxsize=1)
def _plan(kit: Kit) -> tuple[Array, Array]:
    """The (rows, columns, 2) places of the plan's pixels, and the (3, 3) map from them to the world."""
    columns, rows = (round(side * PLAN_PIXELS_PER_MM) for side in kit.layout.size)
    to_plane = placement(0, 0, 0, 1 / PLAN_PIXELS_PER_MM) @ placement((1 - columns) / 2, (1 - rows) / 2)
    pixels = np.indices((rows, columns), np.float32)[::-1].transpose(1, 2, 0)
    return cv2.transform(np.ascontiguousarray(pixels), to_plane[:2]), to_plane


@lru_cache(maxsize=40)
def _cover(kit: Kit, placed: Placed) -> Array:
    """On the plan: 255 where a card is, 0 elsewhere."""
    places, to_plane = _plan(kit)
    outline = cv2.extractChannel(placed.card.image_for(PLAN_PIXELS_PER_MM), 3)
    to_plan = np.linalg.inv(to_plane) @ to_world(placed, outline)
    return cv2.warpAffine(outline, to_plan[:2], places.shape[1::-1])


def _window(camera: Camera, kit: Kit) -> Window:
    return Window.around(camera, camera.project(at_height(kit.layout.corners, kit.surface_height)), 0)


def _from_level(camera: Camera, kit: Kit, plan: Array) -> Array:
    """A plan laid on the surface, as the camera sees it."""
    window = _window(camera, kit)
    to_window = placement(-window.left, -window.top) @ camera.plane(kit.surface_height) @ _plan(kit)[1]
    return cv2.warpPerspective(plan, to_window, window.size)


def _from_bed(camera: Camera, kit: Kit, image: Array, to_plane: Array, lift: float) -> Array:
    """A picture laid `lift` above the lakebed, as the camera sees it."""
    window, eye = _window(camera, kit), camera.eye
    columns, rows = (-(-side // RAY_STEP) + 2 for side in window.size)
    pixels = (np.indices((rows, columns))[::-1].transpose(1, 2, 0) - 0.5) * RAY_STEP - 0.5
    pixels = np.ascontiguousarray(pixels + np.array([window.left, window.top]))
    slopes = (cv2.perspectiveTransform(pixels, np.linalg.inv(camera.plane(0))) - eye[:2]) / eye[2]
    places = eye[:2] + slopes * (eye[2] - kit.bed_height)
    for _ in range(2):
        places = eye[:2] + slopes * (eye[2] - kit.bed_heights(places) - lift)[..., None]
    coarse = cv2.transform(places.astype(np.float32), np.linalg.inv(to_plane)[:2])
    fine = cv2.resize(coarse, None, fx=RAY_STEP, fy=RAY_STEP)[RAY_STEP:, RAY_STEP:]
    fine = fine[: window.size[1], : window.size[0]]
    return cv2.remap(image, fine[..., 0], fine[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _within(camera: Camera, kit: Kit) -> Array:
    """A mask of the top of the box, less a rim that the surface is sure to hide."""
    rows, columns = _plan(kit)[0].shape[:2]
    return _from_level(camera, kit, np.pad(np.full((rows - 4, columns - 4), 255, np.uint8), 2))


def concave_bed(camera: Camera, kit: Kit, angle: float) -> Sprite:
    bed = Placed(kit.lakebed, 0, 0, angle, kit.bed_height)
    image, within = kit.lakebed.image_for(scale_at(camera, bed)), _within(camera, kit)
    seen = _from_bed(camera, kit, image, to_world(bed, image), 0)
    return _window(camera, kit).solid(cv2.multiply(seen, cv2.merge([within] * 4), scale=1 / 255))


@lru_cache(maxsize=1)
def _openings(kit: Kit, lids: Lids) -> Array:
    covers = [_cover(kit, card) for card in (Placed(kit.surface, 0, 0), *filter(None, lids))]
    return 1 - reduce(cv2.add, covers).astype(np.float32) / 255


@lru_cache(maxsize=1)
def _lamplight(kit: Kit, lids: Lids, sun: tuple[float, float], lamp: Lamp) -> Array:
    """On the plan: the share of the lamp that can be seen from the lakebed."""
    places, to_plane = _plan(kit)
    drops = kit.surface_height - kit.bed_heights(places) - kit.recipe.board / 2
    sources = cv2.transform((places - drops[..., None] * sun).astype(np.float32), np.linalg.inv(to_plane)[:2])
    lit = cv2.remap(_openings(kit, lids), sources[..., 0], sources[..., 1], cv2.INTER_LINEAR)
    return cv2.GaussianBlur(lit, (0, 0), max(0.5, lamp.size * float(drops.mean()) * PLAN_PIXELS_PER_MM))


def light_below(camera: Camera, kit: Kit, lids: Lids, sun: tuple[float, float], lamp: Lamp) -> Sprite:
    """The rim's shadow from the lamp, the dusk along the wall, and the dark under a peekhole."""
    openings, depth = _openings(kit, lids), kit.surface_height - kit.bed_at(0, 0)
    sky = cv2.GaussianBlur(openings, (0, 0), SKY_SPREAD * depth * PLAN_PIXELS_PER_MM)
    levels = lamp.levels(_lamplight(kit, lids, sun, lamp), BOUNCE + (1 - BOUNCE) * sky)
    shade = _from_bed(camera, kit, 255 - levels, _plan(kit)[1], kit.recipe.board / 2)
    shade = cv2.multiply(shade, cv2.cvtColor(_within(camera, kit), cv2.COLOR_GRAY2BGR), scale=1 / 255)
    window = _window(camera, kit)
    return Sprite(window.left, window.top, 255 - shade, None)


def sheen(camera: Camera, kit: Kit, lids: Lids, sun: tuple[float, float], lamp: Lamp) -> Sprite:
    """The lamp's reflection. Each lid lies at a slope of its own, and so shines unlike its surroundings."""
    assert kit.recipe.build is not None
    places, dice = _plan(kit)[0], Dice(f"warp {kit.recipe.name}")
    size = places.shape[1], places.shape[0]
    slopes = WARP * cv2.merge([dice.clouds(size, (7, 7)) for _ in range(2)])
    for lid in filter(None, lids):
        tilt = placement(0, 0, 7 * lid.angle + lid.x)[:2, 0] * LID_SLOPE
        cv2.add(slopes, np.array([*tilt, 0, 0]), slopes, _cover(kit, lid) // 128)
    to_eye = np.column_stack([-np.eye(2), camera.eye[:2]]) / (camera.eye[2] - kit.surface_height)
    to_eye[:, 2] -= sun
    mirror = cv2.transform(places, to_eye / 2) - slopes
    shine = (
        MOST_SHEEN * kit.recipe.build.gloss * np.exp(-(mirror[..., 0] ** 2 + mirror[..., 1] ** 2) / LOBE**2)
    )
    openings = _openings(kit, lids)
    shine *= 1 - openings * (1 - SHEEN_BELOW * _lamplight(kit, lids, sun, lamp))
    veil = cv2.cvtColor(_from_level(camera, kit, cv2.convertScaleAbs(shine, alpha=255)), cv2.COLOR_GRAY2BGR)
    window = _window(camera, kit)
    return Sprite(window.left, window.top, 255 - veil, veil)

"""Draws one opening of any colors, with its wall, shadows, tokens and a finger. Places are in token radii."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from tests.vision.lakes import face_of, sample_box
from vision.box import FACE_SIZE, Area, Lake
from vision.geometry import blur, circle, rectangle, rotation, scaling
from vision.openings.closeup import Frame, lean_at
from vision.openings.reader import OpeningReader

RADIUS, SIDE, OPENING = 26, 240, 2.5
MIDDLE = np.array([SIDE / 2, SIDE / 2])
PICTURE = (900, 1200, 3)
SAND, BLUE, NAVY, MOSS = (110, 160, 200), (170, 120, 60), (80, 50, 30), (60, 120, 70)
BEDS = (SAND, BLUE, NAVY, MOSS)
SURFACE, CARDBOARD, SKIN = (195, 140, 70), (80, 110, 150), (105, 140, 200)
_Y, _X = (np.indices((SIDE, SIDE), np.float32) - SIDE / 2) / RADIUS


@dataclass(frozen=True)
class Scene:
    tokens: tuple = ()
    """(face, (x, y), angle), the lowest first."""
    thickness: float = 1.0
    """Of the tokens. At 0 they show no edge and cast no shadow."""
    bed: tuple = BLUE
    prints: tuple = ()
    """(label or "ring", (x, y)): figures of a token's size on the lakebed, which lies 0.8 down."""
    turns: int = 0
    """Quarter turns of the lakebed."""
    surface: tuple = SURFACE
    wall: float = 0.3
    """The surface's thickness."""
    lamp: tuple = (0.3, 0.2)
    """How far the edge's shadow reaches over the lakebed."""
    shade: tuple = (0.62, 0.6, 0.58)
    """What a shadow leaves of each channel."""
    finger: tuple | None = None
    """The middle of its tip. It comes from the right, and is 0.65 in radius."""
    finger_shadow: tuple | None = None
    skin: tuple = SKIN
    mask_margin: float | None = 0.1
    """By how much the hand's mask is larger than the finger. None: the finger was missed."""
    glare: tuple | None = None
    """(x, y, radius, gray levels) of a lamp's reflection."""
    gloss: float = 0.0
    """Gray levels added wherever the lamp shines."""
    place: tuple = (0, 0)
    """Pixels from the picture's middle. Far from there, the wall shows."""
    slip: tuple = (0, 0)
    """How wrongly the lake was located."""
    contrast: float = 1.0
    focus: float = 0.8
    noise: float = 2.0
    seed: int = 0


def disc(center, radius=1.0, soft=0.04):
    return np.clip(0.5 + (radius - np.hypot(_X - center[0], _Y - center[1])) / soft, 0, 1)[..., None]


def finger_at(tip, radius=0.65, soft=0.04):
    return np.clip(0.5 + (radius - np.hypot(np.minimum(_X - tip[0], 0), _Y - tip[1])) / soft, 0, 1)[..., None]


def _over(image, color, mask):
    return image + (np.float32(color) - image) * mask


def _draw(scene, lean):
    random = np.random.default_rng(scene.seed)
    image = np.full((SIDE, SIDE, 3), scene.bed, np.float32)
    for _ in range(7):
        center, axes = random.uniform(50, SIDE - 50, 2), random.uniform(3, 12, 2)
        color = np.multiply(scene.bed, random.choice([0.85, 1.15]))
        cv2.ellipse(image, (center.tolist(), (2 * axes).tolist(), random.uniform(0, 180)), color.tolist(), -1)
    for label, (x, y) in scene.prints:
        turn = rotation(scene.turns * np.pi / 2)
        center = turn[:2, :2] @ (x, y) - 0.8 * lean
        if label == "ring":
            image = _over(image, (235, 235, 235), disc(center) - disc(center, 0.88))
        else:
            warp = scaling(2 * RADIUS / FACE_SIZE, MIDDLE + center * RADIUS) @ turn @ scaling(1, (-48, -48))
            image = _over(image, cv2.warpAffine(face_of(label), warp[:2], (SIDE, SIDE)), disc(center))
    lamp, middle = np.array(scene.lamp), (FACE_SIZE - 1) / 2
    lit = disc(lamp, OPENING, 0.15)
    for face, center, angle in scene.tokens:
        warp = scaling(2 * RADIUS / FACE_SIZE, MIDDLE + np.multiply(center, RADIUS)) @ rotation(angle)
        art = cv2.warpAffine(blur(face, 0.7), (warp @ scaling(1, (-middle, -middle)))[:2], (SIDE, SIDE))
        image = _over(image, image * scene.shade, scene.thickness * disc(center + lamp / 6, 1, 0.1))
        image = _over(image, CARDBOARD, scene.thickness * disc(center - 0.15 * lean))
        image = _over(image, art, disc(center, 0.99))
    if scene.finger_shadow:
        lit = lit * (1 - finger_at(scene.finger_shadow, soft=0.2))
    image = _over(image * scene.shade, image + scene.gloss, lit)
    image = _over(CARDBOARD, image, disc(-scene.wall * lean, OPENING))
    image = _over(np.float32(scene.surface) + scene.gloss, image, disc((0, 0), OPENING))
    if scene.finger:
        image = _over(image, scene.skin, finger_at(scene.finger))
    if scene.glare:
        image = (
            image
            + scene.glare[3]
            * np.exp(-((np.hypot(_X - scene.glare[0], _Y - scene.glare[1]) / scene.glare[2]) ** 2))[..., None]
        )
    image = 128 * (np.maximum(blur(image.astype(np.float32), scene.focus), 0) / 128) ** scene.contrast
    return np.clip(image + scene.noise * random.standard_normal(image.shape), 0, 255).astype(np.uint8)


def frame_of(scene):
    corner = np.array([PICTURE[1], PICTURE[0]]) // 2 - SIDE // 2 + scene.place
    picture, to_picture = np.zeros(PICTURE, np.uint8), scaling(1, corner)
    picture[corner[1] :, corner[0] :][:SIDE, :SIDE] = _draw(scene, lean_at(MIDDLE, to_picture, PICTURE))
    hand = np.zeros((SIDE, SIDE), np.float32)
    if scene.finger and scene.mask_margin is not None:
        hand = finger_at(scene.finger, 0.65 + scene.mask_margin)[..., 0]
    to_picture = to_picture @ scaling(1, np.multiply(scene.slip, RADIUS))
    return Frame(picture, to_picture, np.ones((2, 2, 3)), np.zeros((2, 2, 3)), hand)


def lake_of(scene):
    """A lake of one area, photographed empty under a gentle lamp."""
    box = Scene(bed=scene.bed, surface=scene.surface, prints=scene.prints)
    empty = _draw(replace(box, lamp=(-0.2, 0.1), seed=1), np.zeros(2))
    area = Area(1, tuple(MIDDLE), circle(MIDDLE, OPENING * RADIUS, 96), frozenset(), True)
    return Lake(empty, empty, empty, rectangle(SIDE, SIDE), (area,), RADIUS, np.eye(3))


@cache
def _reader(bed, surface, prints):
    return OpeningReader(lake_of(Scene(bed=bed, surface=surface, prints=prints)), sample_box().designs)


def reader_for(scene):
    return _reader(scene.bed, scene.surface, scene.prints)


def read(scene=None, **changes):
    scene = replace(scene or Scene(), **changes)
    return reader_for(scene).read(0, frame_of(scene))


def whole(contents):
    return sorted(token.label for token in contents.tokens if token.fully_visible)

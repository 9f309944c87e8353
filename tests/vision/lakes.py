"""Draws known scenes on the sample box, from its own calibration, for vision to recover."""

from functools import cache

import cv2
import numpy as np

from calibration.box_file import load_box
from companion.household.home import sample_folder
from vision.box import FACE_SIZE
from vision.geometry import filled, project_point, radius_of, rectangle, rotation, scaling

SIZE = (1280, 960)
TABLE, SKIN, CARD_EDGE = (90, 130, 170), (70, 100, 150), (60, 70, 80)
AREA = 9


@cache
def sample_box():
    return load_box(sample_folder() / "sample.box")


def face_of(label):
    return next(design.face for design in sample_box().designs if design.label == label)


def camera(turns=0, squeeze=0.0, shift=(0, 0)):
    """The map from lake to picture. `squeeze` is how much a tilt shortens the lake."""
    top, inset = 70 + 820 * squeeze, 20 + 100 * squeeze
    quad = np.float32([[230 + inset, top], [1050 - inset, top + 12], [1060, 890], [220, 880]]) + np.float32(
        shift
    )
    return cv2.getPerspectiveTransform(
        rectangle(*sample_box().lake.empty.shape[1::-1]), np.roll(quad, turns, 0)
    )


def spot(x=0.0, y=0.0, area=AREA):
    """A lake point, given in token radii from an area's center."""
    lake = sample_box().lake
    return np.array(lake.areas[area - 1].center) + np.array([x, y]) * lake.token_radius


def room():
    """How far, in token radii, a token can lie from the area's center and still be whole."""
    lake = sample_box().lake
    return radius_of(lake.areas[AREA - 1].outline) / lake.token_radius - 1


def lay_token(image, face, center, radius, angle=0.0):
    middle = (FACE_SIZE - 1) / 2
    warp = scaling(2 * radius / FACE_SIZE, center) @ rotation(angle) @ scaling(1, (-middle, -middle))
    rows, columns = np.indices(image.shape[:2])
    distance = np.hypot(columns - center[0], rows - center[1])
    image[distance < radius + 1] = CARD_EDGE
    image[distance < radius] = cv2.warpAffine(face, warp[:2], image.shape[1::-1])[distance < radius]


def lake_with(tokens=(), opened=(AREA,), divers=None, finger=None):
    """`tokens` are (face, lake point, angle), the lowest first. `finger` is where a hand's tip lies."""
    box = sample_box()
    lake = box.lake
    below, image = lake.empty.copy(), lake.closed.copy()
    for face, center, angle in tokens:
        lay_token(below, face, center, lake.token_radius, angle)
    holes = filled([lake.areas[area - 1].outline for area in opened], image.shape) > 0
    image[holes] = below[holes]
    for color, area in (divers or {}).items():
        paint = next(diver.bgr for diver in box.divers if diver.color == color)
        cv2.rectangle(
            image, spot(-1, -0.6, area).astype(int), spot(1, 0.6, area).astype(int), paint, cv2.FILLED
        )
    if finger is not None:
        tip = np.round(finger).astype(int)
        cv2.line(image, tip, (tip[0], 2000), SKIN, round(1.3 * lake.token_radius))
    return image


def photograph(image, to_picture=None, light=(1, 1, 1), seed=0):
    to_picture = camera() if to_picture is None else to_picture
    picture = cv2.warpPerspective(image, to_picture, SIZE, borderValue=TABLE) * np.float32(light)
    noise = np.random.default_rng(seed).standard_normal(picture.shape, np.float32)
    return np.clip(picture + 1.5 * noise, 0, 255).astype(np.uint8)


def in_picture(point, to_picture=None):
    return project_point(camera() if to_picture is None else to_picture, point)

"""What the renderer's light lacks: small reflections, and the hard shadows of things out of the picture."""

import cv2
import numpy as np

from tools.render.chance import Dice
from tools.render.kit import Kit
from tools.render.scene import Scene
from tools.render.shapes import heading
from vision.arrays import Picture
from vision.geometry import blur, project, scale_at

FIRST_TROUBLED = 6000
"""Boxes from this seed on have these troubles, softer print and thinner tokens."""


def troubled(picture: Picture, kit: Kit, scene: Scene, dice: Dice) -> Picture:
    to_picture = scene.camera.plane(kit.surface_height)
    radius = kit.token_radius * scale_at(to_picture, (0, 0))
    shade, glare = np.zeros((2, *picture.shape[:2]), np.float32)
    for center in project(to_picture, kit.layout.centers):
        place = center + heading(dice.angle()) * radius * dice.uniform(0, 2.2)
        if dice.chance(0.2):
            start, end = np.rint([place, place + heading(dice.angle()) * 4 * radius]).astype(int).tolist()
            cv2.line(shade, start, end, (dice.uniform(0.3, 0.7),), round(radius * dice.uniform(0.8, 2.2)))
        elif dice.chance(0.2):
            across, down = (
                np.exp(-np.square((np.arange(size, dtype=np.float32) - middle) / (radius * spread)))
                for size, middle, spread in zip(
                    glare.shape[::-1], place, dice.arrays.uniform(0.4, 1.3, 2), strict=True
                )
            )
            glare += np.outer(down, across) * dice.uniform(30, 300)
    depth = blur(shade, radius * dice.choice((0.04, 0.1, 0.2)))[..., None] * dice.arrays.uniform(0.9, 1.1, 3)
    return np.asarray((picture * (1 - depth) + glare[..., None]).clip(0, 255), np.uint8)

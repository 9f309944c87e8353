"""Things with height: the wooden divers and the sides of the box."""

import cv2
import numpy as np

from tools.render.camera import Camera, at_height
from tools.render.colors import WHITE, Color, darker
from tools.render.kit import Kit
from tools.render.recipes import PAINTS
from tools.render.scene import Diver, Piece
from tools.render.shapes import points, rotation
from tools.render.sprites import Sprite, Window, cast_shadow, fill
from vision.arrays import Array

DIVER_HEIGHT, DIVER_THICKNESS = 26.0, 10.0
WALL_THICKNESS = 2.2

_HALF_BODY = points("3.4,17.4 9.5,15.5 11,12.5 9.5,11 5.5,12 6,7 10,2 10,0 2.5,0 0.6,5")
_HEAD = np.array([(5 * np.cos(a), 21 + 5 * np.sin(a)) for a in np.radians(np.linspace(215, -35, 9))])
PROFILE = np.vstack([_HEAD, _HALF_BODY, (_HALF_BODY * (-1, 1))[::-1]])


def _lit(color: Color, normal: Array, sun: tuple[float, float], relief: float) -> Color:
    light = np.array([-sun[0], -sun[1], 1])
    return darker(color, relief * (1 - float(normal @ light / np.linalg.norm(light))))


def _faces(near: Array, far: Array) -> list[tuple[Array, Array]]:
    """The sides of a prism between two (n, 3) outlines, then its two ends, each with its outward normal."""
    along = (far[0] - near[0]) / np.linalg.norm(far[0] - near[0])
    next_near, next_far = np.roll(near, -1, axis=0), np.roll(far, -1, axis=0)
    winding = np.sign(np.cross(near, next_near).sum(axis=0) @ along)
    normals = winding * np.cross(next_near - near, along)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    sides = np.stack([near, next_near, next_far, far], axis=1)
    return [*zip(sides, normals, strict=True), (near, -along), (far, along)]


def _prism(
    camera: Camera,
    near: Array,
    far: Array,
    color: Color,
    sun: tuple[float, float],
    hollow: bool,
    relief: float = Piece.relief,
) -> Sprite:
    window = Window.around(camera, camera.project(np.vstack([near, far])), 2)
    sheet = window.sheet(1 if hollow else 3, 4)
    faces = _faces(near, far)
    sides = sorted(faces[:-2], key=lambda face: -float(np.linalg.norm(face[0].mean(axis=0) - camera.eye)))
    for corners, normal in sides + ([] if hollow else faces[-2:]):
        if normal @ (camera.eye - corners[0]) > 0:
            fill(sheet, window.on_sheet(camera.project(corners), sheet), _lit(color, normal, sun, relief))
    return window.solid(sheet)


def _shadow(
    camera: Camera,
    corners: Array,
    ground: float,
    sun: tuple[float, float],
    blur_mm: float,
    depth: float = Piece.shadow[1],
) -> Sprite:
    pixels = camera.project(cast_shadow(corners, ground, sun))
    softness = blur_mm * float(camera.pixels_per_mm(corners[0]))
    window = Window.around(camera, pixels, 3 * softness)
    sheet = window.sheet(min(1, 2 / softness), 1)
    fill(sheet, cv2.convexHull(window.on_sheet(pixels, sheet)), WHITE)
    return window.shadow(sheet, softness, depth)


def diver_sprites(camera: Camera, diver: Diver, sun: tuple[float, float]) -> list[Sprite]:
    ends, piece = [], diver.piece or Piece(PROFILE, DIVER_THICKNESS, PAINTS[diver.color])
    for depth in (0, piece.thickness):
        if diver.fallen:
            body = at_height(piece.profile - (0, DIVER_HEIGHT / 2), depth)
        else:
            body = at_height(piece.profile, depth - piece.thickness / 2)[:, [0, 2, 1]]
        body[:, :2] = body[:, :2] @ rotation(diver.angle).T
        ends.append(body + np.array([diver.x, diver.y, diver.ground + diver.lift]))
    return [
        _shadow(
            camera, np.vstack(ends), diver.ground, sun, piece.shadow[0] + 0.1 * diver.lift, piece.shadow[1]
        ),
        _prism(camera, ends[0], ends[1], piece.paint, sun, hollow=False, relief=piece.relief),
    ]


def box_shadow(camera: Camera, kit: Kit, sun: tuple[float, float]) -> Sprite:
    corners = [at_height(kit.layout.corners, height) for height in (0, kit.surface_height)]
    return _shadow(camera, np.vstack(corners), 0, sun, 3.5)


def box_sides(camera: Camera, kit: Kit, sun: tuple[float, float]) -> Sprite:
    bottom, top = (at_height(kit.layout.corners, height) for height in (0, kit.surface_height))
    return _prism(camera, bottom, top, darker(kit.recipe.lake.water, 0.25), sun, hollow=True)


def box_walls(camera: Camera, kit: Kit, sun: tuple[float, float]) -> list[Sprite]:
    """The sides that rise above a sunk surface: their shadows, then themselves from back to front."""
    outer, level = kit.layout.corners, kit.surface_height
    inner = outer - np.sign(outer) * WALL_THICKNESS
    feet = [np.array([outer[n - 1], outer[n], inner[n], inner[n - 1]]) for n in range(4)]
    feet.sort(key=lambda foot: -float(np.linalg.norm(foot.mean(axis=0) - camera.eye[:2])))
    walls = [(at_height(foot, level), at_height(foot, level + kit.recipe.walls)) for foot in feet]
    color = darker(kit.recipe.lake.water, 0.25)
    return [
        *(_shadow(camera, np.vstack(wall), level, sun, 1) for wall in walls),
        *(_prism(camera, *wall, color, sun, hollow=False) for wall in walls),
    ]

"""The pictures that stand for a box's tokens, and the squares of its camera tile."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from basics.labels import LOOKALIKE, PARTS
from companion.games.finding_nessie.setup import LABELS
from vision.arrays import Array, Picture
from vision.box import FACE_SIZE, Box
from vision.naming.classifier import Classifier

SQUARE_SIDE = 300
"""Pixels: enough for the winner's tile on a tablet."""

PROFILE_RINGS = 12


@dataclass(frozen=True, eq=False)
class BoxPictures:
    tokens: Mapping[str, Picture]
    """A face for each label."""
    squares: Mapping[str, Picture]
    """For each part, what goes on the camera tile."""
    columns: int = 3
    """Of the camera tile. The parts fill it row by row."""
    lookalikes: tuple[Picture, ...] = ()
    has_tile: bool = False
    """Whether the squares are the box's own. Otherwise they show the app's Nessie."""


@cache
def own_pictures() -> BoxPictures:
    """The app's own drawings, for a game with no box."""
    stored = {label: (files("companion.art") / f"{label}.png").read_bytes() for label in LABELS}
    drawings = {
        label: np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED), np.uint8)
        for label, data in stored.items()
    }
    return BoxPictures(drawings, {part: drawings[part] for part in PARTS})


def box_pictures(box: Box, tile: Picture | None) -> BoxPictures:
    tokens = {design.label: design.face for design in reversed(box.designs)}
    pictures = BoxPictures(tokens, own_pictures().squares, lookalikes=_lookalikes(box))
    if tile is None:
        return pictures
    columns = 3 if tile.shape[1] >= tile.shape[0] else 2
    rows = len(PARTS) // columns
    whole = cv2.resize(tile, (columns * SQUARE_SIDE, rows * SQUARE_SIDE), interpolation=cv2.INTER_AREA)
    squares = [square for row in np.vsplit(whole, rows) for square in np.hsplit(row, columns)]
    return replace(pictures, squares=dict(zip(PARTS, squares, strict=True)), columns=columns, has_tile=True)


def likest_face(box: Box, label: str, seen: Picture) -> Picture | None:
    """Of a label's many designs, the one that fits a token best."""
    designs = [design for design in box.designs if design.label == label]
    return designs[Classifier(designs).name_face(seen).design].face if designs else None


def _radial_profile(face: Picture) -> Array:
    """The mean color of each ring, which is the same however a face is turned or mirrored."""
    middle = (FACE_SIZE - 1) / 2
    rings = cv2.warpPolar(face, (PROFILE_RINGS, FACE_SIZE), (middle, middle), middle, cv2.INTER_LINEAR)
    return np.asarray(rings.mean(axis=0)).ravel()


def _lookalikes(box: Box) -> tuple[Picture, ...]:
    """Where a box knows over six faces, such as both sides, farthest-point sampling leaves repeats out."""
    faces = [design.face for design in box.designs if design.label == LOOKALIKE]
    if len(faces) <= len(PARTS):
        return tuple(faces)
    profiles = np.array([_radial_profile(face) for face in faces])
    distances = np.abs(profiles[:, None] - profiles).sum(axis=2)
    chosen = [0]
    while len(chosen) < len(PARTS):
        chosen.append(int(distances[chosen].min(axis=0).argmax()))
    return tuple(faces[index] for index in sorted(set(chosen)))

"""The pictures that stand for a box's tokens, and the squares of its camera tile."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from companion.games.finding_nessie.setup import PARTS
from vision.arrays import Picture
from vision.box import FACE_SIZE, Box
from vision.naming.classifier import Classifier

SQUARE_SIDE = 300
"""Pixels: enough for the winner's tile on a tablet."""

_PAPER = (247, 248, 230)


@dataclass(frozen=True, eq=False)
class BoxPictures:
    tokens: Mapping[str, Picture]
    """A face for each label."""
    squares: Mapping[str, Picture]
    """For each part, what goes on the camera tile."""
    columns: int = 3
    """Of the camera tile. The parts fill it row by row."""


def box_pictures(box: Box, tile: Picture | None) -> BoxPictures:
    """Without a picture of the finished tile, the parts' own faces stand in for its squares."""
    tokens = {design.label: design.face for design in reversed(box.designs)}
    if tile is None:
        return BoxPictures(tokens, {part: _on_paper(tokens[part]) for part in PARTS if part in tokens})
    columns = 3 if tile.shape[1] >= tile.shape[0] else 2
    rows = len(PARTS) // columns
    whole = cv2.resize(tile, (columns * SQUARE_SIDE, rows * SQUARE_SIDE), interpolation=cv2.INTER_AREA)
    squares = [square for row in np.vsplit(whole, rows) for square in np.hsplit(row, columns)]
    return BoxPictures(tokens, dict(zip(PARTS, squares, strict=True)), columns)


def likest_face(box: Box, label: str, seen: Picture) -> Picture | None:
    """Of a label's many designs, the one that fits a token best."""
    designs = [design for design in box.designs if design.label == label]
    return designs[Classifier(designs).name_face(seen).design].face if designs else None


def _on_paper(face: Picture) -> Picture:
    """A face's corners show whatever the token lay on."""
    offsets = np.arange(FACE_SIZE) - (FACE_SIZE - 1) / 2
    inside = np.clip(FACE_SIZE / 2 - np.hypot(*np.meshgrid(offsets, offsets)), 0, 1)[..., None]
    return np.asarray(face * inside + np.array(_PAPER) * (1 - inside), np.uint8)

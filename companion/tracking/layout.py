"""The lake as the rules and the record know it."""

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import msg
from companion.games.finding_nessie.setup import LakeArea, Setup
from vision.arrays import Array, Point
from vision.box import Box, Lake

OUTLINE_TOLERANCE = 0.05
"""In token radii. Outlines are only drawn, so a few points each will do."""

SAME_PLACE = 0.12
"""In standard deviations of the areas' centers, which is about an eighth of the way to the next area."""


def lake_layout(lake: Lake) -> tuple[LakeArea, ...]:
    """For `Setup.lake`, in lake coordinates."""
    layout = []
    for area in lake.areas:
        corners = cv2.approxPolyDP(area.outline, OUTLINE_TOLERANCE * lake.token_radius, closed=True)
        outline = tuple(_rounded(x, y) for x, y in corners.reshape(-1, 2))
        neighbors = frozenset(map(int, area.neighbors))
        layout.append(LakeArea(int(area.id), _rounded(*area.center), neighbors, bool(area.edge), outline))
    return tuple(layout)


def lake_of(box: Box, setup: Setup) -> Lake:
    """The box's lake, which must be the one that the game is being played on."""
    if box.lake is None or not _same_shape(box.lake, setup):
        raise InputError(
            msg("This game was begun on another lake, so the camera cannot follow it with this box.")
        )
    return box.lake


def _same_shape(lake: Lake, setup: Setup) -> bool:
    """A box that has been learned again may have its lake on another scale."""
    if {area.id for area in lake.areas} != setup.areas.keys():
        return False
    ours = _normalized([area.center for area in lake.areas])
    theirs = _normalized([setup.areas[area.id].center for area in lake.areas])
    return bool(np.linalg.norm(ours - theirs, axis=1).max() <= SAME_PLACE)


def _normalized(centers: list[Point]) -> Array:
    points = np.array(centers) - np.mean(centers, axis=0)
    return np.asarray(points / np.maximum(np.sqrt((points**2).mean(axis=0)), 1e-9))


def _rounded(x: float, y: float) -> tuple[float, float]:
    return round(float(x), 1), round(float(y), 1)

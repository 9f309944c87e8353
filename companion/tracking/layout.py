"""The lake as the rules and the record know it."""

import cv2

from basics.errors import InputError
from companion.games.finding_nessie.setup import LakeArea, Setup
from vision.box import Box, Lake

OUTLINE_TOLERANCE = 0.05
"""In token radii. Outlines are only drawn, so a few points each will do."""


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
    """The box's lake, which must have the areas that the game is being played on."""
    if box.lake is None or {area.id for area in box.lake.areas} != setup.areas.keys():
        raise InputError("This game was begun on another lake, so the camera cannot follow it with this box.")
    return box.lake


def _rounded(x: float, y: float) -> tuple[float, float]:
    return round(float(x), 1), round(float(y), 1)

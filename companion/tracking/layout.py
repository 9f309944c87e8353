"""The lake as the rules and the record know it."""

import cv2

from companion.games.finding_nessie.setup import LakeArea
from vision.box import Lake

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


def _rounded(x: float, y: float) -> tuple[float, float]:
    return round(float(x), 1), round(float(y), 1)

"""The lake as the rules and the record know it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import msg
from companion.games.finding_nessie.setup import LakeArea, Setup
from vision.arrays import Array, Point
from vision.box import Box, Lake
from vision.observation import Observation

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
    """The box's lake, which must be the one that the game is being played on, with the game's numbers."""
    lakes = fitting_lakes(box.lake, setup) if box.lake else []
    if not lakes:
        raise InputError(
            msg("This game was begun on another lake, so the camera cannot follow it with this box.")
        )
    return lakes[0]


def fitting_lakes(lake: Lake, setup: Setup) -> list[Lake]:
    """The lake with the game's numbers, for each quarter turn in which it fits the game's.

    A box that has been taught again may have its lake on another scale, and another way round.
    """
    if lake_layout(lake) == setup.lake:
        return [lake]
    ours, theirs = (_normalized([area.center for area in areas]) for areas in (lake.areas, setup.lake))
    lakes = []
    for _ in range(4 if len(ours) == len(theirs) else 0):
        gaps = np.linalg.norm(ours[:, None] - theirs, axis=2)
        numbers = {
            area.id: setup.lake[index].id for area, index in zip(lake.areas, gaps.argmin(axis=1), strict=True)
        }
        if gaps.min(axis=1).max() <= SAME_PLACE and len(set(numbers.values())) == len(numbers):
            lakes.append(_renumbered(lake, numbers))
        ours = ours[:, ::-1] * (-1, 1)
    return sorted(lakes, key=lambda each: each is not lake)


def likeliest_lake(lakes: Sequence[Lake], seen: Observation, divers: Mapping[str, int | None]) -> Lake:
    """Of a lake that fits several ways round, the one that has the divers where the game has them.

    `seen` has the numbers of the first.
    """
    index = {area.id: index for index, area in enumerate(lakes[0].areas)}
    return max(
        lakes,
        key=lambda lake: sum(
            divers.get(diver.color) == lake.areas[index[diver.area]].id for diver in seen.divers
        ),
    )


def _renumbered(lake: Lake, numbers: Mapping[int, int]) -> Lake:
    if all(old == new for old, new in numbers.items()):
        return lake
    areas = (
        replace(area, id=numbers[area.id], neighbors=frozenset(numbers[other] for other in area.neighbors))
        for area in lake.areas
    )
    return replace(lake, areas=tuple(areas))


def _normalized(centers: list[Point]) -> Array:
    points = np.array(centers) - np.mean(centers, axis=0)
    return np.asarray(points / np.maximum(np.sqrt((points**2).mean(axis=0)), 1e-9))


def _rounded(x: float, y: float) -> tuple[float, float]:
    return round(float(x), 1), round(float(y), 1)

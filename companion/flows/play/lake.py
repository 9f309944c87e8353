"""The lake with marks on its areas: as a map, or over the camera's picture."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from basics.messages import joined, msg
from companion.cameras.source import Frame
from companion.flows.core.blocks import Point, badge
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow
from companion.flows.play.blocks import LakeMap, Spot, WatchedLake
from companion.flows.play.boxes import OpenBox
from companion.games.colors import color_name
from companion.games.finding_nessie.setup import LakeArea, Setup
from companion.games.finding_nessie.state import Phase, State
from vision.arrays import Array
from vision.box import Lake
from vision.geometry import project
from vision.observation import Observation

MAY_DIVE, MAY_JUMP, OPENED, PLAIN = "sun", "white", "#59e3a5", "shallows"

LID_SHARE = 0.44
"""A drawn lid's radius, as a share of the distance between the two closest areas."""
SHORE = 0.6
"""Around the outermost areas of a drawn lake, in the same unit."""
ZOOM_MARGIN = 0.07
"""Around the lake, as a share of its size. The zoom stays put while the lake sways within it."""
STEADY = 0.004
"""Of the lake's size. Marks follow no smaller movement, so that a still view is not drawn again."""
OUTLINE_POINTS = 24
"""Enough for an opening to look round on a tablet."""


@dataclass(frozen=True)
class Mark:
    """How one area is shown."""

    color: str = PLAIN
    icon: str | None = None
    divers: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()
    command: Command | None = None

    @property
    def outlined(self) -> bool:
        return self.color in (MAY_DIVE, OPENED)


def divers_on(divers: Mapping[str, int | None], area: int) -> tuple[str, ...]:
    return tuple(color for color, place in divers.items() if place == area)


def marks_of(state: State, command: Callable[[int], Command | None]) -> dict[int, Mark]:
    """Where the divers stand and what may be done now. Nothing of the past shows."""
    looks: dict[int, tuple[str, str | None]] = {}
    if state.phase is Phase.SETTING_UP:
        looks = dict.fromkeys(state.start_areas(state.unplaced[0]), (MAY_DIVE, "flag"))
    elif state.phase is Phase.CHOOSING:
        looks = dict.fromkeys(state.jump_areas, (MAY_JUMP, "jump"))
        looks |= dict.fromkeys(state.dive_areas, (MAY_DIVE, "mask"))
    elif state.phase is Phase.DIVING and (opened := state.turns[-1].area) is not None:
        looks = {opened: (OPENED, "bubbles")}
    return {
        area: Mark(*looks.get(area, (PLAIN, None)), divers_on(state.divers, area), command=command(area))
        for area in state.setup.areas
    }


def _spot(area: int, center: Point, radius: float, outline: tuple[Point, ...], mark: Mark) -> Spot:
    return Spot(
        area,
        center,
        radius,
        color=mark.color,
        icon=mark.icon,
        outline=outline if mark.outlined else (),
        divers=tuple(map(badge, mark.divers)),
        pictures=mark.pictures,
        label=joined([msg("Area {number}", number=area), *map(color_name, mark.divers)], ", "),
        command=mark.command,
    )


Shape = tuple[int, Point, float, tuple[Point, ...]]
"""An area's id, center, radius and outline."""


def _shapes(lake: Lake, to_picture: Array) -> list[Shape]:
    shapes = []
    for area in lake.areas:
        points = np.vstack([area.center, area.outline[:: max(1, len(area.outline) // OUTLINE_POINTS)]])
        points = project(to_picture, points)
        center, *outline = [(round(x, 1), round(y, 1)) for x, y in points.tolist()]
        radius = round(float(np.linalg.norm(points[1:] - points[0], axis=1).mean()), 1)
        shapes.append((int(area.id), center, radius, tuple(outline)))
    return shapes


@lru_cache(maxsize=2)
def _photo_shapes(lake: Lake) -> list[Shape]:
    return _shapes(lake, np.eye(3))


def lake_map(
    flow: Flow, setup: Setup, box: OpenBox | None, marks: Mapping[int, Mark], height: float | None = None
) -> LakeMap:
    """On the owner's own photo of the closed lake, if there is a box."""
    if box is None:
        return drawn_lake(setup.lake, marks, height)
    spots = tuple(_spot(*shape, marks.get(shape[0], Mark())) for shape in _photo_shapes(box.lake))
    photo = box.lake.closed
    return LakeMap((photo.shape[1], photo.shape[0]), spots, flow.picture(photo), height=height)


def drawn_lake(
    areas: Collection[LakeArea], marks: Mapping[int, Mark], height: float | None = None
) -> LakeMap:
    gaps = (math.dist(one.center, other.center) for one, other in combinations(areas, 2))
    spacing = min((gap for gap in gaps if gap > 0), default=1.0)
    xs, ys = zip(*(area.center for area in areas), strict=True)
    left, top = min(xs) - SHORE * spacing, min(ys) - SHORE * spacing
    centers = {area.id: (area.center[0] - left, area.center[1] - top) for area in areas}
    spots = (
        _spot(area, center, LID_SHARE * spacing, (), marks.get(area, Mark()))
        for area, center in centers.items()
    )
    links = (
        (centers[area.id], centers[other])
        for area in areas
        for other in sorted(area.neighbors)
        if other > area.id
    )
    size = max(xs) + SHORE * spacing - left, max(ys) + SHORE * spacing - top
    return LakeMap(size, tuple(spots), None, tuple(links), height)


class Overlay:
    """Where the lake lies in the camera's picture."""

    def __init__(self) -> None:
        self._seen = Observation()
        self._size: Point = (1, 1)
        self._corners: Array | None = None
        self._shapes: list[Shape] = []
        self._focus: tuple[Point, Point] | None = None

    def follow(self, lake: Lake, frame: Frame | None, seen: Observation | None) -> None:
        """While the lake is lost the whole picture shows, so that the camera can be aimed."""
        self._seen = seen or Observation()
        if frame is None or seen is None or seen.view is None:
            self._corners, self._shapes, self._focus = None, [], None
            return
        self._size = frame.picture.shape[1], frame.picture.shape[0]
        corners = project(seen.view.to_picture, lake.corners)
        low, high = corners.min(axis=0), corners.max(axis=0)
        if self._corners is not None and (np.abs(corners - self._corners) < STEADY * (high - low)).all():
            return
        self._corners, self._shapes = corners, _shapes(lake, seen.view.to_picture)
        margin = ZOOM_MARGIN * (high - low)
        (left, top), (right, bottom) = (low - margin).round().tolist(), (high + margin).round().tolist()
        focus = (left, top), (right, bottom)
        if self._focus is None or (np.abs(np.subtract(focus, self._focus)) >= margin).any():
            self._focus = focus

    def block(
        self, marks: Mapping[int, Mark], counted: Collection[str] = (), *, zoom: bool = True, note: str = ""
    ) -> WatchedLake:
        """Whole tokens whose label has `counted` are ringed. No other token is pointed at."""
        spots = tuple(_spot(*shape, marks[shape[0]]) for shape in self._shapes if shape[0] in marks)
        rings = tuple(
            (round(token.center[0]), round(token.center[1]), round(1.2 * token.radius))
            for token in self._seen.tokens
            if token.fully_visible and token.label in counted
        )
        return WatchedLake(self._size, spots, rings, self._focus if zoom else None, note)

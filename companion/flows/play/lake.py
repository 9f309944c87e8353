"""The lake with marks on its areas: as a map, or over the camera's picture."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from basics.messages import joined, msg
from companion.cameras.source import Frame
from companion.flows.core.blocks import Point
from companion.flows.core.commands import Command
from companion.flows.core.figure import (
    Bitmap,
    Figure,
    Line,
    Rect,
    Region,
    Shape,
    Symbol,
    badge_shapes,
    disc,
)
from companion.flows.core.flow import Flow
from companion.flows.core.looks import faded, mix, readable_on
from companion.flows.play.blocks import WatchedLake
from companion.flows.play.boxes import OpenBox
from companion.games.colors import color_name
from companion.games.finding_nessie.setup import LakeArea, Setup
from companion.games.finding_nessie.state import Phase, State
from vision.arrays import Array
from vision.box import Lake
from vision.geometry import circle, project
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
TAP_REACH = 0.3
"""Around an area, as a share of the largest one's width. A finger need not be exact."""
ROUNDING = 0.04
"""Of a map's corners, as a share of its width."""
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


@dataclass(frozen=True)
class _Place:
    """Where an area is drawn."""

    area: int
    center: Point
    radius: float
    outline: tuple[Point, ...] = ()


def _sign(place: _Place, mark: Mark) -> Iterator[Shape]:
    """On a photo, which it must not hide."""
    if mark.outlined:
        yield Line(place.outline, mark.color, 4, closed=True)
    if mark.icon and not mark.divers:
        yield disc(place.center, place.radius, faded(mark.color, 0.92))
        yield Symbol(mark.icon, place.center, 0.68 * place.radius, "ink")


def _lid(place: _Place, mark: Mark) -> Iterator[Shape]:
    (x, y), radius = place.center, place.radius
    yield disc((x, y + 0.1 * radius), 2 * radius, "deep")
    yield disc((x, y), 2 * radius, mark.color)
    if mark.icon and not mark.divers and not mark.pictures:
        yield Symbol(mark.icon, (x, y), radius, readable_on(mark.color))


def _finds(place: _Place, keys: Sequence[str]) -> Iterator[Shape]:
    """Several stand in a ring, each as large as its neighbors allow."""
    sine = math.sin(math.pi / len(keys)) if len(keys) > 1 else math.inf
    small = place.radius * (0.75 if len(keys) < 2 else 1.1 * sine / (1 + sine))
    for index, key in enumerate(keys):
        angle, (x, y) = 2 * math.pi * index / len(keys), place.center
        center = x + small / sine * math.sin(angle), y - small / sine * math.cos(angle)
        yield disc(center, 2.2 * small, "white")
        yield Bitmap(key, center, (2 * small, 2 * small), small)


@lru_cache(maxsize=128)
def _region(place: _Place, mark: Mark, *, live: bool = False) -> Region:
    """A badge stands beside a real diver or a find, not on it. Two share an area after an overruled foul."""
    shapes = [*(_sign if place.outline else _lid)(place, mark), *_finds(place, mark.pictures)]
    aside, across = (0.8, 0.8) if live or mark.pictures else (0, 1.25)
    for index, color in enumerate(mark.divers):
        shift = aside + (index - (len(mark.divers) - 1) / 2) * 0.6 * across
        center = place.center[0] + shift * place.radius, place.center[1] - aside * place.radius
        shapes += badge_shapes(color, center, across * place.radius)
    label = joined([msg("Area {number}", number=place.area), *map(color_name, mark.divers)], ", ")
    return Region(str(place.area), place.center, (2 * place.radius,) * 2, tuple(shapes), label, mark.command)


def _figure(size: Point, parts: Sequence[Shape | Region], height: float | None = None) -> Figure:
    widest = max((part.size[0] for part in parts if isinstance(part, Region)), default=0)
    return Figure(size, tuple(parts), height=height, reach=TAP_REACH * widest)


def _places(lake: Lake, to_picture: Array) -> list[_Place]:
    places = []
    for area in lake.areas:
        points = np.vstack([area.center, area.outline[:: max(1, len(area.outline) // OUTLINE_POINTS)]])
        points = project(to_picture, points)
        center, *outline = [(round(x, 1), round(y, 1)) for x, y in points.tolist()]
        radius = round(float(np.linalg.norm(points[1:] - points[0], axis=1).mean()), 1)
        places.append(_Place(int(area.id), center, radius, tuple(outline)))
    return places


@lru_cache(maxsize=2)
def _photo_places(lake: Lake) -> list[_Place]:
    return _places(lake, np.eye(3))


def lake_map(
    flow: Flow, setup: Setup, box: OpenBox | None, marks: Mapping[int, Mark], height: float | None = None
) -> Figure:
    """On the owner's own photo of the closed lake, if there is a box."""
    if box is None:
        return drawn_lake(setup.lake, marks, height)
    down, across = box.lake.closed.shape[:2]
    photo = Bitmap(flow.picture(box.lake.closed), (across / 2, down / 2), (across, down), ROUNDING * across)
    areas = (_region(place, marks.get(place.area, Mark())) for place in _photo_places(box.lake))
    return _figure((across, down), [photo, *areas], height)


def spacing_of(areas: Collection[LakeArea]) -> float:
    """The distance between the two closest areas."""
    gaps = (math.dist(one.center, other.center) for one, other in combinations(areas, 2))
    return min((gap for gap in gaps if gap > 0), default=1.0)


def drawn_lake(areas: Collection[LakeArea], marks: Mapping[int, Mark], height: float | None = None) -> Figure:
    spacing = spacing_of(areas)
    xs, ys = zip(*(area.center for area in areas), strict=True)
    left, top = min(xs) - SHORE * spacing, min(ys) - SHORE * spacing
    centers = {area.id: (area.center[0] - left, area.center[1] - top) for area in areas}
    lids = (
        _region(_Place(area, center, LID_SHARE * spacing), marks.get(area, Mark()))
        for area, center in centers.items()
    )
    links = (
        Line((centers[area.id], centers[other]), mix("water", "white", 0.25))
        for area in areas
        for other in sorted(area.neighbors)
        if other > area.id
    )
    size = max(xs) + SHORE * spacing - left, max(ys) + SHORE * spacing - top
    water = Rect((size[0] / 2, size[1] / 2), size, "water", ROUNDING * size[0])
    return _figure(size, [water, *links, *lids], height)


class Overlay:
    """Where the lake lies in the camera's picture."""

    def __init__(self) -> None:
        self._seen = Observation()
        self._size: Point = (1, 1)
        self._corners: Array | None = None
        self._places: list[_Place] = []
        self._focus: tuple[Point, Point] | None = None

    def follow(self, lake: Lake, frame: Frame | None, seen: Observation | None) -> None:
        """While the lake is lost the whole picture shows, so that the camera can be aimed."""
        self._seen = seen or Observation()
        if frame is None or seen is None or seen.view is None:
            self._corners, self._places, self._focus = None, [], None
            return
        self._size = frame.picture.shape[1], frame.picture.shape[0]
        corners = project(seen.view.to_picture, lake.corners)
        low, high = corners.min(axis=0), corners.max(axis=0)
        if self._corners is not None and (np.abs(corners - self._corners) < STEADY * (high - low)).all():
            return
        self._corners, self._places = corners, _places(lake, seen.view.to_picture)
        margin = ZOOM_MARGIN * (high - low)
        (left, top), (right, bottom) = (low - margin).round().tolist(), (high + margin).round().tolist()
        focus = (left, top), (right, bottom)
        if self._focus is None or (np.abs(np.subtract(focus, self._focus)) >= margin).any():
            self._focus = focus

    def block(
        self, marks: Mapping[int, Mark], counted: Collection[str] = (), *, zoom: bool = True, note: str = ""
    ) -> WatchedLake:
        """Whole tokens whose label has `counted` are ringed. No other token is pointed at."""
        areas = [_region(each, marks[each.area], live=True) for each in self._places if each.area in marks]
        rings = [
            circle(token.center, 1.2 * token.radius, OUTLINE_POINTS).round().tolist()
            for token in self._seen.tokens
            if areas and token.fully_visible and token.label in counted
        ]
        lines = (Line(tuple(map(tuple, ring)), "sun", closed=True) for ring in rings)
        return WatchedLake(_figure(self._size, [*areas, *lines]), self._focus if zoom else None, note)

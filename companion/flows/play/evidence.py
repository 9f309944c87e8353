"""Squares cut from the camera's frame that show only the box, and a foul's picture with the spot ringed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from calibration.photos import encode_jpeg
from companion.corrections import NessieGame
from companion.flows.core.saving import Saver
from companion.games.finding_nessie.moves import Move
from companion.games.finding_nessie.state import Foul, State
from companion.games.finding_nessie.story import Steps
from companion.games.protocol import Step
from vision.arrays import Picture, Point
from vision.box import Lake
from vision.geometry import cut_out, filled, project, project_point, scaling
from vision.observation import View

SIDE = 480
"""Pixels: sharp on a tablet, and some 40 kB in the library."""
SURROUNDINGS = 2.1
"""Half the picture's side, in radii of the area: enough of its neighbors to see where it is."""
AREA_RING, TOKEN_RING = 1.25, 1.6
"""In radii of what is ringed, so that the ring hides none of it."""

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_HEM = 12
"""Pixels kept around a cutout, for resampling its edge."""
_RING_STROKES = (((255, 255, 255), 26), ((58, 69, 210), 16))
"""Red on white shows on any box."""
_BEYOND_THE_BOX = (117, 86, 13)
"""The deep blue of the app's water."""


class Cutout:
    """A square around one area, seen from straight above. `reach` is its side, in widths of the area.

    It keeps only its own part of the picture, so many can be held where a few frames would fill a phone.
    """

    def __init__(self, picture: Picture, view: View, lake: Lake, area: int, reach: float) -> None:
        outline = next(each.outline for each in lake.areas if each.id == area)
        low, high = outline.min(axis=0), outline.max(axis=0)
        self.view, self._lake, self._side = view, lake, reach * float((high - low).max())
        self._corner = (low + high - self._side) / 2
        corners = project(view.to_picture, self._corner + self._side * _UNIT_SQUARE)
        last = np.subtract(picture.shape[1::-1], 1)
        left, top = (corners.min(axis=0) - _HEM).clip(0, last).astype(int)
        right, bottom = (corners.max(axis=0) + _HEM).clip(0, last).astype(int)
        self._part = picture[top : bottom + 1, left : right + 1].copy()
        self._to_part = scaling(1, (-left, -top)) @ view.to_picture

    def square(self, side: int) -> Picture:
        """Whatever lies beyond the lake's surface is painted out, so the room never shows."""
        zoom = side / self._side
        square = cut_out(self._part, self._to_part @ scaling(1 / zoom, self._corner), (side, side))
        square[filled([(self._lake.corners - self._corner) * zoom], square.shape) == 0] = _BEYOND_THE_BOX
        return square

    def circle(self, token: Point) -> tuple[float, float, float]:
        """The center and radius of the token at that point of the frame, in shares of the side."""
        x, y = (project_point(np.linalg.inv(self.view.to_picture), token) - self._corner) / self._side
        return float(x), float(y), float(self._lake.token_radius / self._side)


def surroundings(picture: Picture, view: View, lake: Lake, area: int) -> Cutout:
    return Cutout(picture, view, lake, area, SURROUNDINGS)


def ringed(cutout: Cutout, token: Point | None = None) -> bytes:
    """A JPEG of an area's `surroundings`. The ring is around it, or the token at that point of the lake."""
    square = cutout.square(SIDE)
    x, y, reach = 0.5, 0.5, AREA_RING / SURROUNDINGS / 2
    if token is not None:
        x, y, radius = cutout.circle(project_point(cutout.view.to_picture, token))
        reach = TOKEN_RING * radius
    for color, width in _RING_STROKES:
        cv2.circle(square, (round(SIDE * x), round(SIDE * y)), round(SIDE * reach), color, width, cv2.LINE_AA)
    return encode_jpeg(square, 85)


def callings(steps: Steps) -> Iterator[tuple[Step[State, Move], Foul]]:
    """Each foul, with the step that brought it into the game. Its picture is filed with that step."""
    count = 0
    for step in steps:
        yield from ((step, foul) for foul in step.state.fouls[count:])
        count = len(step.state.fouls)


@contextmanager
def keeping_evidence(
    game: NessieGame, saver: Saver, photograph: Callable[[Foul, int | None], bytes | None]
) -> Iterator[None]:
    """Files a picture with each foul that the block calls. One whose move is rewritten keeps its own.

    A foul in an earlier turn, which a second thought has brought up, is no longer there to be seen.
    """
    first_new, before = len(game.record.events), game.steps
    with saver.holding():
        yield
        for step, foul in callings(game.steps) if game.steps is not before else ():
            if step.event < first_new:
                continue
            earlier = [
                saver.pictures.get(old.event) for old, other in callings(before) if foul.is_same(other)
            ]
            turns, picture = step.state.turns, next(iter(earlier), None)
            if not earlier and foul.turn >= len(game.state.turns):
                picture = photograph(foul, getattr(step.move, "area", turns[-1].area if turns else None))
            if picture:
                saver.pictures[step.event] = picture

"""A foul's picture: a square cut from the camera's frame, with the spot ringed."""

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
from vision.geometry import project, project_point
from vision.observation import View

SIDE = 480
"""Pixels: sharp on a tablet, and some 40 kB in the library."""
SURROUNDINGS = 2.1
"""Half the picture's side, in radii of the area: enough of its neighbors to see where it is."""
AREA_RING, TOKEN_RING = 1.25, 1.6
"""In radii of what is ringed, so that the ring hides none of it."""

_RING_STROKES = (((255, 255, 255), 26), ((58, 69, 210), 16))
"""Red on white shows on any box."""


def ringed(picture: Picture, view: View, lake: Lake, area_id: int, token: Point | None = None) -> bytes:
    """A JPEG. The ring is around the area, or around the token at that point of the lake."""
    area = next(each for each in lake.areas if each.id == area_id)
    center = np.array(project_point(view.to_picture, area.center))
    radius = float(np.linalg.norm(project(view.to_picture, area.outline) - center, axis=1).mean())
    zoom = SIDE / (2 * SURROUNDINGS * radius)
    shift = SIDE / 2 - zoom * center
    square = cv2.warpAffine(picture, np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]]]), (SIDE, SIDE))
    spot, reach = center, AREA_RING * radius
    if token is not None:
        spot, reach = np.array(project_point(view.to_picture, token)), TOKEN_RING * view.token_pixels / 2
    x, y = zoom * spot + shift
    for color, width in _RING_STROKES:
        cv2.circle(square, (round(x), round(y)), round(zoom * reach), color, width, cv2.LINE_AA)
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

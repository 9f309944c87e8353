"""Draws an observation on its picture."""

import cv2
import numpy as np

from vision.arrays import Picture, Point
from vision.box import UNKNOWN, Box
from vision.geometry import project, project_point
from vision.observation import AreaState, Observation, Waters

_WHITE, _GRAY, _GREEN, _AMBER, _INK = (
    (255, 255, 255),
    (170, 170, 170),
    (90, 230, 90),
    (40, 190, 255),
    (30, 20, 10),
)
_AREA_COLORS = {AreaState.CLOSED: _WHITE, AreaState.OPEN: _GREEN, AreaState.HIDDEN: _GRAY}


def annotate(picture: Picture, observation: Observation, box: Box) -> Picture:
    """A copy of the picture with areas, divers and tokens marked. A cut-off token is not named."""
    canvas = picture.copy()
    weight = max(1, round(max(picture.shape[:2]) / 1000))
    if box.lake and observation.view:
        to_picture = observation.view.to_picture
        for area, seen in zip(box.lake.areas, observation.areas, strict=False):
            outline = np.round(project(to_picture, area.outline)).astype(np.int32)
            thickness = 2 * weight if seen.state is AreaState.OPEN else 1
            cv2.polylines(canvas, [outline], True, _AREA_COLORS[seen.state], thickness, cv2.LINE_AA)
            top = project_point(to_picture, area.center)[0], float(outline[:, 1].min())
            _write(canvas, f"{area.id} clear" if seen.waters is Waters.CLEAR else str(area.id), top, _WHITE)
    for diver in observation.divers:
        _write(canvas, diver.color, diver.center, _WHITE)
    for token in observation.tokens:
        x, y = token.center
        color = _GRAY if not token.fully_visible else _AMBER if token.label == UNKNOWN else _GREEN
        cv2.circle(canvas, (round(x), round(y)), round(token.radius), color, weight, cv2.LINE_AA)
        _write(canvas, token.label if token.fully_visible else "cut off", (x, y + token.radius), color)
    if observation.trouble:
        _write(canvas, observation.trouble.advice, (picture.shape[1] / 2, picture.shape[0] / 20), _AMBER)
    return canvas


def _write(canvas: Picture, text: str, center: Point, color: tuple[int, int, int]) -> None:
    size = max(0.4, max(canvas.shape[:2]) / 3500)
    weight = max(1, round(2 * size))
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
    left, base = round(center[0] - width / 2), round(center[1] + height / 2)
    cv2.rectangle(
        canvas, (left - 2, base - height - 2), (left + width + 2, base + height // 3), _INK, cv2.FILLED
    )
    cv2.putText(canvas, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, size, color, weight, cv2.LINE_AA)

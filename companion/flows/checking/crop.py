"""A part of a picture, to be shown with rings on it."""

import cv2
import numpy as np

from companion.flows.checking.taking import SHOWN_SIDE
from companion.flows.core.marks import Pin
from vision.arrays import Array, Picture, Point


class Crop:
    """Its marks are in the picture's pixels, counted from the part's corner."""

    def __init__(self, picture: Picture, around: Array | None = None, margin: float = 0.0) -> None:
        limit = np.array(picture.shape[1::-1])
        low, high = np.zeros(2, int), limit
        if around is not None:
            spare = margin * np.ptp(around, axis=0).max()
            low = np.clip(around.min(axis=0) - spare, 0, limit - 1).astype(int)
            high = np.clip(around.max(axis=0) + spare, low + 1, limit).astype(int)
        self.x, self.y = low.tolist()
        self.size: Point = (int(high[0] - low[0]), int(high[1] - low[1]))
        part, shrink = picture[low[1] : high[1], low[0] : high[0]], min(1.0, SHOWN_SIDE / max(self.size))
        self.picture = cv2.resize(part, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)

    def ring(self, center: Point, radius: float, color: str) -> Pin:
        return Pin(float(center[0]) - self.x, float(center[1]) - self.y, color=color, radius=float(radius))

"""One opening, cut out of a picture at a fixed number of pixels per token and evenly lit."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Area
from vision.geometry import cut_out, depth_inside, filled, project, scaling

TOKEN_RADIUS = 24
"""Pixels of a close-up per token radius."""
MARGIN = 1.0
"""Token radii around the opening, so that a cut-off token fits in whole."""


@dataclass(frozen=True, eq=False)
class Closeup:
    image: Array
    """(height, width, 3) float32."""
    depth: Array
    """How far each pixel is inside the opening, in token radii."""
    hand: Array
    """Float mask, from 0 to 1, of what a hand covers."""


class Framing:
    """Where one area's close-up lies in the lake."""

    def __init__(self, area: Area, token_radius: float) -> None:
        low = area.outline.min(0) - MARGIN * token_radius
        high = area.outline.max(0) + MARGIN * token_radius
        self.to_lake = scaling(token_radius / TOKEN_RADIUS, low)
        width, height = np.ceil((high - low) / self.to_lake[0, 0]).astype(int).tolist()
        self.size = width, height
        outline = project(np.linalg.inv(self.to_lake), area.outline)
        self.depth = depth_inside(filled([outline], (height, width))) / TOKEN_RADIUS

    def cut_out(self, picture: Picture, to_picture: Array) -> Array:
        return cut_out(picture, to_picture @ self.to_lake, self.size).astype(np.float32)

    def from_lake_map(self, image: Array, to_lake: Array) -> Array:
        """This close-up's share of a coarse map of the whole lake."""
        warp = (np.linalg.inv(to_lake) @ self.to_lake)[:2]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            image.astype(np.float32), warp, self.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def plain(self, lake: Picture) -> Closeup:
        """The close-up of one of the lake's own pictures."""
        return Closeup(self.cut_out(lake, np.eye(3)), self.depth, np.zeros_like(self.depth))

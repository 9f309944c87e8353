"""One opening, cut out of a picture at a fixed number of pixels per token and evenly lit."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Area, Lake
from vision.geometry import cut_out, depth_inside, filled, project, scaling

TOKEN_RADIUS = 24
"""Pixels of a close-up per token radius."""
MARGIN = 1.0
"""Token radii around the opening, so that a cut-off token fits in whole."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture of the lake, with its light and its hands as maps of any size over the whole lake."""

    picture: Picture
    to_picture: Array
    gain: Array
    """(rows, columns, 3). The picture is `gain` times the lake's own colors, plus `veil`."""
    veil: Array
    hand: Array
    """(rows, columns) from 0 to 1: what a hand seems to cover, or is out of the picture."""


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

    def __init__(self, area: Area, lake: Lake) -> None:
        low = area.outline.min(0) - MARGIN * lake.token_radius
        high = area.outline.max(0) + MARGIN * lake.token_radius
        self.to_lake = scaling(lake.token_radius / TOKEN_RADIUS, low)
        width, height = np.ceil((high - low) / self.to_lake[0, 0]).astype(int).tolist()
        self.size = width, height
        outline = project(np.linalg.inv(self.to_lake), area.outline)
        self.depth = depth_inside(filled([outline], (height, width))) / TOKEN_RADIUS
        self._lake_size = np.array(lake.empty.shape[1::-1])

    def closeup(self, frame: Frame) -> Closeup:
        image = cut_out(frame.picture, frame.to_picture @ self.to_lake, self.size).astype(np.float32)
        gain, veil, hand = map(self._share_of, (frame.gain, frame.veil, frame.hand))
        return Closeup((image - veil) / gain, self.depth, hand)

    def plain(self, lake: Picture) -> Closeup:
        """The close-up of one of the lake's own pictures."""
        image = cut_out(lake, self.to_lake, self.size).astype(np.float32)
        return Closeup(image, self.depth, np.zeros_like(self.depth))

    def _share_of(self, lake_map: Array) -> Array:
        x, y = lake_map.shape[1::-1] / self._lake_size
        warp = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2]]) @ self.to_lake
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            np.asarray(lake_map, np.float32), warp, self.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

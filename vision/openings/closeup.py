"""One opening, cut out of a picture at a fixed number of pixels per token and evenly lit."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.box import Area, Lake
from vision.geometry import cut_out, depth_inside, filled, project, resizing, scaling
from vision.ranks import median, percentile

TOKEN_RADIUS = 24
"""Pixels of a close-up per token radius."""
STEP = 2
"""Pixels between the places at which a token is tried."""
MARGIN = 1.0
"""Token radii around the opening, so that a cut-off token fits in whole."""
USUAL_WALL, HIGHEST_WALL = 0.25, 0.45
"""Token radii. The surface is one or two sheets of cardboard, and a token is about 22 mm across."""
FOCAL_LENGTH = 0.8
"""Of a phone's main camera, as a share of the picture's long side."""
STEEPEST_LEAN = 1.2
"""The tangent of 50 degrees, beyond which no picture is read."""
WASHED = (228, 228, 228)
"""Gray levels from which a camera squeezes all colors into white."""
DARKEST = 2
"""Percentile of an opening's pixels. Glare only adds light, so no veil is brighter than these."""
FLOOR = (0.25, 4.0)
"""A share of the opening's level, plus gray levels. Added before the logarithm, it keeps noise in check."""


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
    """How far each pixel is inside the opening, and clear of a usual wall, in token radii."""
    clearance: Array
    """The same for the highest wall. Where this is positive, the surface is surely not in the way."""
    hand: Array
    """Float mask, from 0 to 1, of what a hand seems to cover."""
    washed: Array
    """Float mask of what is so near to white in the picture that no print would show there."""
    to_lake: Array
    lean: Array
    """`lean_at` the opening."""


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
        self._center, self._lake_size = area.center, np.array(lake.empty.shape[1::-1])

    def closeup(self, frame: Frame) -> Closeup:
        seen = cut_out(frame.picture, frame.to_picture @ self.to_lake, self.size)
        gain, veil, hand = map(self.share_of, (frame.gain, frame.veil, frame.hand))
        image, lean = seen.astype(np.float32), lean_at(self._center, frame.to_picture, frame.picture.shape)
        depth, clearance = (self._past_the_wall(height * lean) for height in (USUAL_WALL, HIGHEST_WALL))
        inside = clearance[::4, ::4] > 0
        room = image[::4, ::4][inside] / np.maximum(veil[::4, ::4][inside], 1)
        veil *= min(1, float(percentile(room.ravel(), DARKEST)))
        washed = cv2.inRange(seen, WASHED, (255, 255, 255)) / np.float32(255)
        return Closeup((image - veil) / gain, depth, clearance, hand, washed, self.to_lake, lean)

    def thumbnail(self, frame: Frame, step: int) -> Array:
        """The picture's own colors, as float32 with one pixel for `step` by `step` of the close-up."""
        size = self.size[0] // step, self.size[1] // step
        small = cut_out(frame.picture, frame.to_picture @ self.to_lake @ resizing(step), size)
        return small.astype(np.float32)

    def _past_the_wall(self, shift: Array) -> Array:
        """The wall's foot seems to lie nearer to the camera than its top, and hides the far side."""
        x, y = -TOKEN_RADIUS * shift
        move = np.array([[1, 0, x], [0, 1, y]])
        return np.minimum(self.depth, cv2.warpAffine(self.depth, move, self.size, borderValue=(-MARGIN,)))

    def share_of(self, lake_map: Array) -> Array:
        """The close-up of a map over the whole lake."""
        x, y = lake_map.shape[1::-1] / self._lake_size
        warp = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2]]) @ self.to_lake
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            np.asarray(lake_map, np.float32), warp, self.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )


def discs(shape: tuple[int, ...], centers: list[Array], radii: float, step: int = 1) -> Array:
    """A mask, for every `step`th pixel of a close-up, of what lies within so many token radii of centers."""
    mask, radius = np.zeros(shape[:2], np.uint8), round(radii * TOKEN_RADIUS / step)
    for center in centers:
        cv2.circle(mask, (center / step).round().astype(int).tolist(), radius, (1,), cv2.FILLED)
    return mask > 0


def value_at(layer: Array, center: Array, step: int = STEP) -> float:
    """Of a map with a value for every `step`th pixel. Beyond its border, it goes on as it ends."""
    x, y = np.clip(np.rint(center / step).astype(int), 0, np.array(layer.shape[::-1]) - 1)
    return float(layer[y, x])


def logarithm(image: Array, depth: Array) -> Array:
    """Here a shadow lowers all that it falls on by the same amount. `depth` is positive in the openings."""
    level = max(0.0, float(median(image[::4, ::4][depth[::4, ::4] > 0].ravel())))
    return cv2.log(np.maximum(image, 0) + np.float32(FLOOR[0] * level + FLOOR[1]))


def lean_at(point: Point, to_picture: Array, shape: tuple[int, ...]) -> Array:
    """(2,) how far the line of sight through a lake point runs sideways for each unit that it runs down."""
    camera = scaling(FOCAL_LENGTH * max(shape[:2]), (shape[1] / 2, shape[0] / 2))
    plane = cv2.solve(camera, to_picture)[1]
    sight = plane @ (*point, 1)
    across, along = (plane[:, :2] / np.sqrt(np.square(plane[:, :2]).sum(0))).T
    down = abs(cv2.determinant(np.array([across, along, sight])))
    lean = np.array([across @ sight, along @ sight]) * np.sign(sight[2]) / max(down, 1e-12)
    return np.asarray(lean / max(1, np.hypot(*lean) / STEEPEST_LEAN))

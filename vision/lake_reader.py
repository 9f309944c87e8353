"""Reads a lake whose place in the picture is known. Still pictures and video share this."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Picture
from vision.box import Box, Lake
from vision.geometry import project_point, stretch_at
from vision.lake.divers import Blob
from vision.lake.overview import OPEN, Glance, Overview
from vision.locating.locator import Locator
from vision.locating.miniature import Miniature
from vision.locating.surface import surface_of
from vision.observation import DiverSighting, Trouble, View
from vision.openings.closeup import Frame
from vision.openings.reader import Contents, OpeningReader

STEEPEST = 50.0
"""Degrees. Beyond this the opening's wall and the divers hide too much."""
SMALLEST_TOKEN = 17.0
"""Pixels across. Below this a look-alike cannot be told from its part."""
DARKEST = 0.05
"""The lake's mean level, from 0 to 1."""
PROOF = 0.8
"""Confidence in a token that opens an area whose colors look closed."""
GLARE = 45.0
"""Gray levels of veil under which a lakebed can pass for a lid."""


def proves_open(contents: Contents, openness: float) -> bool:
    """No peekhole shows most of a token, but a diver on a lid can roughly resemble one."""
    token_like = len(contents.tokens) > 1 or any(token.candidates for token in contents.tokens)
    return contents.proof >= PROOF or (openness > OPEN and token_like)


def frame_of(picture: Picture, to_picture: Array, glance: Glance) -> Frame:
    return Frame(picture, to_picture, glance.light.gain, glance.light.veil, glance.hand)


class LakeReader:
    def __init__(self, box: Box, lake: Lake, colors: Sequence[str]) -> None:
        self.lake = lake
        surface = surface_of(lake)
        self.locator = Locator(lake.empty, lake.closed, [area.outline for area in lake.areas], surface)
        self.miniature = Miniature(lake, surface)
        self.overview = Overview(box, self.miniature, colors)
        self.openings = OpeningReader(lake, box.designs)

    def view(self, to_picture: Array, small: Picture) -> View:
        most, least = stretch_at(to_picture, self.lake.corners.mean(0))
        token_pixels = 2 * self.lake.token_radius * math.sqrt(most * least)
        return View(
            to_picture, math.degrees(math.acos(least / most)), token_pixels, float(small.mean()) / 255
        )

    def in_glare(self, index: int, glance: Glance) -> bool:
        cells = np.array(glance.light.gain.shape[1::-1]) / self.lake.empty.shape[1::-1]
        column, row = (cells * self.lake.areas[index].center).astype(int)
        return bool((glance.light.veil[row, column] / glance.light.gain[row, column]).mean() > GLARE)

    def diver(self, blob: Blob, index: int, to_picture: Array) -> DiverSighting:
        center = project_point(to_picture @ self.miniature.to_lake, blob.center)
        return DiverSighting(blob.color, self.lake.areas[index].id, center)


def trouble_with(view: View) -> Trouble | None:
    if view.brightness < DARKEST:
        return Trouble.TOO_DARK
    if view.tilt_degrees > STEEPEST:
        return Trouble.TOO_STEEP
    return Trouble.TOO_FAR if view.token_pixels < SMALLEST_TOKEN else None


def why_lost(picture: Picture) -> Trouble:
    return Trouble.TOO_DARK if np.percentile(picture[::16, ::16], 90) < 2 * DARKEST * 255 else Trouble.NO_LAKE

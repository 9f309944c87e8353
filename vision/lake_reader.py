"""Reads a lake whose place in the picture is known. Still pictures and video share this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Array, Picture
from vision.box import FACE_SIZE, Box, Lake
from vision.geometry import cut_out, project_point, resizing, scale_at, scaling, stretch_at
from vision.lake.divers import Blob
from vision.lake.overview import OPEN, Glance, Overview
from vision.locating.locator import Locator
from vision.locating.miniature import Miniature
from vision.locating.surface import surface_of
from vision.naming.classifier import Classifier
from vision.observation import DiverSighting, TokenSighting, Trouble, View, Waters
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, Framing
from vision.openings.search import Find, find_tokens
from vision.openings.waters import Lakebed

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


@dataclass(frozen=True)
class Contents:
    """What one open area shows."""

    finds: tuple[Find, ...]
    waters: Waters

    def proves_open(self, openness: float) -> bool:
        """No peekhole shows most of a token, but a diver on a lid can roughly resemble one."""
        surest = max((find.confidence for find in self.finds if find.showing > 0.5), default=0)
        token_like = len(self.finds) > 1 or any(find.candidates for find in self.finds)
        return surest >= PROOF or (openness > OPEN and token_like)


class LakeReader:
    def __init__(self, box: Box, lake: Lake, colors: Sequence[str]) -> None:
        self.lake = lake
        self._box = box
        surface = surface_of(lake)
        self.locator = Locator(lake.empty, lake.closed, [area.outline for area in lake.areas], surface)
        self.miniature = Miniature(lake, surface)
        self.overview = Overview(box, self.miniature, colors)
        self.framings = [Framing(area, lake.token_radius) for area in lake.areas]

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self._box.designs)

    @cached_property
    def lakebed(self) -> Lakebed:
        return Lakebed([framing.plain(self.lake.empty) for framing in self.framings])

    def view(self, to_picture: Array, small: Picture) -> View:
        most, least = stretch_at(to_picture, self.lake.corners.mean(0))
        token_pixels = 2 * self.lake.token_radius * math.sqrt(most * least)
        return View(
            to_picture, math.degrees(math.acos(least / most)), token_pixels, float(small.mean()) / 255
        )

    def closeup(self, index: int, picture: Picture, to_picture: Array, glance: Glance) -> Closeup:
        framing = self.framings[index]
        rows, columns = glance.light.gain.shape[:2]
        height, width = self.lake.empty.shape[:2]
        cells = resizing(width / columns)
        cells[1] = resizing(height / rows)[1]
        gain, veil = (framing.from_lake_map(field, cells) for field in (glance.light.gain, glance.light.veil))
        hand = framing.from_lake_map(glance.hand, self.miniature.to_lake)
        return Closeup((framing.cut_out(picture, to_picture) - veil) / gain, framing.depth, hand)

    def in_glare(self, index: int, glance: Glance) -> bool:
        cells = np.array(glance.light.gain.shape[1::-1]) / self.lake.empty.shape[1::-1]
        column, row = (cells * self.lake.areas[index].center).astype(int)
        return bool((glance.light.veil[row, column] / glance.light.gain[row, column]).mean() > GLARE)

    def contents(self, closeup: Closeup, touched: bool) -> Contents:
        arcs = Arcs(closeup)
        finds = tuple(find_tokens(closeup, arcs, self.classifier))
        if touched:
            return Contents(finds, Waters.NOT_SEEN)
        return Contents(finds, Waters.NOT_CLEAR if finds else self.lakebed.waters(closeup, arcs))

    def token(self, index: int, find: Find, picture: Picture, to_picture: Array) -> TokenSighting:
        to_lake = self.framings[index].to_lake
        lake_center = project_point(to_lake, find.center)
        face = scaling(2 * TOKEN_RADIUS / FACE_SIZE, find.center - TOKEN_RADIUS * (1 - 1 / FACE_SIZE))
        return TokenSighting(
            label=find.label,
            center=project_point(to_picture, lake_center),
            radius=self.lake.token_radius * scale_at(to_picture, lake_center),
            area=self.lake.areas[index].id,
            fully_visible=find.whole,
            confidence=find.confidence,
            candidates=find.candidates,
            lake_center=lake_center,
            face=cut_out(picture, to_picture @ to_lake @ face, (FACE_SIZE, FACE_SIZE)),
        )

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

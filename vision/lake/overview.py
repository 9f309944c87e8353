"""A coarse look at the whole lake: its light, which lids are off, and where hands and divers are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, Picture
from vision.box import Box
from vision.lake.divers import Blob, DiverFinder
from vision.lake.hands import HandFinder
from vision.lake.lake_colors import Kind, LakeColors
from vision.lake.palette import bins_of
from vision.light.lighting import Light, LightMeter
from vision.locating.miniature import OPENING_RADIUS, OPENING_SIZE, Miniature
from vision.observation import AreaState

TOUCHED, HIDDEN, BURIED = 0.03, 0.45, 0.75
"""Shares of an opening under a hand."""
CLOSED, OPEN = 0.3, 0.55
"""Shares of an opening in colors from below the surface. In between, only its tokens can tell."""
BARE_BED = 0.12
"""Share of an opening, beyond a peekhole's, in the lakebed's colors. Glare can give a lid a token's."""
HEMMED = 0.35
"""Share of its border. With more under a hand, what looks like a sandy lakebed may be skin."""
DIVER_SIZES = (0.07, 0.9)
"""In openings."""
PEEKHOLE_SIZES, CROWD = (0.65, 1.6), 3
"""Against a peekhole's usual size. So many such patches of one color are the lakebed showing through."""
DIVER_REACH = 1.25
"""Opening radii from an area's center. A tall diver leans away from the camera."""


@dataclass(frozen=True, eq=False)
class Glance:
    """What one miniature showed. Lists follow `Lake.areas`."""

    light: Light
    evened: Array
    """The miniature under the light of the calibration photos."""
    hand: Array
    """uint8 mask, which includes whatever is out of the picture."""
    hand_in_view: bool
    states: list[AreaState | None]
    """None where the colors leave it open to doubt."""
    touched: list[bool]
    openness: Array
    divers: list[tuple[Blob, int]]
    """Patches that could be divers, largest first, each with the index of its area."""


class Overview:
    def __init__(self, box: Box, lake: Miniature, diver_colors: Sequence[str]) -> None:
        self._lake = lake
        self._meter = LightMeter(lake.empty, lake.surface)
        self._colors = LakeColors(lake, box.designs)
        self._hand_finder = HandFinder(lake, self._colors)
        self._diver_finder = DiverFinder(box, diver_colors)
        not_lid = self._colors.kinds.take(bins_of(lake.closed)) != Kind.LID
        self._peekhole = float(np.percentile(lake.openings.shares(not_lid), 70))

    def glance(self, small: Picture, in_picture: Array | None, lamp: Array | None = None) -> Glance:
        image = small.astype(np.float32)
        light = self._meter.measure(image, in_picture, lamp)
        evened = light.removed_from(image)
        bins = bins_of(evened)
        on_surface = self._hand_finder.on_surface(evened, bins)
        if in_picture is not None:
            on_surface &= in_picture > 0
        hand = self._hand_finder.hands(evened, bins, on_surface)
        hand_in_view = bool(hand.any())
        if in_picture is not None:
            hand |= 1 - in_picture
        covered = self._lake.openings.shares(hand)
        kinds = self._colors.kinds.take(bins) * (1 - hand)
        openness, bed = (
            self._lake.openings.shares(kinds >= kind) / np.maximum(1 - covered, 0.01)
            for kind in (Kind.TOKEN, Kind.BED)
        )
        states = list(map(_state, openness, bed - self._peekhole, covered, self._lake.borders.shares(hand)))
        standing = np.where(self._lake.outside, on_surface, ~self._colors.lid_colored.take(bins)) & (
            hand == 0
        )
        divers = self._divers(self._diver_finder.table.take(bins) * standing)
        return Glance(
            light, evened, hand, hand_in_view, states, (covered > TOUCHED).tolist(), openness, divers
        )

    def _divers(self, numbers: Array) -> list[tuple[Blob, int]]:
        least, most = max(DIVER_SIZES[0], self._peekhole), DIVER_SIZES[1]
        blobs, (small, large) = self._diver_finder.blobs(numbers), PEEKHOLE_SIZES
        peeks = [blob for blob in blobs if small < blob.size / OPENING_SIZE / least < large]
        crowds = Counter(blob.color for blob in peeks)
        found = []
        for blob in blobs:
            if least < blob.size / OPENING_SIZE < most and not (
                crowds[blob.color] >= CROWD and blob in peeks
            ):
                distances = np.hypot(*(self._lake.centers - blob.center).T)
                if distances.min() < DIVER_REACH * OPENING_RADIUS:
                    found.append((blob, int(distances.argmin())))
        return found


def _state(openness: float, bed: float, covered: float, hemmed: float) -> AreaState | None:
    if covered > HIDDEN:
        return None if covered < BURIED and openness > OPEN else AreaState.HIDDEN
    if openness < CLOSED:
        return AreaState.CLOSED
    return AreaState.OPEN if openness > OPEN and bed > BARE_BED and hemmed < HEMMED else None

"""Reads a lake whose place in the picture is known. Still pictures and video share this."""

import math
from collections.abc import Callable, Mapping, Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Box, Lake
from vision.geometry import project_point, stretch_at
from vision.lake.divers import Figure, likeliest
from vision.lake.overview import Glance, Overview
from vision.light.channels import ChannelCheck
from vision.locating.locator import Locator
from vision.locating.miniature import Miniature
from vision.locating.surface import surface_of
from vision.observation import (
    AreaSighting,
    AreaState,
    DiverSighting,
    Observation,
    TokenSighting,
    Trouble,
    View,
)
from vision.openings.closeup import Frame
from vision.openings.reader import Contents, OpeningReader

STEEPEST = 50.0
"""Degrees. Beyond this the opening's wall and the divers hide too much."""
SMALLEST_TOKEN = 17.0
"""Pixels across. Below this a look-alike cannot be told from its part."""
DARKEST = 0.05
"""The lake's mean level, from 0 to 1."""
BURIED = 0.7
"""Share of an area under a hand from which nothing is said of its lid."""
UNDECIDED, DOUBTFUL = 0.3, 1.5
"""Log odds of open, either way: too even to tell, and even enough to look for tokens."""
BESIDE_A_HAND = 3.0
"""Log odds of open that a hand's shadow, or a part of it that was missed, can give a lid."""
PROOF, PROOF_WORTH = 0.8, 5.0
"""The confidence in a token that shows an area to be open, and the log odds that it adds."""

Read = Callable[[int, Frame, bool], Contents | None]
"""Reads an area, given its index and whether it is touched. None while what lies there moves."""


class LakeReader:
    """`colors` are the divers in play."""

    def __init__(self, box: Box, lake: Lake, colors: Sequence[str]) -> None:
        self.lake, self._colors = lake, tuple(colors)
        surface = surface_of(lake)
        self.locator = Locator(lake.empty, lake.closed, [area.outline for area in lake.areas], surface)
        self.miniature = Miniature(lake, surface)
        self.channels = ChannelCheck(self.miniature.empty, self.miniature.surface)
        self.overview = Overview(box, self.miniature, colors)
        self.openings = OpeningReader(lake, box.designs)

    def view(self, to_picture: Array, small: Picture) -> View:
        most, least = stretch_at(to_picture, self.lake.corners.mean(0))
        token_pixels = 2 * self.lake.token_radius * math.sqrt(most * least)
        brightness = sum(cv2.mean(small)) / 3 / 255
        return View(to_picture, math.degrees(math.acos(least / most)), token_pixels, brightness)

    def observe(
        self,
        picture: Picture,
        view: View,
        glance: Glance,
        read: Read,
        priors: Array,
        were_open: Array,
        stood: Mapping[str, int],
    ) -> tuple[Observation, Array]:
        """Also gives each area's log odds of open. The last three arguments come from earlier frames."""
        frame = Frame(picture, view.to_picture, glance.light.gain, glance.light.veil, glance.hand)
        odds, areas, figures = glance.evidence.total + priors, [], []
        tokens: list[TokenSighting] = []
        for index, area in enumerate(self.lake.areas):
            touched, covered = bool(glance.touched[index]), float(glance.covered[index])
            contents = None
            if covered > BURIED:
                odds[index] = 0
            elif odds[index] > (UNDECIDED if touched and not were_open[index] else -DOUBTFUL):
                contents = read(index, frame, touched)
                if touched and not were_open[index]:
                    odds[index] = max(0, odds[index] - BESIDE_A_HAND)
                if contents and contents.proof >= PROOF:
                    odds[index] += PROOF_WORTH
            state, openness = _state(odds[index], touched), 1 / (1 + math.exp(-odds[index]))
            if state is AreaState.OPEN and contents:
                areas.append(contents.sighting(area.id, touched, openness))
                tokens += contents.tokens
                continue
            settled = state is not AreaState.OPEN
            unseen = (
                max(covered, 1 - float(glance.contrasts[index])) if state is AreaState.HIDDEN else covered
            )
            areas.append(
                AreaSighting(
                    area.id, state, touched=touched, settled=settled, openness=openness, unseen=unseen
                )
            )
            if settled and not touched:
                figures += self.overview.figures(glance, index)
        divers = self._divers(figures, view.to_picture, stood)
        observation = Observation(
            view,
            areas=tuple(areas),
            tokens=tuple(tokens),
            divers=tuple(diver for diver in divers if diver.color in self._colors),
            hand_in_view=glance.hand_in_view,
            other_divers=tuple(diver for diver in divers if diver.color not in self._colors),
        )
        return observation, odds

    def _divers(
        self, figures: list[Figure], to_picture: Array, stood: Mapping[str, int]
    ) -> list[DiverSighting]:
        ids = [area.id for area in self.lake.areas]
        to_picture = to_picture @ self.miniature.to_lake
        return [
            DiverSighting(one.color, ids[one.index], project_point(to_picture, one.center), one.confidence)
            for one in likeliest(figures, {color: ids.index(area) for color, area in stood.items()})
        ]


def _state(odds: float, touched: bool) -> AreaState:
    if abs(odds) < (DOUBTFUL if touched else UNDECIDED):
        return AreaState.HIDDEN
    return AreaState.OPEN if odds > 0 else AreaState.CLOSED


def trouble_with(view: View) -> Trouble | None:
    if view.brightness < DARKEST:
        return Trouble.TOO_DARK
    if view.tilt_degrees > STEEPEST:
        return Trouble.TOO_STEEP
    return Trouble.TOO_FAR if view.token_pixels < SMALLEST_TOKEN else None


def why_lost(picture: Picture) -> Trouble:
    return Trouble.TOO_DARK if np.percentile(picture[::16, ::16], 90) < 2 * DARKEST * 255 else Trouble.NO_LAKE

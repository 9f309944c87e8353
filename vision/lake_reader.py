"""Reads a lake whose place in the picture is known. Still pictures and video share this."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Box, Lake
from vision.geometry import blur, project_point, stretch_at
from vision.lake.diver_colors import DiverColors
from vision.lake.explanation import explain
from vision.lake.glances import SURE_DIVER
from vision.lake.lids import PRINT_SEEN, SUREST
from vision.lake.memory import Memory
from vision.lake.overview import BRUSHED, BURIED, Overview, OverviewReader
from vision.light.channels import ChannelCheck
from vision.locating.locator import Locator
from vision.locating.search_budget import thumbnail
from vision.locating.small_lake import SmallLake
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
from vision.openings.bare_lake import MOST_OPEN
from vision.openings.closeup import Frame
from vision.openings.reader import Contents, OpeningReader

STEEPEST = 50.0
"""Degrees. Beyond this the opening's wall and the divers hide too much."""
SMALLEST_TOKEN = 17.0
"""Pixels across. Below this a look-alike cannot be told from its part."""
DARKEST = 0.05
"""The lake's mean level, from 0 to 1."""
FEATURELESS = 1.5
"""Gray levels. No detail of a thumbnail is stronger when the lens is covered. A dim room still has edges."""
THROUGH_A_THUMB = 100
"""The most gray levels that reach a covered lens. A brighter blank is a bare table or a wall."""
CROPPED = 0.08
"""Share of an area beyond the picture's edge from which most of a token could lie there."""
USUALLY_CLOSED = -1.0
"""Log odds of open before anything is seen, unless the area was open a moment ago."""
UNDECIDED, DOUBTFUL = 0.3, 1.5
"""Log odds of open, either way: too even to tell, and even enough to look for tokens."""
UNPROVEN = 2.2
"""The log odds of closed that this look alone must give, or the area is searched."""
BESIDE_A_HAND = 3.0
"""Log odds of open that a hand's shadow, or a part of it that was missed, can give a lid."""
PROOF, PROOF_WORTH = 0.8, 5.0
"""The confidence in a token that shows an area to be open, and the log odds that it adds."""

Read = Callable[[int, Frame, bool, bool], Contents | None]
"""Reads an area, given its index, whether it is touched and whether it looks open. None while it moves."""


class LakeReader:
    """`colors` are the divers in play."""

    def __init__(self, box: Box, lake: Lake, colors: Sequence[str]) -> None:
        self.lake, self.colors, self._paints = lake, tuple(colors), DiverColors(box, colors)
        surface = surface_of(lake)
        self.locator = Locator(lake.empty, lake.closed, [area.outline for area in lake.areas], surface)
        self.small_lake = SmallLake(lake, surface)
        self.channels = ChannelCheck(self.small_lake.empty, self.small_lake.surface)
        self.overviews = OverviewReader(self.small_lake)
        self.openings = OpeningReader(lake, box.designs)

    def view(self, to_picture: Array, small: Picture) -> View:
        most, least = stretch_at(to_picture, self.lake.corners.mean(0))
        token_pixels = 2 * self.lake.token_radius * math.sqrt(most * least)
        brightness = cv2.norm(small, cv2.NORM_L1) / small.size / 255
        return View(to_picture, math.degrees(math.acos(least / most)), token_pixels, brightness)

    def new_memory(self) -> Memory:
        return Memory(self.small_lake, self._paints)

    def observe(
        self, picture: Picture, view: View, overview: Overview, read: Read, memory: Memory
    ) -> Observation:
        frame = Frame(picture, view.to_picture, overview.light.gain, overview.light.veil, overview.hand)
        priors = memory.lids.see(overview) + USUALLY_CLOSED * ~memory.lids.were_open
        odds, touched = overview.evidence.total + priors, overview.touched
        figures = memory.divers.figures(overview)
        manned = {one.index for one in figures if one.confidence > SURE_DIVER}
        blotted = memory.lids.blotted.copy()
        newly_touched = (touched | blotted) & ~memory.lids.were_open
        buried = overview.covered > BURIED
        # A lakebed of the skin's color can pass for more of a hand beside it.
        worth_reading = np.where(buried, memory.lids.were_open, _may_be_open(overview, odds, newly_touched))
        # An emptied opening can pass for its lid, so one that has just come is looked at, if that could tell.
        worth_reading |= memory.lids.lidless | (memory.lids.lately_open & ~touched & (odds > -MOST_OPEN))
        odds = np.where(newly_touched & (odds > 0), np.maximum(odds - BESIDE_A_HAND, 0), odds) * ~buried
        touched = touched | (memory.divers.concealed(overview) & (odds < -DOUBTFUL) & ~worth_reading)
        looks_open = (odds > 0) | memory.lids.were_open
        proven = np.zeros(len(odds), bool)
        unseen = overview.dazzling | blotted
        areas: list[AreaSighting] = []
        tokens: list[TokenSighting] = []
        for index, area in enumerate(self.lake.areas):
            state = bool(touched[index]), bool(looks_open[index])
            contents = read(index, frame, *state) if worth_reading[index] else None
            if contents and contents.proof >= PROOF and contents.openness >= 0:
                odds[index], proven[index] = max(odds[index], 0) + PROOF_WORTH, True
            elif contents:
                memory.lids.lidless[index] &= contents.openness >= 0
                odds[index] = _searched(odds[index], contents, index in manned and not touched[index])
            elif memory.lids.were_open[index] and overview.evidence.total[index] > -UNPROVEN:
                odds[index] = max(odds[index], UNDECIDED / 2)
            sighting = _sighting(area.id, odds[index], bool(touched[index]), float(overview.covered[index]))
            if sighting.state is AreaState.CLOSED and (unseen[index] or memory.lids.lidless[index]):
                sighting = replace(sighting, state=AreaState.HIDDEN)
            elif sighting.state is AreaState.OPEN and contents:
                sighting = contents.sighting(area.id, sighting.touched, sighting.openness)
                tokens += contents.tokens
            cropped = overview.outside[index] > CROPPED
            areas.append(replace(sighting, out_of_picture=True) if cropped else sighting)
        memory.lids.remember(overview, odds, proven)
        lids = [n for n, area in enumerate(areas) if not area.touched and area.state is not AreaState.OPEN]
        to_picture = view.to_picture @ self.small_lake.to_lake
        divers = [
            DiverSighting(
                one.color, areas[one.index].id, project_point(to_picture, one.center), one.confidence
            )
            for one in memory.divers.choose(overview, [one for one in figures if one.index in lids])
        ]
        return Observation(
            view,
            areas=tuple(areas),
            tokens=tuple(tokens),
            divers=tuple(diver for diver in divers if diver.color in self.colors),
            hand_in_view=overview.hand_in_view or bool(blotted.any()),
            other_divers=tuple(diver for diver in divers if diver.color not in self.colors),
            explain=partial(explain, overview, priors, [area.id for area in areas]),
        )


def _searched(odds: float, contents: Contents, manned: bool) -> float:
    """The log odds of open after a look inside. A plain diver that is no token leaves no area open."""
    if any(token.candidates for token in contents.tokens):
        whole = any(token.candidates and token.fully_visible for token in contents.tokens)
        return odds + max(contents.openness, PROOF_WORTH * (whole and contents.openness >= 0 and not manned))
    return min(odds + contents.openness, UNDECIDED / 2 if manned and not contents.tokens else math.inf)


def _may_be_open(overview: Overview, odds: Array, newly_touched: Array) -> Array:
    """Where to look for tokens, which would prove it. Neither the past nor one cue alone rules that out."""
    cues = overview.evidence
    unexplained = (cues.print > PRINT_SEEN) & (cues.glance > -SUREST) & (not overview.hand_in_view)
    in_doubt = (odds > -DOUBTFUL) | (cues.total > -UNPROVEN) | (cues.glance > -DOUBTFUL) | unexplained
    under_a_hand = newly_touched & (overview.covered > BRUSHED)
    return np.asarray(np.where(under_a_hand, odds > UNDECIDED, in_doubt))


def _sighting(number: int, odds: float, touched: bool, covered: float) -> AreaSighting:
    """An area as far as its lid tells. An open one is not settled until its contents have been read."""
    state = AreaState.OPEN if odds > 0 else AreaState.CLOSED
    if abs(odds) < (DOUBTFUL if touched else UNDECIDED):
        state = AreaState.HIDDEN
    settled, openness = state is not AreaState.OPEN, 1 / (1 + math.exp(-odds))
    return AreaSighting(number, state, touched=touched, settled=settled, openness=openness, unseen=covered)


def trouble_with(view: View) -> Trouble | None:
    if view.brightness < DARKEST:
        return Trouble.TOO_DARK
    if view.tilt_degrees > STEEPEST:
        return Trouble.TOO_STEEP
    return Trouble.TOO_FAR if view.token_pixels < SMALLEST_TOKEN else None


def why_lost(picture: Picture) -> Trouble:
    gray = thumbnail(picture).astype(np.float32)
    if np.abs(gray - blur(gray, 1))[2:-2, 2:-2].max() < FEATURELESS and gray.mean() < THROUGH_A_THUMB:
        return Trouble.COVERED
    return Trouble.TOO_DARK if np.percentile(gray, 90) < 2 * DARKEST * 255 else Trouble.NO_LAKE

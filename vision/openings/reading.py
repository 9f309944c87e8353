"""One look at an opening: what tokens lie in it, and how much of it could not be seen."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import depth_inside
from vision.naming.classifier import Classifier
from vision.observation import Waters
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, discs
from vision.openings.detector import UNLIKELY, Detection, detect, prepared
from vision.openings.finds import PRINTED, Find, find_tokens
from vision.openings.lakebed import Lakebed
from vision.openings.marks import Marks
from vision.openings.matching import DesignMatcher

HIDES_A_SLIVER = 0.08
"""Share of an opening. Whatever hides more may hide a sliver."""
GLARE = 0.1
"""Share of a token's size. A larger burnt-out patch may hide a sliver."""
HIDES_A_TOKEN = 0.55 * TOKEN_RADIUS
"""Pixels: the radius of an unseen patch that can make a whole token pass unnoticed."""
LID = 0.4
"""Share of an area below the surface, under which it may be a lid."""
CLEAR = 0.6
"""The clearness from which waters with no token listed are clear."""
WALL = 0.3
"""Token radii. Nearer to it, the detector's cells take in the surface."""


@dataclass(frozen=True, eq=False)
class Reading:
    """Places are in the close-up's own pixels."""

    closeup: Closeup
    detection: Detection
    arcs: Arcs
    finds: tuple[Find, ...]
    unseen: float
    hiding: bool
    waters: Waters
    clearness: float | None
    below: float
    """The share that lies below the surface, as no lid does. What a hand or glare covers counts half."""


def read(closeup: Closeup, outline: Array, classifier: Classifier, lakebed: Lakebed) -> Reading:
    """`outline` is `Framing.depth`."""
    closeup, edges, maps = prepared(closeup, outline, lakebed)
    detection = detect(maps)
    glare = (closeup.washed > 0.5) & lakebed.outshone(closeup)
    masked = (closeup.hand > 0.5) | glare
    marks = Marks(maps, detection, masked)
    spots = [*detection.spots, *marks.overlooked(detection.spots)]
    finds = find_tokens(spots, DesignMatcher(closeup, classifier), arcs := Arcs(closeup, edges))
    told = discs(masked.shape, [find.center for find in finds if find.showing.whole and find.candidates], 1)
    covered = ((masked & ~told) | marks.beside(finds)) & (closeup.depth > 0)
    unseen = float(covered.sum() / max(1, np.sum(closeup.depth > 0)))
    hiding = bool(unseen and depth_inside(covered)[closeup.depth > 1].max(initial=0) > HIDES_A_TOKEN)
    cells = np.where(masked, 0.5, cv2.resize(detection.below, masked.shape[::-1]))[closeup.depth > WALL]
    below = float(cells.mean()) if len(cells) else 0.5
    unprinted = [spot for spot in detection.spots if spot.printed < PRINTED[1]]
    clearness = 1 / (1 + math.exp(max([UNLIKELY, *(it.log_odds for it in finds or unprinted)])))
    obscured = unseen > HIDES_A_SLIVER or np.sum(covered & glare) > GLARE * math.pi * TOKEN_RADIUS**2
    unsure = obscured or clearness < CLEAR or below < LID
    waters = Waters.NOT_CLEAR if finds else Waters.NOT_SEEN if unsure else Waters.CLEAR
    return Reading(closeup, detection, arcs, tuple(finds), unseen, hiding, waters, clearness, below)

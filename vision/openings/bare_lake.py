"""Tries the detector on the photo of the empty lake, to learn how far it can be trusted on this box.

The photo is read as if its print were new, as is the print that the surface hid there.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.arrays import Array, Picture
from vision.box import UNKNOWN
from vision.naming.classifier import Classifier
from vision.observation import MAY_SHOW, Waters
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, Frame, Framing
from vision.openings.detector import Spot
from vision.openings.finds import Find
from vision.openings.lakebed import Lakebed
from vision.openings.reading import Reading, read
from vision.openings.visibility import MOSTLY_SEEN, PLAIN_ODDS

MOST_OPEN = 8.0
BELOW = ((0.03, 0.3, 0.7, 0.98), (-9.0, 0.0, 0.0, MOST_OPEN))
"""Shares of an area that lie below the surface, and the log odds of open that each gives."""
LIKE_THE_PRINT = 0.5
"""From such a likeness to the lakebed's print, the detector may overlook a token."""
NO_PRINT = 5.5
"""Log odds that print hardly ever gets."""
SCATTER = 1.5
"""Log odds by which another angle can make print more like a token than it is in the photo."""
MAYBE_PRINT = 0.05
"""The least clearness with only what may be print in view, on a lakebed whose print can pass for tokens."""
THINNEST, BARE_RIM = 0.12, ((-4.0, 0.0), (0.8, 0.4))
"""For a blank sliver: its least share of a token, and at these log odds that of its rim."""


class _Trial(NamedTuple):
    passes_for_a_lid: bool
    passes_for_tokens: bool
    gets_names: bool
    has_copies: bool
    likest_print: float
    """The log odds of a token that its print gets at the most."""


class BareLake:
    def __init__(
        self, empty: Picture, framings: Sequence[Framing], classifier: Classifier, lakebed: Lakebed
    ) -> None:
        self._empty, self._framings = empty, framings
        self._classifier, self._blank = classifier, lakebed.forgotten()

    def openness(self, below: float) -> float:
        """The log odds that no lid is on. None are against, if this lakebed passes for a lid."""
        odds = float(np.interp(below, *BELOW))
        return 0.0 if odds < 0 and self._trial.passes_for_a_lid else odds

    def checked(self, reading: Reading, closeup: Closeup, outline: Array) -> Reading:
        """What may as well be this lakebed's print as a token is asked about. The rest is for `read`."""
        overlooked = self._taken_for_print(reading, closeup, outline)
        whole = (it for it in overlooked if it.showing.whole and (it.named or self._outdoes_the_print(it)))
        copies = tuple(replace(find, label=UNKNOWN, confidence=0) for find in whole)
        if copies and not reading.finds:
            return replace(reading, finds=copies, waters=Waters.NOT_SEEN)
        reading = replace(reading, finds=(*reading.finds, *copies))
        doubtful = reading.finds and all(_may_be_print(it, self._trial.gets_names) for it in reading.finds)
        if doubtful and self._trial.passes_for_tokens:
            return replace(reading, clearness=max(reading.clearness or 0, MAYBE_PRINT))
        sliver = any(map(self._outdoes_the_print, overlooked))
        blank = (self._may_be_blank(spot, reading.arcs) for spot in reading.detection.spots)
        if not reading.finds and (sliver or any(blank)):
            return replace(reading, waters=Waters.NOT_SEEN, clearness=min(reading.clearness or 0, MAY_SHOW))
        return reading

    def _taken_for_print(self, reading: Reading, closeup: Closeup, outline: Array) -> list[Find]:
        """What else is found with no print expected. Of all its turns and shifts, one may fit by chance."""
        dismissed = reading.detection.spots and not reading.finds
        if reading.detection.printed.max() <= LIKE_THE_PRINT or not (dismissed or self._trial.has_copies):
            return []
        return [
            find
            for find in read(closeup, outline, self._classifier, self._blank).finds
            if all(math.dist(find.center, it.center) > TOKEN_RADIUS for it in reading.finds)
        ]

    def _outdoes_the_print(self, find: Find) -> bool:
        """Whether it is more like a token than anything in the photo, by its name or by its odds."""
        trial = self._trial
        return (find.named and not trial.gets_names) or find.spot.log_odds > trial.likest_print + SCATTER

    def _may_be_blank(self, spot: Spot, arcs: Arcs) -> bool:
        """The detector takes a bare rim for print. It is none if no print here is as like a token."""
        unlike_print = spot.share > THINNEST and spot.log_odds > self._trial.likest_print
        return unlike_print and arcs.best_near(spot.center) > float(np.interp(spot.log_odds, *BARE_RIM))

    @cached_property
    def _trial(self) -> _Trial:
        ones = np.ones((2, 2, 3), np.float32)
        frame = Frame(self._empty, np.eye(3), ones, 0 * ones, 0 * ones[..., 0])
        readings = [read(it.closeup(frame), it.depth, self._classifier, self._blank) for it in self._framings]
        finds = [find for it in readings for find in it.finds]
        like_a_lid = bool(np.mean([it.below for it in readings]) < BELOW[0][2])
        named = [find for find in finds if find.named]
        copies = not all(_may_be_print(find, gets_names=False) for find in named)
        likest = max((spot.log_odds for it in readings for spot in it.detection.spots), default=-math.inf)
        return _Trial(like_a_lid, bool(finds), bool(named), copies, likest)


def _may_be_print(find: Find, gets_names: bool) -> bool:
    """A piece of print can have half a token's rim. Where print `gets_names`, art proves nothing either."""
    if find.log_odds < NO_PRINT:
        return True
    if find.showing.share > MOSTLY_SEEN:
        return not (find.rimmed or find.spot.log_odds > PLAIN_ODDS)
    return find.spot.log_odds <= (NO_PRINT if gets_names else PLAIN_ODDS)

"""What time adds to one look: an area keeps its state, and its diver, until a hand has been there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array, Picture
from vision.lake.diver_colors import DiverColors
from vision.lake.glances import SURE_DIVER, Figure
from vision.lake.guests import Guests, looks_same
from vision.lake.lids import PRINT_SEEN, SUREST
from vision.lake.overview import Overview
from vision.locating.small_lake import OPENING_RADIUS, SmallLake

CARRIED = 2.5
"""The most log odds that earlier looks add. One plain look outweighs it, in case a hand went unseen."""
FADING = 0.75
"""The share of a belief that one look hands on to the next."""
IN_VIEW = 0.25
"""An area with a larger share under a hand has no look worth keeping."""
HELD = 2 * OPENING_RADIUS
"""Pixels from an area's center within which a hand may hold a lid over its diver."""
BARE_LID = -3.0
"""Log odds of open from its print, under which a lid plainly shows with nothing on it."""
FAINTEST, CROWD = 0.2, 3
"""The confidence under which a figure is not listed, and the lids with as likely a one that make a crowd."""
STAYING = 1.3
"""How much likelier a diver is where it last stood."""
RIVAL = 0.5
"""Share of a diver's weight from which another figure of its color may be the true one."""
BLOTTED, LATELY = 3, 3
"""If so many lids lose their print within so many looks, something lies over them. A move changes two."""
JUST_CLOSED = 3
"""Looks with no hand there, for which an area that was open is still `lately_open`."""


class LidMemory:
    def __init__(self, areas: int) -> None:
        self._beliefs = np.zeros(areas)
        self._handled = np.ones(areas, bool)
        self._false_prints = np.zeros(areas)
        self._since_bare = np.full(areas, np.inf)
        self._since_open = np.full(areas, np.inf)
        self.blotted = np.zeros(areas, bool)
        """The areas under what was taken for no hand, such as hair of the color of the lids in shadow."""
        self.lidless = np.zeros(areas, bool)
        """Where neither a lid nor a diver has shown since a token proved the area open."""

    @property
    def were_open(self) -> Array:
        return np.asarray(self._beliefs > 0)

    @property
    def lately_open(self) -> Array:
        return np.asarray(self._since_open <= JUST_CLOSED)

    def lose_sight(self) -> None:
        self._handled[:] = True

    def see(self, overview: Overview) -> Array:
        """Log odds of open from the past, which says nothing of an area once a hand has come."""
        blank = overview.evidence.print > PRINT_SEEN
        blank[[one.index for one in overview.figures if one.confidence > SURE_DIVER]] = False
        self.lidless &= blank & (overview.evidence.glance > -SUREST)
        lost = blank & (overview.covered < IN_VIEW) & (self._since_bare <= LATELY)
        self.blotted = (self.blotted & blank) | (
            lost & (np.count_nonzero(lost | (self.blotted & blank)) >= BLOTTED)
        )
        self._handled |= overview.touched
        discount = np.clip(-overview.evidence.print, 0, self._false_prints)
        return np.asarray(np.clip(FADING * self._beliefs, -CARRIED, CARRIED) * ~self._handled + discount)

    def remember(self, overview: Overview, odds: Array, proven: Array) -> None:
        """Where a token has `proven` an area open, any likeness to a lid's print is chance, and may last."""
        self.blotted &= odds <= 0
        seen = (overview.covered < IN_VIEW) & ~self.blotted
        self._since_bare = np.where(overview.evidence.print < BARE_LID, 0, self._since_bare + 1)
        stirred = overview.touched & self.were_open & (odds > -CARRIED)
        self._beliefs = np.where(seen & ~stirred, odds, self._beliefs)
        self._since_open = np.where(self.were_open, 0, self._since_open + ~overview.touched)
        self.lidless |= proven
        self._false_prints = np.where(proven, -overview.evidence.print.clip(max=0), self._false_prints)
        self._false_prints *= self.were_open
        self._handled &= overview.touched


class DiverMemory:
    def __init__(self, lake: SmallLake, colors: DiverColors) -> None:
        self._centers, self.colors = lake.centers, colors
        self._guests = Guests(lake)
        self._stood: dict[str, int] = {}
        self._seen: dict[str, tuple[Figure, Picture]] = {}
        """Each diver when it was last in plain view, and the lake as it looked then."""

    def _tell_apart(self, overview: Overview) -> None:
        """On a closed lake with a figure for each player, the one that is missing has been misnamed.

        It has a spare's name or another player's. Of two that have both shown, one stands where it stood.
        """
        sure = self._named([one for one in overview.figures if one.confidence > SURE_DIVER])
        divers = [one for one in sure if one.confidence > FAINTEST]
        names, playing = [one.color for one in divers], self.colors.in_play
        odd = [one for one in divers if names.count(one.color) > 1 or one.color not in playing]
        missing = set(playing).difference(names)
        if len(divers) != len(playing) or not len(missing) == len({one.color for one in odd}) == 1:
            return
        name, other = odd[0].color, missing.pop()
        theirs = self.colors.likest([one.paint for one in odd], name, other)
        if len(odd) > 1 and other in self._seen:
            stood = {one.index: color for color, (one, _) in self._seen.items()}
            signs = [(stood.get(one.index) == other) - (stood.get(one.index) == name) for one in odd]
            if signs[0] == signs[1]:
                return
            theirs = signs.index(max(signs))
        paint = odd.pop(theirs).paint
        if colors := self.colors.told_apart(other, paint, name, odd[0].paint if odd else None):
            self.colors, self._seen, self._stood = colors, {}, {}

    def _named(self, found: Sequence[Figure]) -> list[Figure]:
        """What shows through peekholes makes like figures on many lids, and none of them is a diver."""
        names = ((one, *self.colors.name(one.paint)) for one in found)
        figures = [replace(one, color=color, confidence=one.confidence * odds) for one, color, odds in names]

        def in_a_crowd(figure: Figure) -> bool:
            alike = (it for it in figures if it.color == figure.color and it.weight > figure.weight / STAYING)
            return len({it.index for it in alike}) >= CROWD

        return [one for one in figures if not in_a_crowd(one)]

    def concealed(self, overview: Overview) -> Array:
        """For each area, whether a held lid may hide its diver. Such a lid looks like any other."""
        concealed = np.zeros(len(self._centers), bool)
        for index in self._stood.values() if overview.hand_in_view else ():
            (left, top), (right, bottom) = (self._centers[index] + [[-HELD], [HELD]]).clip(0).astype(int)
            concealed[index] |= (
                overview.evidence.print[index] > BARE_LID
                and not any(one.index == index and one.confidence > SURE_DIVER for one in overview.figures)
                and bool(overview.hand[top:bottom, left:right].any())
            )
        return concealed

    def figures(self, overview: Overview) -> list[Figure]:
        """What may be divers. One that is seen again stays exactly as it was, if its place looks the same."""
        if not overview.hand_in_view and overview.evidence.total.max() < 0:
            self._tell_apart(overview)
        named = self._named(overview.figures)
        figures = [one for one in named if one.confidence > FAINTEST]
        sighted = {(figure.color, figure.index) for figure in figures}
        unmoved = {
            one.color: one
            for one, then in self._seen.values()
            if (one.color, one.index) in sighted and looks_same(then, overview.small, one)
        }

        def is_new(figure: Figure) -> bool:
            diver, then = self._seen.get(figure.color, (None, overview.small))
            if diver is None:
                return True
            if diver.index == figure.index:
                return figure.color not in unmoved
            # What showed while its diver stood elsewhere, or still stands there, is not that diver.
            if figure.color in unmoved or looks_same(then, overview.small, figure):
                return figure.weight > STAYING * diver.weight
            return True

        believed = [*unmoved.values(), *filter(is_new, figures)]
        return believed + self._guests.find(overview, named, believed, self.colors, self._seen)

    def choose(self, overview: Overview, figures: Sequence[Figure]) -> list[Figure]:
        """The divers among the figures on closed lids. One with a rival is trusted once it has stayed."""
        divers = list({one.color: one for one in sorted(figures, key=lambda one: one.weight)}.values())
        for diver in divers:
            rivals = (one for one in figures if one.color == diver.color and one is not diver)
            alone = all(one.weight < RIVAL * diver.weight for one in rivals)
            trusted = diver.confidence > SURE_DIVER and (alone or self._stood.get(diver.color) == diver.index)
            in_full = not overview.hand_in_view and [one.index for one in divers].count(diver.index) == 1
            if trusted and in_full:
                self._seen[diver.color] = diver, overview.small
            self._stood[diver.color] = diver.index
        return divers


class Memory:
    """All that is kept from frame to frame. A still picture is read with a new one."""

    def __init__(self, lake: SmallLake, colors: DiverColors) -> None:
        self.lids, self.divers = LidMemory(len(lake.centers)), DiverMemory(lake, colors)

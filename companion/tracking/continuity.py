"""Notices that time is missing from what a camera delivers: cuts, frozen pictures and a slow device."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from basics.messages import msg
from companion.tracking.rests import Sighting
from vision.box import Lake
from vision.observation import AreaSighting, AreaState, Observation, Waters

FROZEN_S = 2.5
"""With a lid off or a hand in view, a picture that has been the same for this long has frozen."""

SLOWEST_STEP_S = 1.5
"""Between looks. Any slower, and whole dives fall between them."""

TWO_CHANGES_S = 0.38
"""The least time in which a hand can change two things, such as take a diver off and stand it down."""

LOOKS = 6
"""On either side of a change, to show that it lasts."""

UNSURE, BESIDE_A_HAND = 0.5, 0.75
"""What a change counts if it may have another cause, and if only an arm that was missed could be one."""

PLAIN_DIVER = 0.85
"""The confidence from which a diver that comes or goes is no print."""

FROZEN = msg("The camera's picture has stopped moving. Check the camera.")
TOO_SLOW = msg("The pictures come too slowly to follow the game. Close other apps, or go on by tapping.")


class Pace:
    def __init__(self) -> None:
        self.advice: str | None = None
        """Why the pictures that come now cannot be followed."""
        self._step_s, self._changed_s = 0.0, -math.inf

    def see(self, seen: Observation, step_s: float, time_s: float) -> None:
        self._changed_s = self._changed_s if seen.repeated else time_s
        frozen = time_s - self._changed_s >= FROZEN_S and bool(seen.hand_in_view or seen.open_areas)
        slow = all(SLOWEST_STEP_S < each < math.inf for each in (step_s, self._step_s))
        self.advice, self._step_s = FROZEN if frozen else TOO_SLOW if slow else None, step_s


class Look(NamedTuple):
    time_s: float
    areas: Mapping[int, AreaSighting]
    hand: bool
    with_tokens: set[int | None]
    """Named ones. Anything less may be print, which comes and goes with the light."""
    divers: Mapping[str, Sighting]


class Cuts:
    """A hand changes one thing at a time. Where two things change between two looks, time is missing.

    A change that is undone at once was a misreading.
    """

    def __init__(self, lake: Lake) -> None:
        self._lake, self._looks = lake, deque[Look](maxlen=2 * LOOKS)
        self._odd_s = deque[float](maxlen=LOOKS)

    def see(self, look: Look) -> tuple[float, float] | None:
        """The times of two earlier looks, if there was a cut between them."""
        self._looks.append(look)
        if not look.areas:
            self._looks.clear()
        looks = list(self._looks)
        before, after = looks[:-LOOKS][::-1], looks[-LOOKS:]
        if len(before) < 2 or after[0].time_s - before[0].time_s >= TWO_CHANGES_S:
            return None
        lids, divers = (
            [*changes(before, after), *changes(after, before)] for changes in (_lids, self._divers)
        )
        # A lid and a diver are moved one after the other, with a way to the table in between.
        together = any(worth > UNSURE or area == own for own, _ in lids for area, worth in divers)
        count = sum(worth for _, worth in lids + divers) + UNSURE * together
        if count > 1:
            self._odd_s.append(after[0].time_s)
        return (before[0].time_s, after[0].time_s) if count >= 2 else None

    def unbroken(self, since_s: float, until_s: float) -> bool:
        """Whether no step in that time held more than one change, as a foul must not rest on a cut."""
        return not any(since_s < each <= until_s for each in self._odd_s)

    def _divers(self, side: Sequence[Look], other: Sequence[Look]) -> Iterator[tuple[int, float]]:
        """Those that stand on a spot on one side of a step only. Both sides are listed from the step."""
        for color, place in side[0].divers.items():
            ours, theirs = (
                [it.divers[color] for it in looks if color in it.divers] for looks in (side, other)
            )
            here = [not it.is_apart_from(place, self._lake) for it in ours]
            undone = {it.area for it in ours} & {it.area for it in theirs} - {place.area}
            if all(here[:2]) and not undone and all(it.is_apart_from(place, self._lake) for it in theirs):
                lid, then = other[0].areas[place.area], other[0].divers.get(color)
                others = (
                    it for look in (side[0], other[0]) for own, it in look.divers.items() if own != color
                )
                crowded = any(it.area == place.area for it in others)
                hand = side[0].hand or other[0].hand
                shifted = then and then.area == place.area and (hand or then.confidence < PLAIN_DIVER)
                hidden = lid.touched or lid.state is AreaState.HIDDEN or crowded or shifted
                plain = not hidden and place.confidence >= PLAIN_DIVER and len(here) > 1
                yield place.area, UNSURE if not plain else BESIDE_A_HAND if other[0].hand else 1


def _lids(side: Sequence[Look], other: Sequence[Look]) -> Iterator[tuple[int, float]]:
    """Those that are off on one side only. Tokens that come or go take a hand's way there and back."""
    for area, seen in side[0].areas.items():
        if seen.state is AreaState.OPEN and other[0].areas[area].state is AreaState.CLOSED:
            here, there = ({it.areas[area].state for it in looks[:3]} for looks in (side, other))
            if AreaState.CLOSED not in here and AreaState.OPEN not in there:
                yield area, 1
        elif other[0].areas[area].waters is Waters.CLEAR and all(area in it.with_tokens for it in side[:2]):
            yield area, 2

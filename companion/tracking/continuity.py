"""Notices that time is missing from what a camera delivers: cuts, frozen pictures and a slow device."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from basics.messages import msg
from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import GONE_S, REST_S, DiverRest
from vision.observation import Observation

FROZEN_S = 2.5
"""With a lid off or a hand in view, a picture that has been the same for this long has frozen."""

SLOWEST_STEP_S = 1.5
"""Between looks. Any slower, and whole dives fall between them."""

TWO_CHANGES_S = 0.38
"""The least time in which a hand can change two things, such as take a diver off and stand it down."""

PLAIN_DIVER = 0.85
"""The confidence from which a diver that comes or goes is no print."""

FROZEN = msg("The camera's picture has stopped moving. Check the camera.")
TOO_SLOW = msg("The pictures come too slowly to follow the game. Close other apps, or go on by tapping.")

Span = tuple[float, float]
"""From the last look before a change to the first look after it."""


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


def cut_among(lids: Iterable[OpenLid], rests: Sequence[DiverRest], after_s: float) -> Span | None:
    """A hand changes one thing at a time. Where two change at once, time is missing."""
    spans = sorted(span for span in _changes(lids, rests) if after_s < span[0] > span[1] - TWO_CHANGES_S)
    both = ((one[0], max(one[1], other[1])) for one, other in itertools.pairwise(spans) if other[0] < one[1])
    return next((span for span in both if span[1] - span[0] < TWO_CHANGES_S), None)


def _changes(lids: Iterable[OpenLid], rests: Sequence[DiverRest]) -> Iterator[Span]:
    """Only what has lasted counts. A sleeve or another diver that covers some of one seems to shift it.

    A crooked lid can look open until its diver is lifted, so only a proven opening closes.
    """
    for lid in lids:
        if lid.last_read is not None and lid.open_for_s >= REST_S:
            yield lid.hidden_since_s, lid.since_s
            if lid.over and lid.proven and lid.closed_s is not None:
                yield lid.last_s, lid.closed_s
    for rest in (rest for rest in rests if rest.place.confidence >= PLAIN_DIVER):
        if rest.before is None or rest.moved or rest.since_s - rest.before.last_s >= GONE_S:
            yield rest.came_after_s, rest.since_s
        alone = all(other.color == rest.color for other in rests if other.area == rest.area)
        if rest.by_itself and alone and not (rest.moved and rest.handled):
            yield from [(rest.left_s, rest.since_s)] * 2  # Off one spot and onto another.
        if rest.missing and rest.genuine:
            yield rest.last_s, rest.gone_by_s

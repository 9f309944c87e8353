"""Watches one open area, and reads it only when what lies there has come to rest."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import UNKNOWN
from vision.lake.overview import Glance
from vision.lake_reader import Contents, LakeReader
from vision.light.lighting import channel_sum
from vision.observation import AreaSighting, AreaState, TokenSighting, Waters
from vision.openings.closeup import Closeup

CHANGE = 60.0
"""Gray levels, summed over the channels, by which a pixel differs once a token has moved."""
MOVED = 0.015
"""Share of an opening that must change to count as movement."""
STILL_UNDER_A_HAND = 0.25
"""Seconds without movement before an area is read with a finger in it."""
UNCOVERED = 0.08
"""Share of an opening that a hand must uncover for another reading."""
SECOND_LOOKS = (3, 6)
"""A doubtful area is read again after this many frames, from the mean of their later half."""

_HAND_MARGIN = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame, with what the overview made of it."""

    picture: Picture
    to_picture: Array
    glance: Glance
    time_s: float


@dataclass(frozen=True, eq=False)
class _Snapshot:
    colors: Array
    """(1, n, 3) the opening's pixels in the miniature."""
    shown: Array

    def moved_since(self, earlier: "_Snapshot") -> bool:
        changed = channel_sum(cv2.absdiff(self.colors, earlier.colors))[0] > CHANGE
        return bool(np.mean(changed & self.shown & earlier.shown) > MOVED)


@dataclass(frozen=True, eq=False)
class _Reading:
    snapshot: _Snapshot
    touched: bool
    contents: Contents
    tokens: tuple[TokenSighting, ...]

    @property
    def doubtful(self) -> bool:
        unsure = any(token.fully_visible and token.label == UNKNOWN for token in self.tokens)
        return unsure or self.faint_sliver

    @property
    def faint_sliver(self) -> bool:
        """The shadow of a hand that is just leaving can look like one."""
        return not self.touched and not self.tokens and self.contents.waters is not Waters.CLEAR


class AreaWatch:
    """Lives from when an area looks open until it looks closed."""

    def __init__(self, reader: LakeReader, index: int, moment: Moment) -> None:
        self._reader, self._index = reader, index
        self._places = reader.miniature.openings.places_in(index)
        self._previous: _Snapshot | None = None
        self._still_since = moment.time_s
        self._reading: _Reading | None = None
        self._closeups: list[Closeup] = []
        self._was_open = False

    @property
    def at_rest(self) -> bool:
        """Another frame just like the last would change nothing."""
        reading = self._reading
        return reading is not None and not (reading.doubtful and len(self._closeups) < SECOND_LOOKS[-1])

    def see(self, moment: Moment) -> tuple[AreaSighting, tuple[TokenSighting, ...]]:
        glance, number = moment.glance, self._reader.lake.areas[self._index].id
        touched, state = glance.touched[self._index], glance.states[self._index]
        reading = self._read(moment, touched) if state is not AreaState.HIDDEN else None
        if state is None and reading:
            if reading.contents.proves_open(glance.openness[self._index]) or (
                self._was_open and reading.tokens
            ):
                state = AreaState.OPEN
            elif not touched:
                state = AreaState.CLOSED
        if state is not AreaState.OPEN:
            return AreaSighting(number, state or AreaState.HIDDEN, touched=touched), ()
        self._was_open = True
        if reading is None:
            return AreaSighting(number, state, touched=touched, settled=False), ()
        unconfirmed = reading.faint_sliver and len(self._closeups) < SECOND_LOOKS[0]
        waters = Waters.NOT_SEEN if touched or unconfirmed else reading.contents.waters
        return AreaSighting(number, state, waters, touched), reading.tokens

    def _read(self, moment: Moment, touched: bool) -> _Reading | None:
        colors = moment.glance.evened.reshape(-1, 3)[None, self._places]
        now = _Snapshot(colors, cv2.dilate(moment.glance.hand, _HAND_MARGIN).take(self._places) == 0)
        previous, self._previous = self._previous, now
        if previous is None or now.moved_since(previous):
            self._still_since, self._reading = moment.time_s, None
            return None
        if self._reading and self._outdated(self._reading, now, touched):
            self._reading = None
        if self._reading is None:
            if touched and moment.time_s - self._still_since < STILL_UNDER_A_HAND:
                return None
            self._closeups = []
        elif touched:
            self._reading = replace(self._reading, touched=True)  # A faint token can be pushed unnoticed.
        if not self.at_rest:
            self._look(moment, now, touched)
        return self._reading

    @staticmethod
    def _outdated(reading: _Reading, now: _Snapshot, touched: bool) -> bool:
        uncovered = np.mean(now.shown & ~reading.snapshot.shown) > UNCOVERED
        return now.moved_since(reading.snapshot) or (reading.touched and (bool(uncovered) or not touched))

    def _look(self, moment: Moment, now: _Snapshot, touched: bool) -> None:
        reader, index = self._reader, self._index
        self._closeups.append(reader.closeup(index, moment.picture, moment.to_picture, moment.glance))
        if len(self._closeups) in (1, *SECOND_LOOKS):
            latest = self._closeups[len(self._closeups) // 2 :]
            image = np.mean([closeup.image for closeup in latest], 0)
            hand = np.max([closeup.hand for closeup in latest], 0)
            contents = reader.contents(replace(self._closeups[-1], image=image, hand=hand), touched)
            tokens = tuple(
                reader.token(index, find, moment.picture, moment.to_picture) for find in contents.finds
            )
            self._reading = _Reading(now, touched, contents, tokens)

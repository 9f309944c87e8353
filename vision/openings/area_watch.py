"""Watches one open area, and reads it only when what lies there has come to rest."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.light.lighting import channel_sum
from vision.observation import Waters
from vision.openings.closeup import Closeup, Frame
from vision.openings.reader import Contents, OpeningReader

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
class _Snapshot:
    colors: Array
    shown: Array
    size: int

    def moved_since(self, earlier: "_Snapshot") -> bool:
        changed = channel_sum(cv2.absdiff(self.colors, earlier.colors)) > CHANGE
        return bool(np.sum(changed & self.shown & earlier.shown) > MOVED * self.size)


@dataclass(frozen=True, eq=False)
class _Reading:
    snapshot: _Snapshot
    touched: bool
    contents: Contents

    @property
    def doubtful(self) -> bool:
        unsure = any(token.fully_visible and token.label == UNKNOWN for token in self.contents.tokens)
        return unsure or self.faint_sliver

    @property
    def faint_sliver(self) -> bool:
        """The shadow of a hand that is just leaving can look like one."""
        return not self.touched and not self.contents.tokens and self.contents.waters is not Waters.CLEAR


class AreaWatch:
    """Lives from when an area looks open until it looks closed."""

    def __init__(self, reader: OpeningReader, index: int) -> None:
        self._reader, self._index = reader, index
        self._previous: _Snapshot | None = None
        self._still_since = 0.0
        self._reading: _Reading | None = None
        self._closeups: list[Closeup] = []

    @property
    def at_rest(self) -> bool:
        """Another frame just like the last would change nothing."""
        reading = self._reading
        return reading is not None and not (reading.doubtful and len(self._closeups) < SECOND_LOOKS[-1])

    def see(self, frame: Frame, time_s: float, touched: bool) -> Contents | None:
        """None while what lies there moves."""
        before = self._reading and self._reading.contents
        reading = self._read(frame, time_s, touched)
        if reading is None:
            return None
        contents = replace(reading.contents, fresh=reading.contents is not before)
        unconfirmed = reading.faint_sliver and len(self._closeups) < SECOND_LOOKS[0]
        return replace(contents, waters=Waters.NOT_SEEN) if unconfirmed else contents

    def _read(self, frame: Frame, time_s: float, touched: bool) -> _Reading | None:
        closeup = self._reader.framings[self._index].closeup(frame)
        colors, hand, depth = (
            cv2.resize(layer, None, fx=1 / 6, fy=1 / 6, interpolation=cv2.INTER_AREA)
            for layer in (closeup.image, closeup.hand, closeup.depth)
        )
        now = _Snapshot(
            colors, (cv2.dilate(hand, _HAND_MARGIN) < 0.5) & (depth > 0.1), int(np.sum(depth > 0))
        )
        previous, self._previous = self._previous, now
        if previous is None or now.moved_since(previous):
            self._still_since, self._reading = time_s, None
            return None
        if self._reading and self._outdated(self._reading, now, touched):
            self._reading = None
        if self._reading is None:
            if touched and time_s - self._still_since < STILL_UNDER_A_HAND:
                return None
            self._closeups = []
        elif touched:
            self._reading = replace(self._reading, touched=True)  # A faint token can be pushed unnoticed.
        if not self.at_rest:
            self._look(frame, closeup, now, touched)
        return self._reading

    @staticmethod
    def _outdated(reading: _Reading, now: _Snapshot, touched: bool) -> bool:
        uncovered = np.sum(now.shown & ~reading.snapshot.shown) > UNCOVERED * now.size
        return now.moved_since(reading.snapshot) or (reading.touched and (bool(uncovered) or not touched))

    def _look(self, frame: Frame, closeup: Closeup, now: _Snapshot, touched: bool) -> None:
        self._closeups.append(closeup)
        if len(self._closeups) in (1, *SECOND_LOOKS):
            latest = self._closeups[len(self._closeups) // 2 :]
            image = np.mean([closeup.image for closeup in latest], 0)
            hand = np.max([closeup.hand for closeup in latest], 0)
            contents = self._reader.read_closeup(self._index, frame, replace(closeup, image=image, hand=hand))
            self._reading = _Reading(now, touched, contents)

"""Watches one open area, and reads each thing in it when it has come to rest."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import UNKNOWN
from vision.observation import Waters
from vision.openings.closeup import Closeup, Frame
from vision.openings.finds import MAYBE_WHOLE
from vision.openings.motion import STEP, Motion
from vision.openings.reader import Contents, OpeningReader

LOOKS, LOOKS_IN_DOUBT = (1, 2), (1, 2, 4, 7)
"""The still frames at which an area is read. Each look is at the mean of the frames since the last one."""
PLAINLY_CLEAR = 0.9
"""The clearness from which one look is enough."""
STILL_BESIDE_A_HAND = 0.24
"""Seconds for which a token must have lain still to be read while a hand is at work in the opening."""
DOUBT_LIFE = 1.5
"""Seconds after which a doubtful area is read anew. Shadows and glare can drift off with no movement."""


class AreaWatch:
    """Lives from when an area looks open until it looks closed."""

    def __init__(self, reader: OpeningReader, index: int) -> None:
        self._reader, self._index, self._framing = reader, index, reader.framings[index]
        self._motion = Motion(self._framing.depth)
        self._touched = False
        self._contents: Contents | None = None
        self._still_frames, self._looked_s = 0, 0.0
        self._closeups: list[Closeup] = []
        self._looks: Array = np.zeros(self._motion.shape, np.uint8)
        """How often a token centered on each place has been looked for since it last moved."""

    @property
    def at_rest(self) -> bool:
        """Another frame just like the last would change nothing."""
        return self._contents is not None and self._still_frames >= self._schedule[-1]

    def see(self, frame: Frame, time_s: float, touched: bool) -> Contents | None:
        """None while things move there, unless whole tokens lie still among them."""
        self._motion.see(self._framing.thumbnail(frame, STEP), time_s)
        rest = self._motion.rest_of_tokens()
        self._looks[rest == 0] = 0
        if touched != self._touched or self._motion.moving:
            # Even with no movement seen, a finger may have pushed a token that is hard to make out.
            self._touched, self._still_frames, self._closeups = touched, 0, []
        if self._motion.moving or (touched and self._motion.rest < STILL_BESIDE_A_HAND):
            return self._amid_movement(frame, rest)
        if self._contents is not None and self.at_rest:
            doubtful = self._schedule == LOOKS_IN_DOUBT or self._contents.reading.hiding
            if not doubtful or time_s - self._looked_s < DOUBT_LIFE:
                return replace(self._contents, fresh=False)
            self._still_frames = self._schedule[-1] - 1
        self._looked_s = time_s
        return self._at_standstill(frame)

    @property
    def _schedule(self) -> tuple[int, ...]:
        contents = self._contents
        if contents is None:
            return LOOKS
        unnamed = any(token.fully_visible and token.label == UNKNOWN for token in contents.tokens)
        faint = not self._touched and not contents.reading.finds and contents.waters is not Waters.CLEAR
        if unnamed or faint:
            return LOOKS_IN_DOUBT
        return LOOKS[:1] if (contents.clearness or 0) > PLAINLY_CLEAR else LOOKS

    def _at_standstill(self, frame: Frame) -> Contents:
        self._still_frames += 1
        self._closeups.append(self._framing.closeup(frame))
        if self._contents is not None and self._still_frames not in self._schedule:
            return replace(self._contents, fresh=False)
        closeup = replace(
            self._closeups[-1],
            image=np.mean([one.image for one in self._closeups], 0),
            hand=np.max([one.hand for one in self._closeups], 0),
        )
        self._closeups = []
        self._looks = np.minimum(self._looks + 1, len(LOOKS))
        self._contents = contents = self._reader.read_closeup(self._index, frame, closeup)
        if self._still_frames == 1 and contents.waters is Waters.NOT_CLEAR and not contents.reading.finds:
            # The shadow of a hand that is just leaving can look like a sliver.
            return replace(contents, tokens=(), waters=Waters.NOT_SEEN, clearness=None)
        return contents

    def _amid_movement(self, frame: Frame, rest: Array) -> Contents | None:
        self._still_frames, self._closeups = 0, []
        resting = (rest >= STILL_BESIDE_A_HAND) & (self._motion.depth > MAYBE_WHOLE)
        unread = resting & (self._looks < len(LOOKS))
        fresh = bool(unread.any() and np.any(unread & self._motion.token_like(self._framing.hand(frame))))
        where = cv2.resize(resting.view(np.uint8), self._framing.size, interpolation=cv2.INTER_NEAREST) > 0
        if fresh:
            self._looks[resting] = np.minimum(self._looks[resting] + 1, len(LOOKS))
            self._contents = self._reader.read_closeup(
                self._index, frame, self._framing.closeup(frame), where
            )
            if not self._contents.tokens:
                self._looks[resting] = len(LOOKS)
        if self._contents is not None:
            self._contents = self._contents.only_whole_in(where)
        if self._contents is None or not self._contents.tokens:
            return None
        return replace(self._contents, fresh=fresh)

"""Follows one area through video: when to read it, and when the last reading still holds."""

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.observation import Waters
from vision.openings.closeup import Closeup, Frame, discs, value_at
from vision.openings.finds import Find
from vision.openings.motion import STEP, Motion
from vision.openings.reader import Contents, OpeningReader

LOOKS = (1, 2, 5)
"""The still frames at which an area may be read. Each look is at the mean of the frames since the last."""
PLAIN_WATERS = 0.1
"""How near to 0 or 1 their clearness must be for one look to be enough."""
STILL_BESIDE_A_HAND = 0.24
"""Seconds for which a token must have lain still to be read while a hand is at work in the opening."""
MOSTLY_INSIDE = 0.45
"""Token radii inside the opening. Of a token centered farther out, a quarter or more is cut off."""
MAYBE_WHOLE = 0.8
"""Token radii inside the opening. A token whose center is farther out is cut off in any light."""
APART = 1.7
"""Token radii from a token within which no other lies whole."""
DOUBT_LIFE = 1.5
"""Seconds after which a doubtful area is read anew. Shadows and glare can drift off with no movement."""


class AreaWatch:
    """Lives for as long as an area may be open."""

    def __init__(self, reader: OpeningReader, index: int) -> None:
        self._reader, self._index, self._framing = reader, index, reader.framings[index]
        self._motion = Motion(self._framing.depth)
        self._touched = self._open = False
        self._contents: Contents | None = None
        self._still_frames, self._looked_s = 0, 0.0
        self._closeups: list[Closeup] = []
        self._looks: Array = np.zeros(self._motion.shape, np.uint8)
        """How many more looks are due at a token centered on each place, if it lies still amid movement."""

    @property
    def at_rest(self) -> bool:
        """Another frame just like the last would change nothing."""
        return self._still_frames >= LOOKS[self._looks_needed - 1]

    def see(self, frame: Frame, time_s: float, touched: bool, looks_open: bool = True) -> Contents | None:
        """None while things move there, unless tokens lie still among them.

        An area that looks closed gets one look each time it comes to rest, unless that shows it open.
        """
        self._motion.see(self._framing.thumbnail(frame, STEP), time_s)
        rest = self._motion.rest_of_tokens()
        self._looks[rest == 0] = 2
        self._open = looks_open or (self._contents is not None and self._contents.reading.below > 0.5)
        if touched != self._touched or self._motion.moving:
            # Even with no movement seen, a finger may have pushed a token that is hard to make out.
            self._still_frames, self._closeups = 0, []
        self._touched = touched
        if self._motion.moving or (touched and self._motion.rest < STILL_BESIDE_A_HAND):
            return self._amid_movement(frame, rest) if self._open else None
        if self._contents is not None and self.at_rest:
            doubtful = self._looks_needed == len(LOOKS) or (self._open and self._contents.reading.hiding)
            if not doubtful or time_s - self._looked_s < DOUBT_LIFE:
                return replace(self._contents, fresh=False)
            self._still_frames = LOOKS[self._looks_needed - 1] - 1
        self._looked_s = time_s
        return self._at_standstill(frame)

    @property
    def _looks_needed(self) -> int:
        contents = self._contents
        if contents is None or not self._open:
            return 1
        finds = [find for find in contents.reading.finds if find.showing.maybe_whole]
        unclear = contents.waters is Waters.NOT_SEEN and not self._touched
        if unclear or not all(find.named for find in finds):
            return len(LOOKS)
        plain_waters = self._touched or abs((contents.reading.clearness or 0) - 0.5) > 0.5 - PLAIN_WATERS
        return 1 if (contents.plain if finds else plain_waters) else 2

    def _at_standstill(self, frame: Frame) -> Contents:
        self._still_frames += 1
        self._closeups.append(self._framing.closeup(frame))
        if self._contents is not None and self._still_frames not in LOOKS:
            return replace(self._contents, fresh=False)
        closeup = replace(
            self._closeups[-1],
            image=np.mean([one.image for one in self._closeups], 0),
            hand=np.max([one.hand for one in self._closeups], 0),
        )
        self._closeups, self._looks[:] = [], 0
        contents = self._reader.read_closeup(self._index, frame, closeup)
        if self._contents is None or contents.names - self._contents.names:
            # A faint token can creep into view with no movement seen.
            self._still_frames = 1
        self._contents = contents
        if self._still_frames == 1 and contents.tokens and not any(it.fit for it in contents.reading.finds):
            return contents.only(lambda _: False)  # The shadow of a leaving hand can look like a token.
        return contents

    def _amid_movement(self, frame: Frame, rest: Array) -> Contents | None:
        self._still_frames, self._closeups = 0, []
        resting = (rest >= STILL_BESIDE_A_HAND) & (self._motion.depth > MOSTLY_INSIDE)

        def lies_still(find: Find) -> bool:
            return find.showing.maybe_whole and bool(value_at(resting, find.center, STEP))

        self._contents = self._contents and self._contents.only(lies_still)
        unread = resting & (self._looks > 0) & (self._motion.depth > MAYBE_WHOLE)
        if self._contents and self._contents.plain:
            centers = [find.center for find in self._contents.reading.finds]
            unread &= ~discs(unread.shape, centers, APART, STEP)
        due = unread.any() and np.any(unread & self._motion.token_like(self._framing.share_of(frame.hand)))
        if fresh := bool(due):
            self._contents = self._reader.read(self._index, frame).only(lies_still)
            self._looks[unread] = 0 if self._contents.plain else self._looks[unread] - 1
        return replace(self._contents, fresh=fresh) if self._contents and self._contents.tokens else None

"""Reads a video or a live camera, doing as little as each frame allows."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from basics.messages import msg
from vision.arrays import Picture
from vision.box import Box
from vision.lake.glances import SURE_DIVER
from vision.lake.masks import grown, shrunk
from vision.lake.overview import Overview
from vision.lake_reader import LakeReader, trouble_with, why_lost
from vision.light.channels import swap_channels
from vision.locating.follower import Follower
from vision.locating.small_lake import OPENING_RADIUS, OPENING_SIZE
from vision.observation import AreaState, Observation, View
from vision.openings.area_watch import AreaWatch
from vision.openings.closeup import Frame
from vision.openings.reader import Contents

INTERVAL_OPEN, INTERVAL_CLOSED = 0.12, 0.24
"""Least seconds between frames: in a search, where a token may rest for half a second, and otherwise."""
LONGEST_STEP = 0.14
"""Seconds between frames up to which a search is followed as well as with every frame."""
CHANGE = 0.13
"""Share of the lake's mean level by which a pixel differs when something has happened."""
CHANGED = 0.03
"""In openings: how much must differ for a frame to be worth reading."""
TREMBLE = OPENING_RADIUS // 4
"""Pixels by which the outline of a hand may drift while it waits beside the open areas."""
READING_LIFE, PLAIN_LIFE = 1.0, 4.0
"""Seconds after which an unchanged lake is read again, so that one poor reading does not last. The second
is for a reading with every lid on and every diver in plain view."""
PIXEL_STEP = 29
"""Rows and columns between the pixels that tell a picture from the one before."""
LAMP_LIFE, LAMP_CHANGE = 1.5, 0.15
"""The lamp is measured again after so many seconds, or once brightness changes by this share."""

_readers: WeakKeyDictionary[Box, LakeReader] = WeakKeyDictionary()
"""A box's last reader. It keeps nothing of a game, so aiming, play and a rematch share one."""


class Watcher:
    """`colors` are the divers in play. Raises ValueError for a token-only box or an unknown color."""

    def __init__(self, box: Box, colors: Sequence[str]) -> None:
        if box.lake is None:
            raise ValueError(msg("This box has no lake."))
        if box not in _readers or _readers[box].colors != tuple(sorted(colors)):
            _readers.pop(box, None)
            _readers[box] = LakeReader(box, box.lake, sorted(colors))
        self._reader = _readers[box]
        self._follower = Follower(self._reader.locator, self._reader.small_lake)
        self._memory = self._reader.new_memory()
        self._watches: dict[int, AreaWatch] = {}
        self._overview: Overview | None = None
        self._lamp = -np.inf, 1.0
        """When it was measured, and the lake's brightness then."""
        self._swapped, self._divers = False, len(colors)
        self._picture: Picture | None = None
        self._pixels = b""
        self._last_time = self._overview_time = -np.inf
        self._observation = Observation()

    def wants(self, time_s: float) -> bool:
        """False for a frame that comes too soon after the last to be worth decoding."""
        interval = INTERVAL_OPEN if self._observation.open_areas and not self._at_rest else INTERVAL_CLOSED
        return not 0 <= time_s - self._last_time < interval

    def see(self, picture: Picture, time_s: float) -> Observation:
        """Passing the very same array again vouches that the table has lain still, and costs nothing."""
        self._last_time = time_s
        earlier, self._pixels = self._pixels, picture[::PIXEL_STEP, ::PIXEL_STEP].tobytes()
        vouched, self._picture = picture is self._picture and self._pixels == earlier, picture
        last = self._observation
        if vouched and (not last.fresh or time_s < last.holds_until_s):
            self._observation = _stale(last)
        else:
            self._observation = self._glimpse(picture, time_s) or self._look(picture, time_s)
        repeated = self._pixels == earlier and not vouched
        return replace(self._observation, repeated=True) if repeated else self._observation

    @property
    def _at_rest(self) -> bool:
        return all(watch.at_rest for watch in self._watches.values())

    @property
    def _holds_until_s(self) -> float:
        if self._overview is None or not self._at_rest:
            return 0.0
        plain = _lids_on(self._observation) and not self._misses_a_diver and not self._watches
        return self._overview_time + (PLAIN_LIFE if plain else READING_LIFE)

    @property
    def _misses_a_diver(self) -> bool:
        return sum(diver.confidence > SURE_DIVER for diver in self._observation.divers) < max(self._divers, 1)

    def _glimpse(self, picture: Picture, time_s: float) -> Observation | None:
        """Between two overviews the last one serves: only what has lain still since then is read."""
        view, overview = self._observation.view, self._overview
        in_between = self._observation.open_areas and 0 <= time_s - self._overview_time < INTERVAL_CLOSED
        if not (view and overview and in_between) or (found := self._follower.keep_up(picture)) is None:
            return None
        view = replace(view, to_picture=found)
        return self._observe(self._true_colors(picture), view, overview, time_s)

    def _look(self, picture: Picture, time_s: float) -> Observation:
        small = self._follower.follow(picture, time_s)
        nothing_new = small is not None and self._nothing_new(small, time_s)
        self._observation = _stale(self._observation) if nothing_new else self._read(picture, time_s, small)
        return replace(self._observation, holds_until_s=self._holds_until_s)

    def _nothing_new(self, small: Picture, time_s: float) -> bool:
        view = self._observation.view
        if view is None or self._overview is None or not self._overview_time <= time_s < self._holds_until_s:
            return False
        limit = CHANGE * 255 * view.brightness + 2
        change, hand = cv2.absdiff(self._true_colors(small), self._overview.small), self._overview.hand
        if self._observation.hand_in_view and not self._overview.touched[list(self._watches)].any():
            change = cv2.copyTo(change, cv2.compare(grown(hand, TREMBLE), shrunk(hand, TREMBLE), cv2.CMP_EQ))
        change = cv2.resize(change, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        change = cv2.GaussianBlur(change, (3, 3), 0.5)  # With the halving, a quicker `cv2.pyrDown`.
        alike = cv2.inRange(change, (0, 0, 0), (limit, limit, limit))
        return bool(4 * (alike.size - cv2.countNonZero(alike)) < CHANGED * OPENING_SIZE)

    def _read(self, picture: Picture, time_s: float, small: Picture | None) -> Observation:
        to_picture = self._follower.to_picture
        if small is None or to_picture is None:
            return self._blind(Observation(trouble=why_lost(picture)))
        view = self._reader.view(to_picture, small)
        if trouble := trouble_with(view):
            return self._blind(Observation(view, trouble))
        self._overview, self._overview_time = self._new_overview(picture, view, small, time_s), time_s
        return self._observe(self._true_colors(picture), view, self._overview, time_s)

    def _new_overview(self, picture: Picture, view: View, small: Picture, time_s: float) -> Overview:
        (measured_s, brightness), earlier = self._lamp, self._overview
        same_lamp = (
            0 <= time_s - measured_s < LAMP_LIFE and abs(view.brightness / brightness - 1) <= LAMP_CHANGE
        )
        light, glances = (earlier.light if same_lamp else None, earlier.glances) if earlier else (None, [])
        if light is None:
            self._lamp, self._swapped = (time_s, view.brightness), self._reader.channels.swapped(small)
            glances = [] if _lids_on(self._observation) and self._misses_a_diver else glances
        return self._reader.overviews.read(picture, view.to_picture, self._true_colors(small), light, glances)

    def _true_colors(self, picture: Picture) -> Picture:
        return swap_channels(picture) if self._swapped else picture

    def _blind(self, observation: Observation) -> Observation:
        self._watches.clear()
        self._memory.lids.lose_sight()
        self._overview = None
        return observation

    def _observe(self, picture: Picture, view: View, overview: Overview, time_s: float) -> Observation:
        earlier, self._watches = self._watches, {}

        def read(index: int, frame: Frame, touched: bool, looks_open: bool) -> Contents | None:
            watch = self._watches[index] = earlier.get(index) or AreaWatch(self._reader.openings, index)
            return watch.see(frame, time_s, touched, looks_open)

        return self._reader.observe(picture, view, overview, read, self._memory)


def _stale(seen: Observation) -> Observation:
    if not seen.fresh:
        return seen
    return replace(seen, areas=tuple(replace(area, fresh=False) for area in seen.areas), fresh=False)


def _lids_on(seen: Observation) -> bool:
    return not seen.hand_in_view and all(area.state is AreaState.CLOSED for area in seen.areas)

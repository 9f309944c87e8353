"""Reads a video or a live camera, doing as little as each frame allows."""

from collections import defaultdict, deque
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Box
from vision.lake.overview import Glance
from vision.lake_reader import LakeReader, frame_of, proves_open, trouble_with, why_lost
from vision.locating.follower import Follower
from vision.locating.miniature import OPENING_SIZE
from vision.observation import AreaSighting, AreaState, DiverSighting, Observation, TokenSighting, View
from vision.openings.area_watch import AreaWatch
from vision.openings.closeup import Frame

INTERVAL_OPEN, INTERVAL_CLOSED = 0.12, 0.19
"""Least seconds between frames, with a lid off and with all on. A token may rest for only half a second."""
CHANGE = 0.13
"""Share of the lake's mean level by which a pixel differs when something has happened."""
CHANGED = 0.03
"""In openings: how much must differ for a frame to be worth reading."""
LAMP_LIFE, LAMP_CHANGE = 2.0, 0.15
"""The light's color is measured again after so many seconds, or once brightness changes by this share."""
DIVER_SIZES = (0.45, 3.0)
"""Against a diver's usual size. A smaller patch is print or a token in a peekhole; a larger, a hand."""
OUTGROWN = 2.0
"""With no hand about, a patch this much larger than another of its color is the diver."""


class Watcher:
    """`colors` are the divers in play. Raises ValueError for a token-only box or an unknown color."""

    def __init__(self, box: Box, colors: Sequence[str]) -> None:
        if box.lake is None:
            raise ValueError("This box has no lake.")
        self._reader = LakeReader(box, box.lake, colors)
        self._follower = Follower(self._reader)
        self._watches: dict[int, AreaWatch] = {}
        self._were_open: set[int] = set()
        self._diver_sizes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=25))
        self._stood: dict[str, int] = {}
        self._lamp: tuple[Array, float, float] | None = None
        self._last_time = -np.inf
        self._last_read: Picture | None = None
        self._observation = Observation()

    def wants(self, time_s: float) -> bool:
        """False for a frame that comes too soon after the last to be worth decoding."""
        return not 0 <= time_s - self._last_time < (INTERVAL_OPEN if self._watches else INTERVAL_CLOSED)

    def see(self, picture: Picture, time_s: float) -> Observation:
        self._last_time = time_s
        to_picture = self._follower.to_picture
        small = None if to_picture is None else self._reader.miniature.cut_out(picture, to_picture)
        if small is None or not self._nothing_new(small):
            self._observation = self._read(picture, time_s, small)
        return self._observation

    def _nothing_new(self, small: Picture) -> bool:
        view = self._observation.view
        if (
            view is None
            or self._last_read is None
            or not all(watch.at_rest for watch in self._watches.values())
        ):
            return False
        limit = CHANGE * 255 * view.brightness + 2
        alike = cv2.inRange(cv2.absdiff(small, self._last_read), (0, 0, 0), (limit, limit, limit))
        return bool(alike.size - cv2.countNonZero(alike) < CHANGED * OPENING_SIZE)

    def _read(self, picture: Picture, time_s: float, small: Picture | None) -> Observation:
        reader = self._reader
        self._last_read = small = self._follower.follow(picture, time_s, small)
        to_picture = self._follower.to_picture
        if small is None or to_picture is None:
            self._watches.clear()
            return Observation(trouble=why_lost(picture))
        view = reader.view(to_picture, small)
        if trouble := trouble_with(view):
            self._watches.clear()
            return Observation(view, trouble)
        glance = self._glance(small, reader.miniature.in_picture(picture, to_picture), view, time_s)
        frame = frame_of(picture, to_picture, glance)
        readings = [self._read_area(index, frame, glance, time_s) for index in range(len(glance.states))]
        areas = tuple(area for area, _ in readings)
        tokens = tuple(token for _, tokens in readings for token in tokens)
        divers = self._divers(glance, to_picture, areas)
        return Observation(view, None, areas, tokens, divers, glance.hand_in_view)

    def _glance(self, small: Picture, in_picture: Array | None, view: View, time_s: float) -> Glance:
        if self._lamp is not None:
            lamp, measured_at, brightness = self._lamp
            if time_s - measured_at < LAMP_LIFE and abs(view.brightness / brightness - 1) < LAMP_CHANGE:
                return self._reader.overview.glance(small, in_picture, lamp)
        glance = self._reader.overview.glance(small, in_picture)
        self._lamp = glance.light.lamp, time_s, view.brightness
        return glance

    def _read_area(
        self, index: int, frame: Frame, glance: Glance, time_s: float
    ) -> tuple[AreaSighting, tuple[TokenSighting, ...]]:
        number, state, touched = (
            self._reader.lake.areas[index].id,
            glance.states[index],
            glance.touched[index],
        )
        if state is AreaState.CLOSED or state is AreaState.HIDDEN:
            self._watches.pop(index, None)
            self._were_open.discard(index)
            return AreaSighting(number, state, touched=touched), ()
        if index not in self._watches:
            self._watches[index] = AreaWatch(self._reader.openings, index)
        contents = self._watches[index].see(frame, time_s, touched)
        if state is None and contents:
            if proves_open(contents, glance.openness[index]) or (
                index in self._were_open and contents.tokens
            ):
                state = AreaState.OPEN
            elif not touched:
                state = AreaState.CLOSED
        if state is not AreaState.OPEN:
            return AreaSighting(number, state or AreaState.HIDDEN, touched=touched), ()
        self._were_open.add(index)
        if contents is None:
            return AreaSighting(number, state, touched=touched, settled=False), ()
        return contents.sighting(number, touched), contents.tokens

    def _divers(
        self, glance: Glance, to_picture: Array, areas: Sequence[AreaSighting]
    ) -> tuple[DiverSighting, ...]:
        """Of like patches in one color, the one where that diver last stood is believed first."""
        found: dict[str, DiverSighting] = {}
        hand_in_view = glance.hand_in_view
        patches = [
            (blob, index)
            for blob, index in glance.divers
            if areas[index].state is AreaState.CLOSED and not areas[index].touched
        ]
        largest = {blob.color: blob.size for blob, _ in reversed(patches)}
        for blob, index in sorted(patches, key=lambda patch: self._stood.get(patch[0].color) != patch[1]):
            sizes = self._diver_sizes[blob.color]
            share = blob.size / median(sizes) if sizes else 1.0
            likely = share < DIVER_SIZES[1] if hand_in_view else OUTGROWN * blob.size > largest[blob.color]
            if likely and share > DIVER_SIZES[0] and blob.color not in found:
                found[blob.color] = self._reader.diver(blob, index, to_picture)
                self._stood[blob.color] = index
                if not hand_in_view:
                    sizes.append(blob.size)
        return tuple(found.values())

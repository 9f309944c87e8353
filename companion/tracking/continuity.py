"""Notices that time is missing from what a camera delivers: cuts, frozen pictures and a slow device."""

import math
from collections import deque
from dataclasses import dataclass
from functools import cached_property

import cv2

from basics.messages import msg
from companion.tracking.rests import SAME_SPOT, in_middle
from vision.arrays import Point
from vision.box import Lake
from vision.geometry import project_point
from vision.observation import AreaState, DiverSighting, Observation, Waters

FROZEN_S = 2.5
"""With a lid off or a hand in view, a picture that has been the same for this long has frozen."""

SLOWEST_STEP_S = 1.5
"""Between looks. Any slower, and whole dives fall between them."""

QUICKEST_REACH_S = 0.35
"""Between looks. In any longer time a hand may have come, moved one diver and gone."""

LASTING_S = 0.2
"""A change must show for this long to count. Looks that are closer together share one reading of the lids."""

PLAIN_DIVER = 0.5
"""The confidence from which a diver that has changed its place is no misreading."""

FROZEN = msg("The camera's picture has stopped moving. Check the camera.")
TOO_SLOW = msg("The pictures come too slowly to follow the game. Close other apps, or go on by tapping.")


@dataclass(frozen=True)
class Look:
    seen: Observation
    time_s: float

    @cached_property
    def opened(self) -> set[int]:
        return set(self.seen.open_areas)

    @cached_property
    def closed(self) -> set[int]:
        return {area.id for area in self.seen.areas if area.state is AreaState.CLOSED}

    @cached_property
    def touched(self) -> set[int]:
        return {area.id for area in self.seen.areas if area.touched}

    @cached_property
    def spots(self) -> dict[DiverSighting, Point]:
        """In lake coordinates, where a swaying camera moves nothing."""
        if self.seen.view is None:
            return {}
        to_lake = cv2.invert(self.seen.view.to_picture)[1]
        return {diver: project_point(to_lake, diver.center) for diver in self.seen.divers}

    @cached_property
    def plain_divers(self) -> dict[str, DiverSighting]:
        return {diver.color: diver for diver in self.seen.divers if diver.confidence >= PLAIN_DIVER}


class Continuity:
    """Nothing on the table changes by itself. If it does so between two looks, time is missing there."""

    def __init__(self, lake: Lake) -> None:
        self.advice: str | None = None
        """Why the pictures that come now cannot be followed."""
        self._lake, self._around = lake, {area.id: {area.id, *area.neighbors} for area in lake.areas}
        self._looks = deque([Look(Observation(), -math.inf)] * 2, maxlen=8)
        """The latest that were passed on."""
        self._areas: dict[str, int] = {}
        """Where each diver was last plainly sighted."""
        self._read: set[int] = set()
        """The open areas that have lain still and been read, with no hand there."""
        self._held: list[Look] = []
        self._changed_s = -math.inf

    def see(self, look: Look) -> list[tuple[Look, bool]]:
        """The looks to go by, each with whether a cut comes before it.

        A look that seems to follow a cut is held back until a later one shows that it was no misreading.
        """
        passed = []
        self._held.append(look)
        while self._held:
            first = self._held[0]
            suspect = self._is_cut(first, first)
            if suspect and look.time_s - first.time_s < LASTING_S:
                break
            passed.append(self._pass(self._held.pop(0), suspect and self._is_cut(first, look)))
        return passed

    def _pass(self, look: Look, cut: bool) -> tuple[Look, bool]:
        earlier, last, seen = self._looks[-2], self._looks[-1], look.seen
        self._looks.append(look)
        self._read |= {area.id for area in seen.areas if area.waters is not Waters.NOT_SEEN}
        self._read -= look.closed
        self._areas |= {color: diver.area for color, diver in look.plain_divers.items()}
        self._changed_s = self._changed_s if seen.repeated else look.time_s
        frozen = look.time_s - self._changed_s >= FROZEN_S and bool(seen.hand_in_view or seen.open_areas)
        steps_s = look.time_s - last.time_s, last.time_s - earlier.time_s
        slow = all(SLOWEST_STEP_S < step_s < math.inf for step_s in steps_s)
        self.advice = FROZEN if frozen else TOO_SLOW if slow else None
        return Look(Observation(), look.time_s) if self.advice else look, cut or frozen

    def _is_cut(self, look: Look, following: Look) -> bool:
        """Whether more changes between two looks than a hand can do: one thing, or nothing if there is none.

        Only a change that lasts counts, because a misreading seldom does. Nor does a lid count that looks
        open only under a hand.
        """
        last = self._looks[-1]
        earlier = next((it for it in reversed(self._looks) if last.time_s - it.time_s >= LASTING_S), last)
        if not (last.seen.areas and look.seen.areas and look.seen.fresh):
            return False
        closed = self._read & earlier.opened & last.opened & look.closed & following.closed
        opened = earlier.closed & last.closed & look.opened & following.opened
        closed, opened = (
            closed - (earlier.touched & last.touched),
            opened - (look.touched & following.touched),
        )
        before, calm = (
            self._steady(last, earlier),
            not any(it.seen.hand_in_view or it.touched for it in (last, look)),
        )
        gone = bool(before - {diver.color for diver in look.seen.divers})
        changes = len(closed) + len(opened) + (calm and gone and bool(opened))
        calm = calm and not gone  # A sleeve that hides one diver unnoticed may hide some of another.
        for color in self._steady(look, following):
            diver = look.plain_divers[color]
            near = {diver.area} if diver.area in closed else self._around[diver.area]
            in_hand = not near.isdisjoint(
                look.touched if diver.area in closed else look.touched | last.touched
            )
            if in_hand or not in_middle(self._lake, diver.area, look.spots[diver]):
                continue  # It may be held, or have fallen over.
            elsewhere = self._areas.get(color, diver.area) != diver.area
            leapt = color in before and (elsewhere or (calm and self._has_moved(color, last, look)))
            # While a hand hides a diver, print elsewhere may pass for it.
            quick = (
                look.time_s - last.time_s <= QUICKEST_REACH_S and self._areas.get(color) not in look.touched
            )
            changes += 2 if leapt and quick else leapt or elsewhere or diver.area in closed
        return changes > 1

    def _steady(self, look: Look, other: Look) -> set[str]:
        both = look.plain_divers.keys() & other.plain_divers
        return {color for color in both if not self._has_moved(color, look, other)}

    def _has_moved(self, color: str, look: Look, other: Look) -> bool:
        """The middle of a faint diver is less exactly known."""
        here, there = look.plain_divers[color], other.plain_divers[color]
        distance = math.dist(look.spots[here], other.spots[there])
        return distance * here.confidence * there.confidence > SAME_SPOT * self._lake.token_radius

"""One lid's time off the lake: from the first sight of the open area until it is closed again."""

import math
from collections.abc import Sequence

from companion.games.finding_nessie.moves import Clearing
from companion.tracking.finds import Finds, is_whole, place_of
from companion.tracking.waters import WatersWatch
from vision.arrays import Point
from vision.box import UNKNOWN
from vision.observation import AreaSighting, AreaState, TokenSighting, Waters

CLOSED_S = 0.35
"""An area that has looked closed for this long is closed."""

CLOSED_IN_DOUBT_S = 1.2
"""The same with a hand there, which can pass for a lid; with no hand seen to bring one; or before a foul."""

CUT_OFF_S = 0.8
"""A token has lain partly hidden for this long before the players are told to pull it out."""

HIDDEN_S = 2.5
"""Under a hand for this long, a search may have turned something up. Bringing the lid takes less."""

LOST_S = 1.2
"""The same with the lake out of sight: the time to pull a token into view and push it away."""

LIFTING_S = 0.3
"""The hand that lifts a lid has left the opening by then. One that is still in it is searching."""

SHORTEST_REST_S = 0.5
"""A camera that looks less often than this can miss a find altogether."""

BRIEF_S = 2.0
"""Hardly any dive is over this soon."""

_PER_SECOND, LONG_OPEN, _PROVEN, _NAMED_TOKEN = 2.5, 5.0, 3.0, 2.0
"""What speaks for a lid having really come off, in log-odds. Time alone gives at most `LONG_OPEN`."""


class OpenLid:
    def __init__(self, area: int, token_radius: float, time_s: float, seen_s: float) -> None:
        """`seen_s` is the last look at the area before its lid was off."""
        self.area = area
        self.finds, self.waters = Finds(token_radius), WatersWatch()
        self.since_s = self.last_s = self.busy_s = time_s
        """When it was first and last seen off, and when the area last did not lie still."""
        self.closed_s: float | None = None
        self._lid_on_s: float | None = None
        """When it first stayed closed since the last reading. A lid can look open again for a moment."""
        self.open_for_s = 0.0
        self.over = False
        self.handled = False
        """A hand was there, or may have been. Lids do not come off by themselves."""
        self.hand_came = False
        """Since the last reading, one has been at the area or next to it. It may be bringing the lid."""
        self.looked_open = False
        """It did so before any hand came, so only a token proves that it is."""
        self.proven = False
        """It has shown the lakebed or a token that can be told, which no lid does."""
        self.showed = False
        """Something like a token has lain in it, whole or not."""
        self.missed = time_s - seen_s >= HIDDEN_S
        """Part of the search was not seen."""
        self.cut_short = False
        """A blackout began while the lid was off."""
        self.hurried = False
        """The latest dives have been too quick to follow."""
        self._previous_s = self._read_s = time_s
        self.last_read: list[Point] | None = None
        """Where the tokens lay, once the opening has been read."""
        self._covered = 0.0
        """For how much of the time that a find takes it has been out of sight."""
        self._all_in_view = False
        self._hiding_s: float | None = 0.0
        """How long the contents have lain still with some of them hidden. None once all has shown."""
        self._looks = 0
        self._partly_hidden = False
        self._searched = False
        """Between two readings, a hand has come or something has kept moving."""

    def see(
        self, area: AreaSighting | None, tokens: Sequence[TokenSighting], fresh: bool, time_s: float
    ) -> None:
        """`area` is None while the lake is lost. `fresh` is the observation's."""
        step_s = time_s - self._previous_s
        self._looks += 1
        was_open, self._previous_s = self.last_s == self._previous_s, time_s
        if area is None or step_s >= LOST_S:
            self._covered += step_s / LOST_S
        elif area.state is AreaState.HIDDEN:
            self._covered += step_s / HIDDEN_S
        if area and area.state is AreaState.OPEN:
            self._see_open(area, tokens, fresh, time_s, step_s if was_open and step_s < LOST_S else 0.0)
            return
        self._disturb(time_s)
        self.hand_came |= area is not None and (area.touched or area.state is AreaState.HIDDEN)
        if area and area.state is AreaState.CLOSED:
            self.closed_s = time_s if self.closed_s is None else self.closed_s
            if self.closed_s < time_s and not area.touched:
                self._lid_on_s = self._lid_on_s or self.closed_s
            showing = self.waters.clearing(self.closed_s) is Clearing.NOT_CLEAR
            plain = self.hand_came and not area.touched and not showing
            wait_s = CLOSED_S if plain else CLOSED_IN_DOUBT_S
            self.over = time_s - self.closed_s >= wait_s or self.last_s == self.since_s

    @property
    def named(self) -> bool:
        return any(token.label for token in self.finds.tokens)

    @property
    def idle(self) -> bool:
        """It showed no token, and no hand searched it. The back of a lid can pass for the lakebed."""
        return self.over and not (self.named or self.missed or self._searched)

    @property
    def strength(self) -> float:
        """Vision's errors persist, so time counts only so far."""
        proven = self.proven and (self.named or self.open_for_s >= SHORTEST_REST_S)
        return min(_PER_SECOND * self.open_for_s, LONG_OPEN) + _PROVEN * proven + _NAMED_TOKEN * self.named

    @property
    def unseen(self) -> bool:
        """The camera cannot say what was found: it missed some, or some was hidden for all of a rest."""
        too_slow = self._previous_s - self.since_s >= SHORTEST_REST_S * max(self._looks - 1, 1)
        return self.missed or too_slow or self._too_quick or self._covered >= 1 or not self._all_in_view

    @property
    def _too_quick(self) -> bool:
        return self.hurried or self.last_s - self.since_s < BRIEF_S

    @property
    def cut_off(self) -> bool:
        return self._partly_hidden and self.last_s - self.busy_s >= CUT_OFF_S

    @property
    def clearing(self) -> Clearing:
        """At the last sight of the opening. What a hand did out of sight after that is not known."""
        if self._too_quick or self.cut_short:
            return Clearing.NOT_SEEN
        return self.waters.clearing(min(self._lid_on_s or math.inf, self.last_s))

    @property
    def foul(self) -> bool:
        """A token plainly showed, and a hand put the lid on too soon for any push."""
        left = self.waters.clearing(self._lid_on_s or self.closed_s or math.inf) is Clearing.NOT_CLEAR
        return left and self.waters.plain and self.hand_came

    def _see_open(
        self, area: AreaSighting, tokens: Sequence[TokenSighting], fresh: bool, time_s: float, step_s: float
    ) -> None:
        self.open_for_s += step_s
        self.last_s, self.closed_s = time_s, None
        self._covered *= self._covered >= 1
        # A lid that has only just been put on can still look open, with nothing to read in it.
        self.hand_came &= area.waters is Waters.NOT_SEEN and not tokens
        if area.touched or not area.settled:
            self.hand_came, self.busy_s = True, time_s
            self.handled |= area.touched or self.last_read is not None
        self.waters.see(area, tokens, self.busy_s, time_s)
        if not area.settled:
            self._covered += area.touched and not self._all_in_view and self.open_for_s >= LIFTING_S
            self._disturb(time_s)
            return
        if tokens or area.waters is not Waters.NOT_SEEN:
            self._read(area, tokens, time_s)
        self._all_in_view |= not area.hiding and step_s > 0
        if self._hiding_s is not None:
            self._hiding_s = self._hiding_s + step_s if area.hiding else None
        self.finds.see(tokens, area.touched, fresh and area.fresh, time_s)
        self._partly_hidden = not all(map(is_whole, tokens))

    def _read(self, area: AreaSighting, tokens: Sequence[TokenSighting], time_s: float) -> None:
        """Tokens that have left the opening with no push seen may not have been the only ones."""
        places = [place_of(token) for token in tokens]
        stayed = sum(any(self.finds.near(old, new) for new in places) for old in self.last_read or ())
        pulled_out = self._partly_hidden and len(places) > stayed
        gone = stayed + pulled_out < len(self.last_read or ())
        if self._covered >= 1:
            self.missed |= gone or (self.last_read is None and not tokens)
        self.proven |= area.waters is Waters.CLEAR or any(token.label != UNKNOWN for token in tokens)
        self.showed |= bool(tokens)
        self._searched |= self.last_read is not None and self.busy_s - self._read_s >= LIFTING_S
        self.last_read, self._read_s, self._covered, self._lid_on_s = places, time_s, 0.0, None

    def _disturb(self, time_s: float) -> None:
        self.missed |= (self._hiding_s or 0.0) >= SHORTEST_REST_S
        self._hiding_s, self.busy_s = 0.0, time_s
        self.finds.disturb(self._read_s)

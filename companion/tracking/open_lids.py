"""One lid's time off the lake: from the first sight of the open area until it is closed again."""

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

SHORTEST_REST_S = 0.5
"""A camera that looks less often than this can miss a find altogether."""

BRIEF_S = 2.0
"""Hardly any dive is over this soon."""

_PER_SECOND, LONG_OPEN, _PROVEN, _NAMED_TOKEN = 2.5, 5.0, 3.0, 2.0
"""What speaks for a lid having really come off, in log-odds. Time alone gives at most `LONG_OPEN`."""


class OpenLid:
    def __init__(self, key: int, area: int, token_radius: float, time_s: float, blind_s: float) -> None:
        """`blind_s` is how long the area had been out of sight."""
        self.key, self.area = key, area
        self.finds, self.waters = Finds(token_radius), WatersWatch()
        self.opened_s = self.last_open_s = time_s
        self.open_for_s = 0.0
        self.over = False
        self.handled = False
        """A hand was there, or may have been. Lids do not come off by themselves."""
        self.expected = False
        """A diver had just been lifted, so a token that can be named is as good as a hand."""
        self.looked_open = False
        """It did so before any hand came, so only a token proves that it is."""
        self.proven = False
        """It has shown the lakebed or a token that can be told, which no lid does."""
        self.crowded = False
        """Many other lids were off too."""
        self.missed = blind_s >= HIDDEN_S
        """Part of it was out of sight."""
        self.cut_short = False
        """An interruption came while the lid was off."""
        self.hurried = False
        """The latest dives have been too quick to follow."""
        self._previous_s = time_s
        self._closed_since_s: float | None = None
        self._hand_since_open = False
        self._read_s: float | None = None
        self._hidden_s = self._lost_s = 0.0
        self._last_read: list[Point] | None = None
        self._covered_s: float | None = None
        """When it was last out of sight for long, unless it has looked the same since."""
        self._all_in_view = self._rest_hidden = False
        self._hiding_s: float | None = 0.0
        """How long the contents have lain still with some of them hidden. None once all has shown."""
        self._looks = 0
        self._cut_off_since_s: float | None = None

    def notice_hand(self) -> None:
        """One is at the area or next to it, and may be bringing the lid."""
        self._hand_since_open = True

    def see(
        self, area: AreaSighting | None, tokens: Sequence[TokenSighting], fresh: bool, time_s: float
    ) -> None:
        """`area` is None while the lake is lost. `fresh` is the observation's."""
        step_s = time_s - self._previous_s
        self._looks += 1
        was_open, self._previous_s = self.last_open_s == self._previous_s, time_s
        if area is None or step_s >= LOST_S:
            self._lost_s += step_s
        elif area.state is AreaState.HIDDEN:
            self._hidden_s += step_s
        if self._lost_s >= LOST_S or self._hidden_s >= HIDDEN_S:
            self._covered_s = time_s
        if area and area.state is AreaState.OPEN:
            self._see_open(area, tokens, fresh, time_s, step_s if was_open and step_s < LOST_S else 0.0)
            return
        self._disturb()
        self._hand_since_open |= area is not None and (area.touched or area.state is AreaState.HIDDEN)
        if area and area.state is AreaState.CLOSED:
            self._closed_since_s = time_s if self._closed_since_s is None else self._closed_since_s
            foul = self.waters.clearing(self._closed_since_s) is Clearing.NOT_CLEAR
            plain = self._hand_since_open and not area.touched and not foul
            self.over = time_s - self._closed_since_s >= (CLOSED_S if plain else CLOSED_IN_DOUBT_S)

    @property
    def strength(self) -> float:
        """Vision's errors persist, so time counts only so far."""
        named = any(token.label for token in self.finds.tokens)
        proven = self.proven and (named or self.open_for_s >= SHORTEST_REST_S)
        return min(_PER_SECOND * self.open_for_s, LONG_OPEN) + _PROVEN * proven + _NAMED_TOKEN * named

    @property
    def unseen(self) -> bool:
        """The camera cannot say what was found: it missed some, or some was hidden for all of a rest."""
        too_slow = self._previous_s - self.opened_s >= SHORTEST_REST_S * max(self._looks - 1, 1)
        hidden = self._covered_s is not None or self._rest_hidden or not self._all_in_view
        return self.missed or too_slow or self._too_quick or hidden

    @property
    def _too_quick(self) -> bool:
        return self.hurried or self.last_open_s - self.opened_s < BRIEF_S

    @property
    def cut_off(self) -> bool:
        since_s = self._cut_off_since_s
        return since_s is not None and self.last_open_s - since_s >= CUT_OFF_S

    @property
    def clearing(self) -> Clearing:
        if self._too_quick or self.cut_short:
            return Clearing.NOT_SEEN
        return self.waters.clearing(self._closed_since_s if self.over and self._hand_since_open else None)

    def _see_open(
        self, area: AreaSighting, tokens: Sequence[TokenSighting], fresh: bool, time_s: float, step_s: float
    ) -> None:
        self.open_for_s += step_s
        self.last_open_s, self._closed_since_s = time_s, None
        self._hidden_s = self._lost_s = 0.0
        # A lid that has only just been put on can still look open, with nothing to read in it.
        self._hand_since_open &= area.waters is Waters.NOT_SEEN and not tokens
        if busy := area.touched or not area.settled:
            self._hand_since_open = True
            self.handled |= area.touched or self._read_s is not None
        self.waters.see(area, tokens, time_s, step_s)
        if not area.settled:
            self._disturb()
            return
        if time_s - (self._covered_s or time_s) < HIDDEN_S and self._looks_the_same(tokens):
            self._covered_s = None
        if tokens or area.waters is not Waters.NOT_SEEN:
            self.proven |= area.waters is Waters.CLEAR or any(token.label != UNKNOWN for token in tokens)
            self._read_s = time_s
            if self._covered_s is None:
                self._last_read = [place_of(token) for token in tokens]
        self._all_in_view |= not area.hiding
        if self._hiding_s is not None:
            self._hiding_s = self._hiding_s + step_s if area.hiding else None
        self.finds.see(tokens, area.touched, fresh and area.fresh, time_s)
        self.handled |= self.expected and any(token.label for token in self.finds.tokens)
        if busy or all(map(is_whole, tokens)):
            self._cut_off_since_s = None
        elif self._cut_off_since_s is None:
            self._cut_off_since_s = time_s

    def _looks_the_same(self, tokens: Sequence[TokenSighting]) -> bool:
        """Whether nothing can have been pushed away while it was covered."""
        if self._last_read is None:
            return bool(tokens)
        return all(any(self.finds.near(old, place_of(token)) for token in tokens) for old in self._last_read)

    def _disturb(self) -> None:
        self._rest_hidden |= (self._hiding_s or 0.0) >= SHORTEST_REST_S
        self._cut_off_since_s, self._hiding_s = None, 0.0
        if self._read_s is not None:
            self.finds.disturb(self._read_s)

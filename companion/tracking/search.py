"""One lid's time off the lake: from the first sight of the open area until it is closed again."""

from collections.abc import Sequence

from companion.games.finding_nessie.moves import Clearing
from companion.tracking.finds import Finds
from vision.observation import AreaSighting, AreaState, TokenSighting, Waters

OPEN_S = 0.25
"""An area that has looked open for this long, and has been read, is open."""

SURELY_OPEN_S = 0.7
"""The same for one that could not be read, and before anybody is accused of opening it."""

CLOSED_S = 0.35
"""An area that has looked closed for this long is closed."""

CLOSED_UNDER_HAND_S = 1.2
"""The same with a hand there, which can pass for a lid."""

LOOK_S = 0.25
"""Tokens must have shown for this long after the last push for the waters to count as not cleared."""

PUSH_S = 0.45
"""A hand at work in the open area for this long may have pushed. Bringing the lid takes less."""

CLOSING_S = 0.7
"""From the last look to the closed lid. In any longer time a push may have gone unseen."""

CUT_OFF_S = 0.8
"""A token has lain partly hidden for this long before the players are told to pull it out."""

LOST_S = 2.5
"""Out of sight for this long, a search may have turned something up."""


class Search:
    def __init__(self, area: int, token_radius: float, time_s: float) -> None:
        self.area = area
        self.finds = Finds(token_radius)
        self.opened_s = self.last_open_s = self.last_busy_s = time_s
        self.closed_s: float | None = None
        self.judged = False
        """The tracker has decided what this opening was."""
        self.open_for_s = 0.0
        self._previous_s = time_s
        self._closed_since_s: float | None = None
        self._read_s: float | None = None
        self._missed = False
        self._waters = Waters.NOT_SEEN
        self._look_s = (time_s, time_s)
        self._pushing_s = 0.0
        self._cut_off_since_s: float | None = None

    def see(self, sighting: AreaSighting | None, tokens: Sequence[TokenSighting], time_s: float) -> None:
        """`sighting` is None while the lake is lost."""
        step_s = time_s - self._previous_s
        was_open, self._previous_s = self.last_open_s == self._previous_s, time_s
        state = sighting.state if sighting else AreaState.HIDDEN
        if state is not AreaState.HIDDEN and self._closed_since_s is None:
            self._missed |= time_s - self.last_open_s >= LOST_S and self._waters is not Waters.CLEAR
        if sighting and state is AreaState.OPEN:
            step_s = step_s if was_open and step_s < LOST_S else 0.0
            self.open_for_s += step_s
            self.last_open_s, self._closed_since_s = time_s, None
            self._see_open(sighting, tokens, time_s, step_s)
            return
        self._disturb()
        if state is AreaState.CLOSED:
            self._closed_since_s = time_s if self._closed_since_s is None else self._closed_since_s
            needed_s = CLOSED_UNDER_HAND_S if sighting and sighting.touched else CLOSED_S
            if time_s - self._closed_since_s >= needed_s:
                self.closed_s = self._closed_since_s

    @property
    def closed(self) -> bool:
        return self.closed_s is not None

    @property
    def certain(self) -> bool:
        """The lid really came off: this was no passing misreading."""
        return self.open_for_s >= (SURELY_OPEN_S if self._read_s is None else OPEN_S)

    @property
    def unseen(self) -> bool:
        """The camera cannot say what was found."""
        return self._read_s is None or self._missed

    @property
    def cut_off(self) -> bool:
        since_s = self._cut_off_since_s
        return since_s is not None and self.last_open_s - since_s >= CUT_OFF_S

    @property
    def clearing(self) -> Clearing:
        """Only a token seen after the last push is a foul, and what was not seen never is."""
        if self._waters is Waters.CLEAR:
            return Clearing.CLEAR
        first_s, last_s = self._look_s
        closed_at_once = self.closed_s is not None and self.closed_s - last_s <= CLOSING_S
        showing = self._waters is Waters.NOT_CLEAR and last_s - first_s >= LOOK_S
        left = showing and closed_at_once and self._pushing_s < PUSH_S
        return Clearing.NOT_CLEAR if left else Clearing.NOT_SEEN

    def _see_open(
        self, sighting: AreaSighting, tokens: Sequence[TokenSighting], time_s: float, step_s: float
    ) -> None:
        busy = sighting.touched or not sighting.settled
        if busy:
            self.last_busy_s = time_s
            self._pushing_s += step_s
        if not sighting.settled:
            self._disturb()
            return
        if tokens or sighting.waters is not Waters.NOT_SEEN:
            self._read_s = time_s
        self.finds.see(tokens, sighting.touched, time_s)
        if busy or all(token.fully_visible for token in tokens):
            self._cut_off_since_s = None
        elif self._cut_off_since_s is None:
            self._cut_off_since_s = time_s
        if sighting.waters is Waters.CLEAR or (sighting.waters is Waters.NOT_CLEAR and not busy):
            same_look = sighting.waters is self._waters and time_s - step_s - self._look_s[1] < LOOK_S
            self._look_s = (self._look_s[0] if same_look else time_s, time_s)
            self._waters, self._pushing_s = sighting.waters, 0.0

    def _disturb(self) -> None:
        self._cut_off_since_s = None
        if self._read_s is not None:
            self.finds.disturb(self._read_s)

"""How the waters of an open area looked last, and whether a push may have followed."""

from collections.abc import Sequence

from companion.games.finding_nessie.moves import Clearing
from companion.tracking.finds import place_of
from vision.arrays import Point
from vision.box import UNKNOWN
from vision.observation import MAY_SHOW, AreaSighting, TokenSighting, Waters

LOOK_S = 0.25
"""Tokens must have shown for this long after the last push for the waters to count as not cleared."""

PUSH_S = 0.5
"""Between two readings. Whatever moves for less than this is a flicker, and no push."""

CLOSING_S = 0.85
"""The most that a deft hand needs to put a lid on. A push and the lid together take half as long again."""

PLAINLY_SHOWING = 0.02
"""The clearness up to which a token is there beyond doubt, as it must be for a foul."""


class WatersWatch:
    def __init__(self) -> None:
        self.left_at: Point | None = None
        """In lake coordinates: a token of the last look."""
        self.plain = False
        """What showed last was a token beyond doubt."""
        self._waters = Waters.NOT_SEEN
        self._first_s = self._last_s = self._doubted_s = 0.0

    def see(self, area: AreaSighting, tokens: Sequence[TokenSighting], busy_s: float, time_s: float) -> None:
        """Takes each sighting of the area while it is open. It has lain quiet since `busy_s`."""
        showing = area.waters is Waters.NOT_CLEAR
        if area.waters is Waters.NOT_SEEN and area.clearness is not None:
            self._doubted_s, showing = time_s, area.clearness <= MAY_SHOW
        unpushed = self._waters is Waters.NOT_CLEAR and time_s - self._last_s < PUSH_S
        if area.waters is Waters.CLEAR and not (unpushed and self.plain):
            self._waters = Waters.CLEAR
        elif busy_s < time_s and showing:
            steady = self._doubted_s <= busy_s or any(token.label != UNKNOWN for token in tokens)
            self.plain = steady and (area.clearness or 0.0) <= PLAINLY_SHOWING
            self._first_s = self._first_s if unpushed else busy_s
            self._waters, self._last_s = Waters.NOT_CLEAR, time_s
            self.left_at = place_of(tokens[0]) if tokens else None
        elif busy_s < self._last_s and tokens:
            self._last_s = time_s
        elif busy_s < self._last_s and area.clearness is not None:
            self.plain = False  # Tokens do not leave by themselves.

    def clearing(self, time_s: float) -> Clearing:
        """A token counts as left until there has been time to push it away."""
        if self._waters is Waters.CLEAR:
            return Clearing.CLEAR
        showing = self._waters is Waters.NOT_CLEAR and self._last_s - self._first_s >= LOOK_S
        return Clearing.NOT_CLEAR if showing and time_s - self._last_s <= CLOSING_S else Clearing.NOT_SEEN

"""A foul on the table, from when it is called until it is put right or play goes on."""

from dataclasses import dataclass

from companion.games.finding_nessie.engine import apply
from companion.games.finding_nessie.moves import CallFoul, Clearing, EndDive, FoulKind, Move
from companion.games.finding_nessie.state import Foul, Phase, State
from companion.tracking.histories import Entry
from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import DiverRest
from companion.tracking.table import Blackout, Table
from vision.arrays import Point

REMINDER_S = 6.0
"""How long a reminder stays up once its lid is closed: time to hear it, and to overrule it."""


def foul_kind(move: Move) -> FoulKind | None:
    """Of the foul that this move calls, if it calls one."""
    if isinstance(move, EndDive) and move.waters is Clearing.NOT_CLEAR:
        return FoulKind.WATERS_NOT_CLEARED
    return move.kind if isinstance(move, CallFoul) else None


@dataclass(frozen=True, eq=False)
class Dispute:
    foul: Foul
    happening: OpenLid | DiverRest
    turns: int
    """How many the game had when it was called."""

    @staticmethod
    def called(entry: Entry) -> "Dispute | None":
        if isinstance(entry.clue, Blackout):
            return None
        state = apply(entry.before, entry.move)
        return Dispute(state.fouls[-1], entry.clue, len(state.turns))

    @property
    def spot(self) -> Point | None:
        about_waters = self.foul.kind is FoulKind.WATERS_NOT_CLEARED
        return self.happening.waters.left_at if about_waters and isinstance(self.happening, OpenLid) else None

    def _is_open(self, state: State) -> bool:
        """Until it is overruled or withdrawn, or the next turn begins. A jump may end its own turn."""
        later = state.turns[self.turns :]
        own_jump = self.foul.kind is FoulKind.DIVE_AFTER_JUMP and [turn.dived for turn in later] == [False]
        return state.phase is not Phase.OVER and self.foul in state.fouls and (not later or own_jump)

    def stands(self, state: State, table: Table) -> bool:
        """Whether the table has yet to be put right. Waters are, by opening their lid again."""
        happening, area = self.happening, self.happening.area
        if not self._is_open(state):
            return False
        if self.foul.kind is FoulKind.WATERS_NOT_CLEARED:
            return [each for each in table.recent_lids if each.area == area][-1:] == [happening]
        if isinstance(happening, OpenLid) and not happening.over:
            return True
        rest = table.standing(self.foul.player)
        left_there = rest is not None and rest.area == area != state.divers.get(self.foul.player)
        return left_there and self.foul.kind is not FoulKind.DIVE_AFTER_JUMP

    def worth_a_reminder(self, state: State, table: Table) -> bool:
        recent = isinstance(self.happening, OpenLid) and table.now_s - self.happening.last_s < REMINDER_S
        if self.foul.kind is FoulKind.WATERS_NOT_CLEARED:
            return recent and self.stands(state, table)
        return (recent and self._is_open(state)) or self.stands(state, table)

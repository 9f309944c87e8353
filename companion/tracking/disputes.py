"""A foul on the table, from when it is called until it is put right or stands."""

from contextlib import suppress
from dataclasses import dataclass

from companion.corrections import NessieGame
from companion.games.finding_nessie.engine import apply
from companion.games.finding_nessie.moves import (
    CallFoul,
    Dive,
    EndDive,
    Find,
    FoulKind,
    Jump,
    Move,
    MoveDiver,
    Place,
)
from companion.games.finding_nessie.setup import LUCKY_FISH
from companion.games.finding_nessie.state import State
from companion.games.protocol import RefusedError
from companion.tracking.search import Search
from companion.tracking.table import Table

FOUL_S = 1.2
"""A diver must be left in the wrong place for this long. Less is a player changing their mind."""


def call_foul(game: NessieGame, kind: FoulKind, player: str) -> None:
    """Once in a turn, however often the camera notices it."""
    move = CallFoul(kind, player)
    if apply(game.state, move).fouls[-1] not in game.state.fouls:
        game.play(move)


@dataclass(eq=False)
class Dispute:
    kind: FoulKind
    player: str
    area: int
    called_s: float
    search: Search | None = None
    """The lid that was opened. What it shows is held back unless the dive comes to stand."""

    def on_table(self, state: State, table: Table) -> bool:
        """Whether the table has yet to be put right."""
        if self.kind is FoulKind.WATERS_NOT_CLEARED or (self.search and not self.search.closed):
            return True
        return self.kind is not FoulKind.DIVE_AFTER_JUMP and self._diver_left_there(state, table)

    def overruling(self, state: State) -> Move:
        """The move that lets it stand."""
        if not state.turns and self.player not in state.divers:
            return Place(self.player, self.area, overruled=True)
        if self.search:
            return Dive(self.player, self.area, overruled=True)
        if self.kind is FoulKind.OUT_OF_TURN and state.within_reach(self.player, self.area):
            vacant = not state.others_on(self.area, self.player)
            if vacant:
                return MoveDiver(self.player, self.area)
        return Jump(self.player, self.area, overruled=True)

    def outcome(self, state: State, table: Table, follower: str | None) -> Move | None:
        """What it has come to if `follower` plays next, or the footage ends. None if it was put right."""
        if self.kind is FoulKind.WATERS_NOT_CLEARED:
            return None
        seen = table.present(self.player)
        went_back = seen is not None and seen.area != self.area
        if follower == self.player:
            stand = table.stands.get(self.player)
            lucky = self.search is not None and LUCKY_FISH in self.search.finds.found
            stands = lucky and stand is not None and stand.area == self.area
        elif self.kind is FoulKind.DIVE_AFTER_JUMP:
            jumped = went_back or state.divers.get(self.player) == self.area
            return None if jumped else Jump(self.player, self.area, overruled=True)
        elif self._diver_left_there(state, table):
            stands = True
        elif self.search is None or went_back:
            stands = False
        else:
            stands = not self.search.closed if follower is None else follower != state.player
        return self.overruling(state) if stands else None

    def state_after(self, state: State, table: Table, follower: str) -> State:
        """The game as it would be after `outcome`, for weighing who plays next."""
        move = self.outcome(state, table, follower)
        moves = [move] if move else []
        if self.search and isinstance(move, Dive):
            moves += [Find(LUCKY_FISH)] * (LUCKY_FISH in self.search.finds.found) + [EndDive()]
        with suppress(RefusedError):
            for step in moves:
                state = apply(state, step)
        return state

    def _diver_left_there(self, state: State, table: Table) -> bool:
        stand = table.standing(self.player)
        return stand is not None and stand.area == self.area != state.divers.get(self.player)

"""Enters what the camera concludes into the game, and takes back what it got wrong."""

import math
from dataclasses import replace

from companion.corrections import NessieGame, remove_turn
from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import (
    Ask,
    Clearing,
    Dive,
    Doubt,
    EndDive,
    FoulKind,
    Gap,
    Jump,
    Move,
    MoveDiver,
    Place,
)
from companion.games.finding_nessie.state import Phase, State
from companion.tracking.disputes import Dispute, call_foul
from companion.tracking.dives import FollowedDive
from companion.tracking.readings import Reading
from companion.tracking.search import Search
from companion.tracking.table import Table


class Turns:
    """What the judging of lids and the judging of divers share."""

    def __init__(self, game: NessieGame, table: Table) -> None:
        self.game, self.table = game, table
        self.dive: FollowedDive | None = None
        """The latest dive, until another turn begins."""
        self.dispute: Dispute | None = None
        self.since_s = -math.inf
        """When the last turn that the camera saw was over."""
        self._since_before_dive_s = -math.inf
        self.pictures: dict[int, bytes] = {}

    @property
    def state(self) -> State:
        return self.game.state

    def reading(self, follower: str) -> Reading:
        """The game as it stands if this player is the next to act."""
        state = self.dispute.state_after(self.state, self.table, follower) if self.dispute else self.state
        return Reading(state, self.table, self.since_s)

    def make_way(self, player: str) -> None:
        """Finishes whatever came before this player's move: a dive, a dispute, missed turns."""
        self.end_dive()
        self.settle(player)
        catch_up = self.reading(player).catch_up(player) if self.state.phase is Phase.CHOOSING else None
        for turn in catch_up.turns if catch_up else ():
            self.play_whole_turn(turn)

    def play_whole_turn(self, turn: Jump | Gap) -> None:
        if isinstance(turn, Jump) and fouls_of(self.state, turn):
            turn = replace(turn, overruled=True)
        self.game.play(turn)
        if isinstance(turn, Gap) and turn.dived:
            self.game.play(Ask(self.state.next_question, Doubt.UNSEEN_DIVE), joined=True)
        self.dive = None
        if stand := self.table.standing(turn.player):
            stand.accounted = True
            self.since_s = stand.since_s if isinstance(turn, Jump) else self.since_s

    def begin_dive(self, move: Dive, search: Search) -> None:
        self.game.play(move)
        self._since_before_dive_s = self.since_s
        self.follow(search)

    def follow(self, search: Search) -> None:
        search.judged = True
        self.dive = FollowedDive(self.game, search, self.pictures)
        self.update_dive()

    def update_dive(self) -> None:
        if self.dive and self.dive.under_way:
            self.dive.update()
            if self.dive.search.closed:
                self.end_dive()

    def end_dive(self) -> None:
        if self.state.phase is not Phase.DIVING:
            return
        player = self.state.player
        if self.dive and self.dive.under_way:
            search = self.dive.search
            self.dive.end()
            self.since_s = search.last_open_s
            if search.clearing is Clearing.NOT_CLEAR:
                self.dispute = Dispute(FoulKind.WATERS_NOT_CLEARED, player, search.area, self.table.now_s)
            # Wherever the diver was parked during the dive, it has not moved there.
            if (stand := self.table.stands.get(player)) and stand.since_s <= search.last_open_s:
                stand.accounted = True
        else:
            self.game.play(EndDive())

    def accuse(self, kind: FoulKind, player: str, area: int, search: Search | None = None) -> None:
        call_foul(self.game, kind, player)
        self.dispute = Dispute(kind, player, area, self.table.now_s, search)

    def settle(self, follower: str | None) -> None:
        """Play has gone on, so the dispute is over one way or the other."""
        if dispute := self.dispute:
            self.dispute = None
            if move := dispute.outcome(self.state, self.table, follower):
                self.let_stand(dispute, move)
                if follower:
                    self.end_dive()
                    self.dispute = None

    def let_stand(self, dispute: Dispute, move: Move) -> None:
        if isinstance(move, Dive) and dispute.search:
            if Reading(self.state, self.table, self.since_s).just_jumped_to(move.player, move.area):
                self.take_back()
            self.begin_dive(move, dispute.search)
        elif isinstance(move, Jump):
            self.play_whole_turn(move)
        else:
            self.game.play(move)

    def take_back(self) -> None:
        remove_turn(self.game, len(self.state.turns))
        if self.dive:
            self.since_s = self._since_before_dive_s
        self.dive = None

    def jump_origin(self, player: str) -> int | None:
        """Where the diver came from, if the latest move was this player's jump."""
        steps = self.game.steps
        if len(steps) < 2 or not isinstance(move := steps[-1].move, Jump) or move.player != player:
            return None
        return steps[-2].state.divers.get(player)

    def locate(self, player: str, area: int) -> None:
        """A diver that went out of sight has turned up. The move that lost it gets the area, if that fits."""
        steps = self.game.steps
        index, lost = next(
            (index, step.move)
            for index, step in reversed(list(enumerate(steps)))
            if isinstance(step.move, Gap | Place) and step.move.player == player
        )
        before = steps[index - 1].state if index else self.game.first_state
        if isinstance(lost, Gap):
            fits = not lost.dived or before.within_reach(player, area)
        else:
            fits = not fouls_of(before, Place(player, area))
        if fits and lost.area is None and not steps[index].flag:
            self.game.replace(index, replace(lost, area=area), joined=True)
        else:
            self.game.play(MoveDiver(player, area), joined=True)

    def believe_divers(self, move: Dive | Jump) -> None:
        """Before a foul is called, divers are put where they really stand if that makes the move fair."""
        for other in self.state.others_on(move.area, move.player):
            if (stand := self.table.present(other)) and stand.area != move.area:
                self._move_diver(other, stand.area)
        stand = self.table.stands.get(move.player)
        left_behind = stand is not None and stand.accounted and stand.last_s > self.since_s
        too_far = FoulKind.DIVE_AFTER_JUMP in fouls_of(self.state, move)
        if stand and left_behind and too_far and self.state.setup.within_reach(stand.area, move.area):
            self._move_diver(move.player, stand.area)

    def _move_diver(self, player: str, area: int) -> None:
        if not self.state.others_on(area, player):
            self.game.play(MoveDiver(player, area))

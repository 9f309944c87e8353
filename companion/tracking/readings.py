"""Weighs the stories that could explain what the table shows. The one with the least doubt wins.

Weights are rough log-odds. A foul or a missed turn counts against a story, and a diver that has
been lifted off the lake speaks for its owner.
"""

from dataclasses import dataclass

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import Dive, FoulKind, Gap, Jump
from companion.games.finding_nessie.state import State
from companion.tracking.search import Search
from companion.tracking.table import Stand, Table

LIFTED = 3.0
STILL_STANDING = -2.5
"""Less than `LIFTED`, because a child may open a neighboring lid before picking the diver up."""

FOUL = -3.0
OUT_OF_TURN = -4.5

TURN_SHOWN_BY_DIVER = -0.5
TURN_OUT_OF_VIEW = -1.0
TURN_BY_UNSEEN_DIVER = -1.5
TURN_BY_HELD_DIVER = -4.0
"""A diver that was lifted a moment ago is far likelier in a hand than unseen on another lid."""

JUST_LIFTED_S = 3.0
"""From picking up a diver to opening a lid."""

LONG_GONE = 0.3
"""What is left of `LIFTED` for a diver that has been out of sight for longer."""

RELIABLE = 0.7


@dataclass(frozen=True)
class CatchUp:
    """The turns that must have been missed if somebody else is playing now."""

    turns: tuple[Jump | Gap, ...]
    weight: float


@dataclass(frozen=True)
class Reading:
    state: State
    table: Table
    since_s: float
    """When the last turn that the camera saw was over."""

    def moved(self, player: str) -> Stand | None:
        """The diver's new place, if the game does not know of it yet."""
        stand = self.table.standing(player)
        return (
            stand if stand and not stand.accounted and stand.area != self.state.divers.get(player) else None
        )

    def catch_up(self, player: str) -> CatchUp | None:
        """None if somebody before `player` has plainly not played."""
        turns, weight, due = [], 0.0, self.state.player
        while due != player and not self.state.may_go_again(player):
            missed = self._missed_turn(due)
            if missed is None:
                return None
            turns.append(missed[0])
            weight += missed[1]
            due = self.state.setup.after(due)
        return CatchUp(tuple(turns), weight)

    def turn_to(self, player: str, stand: Stand) -> Jump | Gap:
        """A finished turn of which only the diver's new place was seen."""
        near = self.state.divers.get(player) is not None and self.state.within_reach(player, stand.area)
        if self.table.unseen(stand.area, self.since_s) and (near or self._came_unseen(stand)):
            return Gap(player, stand.area, dived=near)
        return Jump(player, stand.area, overruled=near or bool(self.state.others_on(stand.area, player)))

    def weigh_dive(self, player: str, search: Search) -> float:
        """How well it fits that this player opened the lid."""
        catch_up = self.catch_up(player)
        order = catch_up.weight if catch_up else OUT_OF_TURN
        if self.just_jumped_to(player, search.area):
            order = max(order, FOUL)
        fouls = set(fouls_of(self.state, Dive(player, search.area))) - {FoulKind.OUT_OF_TURN}
        if all(self.moved(other) for other in self.state.others_on(search.area, player)):
            fouls.discard(FoulKind.OCCUPIED_AREA)
        return order + FOUL * len(fouls) + self.lifted(player, search)

    def lifted(self, player: str, search: Search) -> float:
        """Above 0 if the diver was taken off the lake for this search, below if it was not."""
        stand = self.table.stands.get(player)
        if stand is None:
            return 0.0
        if stand.area != search.area and not stand.missing:
            return STILL_STANDING if stand.last_s >= search.opened_s else 0.0
        just_now = search.opened_s - stand.last_s <= JUST_LIFTED_S or stand.area == search.area
        return LIFTED * stand.reliability * (1.0 if just_now else LONG_GONE)

    def just_jumped_to(self, player: str, area: int) -> bool:
        last = self.state.turns[-1] if self.state.turns else None
        return last is not None and (last.player, last.area, last.dived) == (player, area, False)

    def _came_unseen(self, stand: Stand) -> bool:
        return self.table.unseen(stand.area, max(stand.left_s, self.since_s))

    def _missed_turn(self, player: str) -> tuple[Jump | Gap, float] | None:
        if stand := self.moved(player):
            return self.turn_to(player, stand), TURN_SHOWN_BY_DIVER
        origin, standing = self.state.divers.get(player), self.table.standing(player)
        if origin is not None and self.table.unseen(origin, self.since_s):
            return Gap(player, origin if standing else None, dived=True), TURN_OUT_OF_VIEW
        if standing:
            return None
        last = self.table.stands.get(player)
        held = last and last.reliability >= RELIABLE and self.table.now_s - last.last_s <= JUST_LIFTED_S
        return Gap(player, None, dived=False), TURN_BY_HELD_DIVER if held else TURN_BY_UNSEEN_DIVER

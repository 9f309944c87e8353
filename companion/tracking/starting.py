"""Watches the set-up: stands the divers on their areas, and notices when play begins."""

from companion.corrections import NessieGame
from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import Place
from companion.games.finding_nessie.state import Phase
from companion.tracking.disputes import FOUL_S, Dispute, call_foul
from companion.tracking.search import SURELY_OPEN_S, Search
from companion.tracking.table import Stand, Table

STEADY = 0.5
"""The reliability under which a diver that comes and goes may be only a trick of the light."""


class Starting:
    def __init__(self, game: NessieGame, table: Table) -> None:
        self.disputes: dict[str, Dispute] = {}
        self._game, self._table = game, table

    def place_divers(self) -> bool:
        """True if any was placed."""
        placed = False
        for color in self._game.setup.colors:
            state, stand = self._game.state, self._table.present(color)
            if stand is None or stand.accounted or stand.area == state.divers.get(color):
                continue
            if color == state.player and color in state.divers and not self._before_another(stand):
                continue
            fouls = fouls_of(state, Place(color, stand.area))
            if not fouls:
                self._game.play(Place(color, stand.area))
                self.disputes.pop(color, None)
                stand.accounted = placed = True
            elif stand.rested_s >= FOUL_S and stand.reliability >= STEADY and state.phase is Phase.SETTING_UP:
                call_foul(self._game, fouls[0], color)
                self.disputes[color] = Dispute(fouls[0], color, stand.area, self._table.now_s)
        return placed

    def _before_another(self, stand: Stand) -> bool:
        """A move of the starter's diver is the first turn, unless another diver came after it."""
        return any(other.since_s > stand.since_s for other in self._table.stands.values() if other.left_s < 0)

    def is_first_jump(self) -> bool:
        """Every diver is on the lake, one of them wrongly, and the starter has moved on regardless."""
        state = self._game.state
        stand = self._table.present(state.player)
        all_there = all(color in self.disputes for color in state.unplaced)
        return all_there and stand is not None and stand.area != state.divers.get(state.player, stand.area)

    def is_first_dive(self, search: Search) -> bool:
        """Lids are open while the box is being set up too, but then no diver has been stood on one."""
        arrivals = [stand.since_s for stand in self._table.stands.values()]
        all_but_one = len(arrivals) >= len(self._game.setup.players) - 1
        after_a_diver = any(since_s < search.opened_s for since_s in arrivals)
        alone = self._table.searches == [search] and search.open_for_s >= SURELY_OPEN_S
        return alone and (after_a_diver or all_but_one)

    def begin_anyway(self) -> None:
        """Play has begun: misplaced divers stay where they are, and unseen ones will turn up."""
        for color in self._game.state.unplaced:
            stand = self._table.stands.get(color)
            if stand is None:
                self._game.play(Place(color, None))
            else:
                overruled = bool(fouls_of(self._game.state, Place(color, stand.area)))
                self._game.play(Place(color, stand.area, overruled))
                stand.accounted = True
        self.disputes.clear()

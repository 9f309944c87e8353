"""Follows a game of Finding Nessie from observations over time."""

from collections.abc import Mapping
from dataclasses import replace

from companion.corrections import NessieGame
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import EndDive, FoulKind
from companion.games.finding_nessie.state import Phase, State
from companion.tracking.disputes import Dispute
from companion.tracking.divers import judge_divers
from companion.tracking.lids import judge_lid
from companion.tracking.search import Search
from companion.tracking.starting import Starting
from companion.tracking.status import Alert, Lost, WrongColors
from companion.tracking.table import Table
from companion.tracking.turns import Turns
from vision.box import Lake
from vision.observation import Observation

REMINDER_S = 6.0
"""How long a reminder stays up once its lid is closed: time to hear it, and to overrule it."""


class Tracker:
    """Players may tap, undo and correct at any time: the game is the truth, and this only adds to it.

    With no `halting` fouls nothing ever waits for an answer, which suits a video.
    """

    def __init__(
        self,
        game: NessieGame,
        lake: Lake,
        halting: frozenset[FoulKind] = frozenset(),
        *,
        attended: bool = False,
        await_reset: bool = False,
    ) -> None:
        self.halting = halting
        self.lost: Lost | None = None
        self.waiting: str | None = None
        self.wrong_colors: WrongColors | None = None
        self.warnings: list[str] = []
        self._game = game
        self._table = Table(lake)
        self._turns = Turns(game, self._table)
        self._starting = Starting(game, self._table)
        self._known = _position(game.state)

    @property
    def pictures(self) -> dict[int, bytes]:
        """The token of each question, by the question's number."""
        return self._turns.pictures

    @property
    def cut_off(self) -> bool:
        dive = self._turns.dive
        return dive is not None and dive.under_way and dive.search.cut_off

    @property
    def alert(self) -> Alert | None:
        dispute = self._open_dispute()
        if dispute is None:
            return None
        message = foul_message(self._game.state, dispute.kind, dispute.player)
        return Alert(dispute.kind, dispute.player, message, dispute.kind in self.halting, dispute.area)

    def see(self, observation: Observation, time_s: float) -> None:
        with self._game.lock:
            self._notice_taps()
            self._table.see(observation, time_s)
            try:
                self._judge()
            finally:
                self._known = _position(self._game.state)

    def overrule(self) -> None:
        """Lets the move of the current `alert` stand."""
        with self._game.lock:
            self._notice_taps()
            dispute = self._open_dispute()
            if dispute is None:
                return
            if dispute.kind in self.halting:
                self._table.overlook(dispute.called_s)
            self._turns.dispute = None
            self._starting.disputes.pop(dispute.player, None)
            if dispute.kind is FoulKind.WATERS_NOT_CLEARED:
                self._overrule_clearing()
            else:
                self._turns.let_stand(dispute, dispute.overruling(self._game.state))
            self._known = _position(self._game.state)

    def resync(self, divers: Mapping[str, int | None], player: str) -> None:
        """The players' answer to ."""
        self.lost = None

    def begin_anyway(self) -> None:
        """Ends ."""
        self.waiting = None

    def finish(self) -> None:
        """The footage is over, so nothing more will be put right or come into view."""
        with self._game.lock:
            if self._game.state.phase is Phase.CHOOSING:
                self._turns.settle(None)
            if (dive := self._turns.dive) and dive.under_way:
                dive.ask()

    def _judge(self) -> None:
        if not self._game.state.turns and not self._turns.dispute and self._starting.place_divers():
            self._turns.since_s = self._table.now_s
        self._follow_dive()
        if self._game.state.phase is Phase.OVER:
            return
        search = next((each for each in self._table.searches if each.certain and not each.judged), None)
        if self._halted(search):
            return
        if self._game.state.phase is Phase.SETTING_UP:
            if not (search and self._starting.is_first_dive(search)) and not self._starting.is_first_jump():
                return
            self._starting.begin_anyway()
        if search:
            judge_lid(self._turns, search)
        elif not self._lid_is_off():
            judge_divers(self._turns)

    def _follow_dive(self) -> None:
        """Also takes up a dive that was tapped in, redone, or under way before the camera came."""
        state, turns = self._game.state, self._turns
        if state.phase is not Phase.DIVING:
            return
        area = state.turns[-1].area
        search = next((each for each in self._table.searches if each.area == area and each.certain), None)
        if search and (turns.dive is None or turns.dive.search is not search):
            turns.follow(search)
        elif turns.dive and turns.dive.under_way:
            turns.update_dive()
        elif (stand := self._table.present(state.player)) and stand.area == area:
            self._end_unseen_dive(stand.area)

    def _end_unseen_dive(self, area: int) -> None:
        """The diver is back on its lid. Unless the camera was away, the players have yet to open it."""
        if self._table.unseen(area, self._turns.since_s):
            self._turns.end_dive()

    def _lid_is_off(self) -> bool:
        dive, dispute = self._turns.dive, self._turns.dispute
        disputed = dispute is not None and dispute.search is not None and not dispute.search.closed
        return disputed or (dive is not None and dive.under_way)

    def _halted(self, search: Search | None) -> bool:
        """Opening the lid again is how uncleared waters are put right."""
        dispute = self._open_dispute()
        if dispute is None or dispute.kind not in self.halting:
            return False
        if dispute.kind is FoulKind.WATERS_NOT_CLEARED and search and search.area == dispute.area:
            search.judged, self._turns.dispute = True, None
        return True

    def _open_dispute(self) -> Dispute | None:
        state, now_s = self._game.state, self._table.now_s
        if state.phase is Phase.OVER:
            return None
        for dispute in filter(None, (self._turns.dispute, *self._starting.disputes.values())):
            on_table = dispute.on_table(state, self._table)
            if dispute.kind in self.halting:
                showing = on_table
            elif dispute.kind is FoulKind.WATERS_NOT_CLEARED:
                showing = now_s - dispute.called_s < REMINDER_S
            else:
                showing = on_table or (
                    dispute.search is not None and now_s - dispute.search.last_open_s < REMINDER_S
                )
            if showing:
                return dispute
        return None

    def _overrule_clearing(self) -> None:
        for index, step in reversed(list(enumerate(self._game.steps))):
            if isinstance(step.move, EndDive):
                self._game.replace(index, replace(step.move, overruled=True))
                return

    def _notice_taps(self) -> None:
        """After the players change the game, only what changes on the table from then on is a move."""
        state = self._game.state
        if _position(state) == self._known:
            return
        self._known = _position(state)
        turns = self._turns
        turns.dispute, turns.since_s = None, self._table.now_s
        self._starting.disputes.clear()
        if turns.dive and (turns.dive.search.closed or turns.dive.turn != len(state.turns)):
            turns.dive = None
        for stand in self._table.stands.values():
            stand.accounted = True
        for search in self._table.searches:
            search.judged |= search.certain


def _position(state: State) -> object:
    """What taps must change before the tracker's own picture of the game is out of date."""
    return dict(state.divers), len(state.turns), state.phase, len(state.fouls)

"""Puts the referee's questions to the players: one at a time, and never over something else."""

from collections.abc import Callable, Hashable
from functools import partial

from companion.flows.core.flow import Flow
from companion.flows.play.lost import LostTrack, WhoseTurn
from companion.flows.play.match import Match, video_name
from companion.flows.play.questions import ask
from companion.games.finding_nessie.moves import GiveTurn
from companion.games.finding_nessie.state import Phase

PATIENCE_S = 0.25
"""How soon a question that had to wait looks again for its chance."""


class Questioner:
    """A question that the players closed without an answer waits until they ask for it."""

    def __init__(self, table: Flow, match: Match) -> None:
        self._table, self._match, self._session = table, match, match.session
        self._asked: set[Hashable] = set()
        self._open: tuple[Hashable, Flow] | None = None
        self._waiting = False

    def _questions(self) -> dict[Hashable, Callable[[], Flow]]:
        """Each by its gist. A number is not enough: after second thoughts, another question may get it."""
        match, state, tracker = self._match, self._match.state, self._match.tracker
        questions: dict[Hashable, Callable[[], Flow]] = {}
        if tracker and tracker.lost and state.phase is not Phase.OVER:
            questions[LostTrack] = partial(LostTrack, match, tracker.lost)
        for each in state.questions:
            questions[each.number, each.turn, each.player, each.candidates[:1]] = partial(ask, match, each)
        if tracker and tracker.doubts_the_turn:
            questions[WhoseTurn] = partial(
                WhoseTurn, match, state.player, lambda player: match.game.play(GiveTurn(player))
            )
        return questions

    def _has_foul(self) -> bool:
        status = self._match.status
        return status is not None and status.alert is not None

    def ask_again(self) -> None:
        self._asked.clear()
        self.attend(wanted=True)

    def drop_stale(self) -> None:
        """A question goes when it is undone or answered elsewhere. It gives way to a foul, and comes back."""
        self._asked.intersection_update(self._questions())
        if self._open and self._open[1].is_open:
            gist, flow = self._open
            if gist not in self._asked or self._has_foul():
                self._asked.discard(gist)
                flow.close()

    def attend(self, wanted: bool = False) -> None:
        """A video is refereed first. Unless they are `wanted`, its questions wait until it stops."""
        if not self._table.is_open:
            return
        self.drop_stale()
        match = self._match
        watching_video = match.tracker is not None and video_name(self._session.camera_address) is not None
        due = [(gist, flow) for gist, flow in self._questions().items() if gist not in self._asked]
        if not due or (watching_video and match.state.phase is not Phase.OVER and not wanted):
            return
        if self._session.flows[-1] is self._table and not self._has_foul():
            gist, flow = due[0]
            self._asked.add(gist)
            self._open = gist, flow()
            self._session.push(self._open[1])
        self._look_again_soon()

    def _look_again_soon(self) -> None:
        def look_again() -> None:
            self._waiting = False
            self.attend()

        if not self._waiting:
            self._waiting = True
            self._session.post(look_again, PATIENCE_S)

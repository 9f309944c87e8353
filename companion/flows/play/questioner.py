"""Puts the referee's questions to the players: one at a time, and never over something else."""

from companion.flows.core.flow import Flow
from companion.flows.play.lost import LostTrack
from companion.flows.play.match import Match
from companion.flows.play.questions import Asking, ask
from companion.games.finding_nessie.state import Phase, Question

PATIENCE_S = 0.25
"""How soon a question that had to wait looks again for its chance."""


def _gist(question: Question) -> object:
    """The number is not enough: after second thoughts, the referee gives it to another question."""
    return question.number, question.turn, question.player, question.candidates[:1]


class Questioner:
    """A question that the players closed without an answer waits until they ask for it."""

    def __init__(self, table: Flow, match: Match) -> None:
        self._table, self._match, self._session = table, match, match.session
        self._asked: set[object] = set()
        self._asked_where = self._waiting = False
        self._open: Asking | LostTrack | None = None

    @property
    def _questions(self) -> tuple[Question, ...]:
        state = self._match.state
        return () if state.phase is Phase.OVER else state.questions

    def ask_again(self) -> None:
        self._asked.clear()
        self._asked_where = False
        self.attend()

    def drop_stale(self) -> None:
        """A question goes by itself when it is undone, or answered on another screen."""
        self._asked.intersection_update(map(_gist, self._questions))
        if isinstance(self._open, Asking) and _gist(self._open.question) not in self._asked:
            self._open.close()

    def attend(self) -> None:
        if not self._table.is_open:
            return
        tracker = self._match.tracker
        lost = tracker.lost if tracker and self._match.state.phase is not Phase.OVER else None
        if lost is None:
            self._asked_where = False
            if isinstance(self._open, LostTrack):
                self._open.close()
        due = [question for question in self._questions if _gist(question) not in self._asked]
        if not due and (lost is None or self._asked_where):
            return
        if self._session.flows[-1] is not self._table:
            self._look_again_soon()
            return
        if lost and not self._asked_where:
            self._asked_where, self._open = True, LostTrack(self._match, lost)
        else:
            self._asked.add(_gist(due[0]))
            self._open = ask(self._match, due[0])
        self._session.push(self._open)
        self._look_again_soon()

    def _look_again_soon(self) -> None:
        def look_again() -> None:
            self._waiting = False
            self.attend()

        if not self._waiting:
            self._waiting = True
            self._session.post(look_again, PATIENCE_S)

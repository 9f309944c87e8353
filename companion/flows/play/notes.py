"""What a game remembers during one sitting, for teaching the box and for a problem report."""

import math

from basics.labels import NOTHING
from companion.corrections import NessieGame
from companion.game import Change
from companion.games.finding_nessie.moves import Dive, Move
from companion.games.finding_nessie.state import Phase, State
from companion.household.problem_report import Correction
from companion.household.recent_frames import RecentFrames
from companion.records.events import Action
from vision.arrays import Picture
from vision.box import UNKNOWN
from vision.observation import Observation, TokenSighting

MOST_PASSED_OVER = 8
"""Tokens kept from one dive, in case the players say that one of them should have counted."""


class Notes:
    def __init__(self, game: NessieGame) -> None:
        self.recent = RecentFrames()
        self.lessons: dict[int, tuple[str, Picture]] = {}
        """What the box was taught, by the lesson's id."""
        self._game = game
        self._passed_over: dict[int, list[TokenSighting]] = {}
        """By the event that began the dive: a turn's number passes to another dive after an undo."""
        self._changes = 0
        """Up by one for each move or edit, and down by one for each undo."""
        self._corrections: list[tuple[int, Correction]] = []
        """Each with the value that `_changes` had once it was made."""
        game.listen(self._count)

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """Those that have not been undone."""
        return tuple(correction for made, correction in self._corrections if made <= self._changes)

    def correct(self, turn: int, seen: str | None, right: str | None, face: Picture | None) -> None:
        turns = self._game.state.turns
        area = turns[turn - 1].area if turn <= len(turns) else None
        self._corrections.append(
            (self._changes, Correction(self.recent.now_s, turn, area, seen, right, face))
        )

    def passed_over(self, turn: int) -> list[TokenSighting]:
        """The whole tokens that were seen in a dive and had no effect."""
        event = self._opening(turn)
        return [] if event is None else self._passed_over.get(event, [])

    def see(self, observation: Observation) -> None:
        state = self._game.state
        if state.phase is not Phase.DIVING or (event := self._opening(len(state.turns))) is None:
            return
        kept = self._passed_over.setdefault(event, [])
        for token in observation.tokens:
            no_effect = token.label in (UNKNOWN, NOTHING) and token.fully_visible and token.face is not None
            new = all(math.dist(token.center, other.center) > token.radius for other in kept)
            if no_effect and new and token.area == state.turns[-1].area:
                kept[:] = [*kept, token][-MOST_PASSED_OVER:]

    def _opening(self, turn: int) -> int | None:
        dives = (step for step in self._game.steps if isinstance(step.move, Dive))
        return next((step.event for step in dives if len(step.state.turns) == turn), None)

    def _count(self, change: Change[State, Move]) -> None:
        event = self._game.record.events[-1]
        if change.action in (Action.UNDO, Action.REDO):
            self._changes += 1 if change.action is Action.REDO else -1
        elif not event.joined and not change.revision:
            self._corrections[:] = [each for each in self._corrections if each[0] <= self._changes]
            self._changes += 1

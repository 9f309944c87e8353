"""A game of any kind that was played without the app. All that is known of it is who played and who won."""

from collections.abc import Sequence
from dataclasses import dataclass

from basics.messages import msg
from basics.shapes import Word
from companion.games.protocol import Passage, Player, RefusedError, Rules, Step, Summary
from companion.games.registry import GAMES, REPORTED

PLAYER_COUNTS = range(1, 13)


@dataclass(frozen=True)
class Report:
    game: Word
    players: tuple[Player, ...]
    winners: frozenset[int] = frozenset()
    """Indices into `players`."""


@dataclass(frozen=True)
class NoMove:
    pass


class Reported(Rules[Report, Report, NoMove]):
    key = REPORTED
    title = msg("Played without the app")
    setup_shape = Report
    move_shape = NoMove

    def start(self, setup: Report) -> Report:
        seats = range(len(setup.players))
        if setup.game not in GAMES or len(seats) not in PLAYER_COUNTS or not setup.winners <= set(seats):
            raise RefusedError("report", msg("A result needs a game, its players, and winners among them."))
        return setup

    def apply(self, state: Report, move: NoMove) -> Report:
        raise RefusedError("game-over", msg("This game was played without the app, so it has no turns."))

    def summarize(self, state: Report) -> Summary:
        unknown = (0,) * len(state.players)
        return Summary(state.players, True, tuple(sorted(state.winners)), unknown, unknown, turns=0)

    def describe(self, start: Report, steps: Sequence[Step[Report, NoMove]]) -> list[Passage]:
        return []


RULES = Reported()

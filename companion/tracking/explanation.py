"""Why each turn was decided as it was, for `nessie track --debug`. Only programmers read this."""

from collections import defaultdict
from collections.abc import Sequence

from companion.games.finding_nessie.moves import Dive, Gap, Jump
from companion.tracking.beam import Beam
from companion.tracking.clues import Clue
from companion.tracking.histories import History
from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import DiverRest

SHOWN_HISTORIES = 4


class Explanation:
    """Listens to a tracker that nobody corrects by hand."""

    def __init__(self, beam: Beam) -> None:
        self._beam = beam
        self._settled: list[tuple[Clue, list[str]]] = []
        beam.on_settled = lambda clue, histories: self._settled.append((clue, _weighing(clue, histories)))

    def by_turn(self) -> dict[int, list[str]]:
        """Each clue, how it was weighed at the time, and what it came to in the end. Turn 0 is the set-up."""
        best, turn = self._beam.histories[0], 0
        lines: dict[int, list[str]] = defaultdict(list)
        unsettled = [(clue, _weighing(clue, histories)) for clue, histories in self._beam.unsettled]
        for clue, weighing in (*self._settled, *unsettled):
            turn += sum(
                isinstance(entry.move, Dive | Jump | Gap)
                for entry in best.entries
                if entry.clue == clue.happening
            )
            lines[turn] += [
                f"{clue.happening.since_s:.1f} s: {_seen(clue)}",
                *weighing,
                f"    in the end: {_reading(clue, best)}",
            ]
        return lines


def _seen(clue: Clue) -> str:
    it = clue.happening
    if isinstance(it, OpenLid):
        tokens = [token.label or f"doubt {'/'.join(token.candidates)}" for token in it.finds.tokens]
        seen = f"tokens {tokens}; waters {it.clearing}; lifted {clue.lifted}{'; partly unseen' * it.unseen}"
        return f"area {it.area} open until {it.last_s:.1f} s, strength {clue.strength}; {seen}"
    if isinstance(it, DiverRest):
        return f"{it.color} {'put' if it.watched else 'found'} on area {it.area}, strength {clue.strength}"
    return f"lake out of sight until {it.last_s:.1f} s"


def _weighing(clue: Clue, histories: Sequence[History]) -> list[str]:
    best = histories[0].score
    return [
        f"    {history.score - best:5.1f} {_reading(clue, history)}"
        for history in histories[:SHOWN_HISTORIES]
    ]


def _reading(clue: Clue, history: History) -> str:
    moves = ", ".join(
        f"{type(entry.move).__name__}({', '.join(map(str, vars(entry.move).values()))})"
        for entry in history.entries
        if entry.clue == clue.happening
    )
    notes = "".join(
        f" [{cost.reason if cost else 'a misreading'}: {log_odds:.1f}]"
        for happening, cost, log_odds in history.notes
        if happening is clue.happening
    )
    return f"{moves or 'no move'}{notes}"

"""Why each turn was decided as it was, for `nessie track --debug`. Only programmers read this."""

from collections import defaultdict
from collections.abc import Sequence

from companion.games.finding_nessie.moves import Dive, Gap, Jump
from companion.tracking.beam import Beam
from companion.tracking.clues import Arrival, Clue, Opening
from companion.tracking.histories import History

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
                isinstance(entry.move, Dive | Jump | Gap) for entry in best.entries if entry.clue == clue.key
            )
            lines[turn] += [
                f"{clue.time_s:.1f} s: {_seen(clue)}",
                *weighing,
                f"    in the end: {_reading(clue, best)}",
            ]
        return lines


def _seen(clue: Clue) -> str:
    if isinstance(clue, Opening):
        tokens = [token.label or f"doubt {'/'.join(token.candidates)}" for token in clue.tokens]
        lifted = {color: round(sureness, 1) for color, sureness in clue.lifted}
        until = "" if clue.ended_s is None else f" until {clue.ended_s:.1f} s"
        return (
            f"area {clue.area} open{until}, strength {clue.strength}; tokens {tokens}; waters {clue.waters}; "
            f"lifted {lifted}{'; partly unseen' * clue.unseen}"
        )
    if isinstance(clue, Arrival):
        how = "put" if clue.watched else "found"
        aside = "" if clue.in_middle else "; off center"
        return f"{clue.color} {how} on area {clue.area}, strength {clue.strength}{aside}"
    divers = f"divers {dict(clue.places)}; shifted {dict(clue.shifted)}"
    return f"lake out of sight until {clue.ended_s:.1f} s; {divers}"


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
        if entry.clue == clue.key
    )
    notes = "".join(
        f" [{note.reason}: {note.log_odds:.1f}]" for note in history.notes if note.clue == clue.key
    )
    return f"{moves or 'no move'}{notes}"

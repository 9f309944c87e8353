"""A game of Finding Nessie as the JSON that `track`, `replay` and `demo` print."""

from dataclasses import asdict
from typing import Any

from companion.games.finding_nessie.state import State


def game_json(state: State) -> dict[str, Any]:
    setup = state.setup
    return {
        "players": [{"color": color, "name": setup.name(color)} for color in setup.colors],
        "turns": [{**asdict(turn), "found": sorted(set(turn.found))} for turn in state.turns],
        "fouls": [asdict(foul) for foul in state.fouls],
        "questions": [asdict(question) for question in state.questions],
        "tiles": {color: sorted(state.tile(color)) for color in setup.colors},
        "winner": state.winner,
        "winners": list(state.winners),
    }

"""Prints a game for `track`, `replay` and `demo`."""

from dataclasses import asdict
from typing import Any

from basics.wording import one_line
from companion.cli.terminal import say, say_json
from companion.game import Game
from companion.games.finding_nessie.state import State
from companion.tracking.report import game_json


def print_game(game: Game[Any, Any, Any], as_json: bool) -> None:
    if as_json:
        say_json({"id": game.id, "game": game.rules.key, **_as_json(game)})
        return
    summary = game.summary
    names = [one_line(player.name or player.color) for player in summary.players]
    say(f"{game.rules.title}: {', '.join(names)}\n")
    for passage in game.describe():
        say(f"{passage.turn or '':>4}  {one_line(passage.text)}")
    say("")
    for name, score in zip(names, summary.scores, strict=False):
        say(f"{name}: {score}{' of 6 parts' if isinstance(game.state, State) else ''}")
    winners = " and ".join(names[index] for index in summary.winners)
    say(f"Winner: {winners or 'nobody'}" if summary.finished else "The game is not finished.")


def _as_json(game: Game[Any, Any, Any]) -> dict[str, Any]:
    if isinstance(game.state, State):
        return game_json(game.state)
    return {**asdict(game.summary), "story": [passage.text for passage in game.describe()]}

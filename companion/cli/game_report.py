"""Prints a game for `track`, `replay` and `demo`."""

from dataclasses import asdict
from typing import Any

from basics.messages import listed, msg
from basics.wording import one_line
from companion.cli.terminal import in_words, say, say_json
from companion.game import Game
from companion.games.colors import player_name
from companion.games.finding_nessie.state import State
from companion.tracking.report import game_json


def print_game(game: Game[Any, Any, Any], as_json: bool) -> None:
    if as_json:
        say_json({"id": game.id, "game": game.rules.key, **_as_json(game)})
        return
    summary = game.summary
    names = [one_line(in_words(player_name(player.name, player.color))) for player in summary.players]
    say(f"{in_words(game.rules.title)}: {', '.join(names)}\n")
    for passage in game.describe():
        say(f"{passage.turn or '':>4}  {one_line(in_words(passage.text))}")
    say("")
    for name, score in zip(names, summary.scores, strict=False):
        parts = msg("{name}: {count} of 6 parts", name=name, count=score)
        say(parts if isinstance(game.state, State) else f"{name}: {score}")
    if not summary.finished:
        say(msg("The game is not finished."))
    elif summary.winners:
        say(msg("Winner: {names}", names=listed(names[index] for index in summary.winners)))
    else:
        say(msg("Winner: nobody"))


def _as_json(game: Game[Any, Any, Any]) -> dict[str, Any]:
    if isinstance(game.state, State):
        return game_json(game.state)
    return {**asdict(game.summary), "story": [passage.text for passage in game.describe()]}

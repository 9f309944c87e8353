"""The house games: once with plain names for the docs, then with long ones in several scripts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.protocol import Player
from companion.library.library import Library
from tools import sample_games
from tools.driver.driver import Driver
from tools.driver.nessie import drag_to_the_end
from tools.screenshots import Figure


def _fill(players: Sequence[Player]) -> None:
    library = Library()
    for game in library.games():
        library.delete(game.id)
    for record in (sample_games.nessie_record(seed, players) for seed in (0, 1, 2, 3, 4, 5, 9)):
        library.add(record, sample_games.pictures_for(record))
    unfinished = sample_games.nessie_record(6, players)
    library.add(replace(unfinished, events=unfinished.events[:40]))
    library.add(sample_games.yakatabune_record(7, players[:2]))
    library.add(sample_games.true_identity_record(8, players))


def _open_game(ui: Driver, index: int) -> None:
    games = Library().games()
    ui.go_home()
    ui.open("history")
    ui.tap(games[index].verdict, [game.verdict for game in games[:index]].count(games[index].verdict))


def _replay_to_the_end(ui: Driver) -> None:
    ui.tap("Replay")
    drag_to_the_end(ui)


def scenes(ui: Driver) -> Iterator[Figure | str]:
    ui.open("history")
    yield "history-empty"
    _fill(sample_games.PLAYERS)
    ui.go_home()
    ui.open("history")
    yield Figure("history")
    ui.tap("Winners")
    yield Figure("history-winners")
    yield from _with_long_names(ui)


def _with_long_names(ui: Driver) -> Iterator[str]:
    _fill(sample_games.LONG_NAMES)
    _open_game(ui, 0)
    yield "history-game"
    ui.tap("Delete")
    yield "history-delete"
    ui.tap("Keep")
    ui.tap("Send this game")
    yield "history-send"
    ui.press_back()
    _replay_to_the_end(ui)
    yield "history-replay-long"
    ui.tap("Finds and fouls")
    yield "history-moments"
    for index, name in enumerate(("true-identity", "yakatabune", "unfinished"), 1):
        _open_game(ui, index)
        yield f"history-game-{name}"
        _replay_to_the_end(ui)
        yield f"history-replay-{name}"
    ui.go_home()
    ui.open("history")
    for tab in ("Games", "Winners", "Files", "Players"):
        ui.tap(tab)
        yield f"history-{tab.lower()}-long"
    ui.tap(sample_games.LONG_NAMES[0].name)
    yield "history-player"
    ui.press_back()
    ui.tap("Add a game")
    yield "history-add"

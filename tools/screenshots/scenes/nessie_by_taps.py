"""Finding Nessie by taps: once for the guide, and once with the longest names, to check the layout."""

from collections.abc import Iterator, Sequence

from companion.games.finding_nessie.moves import Ask, Doubt
from tools.driver.driver import Driver
from tools.driver.nessie import (
    dive,
    name_players,
    place_divers,
    play_move,
    state,
    tap_area,
    tap_player,
    tap_square,
)
from tools.screenshots import Figure

LONG_NAMES = (
    "Player 1 with a very long name indeed",
    "W" * 40,
    "プレイヤー三番プレイヤー三番",
    "اللاعب الرابع",
)


def scenes(ui: Driver) -> Iterator[Figure | str]:
    yield from (scene for scene in _game(ui, ["", "", ""]) if isinstance(scene, Figure))
    for scene in _game(ui, LONG_NAMES):
        yield f"long-{scene.name if isinstance(scene, Figure) else scene}"


def _game(ui: Driver, names: Sequence[str]) -> Iterator[Figure | str]:
    yield from _set_up(ui, names)
    yield "placing"
    place_divers(ui)
    dive(ui, "Part 1", "Part 5")
    dive(ui, "Lucky fish", "Part 3")
    yield Figure("taps-map")
    tap_area(ui, state(ui).divers[state(ui).setup.colors[0]] or 0)
    yield "refused"
    ui.tap("OK")
    dive(ui, close=False)
    yield "taps-dive"
    ui.tap("Part 2")
    yield Figure("photo-moment")
    ui.tap("Skip")
    play_move(ui, Ask(state(ui).next_question, Doubt.UNSEEN_DIVE))
    yield "missed-dive"
    ui.tap("Nothing")
    ui.tap("Close lid")
    yield from _fix(ui)
    yield from _scoreboard(ui)
    dive(ui, *(f"Part {number}" for number in range(1, 7)), close=False)
    yield Figure("winner")
    ui.tap("Home")


def _set_up(ui: Driver, names: Sequence[str]) -> Iterator[Figure | str]:
    ui.tap("New game")
    name_players(ui, names)
    yield Figure("new-game")
    for button, scene in (
        ("Color of player 1", "colors"),
        ("More for player 1", "seat"),
        ("Box", "box-menu"),
    ):
        ui.tap(button)
        yield scene
        ui.press_back()
    ui.tap("House rules")
    yield Figure("house-rules")
    ui.press_back()
    ui.tap("Nessie's parts")
    yield "own-parts"
    ui.press_back()
    ui.tap("Box")
    ui.tap("Lay out a lake by hand")
    yield "hand-lake"
    ui.press_back()
    ui.tap("Print cards")
    yield "save-file"
    ui.press_back()
    ui.tap("By taps")


def _scoreboard(ui: Driver) -> Iterator[Figure | str]:
    first = state(ui).playing[0]
    tap_player(ui, first)
    yield Figure("player")
    ui.press_back()
    tap_square(ui, first, "part-2")
    yield Figure("give-part")
    ui.press_back()


def _fix(ui: Driver) -> Iterator[Figure | str]:
    ui.tap("Menu")
    yield "menu"
    ui.tap("Fix something")
    yield "fix"
    ui.tap("Turn 1")
    yield Figure("fix-turn")
    for button, scene in (
        ("Add a find", "add-find"),
        ("Another player", "who"),
        ("Another area", "where"),
        ("Add a foul", "add-foul"),
    ):
        ui.tap(button)
        yield scene
        ui.press_back()
    ui.press_back()
    ui.press_back()

"""Yakatabune: a turn with nothing prepared, then the example edition with long names."""

from collections.abc import Iterable, Iterator

from companion.flows.yakatabune.play import Yakatabune
from companion.games.protocol import Player
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.moves import DrawProgram, EndTurn, Place
from companion.games.yakatabune.setup import Setup
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.screenshots import Figure

_OPENING = (0, 0, 2, 1, 0, 3, 4, 6, 2, 6)
"""Columns: ten turns that score two boats."""


def _tap(ui: Driver, *names: str) -> None:
    """A name with a comma between numbers is a spot on the river."""
    for name in names:
        ui.tap_region(name) if name[1:2] == "," else ui.tap(name)


_UNPREPARED = {
    "setup": ["Yakatabune"],
    "house-rules": ["House rules"],
    "place": ["Done", "Start"],
    "value": ["2,0"],
    "which-effect": ["4"],
    "answer": ["shift"],
    "limit": ["Shift"],
    "targets": ["2", "5"],
    "shift": ["My cards", "2,-1"],
    "programs": ["2,-2"],
    "bonus": ["Play a program", "3", "2"],
    "spots": ["Choose from a list"],
    "applause": ["Cancel", "End the turn"],
    "remembered": ["OK", "3,0"],
    "which-boat": ["4 shift", "Draw a program", "End the turn"],
    "cards": ["Back", "Leave", "Yakatabune", "See and edit your cards"],
    "card": ["A"],
    "new-program": ["Cancel", "Add a program"],
    "space": ["3", "1", "2,1"],
    "pattern": ["Face up", "3,1", "A certain value", "4"],
}
"""Each scene, and the taps that lead to it."""


def _unprepared(ui: Driver) -> Iterator[str]:
    for scene, taps in _UNPREPARED.items():
        _tap(ui, *taps)
        yield f"yakatabune-{scene}"


def _turns(ui: Driver, page: Yakatabune, columns: Iterable[int]) -> None:
    """Plays plain turns without tapping them."""
    game = page.game
    for column in columns:
        fireworks = game.state.unplayed_fireworks()
        firework = fireworks[3 * game.state.turns % len(fireworks)]
        for move in (Place(column, firework), DrawProgram(), EndTurn()):
            game.play(move)
    ui.act(page.forget_taps)


def _example(ui: Driver, *names: str) -> Yakatabune:
    players = tuple(map(Player, names, ("orange", "green")))
    ui.open(page := Yakatabune.begin(ui.app.session, Setup(players, parse_edition(example_text()))))
    return page


def _with_long_names(ui: Driver) -> Iterator[str]:
    page = _example(ui, "The orange player, with a very long name", "緑のプレイヤー, also with a long name")
    ui.tap("Heron")
    yield "yakatabune-boats"
    ui.tap("They lie in this order")
    _turns(ui, page, _OPENING)
    ui.tap_region("3,0")
    yield "yakatabune-firework"
    ui.tap("2 shift")
    yield "yakatabune-effect"
    ui.tap("Draw a program")
    ui.tap("Play a program")
    yield "yakatabune-program"
    ui.tap("Silver Bridge")
    ui.tap("End the turn")
    ui.tap("More")
    yield "yakatabune-menu"
    ui.tap("House rules")
    yield "yakatabune-rules-in-force"
    ui.tap("Done")
    _turns(ui, page, (3, 3, 4))
    yield "yakatabune-over"
    ui.tap("Replay")
    yield "yakatabune-replay"


def scenes(ui: Driver) -> Iterator[Figure | str]:
    yield from _unprepared(ui)
    yield from _with_long_names(ui)
    page = _example(ui, "Orange", "Green")
    ui.tap("They lie in this order")
    _turns(ui, page, _OPENING)
    ui.tap_region("3,0")
    yield Figure("yakatabune-river", TABLET)

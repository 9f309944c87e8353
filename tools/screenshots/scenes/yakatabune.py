"""Yakatabune: a turn with nothing prepared, then the example edition with long names."""

from collections.abc import Iterable, Iterator

from companion.app.yakatabune.play import PlayPage
from companion.app.yakatabune.river import RiverView
from companion.games.protocol import Player
from companion.games.yakatabune import RULES
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.moves import DrawProgram, EndTurn, Place
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.setup import Setup
from companion.library.library import Library
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.screenshots import Figure

_OPENING = (0, 0, 2, 1, 0, 3, 4, 6, 2, 6)
"""Columns: ten turns that score two boats."""


def tap_spot(ui: Driver, spot: Spot) -> None:
    (river,) = ui.all(RiverView)
    ui.tap(river, at=river.place_of(spot))


def _unprepared(ui: Driver) -> Iterator[str]:
    ui.tap("Yakatabune")
    yield "yakatabune-setup"
    ui.tap("House rules")
    yield "yakatabune-house-rules"
    ui.tap("Done")
    ui.tap("Start")
    yield "yakatabune-place"
    tap_spot(ui, Spot(2, 1))
    yield "yakatabune-value"
    ui.tap("4")
    yield "yakatabune-answer"
    ui.tap("Shift")
    ui.tap("My cards")
    yield "yakatabune-targets"
    ui.tap("OK")
    tap_spot(ui, Spot(2, -1))
    yield "yakatabune-shift"
    tap_spot(ui, Spot(2, -2))
    yield "yakatabune-programs"
    for name in ("Play a program", "3", "2"):
        ui.tap(name)
    yield "yakatabune-bonus"
    ui.tap("End the turn")
    yield "yakatabune-limit"
    ui.tap("2")
    ui.tap("5")
    yield "yakatabune-applause"
    ui.tap("OK")


def _turns(ui: Driver, page: PlayPage, columns: Iterable[int]) -> None:
    """Plays plain turns without tapping them."""
    game = page.game
    for column in columns:
        fireworks = game.state.unplayed_fireworks()
        firework = fireworks[3 * game.state.turns % len(fireworks)]
        for move in (Place(column, firework), DrawProgram(), EndTurn()):
            game.play(move)
    page.refresh()
    ui.settle()


def _example(ui: Driver, *names: str) -> PlayPage:
    players = tuple(map(Player, names, ("orange", "green")))
    ui.open(page := PlayPage(Library().start(RULES, Setup(players, parse_edition(example_text())))))
    return page


def _with_long_names(ui: Driver) -> Iterator[str]:
    page = _example(ui, "The orange player, with a very long name", "緑のプレイヤー, also with a long name")
    ui.tap("Heron")
    yield "yakatabune-boats"
    ui.tap("They lie in this order")
    _turns(ui, page, _OPENING)
    tap_spot(ui, Spot(3, 2))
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
    ui.tap("Last turn")
    yield "yakatabune-replay"


def scenes(ui: Driver) -> Iterator[Figure | str]:
    yield from _unprepared(ui)
    yield from _with_long_names(ui)
    page = _example(ui, "Orange", "Green")
    ui.tap("They lie in this order")
    _turns(ui, page, _OPENING)
    tap_spot(ui, Spot(3, 2))
    yield Figure("yakatabune-river", TABLET)

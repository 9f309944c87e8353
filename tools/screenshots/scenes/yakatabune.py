"""Yakatabune: a turn with nothing prepared, then the example edition with long names."""

from collections.abc import Iterator

from companion.app.yakatabune.play import PlayPage
from companion.app.yakatabune.river import RiverView
from companion.games.protocol import Player
from companion.games.yakatabune import RULES
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.moves import DrawProgram, EndTurn, Place
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.setup import Setup
from companion.library.library import Library
from tools.driver.driver import Driver
from tools.screenshots import Figure


def tap_spot(ui: Driver, spot: Spot) -> None:
    (river,) = ui.all(RiverView)
    ui.tap(river, at=river.place_of(spot))


def _unprepared(ui: Driver) -> Iterator[Figure | str]:
    ui.tap("Yakatabune")
    yield "yakatabune-setup"
    ui.tap("House rules")
    yield "yakatabune-house-rules"
    ui.tap("Done")
    ui.tap("Start")
    yield "yakatabune-place"
    tap_spot(ui, Spot(2, 1))
    yield Figure("yakatabune-value")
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


def _example(ui: Driver, names: tuple[str, str], tag: str) -> Iterator[str]:
    players = Player(names[0], "orange"), Player(names[1], "green")
    game = Library().start(RULES, Setup(players, parse_edition(example_text())))
    ui.open(page := PlayPage(game))
    ui.tap("Heron")
    yield f"{tag}-boats"
    ui.tap("They lie in this order")
    for turn, column in enumerate((0, 0, 2, 1, 0, 3, 4, 6, 2, 6, 1, 3, 3, 4)):
        fireworks = game.state.unplayed_fireworks()
        for move in (Place(column, fireworks[turn * 3 % len(fireworks)]), DrawProgram(), EndTurn()):
            if not game.summary.finished and (turn < 10 or tag == "long"):
                game.play(move)
        if turn == 9:
            page.refresh()
            ui.settle()
            tap_spot(ui, Spot(3, 2))
            yield f"{tag}-firework"
            ui.tap("2 shift")
            ui.tap("Shift")
            yield f"{tag}-effect"
            ui.tap("Cancel")
            ui.tap("Draw a program")
            ui.tap("Play a program")
            yield f"{tag}-program"
            ui.tap("Silver Bridge")
            ui.tap("End the turn")
            while ui.app.dialogs:
                ui.tap("OK")
            if tag != "long":
                return
    page.refresh()
    ui.settle()
    yield f"{tag}-over"
    ui.tap("Replay")
    ui.tap("Last turn")
    yield f"{tag}-replay"


def scenes(ui: Driver) -> Iterator[Figure | str]:
    yield from _unprepared(ui)
    yield from _example(
        ui, ("The orange player, with a very long name", "緑のプレイヤー, also with a long name"), "long"
    )

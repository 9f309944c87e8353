import random

import pytest

from companion.app import theme
from companion.app.yakatabune.river import RiverView
from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import BoatFace, Firework, Target
from companion.games.yakatabune.moves import (
    DrawProgram,
    EndTurn,
    Flip,
    MoorBoats,
    Place,
    PlayProgram,
    Shift,
    Swap,
    TellBoat,
)
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.state import Phase
from companion.library.library import Library
from tests.games.yakatabune.playing import EXAMPLE, legal_move
from tools.driver import PHONE, PHONE_SIDEWAYS
from tools.screenshots.scenes.yakatabune import tap_spot

TARGET_KEYS = {Target.OWN: "My cards", Target.RIVAL: "My rival's", Target.BOATS: "The boats"}


def touch_taps(state, move):
    spots = list(vars(move).values())
    return spots if state.phase is Phase.PROGRAMS else [type(move).__name__, *spots]


def taps_for(state, move):
    """The buttons and spots with which a player enters a move."""
    edition = state.setup.edition
    match move:
        case MoorBoats(names):
            return names
        case Place(column, firework):
            return Spot(column, 0), f"{firework.value} {firework.effect}" if edition else firework.value
        case TellBoat(targets=()):
            return (move.limit or move.awe,)
        case TellBoat():
            return "Flip", *(TARGET_KEYS[target] for target in move.targets), "OK", "Cancel"
        case Swap() | Shift() | Flip():
            return touch_taps(state, move)
        case DrawProgram(last):
            return ("Draw the last one" if last else "Draw a program",)
        case PlayProgram(program):
            return "Play a program", *((program.name,) if edition else (program.awe, program.shifts))
        case EndTurn():
            return ("End the turn",)


def tap(ui, *taps):
    for each in taps:
        if isinstance(each, Spot):
            tap_spot(ui, each)
        else:
            ui.tap(str(each))


@pytest.mark.parametrize(("cards", "seed"), [("Ask as we play", 189), (EXAMPLE.name, 386)])
def test_a_game_is_played_to_its_end_and_replayed_from_the_library(ui, cards, seed):
    tap(ui, "Yakatabune", cards, "Start")
    chance, state, kinds = random.Random(seed), ui.app.page.state, set()
    while state.phase is not Phase.OVER:
        move = legal_move(state, chance)
        tap(ui, *taps_for(state, move))
        state = RULES.apply(state, move)
        assert ui.app.page.state == state, move
        kinds.add(type(move))
        if ui.app.dialogs:
            assert ui.sees("applauds")
            ui.tap("OK")
    assert kinds >= {Place, Swap, Shift, Flip, DrawProgram, PlayProgram, EndTurn}
    (winner,) = state.winners
    assert ui.sees(f"{state.name(winner)} wins!")
    ui.check_layout()

    ui.restart()
    (listing,) = Library().games()
    assert [player.score for player in listing.players] == [state.awe(0), state.awe(1)]
    tap(ui, "House games", listing.verdict, "Replay", "Next")
    assert ui.all(RiverView)[0].state.turns <= 2
    ui.tap("Last turn")
    assert ui.all(RiverView)[0].state == state


def test_only_legal_targets_are_lit_and_others_do_nothing(ui):
    tap(ui, "Yakatabune", "Start", Spot(0, 0), 3, "Flip", "My rival's", "OK")
    assert set(ui.all(RiverView)[0].invitation.lit) == {Spot(column, 1) for column in (0, 1, 3, 5)}
    tap(ui, Spot(0, -1), Spot(3, 0))
    assert ui.app.page.state.phase is Phase.ANSWERING
    tap(ui, "The boat shows something else", "My cards", "OK", Spot(0, -1))
    assert ui.app.page.state.total(1, 0) == 0


def test_a_game_resumes_in_the_middle_of_a_turn_and_can_be_undone(ui):
    tap(ui, "Yakatabune", "Start", Spot(1, 0), Spot(2, 0), "Other numbers", 12)
    ui.restart()
    ui.tap("Resume")
    assert ui.sees("Blue, use its effect or draw a program.")
    assert ui.app.page.state.total(0, 2) == 12
    ui.tap("Swap")
    ui.press_back()
    ui.tap("Undo")
    assert ui.sees("Red, play a firework.")


def test_a_limit_told_wrongly_can_be_changed_later(ui):
    tap(ui, "Yakatabune", "Start", Spot(0, 0), 3, "Draw a program", "End the turn", 9)
    tap(ui, "More", "Change a boat's limit", Spot(0, 0), 4)
    assert ui.app.page.state.face(0) == BoatFace(limit=4)
    assert ui.sees("Blue, play a firework.")


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_the_cards_of_a_deep_river_are_full_targets(ui, size):
    ui.resize(size)
    tap(ui, "Yakatabune", "Start")
    game = ui.app.page.game
    for move in (Place(0, Firework(2)), DrawProgram(), EndTurn(), TellBoat(0, limit=12)):
        game.play(move)
    for move in (Place(0, Firework(2)), DrawProgram(), EndTurn()) * 6:
        game.play(move)
    ui.app.page.refresh()
    ui.settle()
    tap(ui, Spot(0, 0), 3, "Flip", "My cards", "My rival's", "OK")
    (river,) = ui.all(RiverView)
    (left, top), (right, bottom) = river.place_of(Spot(0, 1)), river.place_of(Spot(1, 2))
    assert round(min(right - left, top - bottom), 3) >= theme.TARGET
    farthest = max(river.invitation.lit, key=lambda spot: abs(spot.row))
    tap(ui, farthest)
    assert not game.state.river.cards[farthest].face_up

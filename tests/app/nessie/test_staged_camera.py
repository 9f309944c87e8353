"""The referee's prompts in the real app, with an imagined table in place of vision."""

from functools import partial

import pytest

from companion.app.nessie.drawers import Table
from companion.app.nessie.lake import WatchedLake
from companion.app.widgets import Scroll, Text
from tests.flows.play.staging import stage_game
from tools.driver import PHONE, PHONE_SIDEWAYS, SMALL_WINDOW, TABLET, WINDOW
from tools.driver.nessie import dive, place_divers, state, tap_area


@pytest.fixture
def staged(ui, monkeypatch):
    return partial(stage_game, ui.app.session, lambda: None, monkeypatch)


def test_a_fouls_picture_is_beside_the_live_view_and_the_foul_can_be_withdrawn(ui, staged):
    staged().stand("red", 4, rest_s=2.5)
    ui.settle()
    for size in (TABLET, PHONE_SIDEWAYS, PHONE):
        ui.resize(size)
        assert not ui.all(Table)[0].banner.evidence.collide_widget(ui.all(WatchedLake)[0])
    assert not ui.all(Table)[0].block.splash
    ui.check_layout()
    ui.tap("No foul")
    assert not state(ui).fouls and not ui.sees("That spot is taken")


@pytest.mark.parametrize("size", [SMALL_WINDOW, WINDOW])
def test_a_fouls_words_have_room_in_a_window(ui, staged, size):
    staged(3).stand("red", 4, rest_s=2.5)
    ui.settle()
    ui.resize(size)
    (words,) = (text for text in ui.all(Text) if "another diver" in text.text)
    assert words.width > words.natural_width / 3 and not ui.faults()


def test_all_four_kind_words_show_in_a_window(ui):
    for name in ("New game", "Add a player", "Add a player", "By taps"):
        ui.tap(name)
    place_divers(ui)
    dive(ui, *(f"Part {number}" for number in range(1, 7)), close=False)
    for size in (SMALL_WINDOW, WINDOW, TABLET):
        ui.resize(size)
        assert not ui.all(Scroll)[0].do_scroll_y and not ui.faults()


def test_the_players_begin_although_the_table_is_not_reset(ui, staged):
    stage = staged(starts={"red": 6, "blue": 4})
    ui.settle()
    assert ui.sees("stand every diver at the edge")
    ui.check_layout()
    ui.tap("Start anyway")
    stage.dive("red", 6, "part-1")
    assert state(ui).tile("red") == {"part-1"}


def test_the_colors_on_the_table_are_taken_over(ui, staged):
    stage = staged(starts={"red": 1})
    stage.strangers["green"] = 4
    stage.wait(2)
    ui.settle()
    ui.check_layout()
    ui.tap("Use these colors")
    assert state(ui).playing == ("red", "green")


def test_the_players_tell_a_lost_referee_where_things_stand(ui, staged):
    stage = staged(3)
    for color in ("red", "blue", "green", *("red", "blue") * 3):
        stage.dive(color, stage.divers[color], "nothing")
    ui.settle()
    ui.check_layout()
    ui.tap("Blue")
    tap_area(ui, 8)
    ui.tap("They stand there")
    ui.check_layout()
    ui.tap("Green")
    while state(ui).questions:
        ui.wait_until(lambda: ui.sees("What was found?"))
        ui.tap("Nothing")
    assert ui.sees("Green's turn") and state(ui).divers["blue"] == 8


def test_the_questions_after_a_gap_fit_the_screen(ui, staged):
    stage = staged(4)
    stage.covered = True
    for color in stage.state.playing:
        stage.dive(color, stage.divers[color])
    stage.covered = False
    stage.wait(5)
    for turn in range(1, 5):
        ui.wait_until(partial(ui.sees, f"Turn {turn}, your latest."))
        if turn == 1:
            ui.check_layout()
        ui.tap("Nothing")
        stage.wait(0.3)
    ui.wait_until(lambda: ui.sees("Whose turn is it?"))
    ui.check_layout()

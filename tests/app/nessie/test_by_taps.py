import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from basics.errors import InputError
from companion.cameras.feed import Feed
from companion.flows.core.figure import Figure
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Ask, Doubt, FoulKind
from companion.games.finding_nessie.setup import PARTS, LakeArea, Setup
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import Player
from companion.library.library import Library
from tools.driver.figures import icons_in, lakes, parts_on, pictures_in
from tools.driver.nessie import (
    dive,
    match,
    name_players,
    only_camera,
    place_divers,
    play_move,
    state,
    tap_area,
)

PLAY_THEN_DIE = """
import os
from tools.driver.driver import Driver
from tools.driver.nessie import dive, place_divers

ui = Driver()
ui.tap("New game")
ui.tap("By taps")
place_divers(ui)
dive(ui, "Part 4")
dive(ui, "Lucky fish", "Part 2", close=False)
os._exit(9)
"""


@pytest.fixture
def playing(ui):
    """Red and Yellow stand on the sample lake, and it is Red's turn."""
    ui.tap("New game")
    ui.tap("By taps")
    place_divers(ui)
    return ui


def test_a_whole_game_on_a_lake_laid_out_by_hand(ui, heard):
    ui.tap("New game")
    name_players(ui, ["Player 1", "[b]Player 2[/b]"])
    ui.tap("More for player 2")
    ui.tap("Starts")
    ui.tap("Box")
    ui.tap("Lay out a lake by hand")
    ui.tap("Use this lake")
    assert ui.find("By camera").disabled
    ui.tap("By taps")
    place_divers(ui)
    assert ui.sees("[b]Player 2[/b]'s turn")
    dive(ui, "Part 1", "Lucky fish")
    assert ui.sees("goes again")
    dive(ui, "Look-alike", "Part 1", "Part 2", "Lucky fish")
    assert ui.sees("Player 1's turn")
    tap_area(ui, state(ui).jump_areas[-1])
    dive(ui, "Part 3", "Part 4", "Part 5", "Part 6", close=False)

    assert ui.sees("[b]Player 2[/b] wins!")
    assert parts_on(ui.blocks(Figure)) == [set(PARTS), set(), set(PARTS)]
    assert {"turn-1", "turn-2", "dive", "jump", "photo", "again", "lucky", "so-close", "win"} == set(heard)
    assert [winner.name for winner in Library().games()[0].winners] == ["[b]Player 2[/b]"]
    ui.tap("Undo")
    assert ui.sees("dives")
    ui.tap("Redo")
    ui.tap("Home")
    assert not ui.sees("Resume")


def test_four_long_names_fit(ui):
    ui.tap("New game")
    name_players(ui, ["W" * 39 + str(number) for number in range(4)])
    ui.check_layout()
    ui.tap("By taps")
    ui.check_layout()
    place_divers(ui)
    dive(ui, close=False)
    ui.tap("Part 1")
    ui.check_layout()


def test_a_forced_quit_in_the_middle_of_a_dive_loses_nothing(ui):
    killed = subprocess.run([sys.executable, "-c", PLAY_THEN_DIE], cwd=Path(__file__).parents[3], check=False)
    assert killed.returncode == 9
    ui.restart()
    ui.tap("Resume")
    assert ui.sees("Yellow dives")
    assert parts_on(ui.blocks(Figure)) == [{"part-4"}, {"part-2"}]
    assert match(ui).box.name == "Sample box"
    ui.tap("Close lid")
    assert ui.sees("Yellow goes again")


def test_an_occupied_area_is_refused_until_the_players_allow_it(playing):
    ui, before = playing, state(playing)
    tap_area(ui, before.divers["yellow"])
    assert ui.sees("another diver is already there")
    ui.tap("OK")
    assert state(ui) == before
    tap_area(ui, before.divers["yellow"])
    ui.tap("Allow it")
    assert (state(ui).fouls[0].kind, state(ui).fouls[0].overruled) == (FoulKind.OCCUPIED_AREA, True)


def test_fixing_an_earlier_turn_keeps_and_flags_later_ones_and_never_says_where(playing):
    ui = playing
    dive(ui, "Lucky fish")
    dive(ui, "Part 3")
    ui.tap("Fix")
    ui.tap("Turn 1")
    assert not ui.sees("at area")
    ui.tap("Another area")
    marks = lakes(ui.blocks(Figure))[0].regions.values()
    assert {(*icons_in(mark), *pictures_in(mark)) for mark in marks} == {("tap",), ("heart",), ("star",)}
    ui.press_back()
    ui.tap("Add a find")
    ui.tap("Part 6")
    ui.tap("Lucky fish")
    ui.tap("Remove this find")
    ui.press_back()
    assert ui.sees("No longer fits")
    assert state(ui).tile("red") == {"part-3", "part-6"}
    ui.tap("Turn 2")
    ui.tap("It never happened")
    ui.tap("Take it out")
    assert not ui.sees("No longer fits")
    assert state(ui).tile("red") == {"part-6"}


def test_a_diver_can_be_moved_and_a_dive_turned_into_a_jump(playing):
    ui = playing
    far, other = state(ui).jump_areas[-2:]
    dive(ui, "Part 1")
    ui.tap("Fix")
    ui.tap("Move a diver")
    ui.tap("Yellow")
    tap_area(ui, far)
    ui.tap("Turn 1")
    ui.tap("Another area")
    tap_area(ui, other)
    ui.tap("Allow it")
    ui.tap("It was a jump")
    assert state(ui).divers == {"red": other, "yellow": far}
    assert not state(ui).turns[0].dived
    assert not state(ui).tile("red")


def test_a_doubtful_token_is_one_tap_and_a_missed_dive_can_wait(playing, heard):
    ui = playing
    dive(ui, close=False)
    play_move(ui, Ask(1, Doubt.TOKEN, ("part-2", "lookalike")))
    ui.settle()
    ui.check_layout()
    ui.tap("Part 2")
    assert state(ui).tile("red") == {"part-2"}
    play_move(ui, Ask(2, Doubt.UNSEEN_DIVE))
    ui.settle()
    ui.tap("Later")
    ui.tap("Close lid")
    ui.tap("Question")
    for name in ("Part 5", "Lucky fish", "That's all"):
        ui.tap(name)
    assert state(ui).tile("red") == {"part-2", "part-5"}
    assert ui.sees("Red goes again")
    assert heard.count("question") == 3


def test_a_double_tap_on_an_area_awards_nothing(playing):
    dive(playing, close=False)
    playing.drag(playing.find("Part 1"), (), double=True)
    assert not state(playing).tile("red")


def test_the_lake_laid_out_by_hand_is_offered_again(ui):
    lake = tuple(
        LakeArea(n, (100.0 * n, 300.0), frozenset({n - 1, n + 1} & {1, 2, 3, 4}), True) for n in range(1, 5)
    )
    Library().start(RULES, Setup((Player("Red", "red"), Player("Blue", "blue")), lake))
    for name in ("New game", "Box", "Lay out a lake by hand", "Use this lake", "Go on", "By taps"):
        ui.tap(name)
    assert state(ui).setup.lake == lake


def test_a_move_that_cannot_be_saved_is_explained_and_saved_later(playing, monkeypatch):
    def full(*_):
        raise InputError("library.sqlite3: the disk is full.")

    before, game = state(playing), match(playing).game
    with monkeypatch.context() as patch:
        patch.setattr(Library, "write", full)
        dive(playing, close=False)
        assert playing.sees("the disk is full")
        playing.tap("OK")
        assert playing.sees("Not saved")
        assert Library().resume(game.id).state == before
    playing.wait(6)
    playing.settle()
    assert not playing.sees("Not saved")
    assert Library().resume(game.id).state == state(playing) != before


def test_mute_silences_the_game(playing, heard):
    playing.tap("Mute")
    dive(playing, "Part 1", close=False)
    assert state(playing).phase is Phase.DIVING
    assert heard == []


def test_a_printed_card_seats_its_player(ui, tmp_path):
    ui.tap("New game")
    name_players(ui, ["Player 1", "プレイヤー2", "Player 3"])
    printed = ui.app.session.page.line_up.players
    ui.tap("Print cards")
    ui.choose_file(tmp_path / "cards.png")
    ui.press_back()
    now = [0.0]
    sheet, feed = cv2.imread(str(tmp_path / "cards.png")), Feed("Webcam", "Stalled.", clock=lambda: now[0])
    ui.tap("New game")
    with only_camera(feed):
        ui.tap("Show a card")
    ui.tap("Use this camera")
    for name, card in (("プレイヤー2", sheet[:960, 740:]), ("Player 3", sheet[960:, :740])):
        now[0] += 0.5
        feed.offer(lambda card=card: cv2.resize(card, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        ui.wait_until(lambda name=name: ui.sees(name))
    ui.tap("Everyone is in")
    assert ui.app.session.page.line_up.players == printed[1:]
    assert printed[1] == Player("プレイヤー2", "yellow")
    assert feed.finished


def test_a_report_holds_only_the_corrections_that_stand(ui):
    ui.tap("New game")
    ui.tap("By taps")
    place_divers(ui)
    dive(ui, "Part 1")
    for name in ("Fix", "Turn 1", "Part 1", "It was another token", "Look-alike", "Back", "Back"):
        ui.tap(name)
    notes = match(ui).notes
    dive(ui)
    for button, standing in (("Undo", 1), ("Undo", 1), ("Undo", 0), ("Redo", 1), ("Undo", 0)):
        ui.tap(button)
        assert len(notes.corrections) == standing
    dive(ui)
    assert notes.corrections == ()

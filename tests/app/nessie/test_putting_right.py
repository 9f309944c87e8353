"""Two taps to put things right, and one for the next game."""

from companion.flows.core.figure import Figure
from companion.games.finding_nessie.moves import Clearing, EndDive
from companion.games.protocol import Player
from companion.library.library import Library
from tools.driver.figures import parts_on
from tools.driver.nessie import (
    dive,
    match,
    name_players,
    place_divers,
    play_move,
    seat_card,
    state,
    tap_player,
    tap_square,
)


def start(ui, *names):
    ui.tap("New game")
    name_players(ui, names)
    ui.tap("By taps")
    place_divers(ui)


def test_a_part_is_given_and_taken_in_two_taps_and_undo_says_what_it_took_back(ui):
    start(ui)
    tap_square(ui, "yellow", "part-5")
    ui.check_layout()
    ui.tap("Put it on")
    assert parts_on(ui.blocks(Figure)) == [set(), {"part-5"}]
    tap_square(ui, "yellow", "part-5")
    ui.tap("Take it off")
    assert not state(ui).tile("yellow")
    ui.tap("Undo")
    assert ui.sees("Taken back: Yellow gives back part 5.")
    assert ui.spoken[-1].startswith("Taken back: Yellow gives back part 5.")
    assert state(ui).tile("yellow") == {"part-5"}


def test_the_turn_a_name_a_color_and_a_seat_change_in_mid_game_and_a_player_drops_out(ui):
    start(ui, "", "", "")
    dive(ui, "Part 1")
    tap_player(ui, "purple")
    ui.tap("It is my turn")
    assert ui.sees("Purple's turn") and "Purple" in ui.spoken[-1]
    tap_player(ui, "red")
    ui.tap("Change my name")
    ui.type("Name", "Player 1", enter=True)
    tap_player(ui, "red")
    ui.tap("Change my color")
    ui.tap("Green")
    assert (seat_card(ui, "green").seat.name, *parts_on([seat_card(ui, "green").tile.block])) == (
        "Player 1",
        {"part-1"},
    )
    tap_player(ui, "green")
    ui.tap("Sit later")
    assert state(ui).playing == ("yellow", "green", "purple")
    tap_player(ui, "purple")
    ui.tap("Drop out")
    ui.tap("Drop out")
    assert ui.sees("Yellow's turn") and len(parts_on(ui.blocks(Figure))) == 2
    assert Library().resume(match(ui).game.id).state == state(ui)


def test_a_foul_is_withdrawn_later_and_its_turn_stays(ui):
    start(ui)
    dive(ui, "Part 1", close=False)
    play_move(ui, EndDive(Clearing.NOT_CLEAR))
    dive(ui)
    ui.tap("Fix")
    ui.tap("Turn 1")
    ui.check_layout()
    ui.tap("Withdraw the foul")
    assert (state(ui).fouls, len(state(ui).turns), state(ui).tile("red")) == ((), 2, {"part-1"})


def test_a_game_ends_early_with_a_kind_fact_for_everyone_and_the_next_is_one_tap(ui):
    start(ui, "Player 1", "Player 2")
    dive(ui, "Part 1")
    dive(ui)
    ui.tap("Menu")
    assert ui.sees("A house rule")
    ui.tap("End now: most parts wins")
    ui.tap("End now")
    assert ui.sees("Player 1 wins!") and ui.sees("House rule")
    assert ui.sees("Player 1, the very first part") and ui.sees("Player 2, you made 1 brave dive.")
    ui.check_layout()
    ui.tap("Play again")
    players = (Player("Player 1", "red"), Player("Player 2", "yellow"))
    assert (state(ui).setup.players, state(ui).turns, len(Library().games())) == (players, (), 2)
    ui.restart()
    ui.tap("New game")
    assert ui.app.session.page.line_up.players == players


def test_names_that_begin_alike_are_told_apart_on_a_phone(ui):
    start(ui, "Alexander", "Alexandra", "", "")
    labels = [seat_card(ui, color).label.children[0] for color in ("red", "yellow")]
    assert labels[0].text != labels[1].text
    assert not any(label.is_shortened for label in labels)

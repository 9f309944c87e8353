import itertools

from basics.languages import translate
from companion.flows.core.blocks import TapCard
from companion.flows.core.figure import Figure
from companion.flows.play.lineup import LineUp
from companion.games.protocol import Player
from companion.household import shelf
from tests.flows.play.steps import aim, demo_frames, dive, match, start_by_taps, state
from tools.driver.figures import lakes
from tools.driver.flows import User


def test_the_camera_proposes_the_colors_that_it_sees(user):
    user.tap("New game")
    for name in ("Color of player 1", "Purple", "Name of player 1"):
        user.tap(name)
    user.type("Name", "Player 1", enter=True)
    aim(user)
    user.film(itertools.takewhile(lambda frame: frame.time_s < 6, demo_frames()))
    assert "red" not in user.front._colors_seen[-1], "By now the red diver has been lifted off its lid"
    assert user.sees("I see red and yellow divers.") and not user.sees("good view")
    user.tap("Use these colors")
    assert user.sees("That is a good view!")
    user.tap("Ready")
    assert state(user).setup.players == (Player("Player 1", "red"), Player("Yellow", "yellow"))


def test_a_diver_that_nobody_has_gets_a_seat(user):
    line_up = LineUp(user.session, 2, 4, last_time=[Player("Player 1", "purple"), Player("Blue", "blue")])
    assert line_up.take_colors(["green", "red", "blue"]) == ("green", "blue", "red")
    assert [player.name for player in line_up.players] == ["Player 1", "Blue", "Red"]


def test_cards_replace_last_times_players(user):
    line_up = LineUp(user.session, 2, 4, last_time=[Player("Player 1", "red"), Player("Player 2", "blue")])
    assert line_up.seat("Player 3", "green") and line_up.seat("Player 1", "red")
    assert line_up.players == (Player("Player 3", "green"), Player("Player 1", "red"))


def test_going_back_from_the_aiming_guide_lets_go_of_the_camera(user):
    user.tap("New game")
    aim(user)
    user.press_back()
    assert user.host.camera.finished and user.find("By taps")


def test_the_map_is_the_owners_photo_and_the_picker_has_all_six_lookalikes(user):
    start_by_taps(user)
    assert user.session.picture(lakes(user.all(Figure))[0].parts[0].key) is match(user).box.lake.closed
    dive(user, close=False)
    assert len({card.children[0].key for card in user.all(TapCard) if card.text == "Look-alike"}) == 6


def test_a_player_who_goes_by_a_color_is_stored_alike_in_every_language(nessie_home):
    user = User("de")
    start_by_taps(user)
    assert [player.name for player in state(user).setup.players] == ["Red", "Yellow"]


def test_a_name_that_the_app_gave_a_box_is_shown_in_the_language_and_stored_in_english(nessie_home):
    shelf.rename(shelf.sample_path(), "Our box")
    user = User("de")
    user.tap("New game")
    assert user.sees("Unsere Box")
    user.press_back()
    start_by_taps(user)
    assert translate(state(user).setup.box, "de") == "Our box"

import pytest

from companion.flows.core.figure import Figure
from companion.flows.core.looks import LOOKS
from companion.game import Game
from companion.games.finding_nessie.moves import CallFoul, Find, FoulKind
from companion.games.finding_nessie.setup import PARTS
from companion.library.library import Library
from tests.flows.history.steps import BLUE, GREEN, RED, drag_to, flat_jpeg, open_game, shows_picture
from tests.flows.play.steps import dive, match, start_by_taps
from tests.library.household import cut
from tools import sample_games
from tools.driver.figures import icons_in, is_tile, lakes, parts_on, pictures_in


def places(user):
    (lake,) = lakes(user.all(Figure))
    shown = {
        int(area): tuple(color for color in ("red", "blue") if LOOKS[color][1] in icons_in(spot))
        or len(pictures_in(spot))
        for area, spot in lake.regions.items()
    }
    return {area: what for area, what in shown.items() if what}


def test_a_replay_plays_itself_aloud_and_stops_at_the_end(user, won):
    open_game(user, "Replay")
    assert user.sees("Set-up") and places(user) == {1: ("red",), 17: ("blue",)}
    user.wait(60)
    assert user.host.spoken == [*(passage.text for passage in won.describe()), "Red wins!"]
    assert user.host.sounds == ["photo", "jump", "photo", "win"]
    assert user.sees("Turn 3 of 3") and places(user) == {2: 2, 3: ("red",), 8: ("blue",)}
    user.tap("Play")
    assert user.sees("Set-up")
    user.press_back()
    spoken = len(user.host.spoken)
    user.wait(60)
    assert len(user.host.spoken) == spoken


def test_the_bar_and_the_list_go_to_a_turn_and_stay_there(user, won):
    open_game(user, "Replay")
    drag_to(user, 1)
    user.wait(60)
    assert user.sees("Turn 1 of 3") and not user.sees("area 2")
    assert shows_picture(user, GREEN) and shows_picture(user, BLUE)
    assert parts_on(user.all(Figure)) == [{"part-1", "part-2"}, set()]
    user.tap("Finds and fouls")
    assert shows_picture(user, GREEN)
    user.tap("Turn 3")
    assert parts_on(user.all(Figure))[0] == set(PARTS) and not user.find("Next").enabled
    user.tap("Turn before")
    assert user.sees("Blue jumps.")


def test_places_and_a_fouls_picture_are_kept_for_the_end(user, won):
    for _ in PARTS[2:]:
        won.undo()
    won.play(CallFoul(FoulKind.OUT_OF_TURN, "blue"), flat_jpeg(RED))
    open_game(user, "Replay")
    drag_to(user)
    assert user.sees("played out of turn") and not user.all(Figure) and not user.view.actions
    assert not shows_picture(user, RED)
    for part in PARTS[2:]:
        won.play(Find(part))
    user.restart()
    open_game(user, "Replay", "Finds and fouls")
    user.tap("Turn 3", 1)
    assert user.sees("played out of turn") and shows_picture(user, RED)


def test_an_unfinished_game_keeps_its_secret(user):
    Library().add(cut(sample_games.true_identity_record(0), 4))
    open_game(user, "Replay")
    user.wait(120)
    assert user.sees("kettle") and not user.sees(sample_games.SECRET)
    assert sample_games.SECRET not in " ".join(user.host.spoken)


@pytest.mark.parametrize("make", [sample_games.true_identity_record, sample_games.yakatabune_record])
def test_the_small_games_replay_to_their_end(user, make):
    Library().add(record := make(0))
    open_game(user, "Replay")
    drag_to(user)
    assert user.sees(Game.resume(record).describe()[-1].text)


def test_a_replay_shows_the_tile_of_the_box_that_was_played_with(user):
    start_by_taps(user)
    squares = match(user).pictures.squares
    dive(user, *(f"Part {number}" for number in range(1, 7)), close=False)
    user.tap("Home")
    open_game(user, "Replay")
    drag_to(user)
    tile = next(filter(is_tile, user.all(Figure)))
    assert all(
        (user.session.picture(pictures_in(tile.regions[part])[0]) == squares[part]).all() for part in PARTS
    )

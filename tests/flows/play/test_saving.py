import pytest

from companion.flows.play.taps import TapArea
from companion.flows.play.tokens import PickToken
from companion.game import Game
from companion.library.database import LibraryError
from companion.library.library import Library
from companion.records.reader import read_record
from tests.flows.play.steps import dive, match, start_by_taps, state, table


def full(*_):
    raise LibraryError("library.sqlite3: the disk is full.")


@pytest.fixture
def full_disk(user, monkeypatch):
    """Fills up once the game has begun. Calling it makes room."""
    start_by_taps(user)
    write = Library.write
    monkeypatch.setattr(Library, "write", full)
    dive(user, close=False)
    assert user.sees("the disk is full")
    user.tap("OK")
    return lambda: monkeypatch.setattr(Library, "write", write)


def test_a_tap_takes_effect_before_the_disk_has_it_and_the_view_says_so(user):
    start_by_taps(user)
    game, before = match(user).game, state(user)
    user.session.send(TapArea(before.divers["red"], "red"))
    user.session.send(PickToken("part-1"))
    assert (state(user).tile("red"), table(user).note) == ({"part-1"}, "Saving")
    assert Library().resume(game.id).state == before
    user.settle()
    assert (Library().record(game.id), table(user).note) == (game.record, "")


def test_quitting_writes_what_is_still_waiting(user):
    start_by_taps(user)
    game = match(user).game
    user.session.send(TapArea(game.state.divers["red"], "red"))
    user.restart()
    assert Library().record(game.id) == game.record


def test_a_failed_write_is_told_once_and_made_up_in_order(user, full_disk):
    user.tap("Part 1")
    user.tap("Close lid")
    user.wait(11)
    assert table(user).note == "Not saved"
    full_disk()
    user.wait(6)
    assert Library().record(match(user).game.id) == match(user).game.record
    assert user.sees("The game is saved again.")


def test_leaving_a_game_that_cannot_be_saved_offers_a_copy(user, full_disk, tmp_path):
    user.tap("Part 1")
    user.press_back()
    user.tap("Save a copy")
    assert Game.resume(read_record(user.save_into(tmp_path))).state == state(user)


def test_a_write_that_fails_after_leaving_does_not_say_that_the_move_is_kept(user, monkeypatch):
    start_by_taps(user)
    monkeypatch.setattr(Library, "write", full)
    user.session.send(TapArea(state(user).divers["red"], "red"))
    user.press_back()
    assert user.sees("are lost") and not user.sees("You can play on")

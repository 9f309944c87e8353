from dataclasses import replace

import pytest

from companion.flows.play.taps import TapArea
from companion.flows.play.tokens import PickToken
from companion.household.settings import load_settings, save_settings
from companion.library.database import LibraryError
from companion.library.library import Library
from companion.library.restore import import_file
from tests.flows.play.steps import dive, match, start_by_taps, state
from tools.driver.flows import User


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


def test_a_move_and_its_undo_are_stored_before_they_are_shown_or_spoken(user, monkeypatch):
    start_by_taps(user)
    game, checked = match(user).game, []
    user.session.send(TapArea(game.state.divers["red"], "red"))
    for way in ("changed", "speak", "sound", "toast"):

        def check(*_, way=way):
            checked.append((way, Library().record(game.id) == game.record))

        monkeypatch.setattr(user.host, way, check)
    user.session.send(PickToken("part-1"))
    user.session.send(user.find("Undo").command)
    assert {("changed", True), ("speak", True), ("sound", True)} <= set(checked)
    assert all(stored for _, stored in checked)


def test_a_failed_write_is_told_once_and_made_up_in_order(user, full_disk):
    user.tap("Part 1")
    user.tap("Close lid")
    user.wait(11)
    assert user.sees("Not saved") and not user.session.dialogs
    full_disk()
    user.wait(6)
    assert Library().record(match(user).game.id) == match(user).game.record
    assert user.sees("Everything is saved again.") and not user.sees("Not saved")


def test_a_game_that_was_left_unsaved_is_marked_everywhere_and_resumes_whole(user, full_disk):
    user.tap("Part 1")
    record = match(user).game.record
    user.press_back()
    user.tap("Leave")
    assert user.sees("Not saved") and user.find("Save a copy")
    user.open("resume-finding-nessie", game_id=record.header.id)
    assert match(user).game.record == record
    full_disk()
    user.restart()
    assert Library().record(record.header.id) == record


def test_a_copy_holds_the_moves_that_the_library_lacks(user, full_disk, tmp_path):
    user.tap("Part 1")
    user.tap("Save a copy")
    copy = user.save_into(tmp_path)
    full_disk()
    import_file(other := Library(tmp_path / "other.sqlite3"), copy)
    assert other.resume(match(user).game.id).state == state(user)


def test_a_game_that_goes_on_in_two_windows_is_kept_twice(user):
    start_by_taps(user)
    second = User()
    second.open("resume-finding-nessie", game_id=match(user).game.id)
    dive(user, "Part 1")
    dive(second, "Part 2")
    dive(second, "Part 3")
    dive(user, "Part 4")
    kept = [Library().resume(game.id).state for game in Library().games()]
    assert len(kept) == 2 and state(user) in kept and state(second) in kept


def test_a_change_of_one_setting_leaves_what_another_program_saved(user):
    save_settings(replace(load_settings(), names=("Ada",)))
    user.session.keep(replace(user.session.settings, muted=True))
    assert (load_settings().names, load_settings().muted) == (("Ada",), True)


def test_a_game_that_never_reached_the_library_can_be_resumed(user, monkeypatch):
    monkeypatch.setattr(Library, "write", full)
    for words in ("New game", "By taps", "OK"):
        user.tap(words)
    game = match(user).game.id
    user.press_back()
    for words in ("Leave", "Resume"):
        user.tap(words)
    assert match(user).game.id == game

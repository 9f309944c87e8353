"""What the release with version 2 of the record stored opens whole. Its own code wrote these fixtures."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from calibration import box_file
from companion.household import box_tests, shelf
from companion.household.editions import own_edition_path, read_edition
from companion.household.settings import load_settings
from companion.library import database
from companion.library.backup import back_up
from companion.library.library import Library
from companion.library.people import house_games
from companion.library.restore import restore
from tests.calibration.samples import members_of, tiny_source
from tests.durability.devices import Browser, put_in_home
from tests.durability.test_full_disk import files_limited_to
from tests.library.household import play

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def chunks():
    """A member for each chunk in the browser's database: `PATH#NUMBER`. Together they are a data folder."""
    members = members_of(FIXTURES / "browser-storage-v1.zip").items()
    return {(name.split("#")[0], int(name.split("#")[1])): chunk for name, chunk in members}


def check_household():
    library = Library()
    games = house_games(library)
    lengths = {(game.kind, game.verdict): len(library.record(game.id).events) for game in games}
    assert lengths == {
        ("finding-nessie", "Blue won"): 70,
        ("finding-nessie", "Not finished"): 5,
        ("true-identity", "Not finished"): 4,
    }
    assert {game.players[0].name for game in games} == {"Player 1"}
    assert [event for game in games for event in library.pictures(game.id)] == [3]
    source = box_file.read_source(shelf.box_path())
    assert source.name == "Our box" and source.lake_edits == tiny_source().lake_edits
    assert [photo.open().size for photo in source.photos] == [(64, 48)] * 5 + [(48, 64), (64, 48), (96, 96)]
    assert shelf.open_box().labels == ["lucky-fish", "nothing", "part-1"]
    assert load_settings().muted and read_edition(own_edition_path()) and library.take_notice() is None


def check_unfinished_work():
    assert box_file.read_source(shelf.draft_of(shelf.box_path())).tile is None
    assert len(box_tests.pictures_in(shelf.folder_of_tests(shelf.box_path()))) == 1


def test_the_browsers_storage_opens_whole_and_goes_on(chunks):
    browser = Browser(tuple, chunks)
    game = Library().resume(Library().unfinished()[0].id)
    check_household()
    check_unfinished_work()
    browser.kill_during(lambda: play(game, 2), 1)
    assert Library().record(game.id) == game.record


def test_the_library_is_read_on_a_full_disk_and_has_the_new_version_once_written_to(chunks):
    put_in_home(chunks)
    with files_limited_to(0):
        assert len(Library().games()) == 3
    check_household()
    with closing(sqlite3.connect(Library().path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (database.VERSION,)


def test_its_backup_is_restored_whole_and_adds_nothing_to_the_household_that_made_it(chunks):
    for before in ({}, chunks):
        put_in_home(before)
        assert restore(Library(), FIXTURES / "backup-v1-renamings.zip").problems == []
        check_household()
        assert len(shelf.own_boxes()) == len(load_settings().renamings) == 1


@pytest.mark.parametrize("fresh", [False, True])
def test_version_2_of_the_backup_holds_all_of_it(chunks, tmp_path, fresh):
    put_in_home(chunks)
    assert back_up(Library(), tmp_path / "all.zip") == []
    put_in_home({})
    assert restore(Library(), tmp_path / "all.zip" if fresh else FIXTURES / "backup-v2.zip").problems == []
    check_household()
    check_unfinished_work()
    assert b"Drumnadrochit" not in shelf.box_path().read_bytes()

"""A full disk, brought about by limits that the system and SQLite themselves enforce."""

from contextlib import contextmanager

import pytest

from basics.errors import InputError
from companion.games.finding_nessie.moves import Dive, Find
from companion.library import backup, database
from companion.library.library import Library
from companion.records.reader import read_record
from companion.records.writer import RecordFile
from tests.library.household import contents, fill, nessie, new_game, play

resource = pytest.importorskip("resource")


@contextmanager
def files_limited_to(size):
    """Writing past `size` fails, as it does on a full disk. Python ignores the signal that comes with it."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_move_that_cannot_be_saved_is_not_made_and_can_be_made_later():
    library = Library()
    game = play(new_game(library), 5)
    before = game.record
    with files_limited_to(0), pytest.raises(InputError, match=r"library\.sqlite3.*disk is full"):
        play(game, 1)
    assert game.record == library.record(game.id) == before
    assert play(game, 1).record == library.record(game.id) != before


def test_an_event_and_its_picture_are_saved_together_or_not_at_all(monkeypatch):
    library, connect = Library(), database.connect
    game = play(new_game(library), 2)
    game.play(Dive("red", game.state.divers["red"]))

    def connect_with_no_room(*where):
        connection = connect(*where)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(database, "connect", connect_with_no_room)
    with pytest.raises(InputError, match=r"the disk is full\."):
        game.play(Find("part-1"), bytes(20_000))
    assert contents(library) == {game.id: (game.record, {})} and not game.state.tile("red")


def test_games_can_still_be_listed_and_replayed():
    library = Library()
    game = play(new_game(library), 5)
    with files_limited_to(0):
        games = contents(library)
    assert games[game.id][0] == game.record


def test_an_import_that_does_not_fit_leaves_no_part_of_the_game():
    before = contents(library := fill(Library(), [0]))
    with (
        files_limited_to(library.path.stat().st_size + 8192),
        pytest.raises(InputError, match="disk is full"),
    ):
        fill(library, [1])
    assert contents(library) == before and library.take_notice() is None


def test_a_backup_that_does_not_fit_leaves_the_last_one(tmp_path):
    library, path = fill(Library(), [0]), tmp_path / "all.zip"
    backup.back_up(library, path)
    earlier = path.read_bytes()
    with files_limited_to(len(earlier) // 2), pytest.raises(InputError, match=r"all\.zip: cannot be written"):
        backup.back_up(library, path, overwrite=True)
    assert path.read_bytes() == earlier and not list(tmp_path.glob(".*"))


def test_a_first_launch_leaves_no_half_made_library(nessie_home):
    with files_limited_to(5000), pytest.raises(InputError, match="disk is full"):
        Library().games()
    assert list(nessie_home.iterdir()) == []
    assert (Library().games(), Library().take_notice()) == ([], None)


def test_a_damaged_library_stays_where_it_is_if_there_is_no_room_to_copy_it():
    library = fill(Library(), [0])
    library.path.write_bytes(damaged := b"?" + library.path.read_bytes()[1:])
    with files_limited_to(5000), pytest.raises(InputError, match="damaged, and is left as it is"):
        library.games()
    assert library.path.read_bytes() == damaged


def test_a_record_file_ends_on_a_whole_line(tmp_path):
    path, record = tmp_path / "game.jsonl", nessie(0)
    sink = RecordFile(path)
    sink.begin(record.header)
    with files_limited_to(path.stat().st_size + 10), pytest.raises(InputError, match="cannot be written"):
        sink.append(record.header, 0, record.events[0], None)
    sink.append(record.header, 0, record.events[0], None)
    assert read_record(path, pytest.fail).events == record.events[:1]

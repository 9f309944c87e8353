import errno
import os

import pytest

from basics.errors import InputError
from companion.games.finding_nessie.moves import Dive, Find
from companion.records.reader import read_record
from companion.records.writer import RecordFile
from tests.games.finding_nessie.table import new_game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_each_event_is_in_the_file_at_once(path):
    game = new_game(sink=RecordFile(path))
    for act in (lambda: game.play(Dive("red", 1)), game.undo):
        act()
        assert read_record(path) == game.record


def test_a_file_is_replaced_only_when_asked_and_its_old_writer_stops(path):
    first = new_game(sink=RecordFile(path))
    with pytest.raises(InputError, match="already exists"):
        new_game(sink=RecordFile(path))
    second = new_game(sink=RecordFile(path, overwrite=True))
    with pytest.raises(InputError, match="replaced"):
        first.play(Dive("red", 1))
    assert read_record(path) == second.record


def test_a_full_disk_leaves_no_part_of_the_event(path, monkeypatch):
    game = new_game(2, Dive("red", 1), sink=RecordFile(path))

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(InputError, match="no space left"):
            game.play(Find("part-1"))
    game.play(Find("part-2"))
    assert read_record(path, warn=pytest.fail) == game.record

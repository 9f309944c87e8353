import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from basics.errors import InputError
from companion.library import database
from companion.library.library import Library
from tests.library.household import contents, nessie, new_game, play

INSTANCE = """
from companion.library.library import Library
from tests.library.household import fill, new_game, play
print(flush=True), input()
game = new_game(Library())
for seed in range(3):
    play(game, 5), fill(Library(), [seed]), Library().games()
"""


def test_two_programs_make_the_library_and_play_and_import_at_once():
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    instances = [subprocess.Popen([sys.executable, "-c", INSTANCE], bufsize=0, **options) for _ in range(2)]
    for instance in instances:
        instance.stdout.readline()
    for instance in instances:
        instance.stdin.write(b"\n")
    for instance in instances:
        instance.communicate()
    assert [instance.returncode for instance in instances] == [0, 0]
    records = [record for record, _ in contents(Library()).values()]
    assert [len(record.events) for record in records[:2]] == [15, 15]
    assert records[2:] == [nessie(2), nessie(1), nessie(0)]


def test_threads_share_one_library():
    library = Library()
    with ThreadPoolExecutor(4) as threads:
        games = list(threads.map(lambda seed: play(new_game(library), 5, seed), range(4)))
    assert all(library.record(game.id) == game.record for game in games)


def test_of_two_windows_on_one_game_the_slower_is_told_and_changes_nothing():
    first = play(new_game(Library()), 2)
    second = Library().resume(first.id)
    play(first, 3, seed=1)
    with pytest.raises(InputError, match="another window"):
        play(second, 1, seed=2)
    assert Library().record(first.id) == first.record and len(second.record.events) == 2


def test_a_game_deleted_elsewhere_while_it_is_played_comes_back_whole():
    game = play(new_game(Library()), 4)
    Library().delete(game.id)
    assert play(game, 1).record == Library().record(game.id)


def test_a_locked_library_is_not_taken_for_a_damaged_one(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    library = Library()
    game = new_game(library)
    with closing(sqlite3.connect(library.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="keeping it locked"):
            play(game, 1)
    assert play(game, 1).record == library.record(game.id) and library.take_notice() is None

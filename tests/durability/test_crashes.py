"""Ten deaths in each job, or more under benchmarks.kills.

After each, every file opens and holds all that was acknowledged.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from calibration import box_file
from calibration.photos import encode_jpeg
from companion.household import shelf
from companion.library import backup
from companion.library.library import Library
from companion.library.restore import import_file, restore
from companion.records.reader import read_record
from tests.calibration.samples import tiny_box, tiny_source
from tests.durability.crashing import POINTS
from tests.library.household import contents, cut, fill, nessie, play
from tests.vision import tabletop
from tools.sample_games import pictures_for

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")


@pytest.fixture
def before(tmp_path):
    (tmp_path / "before").mkdir()
    return tmp_path / "before"


def crash(job, before):
    """Returns each dead child's folder, with the lines that it had acknowledged."""
    command = [sys.executable, "-m", "tests.durability.crashing", job, before.parent]
    subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.DEVNULL)
    notes = [folder / "acknowledged" for folder in sorted(before.parent.glob("[0-9]*"))]
    deaths = [(path.parent, path.read_text("utf-8").splitlines() if path.exists() else []) for path in notes]
    assert len(deaths) == POINTS
    return deaths


def library_in(folder):
    """Opens it, and checks that it needed no rescue."""
    library = Library(folder / "home" / "library.sqlite3")
    contents(library)
    assert library.take_notice() is None
    with closing(sqlite3.connect(library.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return library


def test_dying_in_play(before):
    earlier = contents(fill(library_in(before), [0]))
    deaths = crash("play", before)
    assert len({len(acknowledged) for _, acknowledged in deaths}) > 5
    for folder, acknowledged in deaths:
        library = library_in(folder)
        assert contents(library) | earlier == contents(library)
        games = [library.resume(game.id) for game in library.unfinished()]
        lines = [line for game in games for line in game.record.to_text().splitlines()]
        assert lines[: len(acknowledged)] == acknowledged and len(lines) <= len(acknowledged) + 1
        for game in games:
            assert pictures_for(game.record).keys() <= library.pictures(game.id).keys()
            assert play(game, 1).record == library.record(game.id)


def test_dying_while_tracking(before):
    deaths = crash("track", before)
    whole = read_record(before.with_name("whole") / "game.jsonl")
    assert len({len(acknowledged) for _, acknowledged in deaths}) > 3
    for folder, acknowledged in deaths:
        path = folder / "game.jsonl"
        events = read_record(path).events if path.exists() else ()
        assert [event.to_line() for event in events[: len(acknowledged)]] == acknowledged
        assert events == whole.events[: len(events)]
        assert all(record.events == whole.events for record, _ in contents(library_in(folder)).values())


def test_dying_while_calibrating_over_an_older_box(before):
    box_file.save_box(before / "my.box", tiny_source(), tiny_box())
    for seed, label in enumerate(("fish", "shell")):
        (before / "photos" / "tokens" / label).mkdir(parents=True)
        picture, _ = tabletop.photograph([tabletop.art(seed)])
        (before / "photos" / "tokens" / label / "a.jpg").write_bytes(encode_jpeg(picture))
    deaths = crash("calibrate", before)
    old, new = ((before.with_name(name) / "my.box").read_bytes() for name in ("before", "whole"))
    assert box_file.load_box(before.with_name("whole") / "my.box").labels == ["fish", "shell"]
    for folder, acknowledged in deaths:
        assert (folder / "my.box").read_bytes() in ([new] if acknowledged else [old, new])
    assert {(folder / "my.box").read_bytes() for folder, _ in deaths} == {old, new}


def test_dying_while_importing(before, tmp_path):
    exported = contents(source := fill(Library(tmp_path / "source.sqlite3"), range(3)))
    backup.export_games(source, list(exported), before / "games.zip")
    library_in(before).add(cut(nessie(1), 5))
    deaths = crash("import", before)
    assert len({len(acknowledged) for _, acknowledged in deaths}) > 2
    for folder, acknowledged in deaths:
        library = library_in(folder)
        games = contents(library)
        assert all(games[game_id] == exported[game_id] for game_id in acknowledged)
        assert all(game in (exported[game_id], (cut(nessie(1), 5), {})) for game_id, game in games.items())
        import_file(library, folder / "games.zip")
        assert contents(library) == exported


def test_dying_while_restoring(before, monkeypatch):
    games = contents(source := fill(Library(), [0]))
    box_file.save_box(shelf.new_path(), tiny_source(), tiny_box())
    backup.back_up(source, before / "all.zip")
    littered = 0
    for folder, _ in crash("restore", before):
        monkeypatch.setenv("NESSIE_HOME", str(folder / "home"))
        littered += any((folder / "home").rglob(".*"))
        assert not [box for box in shelf.list_boxes() if box.problem]
        assert restore(library := library_in(folder), folder / "all.zip", False).problems == []
        assert (contents(library), len(shelf.list_boxes())) == (games, 2)
        assert not list((folder / "home").rglob(".*"))
    assert littered


def test_dying_with_half_a_commit_written(tmp_path):
    """A limit on file size ends the child in the middle of SQLite's own writing."""
    earlier = contents(library := fill(library_in(tmp_path), [0]))
    size = library.path.stat().st_size
    code = f"""
import resource, signal
from companion.library.library import Library
from tests.library.household import fill
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({size + 10_000},) * 2)
fill(Library(), [1])
"""
    environment = os.environ | {"NESSIE_HOME": str(library.path.parent)}
    assert subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT).returncode < 0
    assert library.path.stat().st_size > size and Path(f"{library.path}-journal").exists()
    assert contents(library_in(tmp_path)) == earlier


def test_looking_for_a_notice_makes_no_library_that_a_kill_could_leave_half_built(tmp_path):
    assert Library(tmp_path / "home" / "library.sqlite3").take_notice() is None
    assert not (tmp_path / "home").exists()

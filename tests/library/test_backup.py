import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from calibration import box_file
from companion.games.yakatabune.edition import example_text
from companion.household import shelf
from companion.household.editions import own_edition_path
from companion.household.home import home
from companion.household.settings import Settings, load_settings, save_settings, settings_path
from companion.library import backup
from companion.library.library import Library
from companion.library.merge import Outcome
from companion.library.restore import import_file, restore
from tests.calibration.samples import members_of, tiny_box, tiny_source, write_zip
from tests.library.household import contents, cut, fill, nessie

FIXTURE = Path(__file__).parents[1] / "fixtures" / "backup-v1.zip"
SETTINGS = Settings(muted=True, names=("湖", "Red"))


@pytest.fixture
def saved(library, tmp_path, monkeypatch):
    """A backup of a whole household, and its games. The data folder is then a new, empty one."""
    fill(library, [0]).add(cut(nessie(1), 7))
    save_settings(SETTINGS)
    box = shelf.new_path()
    box_file.save_box(box, tiny_source(), tiny_box())
    shelf.choose(box)
    own_edition_path().write_text(example_text(), encoding="utf-8")
    assert backup.back_up(library, tmp_path / "all.zip") == []
    monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "new-home"))
    return tmp_path / "all.zip", contents(library)


def changed(tmp_path, changes):
    return write_zip(tmp_path / "changed.zip", members_of(FIXTURE) | changes, zipfile.ZIP_DEFLATED)


def editions():
    return {path.read_text(encoding="utf-8") for path in home().glob(backup.EDITIONS)}


def member(folder):
    return next(name for name in members_of(FIXTURE) if name.startswith(folder))


def test_everything_comes_back_on_a_new_device(saved):
    path, games = saved
    assert restore(Library(), path).problems == []
    assert contents(Library()) == games
    assert load_settings() == SETTINGS
    assert own_edition_path().read_text(encoding="utf-8") == example_text()
    assert box_file.read_source(shelf.box_path()).name == tiny_source().name


def test_restoring_twice_adds_nothing(saved):
    restore(Library(), saved[0], False)
    assert restore(Library(), saved[0], False).games == {Outcome.KNOWN: 2}
    assert sorted(path.suffix for path in shelf.folder().iterdir()) == [".box", ".json"]


def test_two_restores_at_once_add_the_box_once(saved, monkeypatch):
    meeting, new_path = threading.Barrier(2), shelf.new_path

    def once_both_have_found_the_box_new():
        with suppress(threading.BrokenBarrierError):
            meeting.wait(1)
        return new_path()

    monkeypatch.setattr(shelf, "new_path", once_both_have_found_the_box_new)
    with ThreadPoolExecutor(2) as threads:
        reports = list(threads.map(lambda _: restore(Library(), saved[0], False), range(2)))
    assert [report.problems for report in reports] == [[], []]
    assert len(list(shelf.folder().glob("*.box"))) == 1
    assert contents(Library()) == saved[1]


def test_restoring_keeps_later_games_and_takes_the_settings_only_when_told(saved):
    library = fill(Library(), (1, 2))
    later = contents(library)
    save_settings(Settings())
    own_edition_path().write_text("mine")
    restore(library, saved[0])
    assert (contents(library), load_settings()) == (saved[1] | later, Settings(names=SETTINGS.names))
    assert own_edition_path().read_text() == "mine" and editions() == {"mine", example_text()}
    restore(library, saved[0], prefer_backup=True)
    assert load_settings() == SETTINGS and own_edition_path().read_bytes() != b"mine"
    assert editions() == {"mine", example_text()}


def test_importing_a_backup_takes_only_its_games(saved):
    import_file(Library(), saved[0])
    assert contents(Library()) == saved[1]
    assert not settings_path().exists() and not shelf.folder().exists()


def test_an_export_holds_nothing_else_of_the_household(library, tmp_path):
    save_settings(SETTINGS)
    game, _ = fill(library, (0, 1)).games()
    backup.export_games(library, [game.id], tmp_path / "one.zip")
    members = members_of(tmp_path / "one.zip")
    assert list(members) == ["backup.json", f"games/{game.id}.jsonl", f"pictures/{game.id}.jsonl"]
    assert json.loads(members["backup.json"]) == {"format": "nessie-backup", "version": 2}


def test_unreadable_settings_do_not_prevent_a_backup(library, tmp_path):
    fill(library, [0])
    settings_path().write_text("{")
    (warning,) = backup.back_up(library, tmp_path / "all.zip")
    assert "settings are left out" in warning and len(members_of(tmp_path / "all.zip")) == 3


def test_a_backup_that_could_not_be_restored_is_not_written(library, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match=r"all\.zip.*too large"):
        backup.back_up(fill(library, [0]), tmp_path / "all.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["nessie-home"]


def test_a_version_1_backup_opens(library):
    report = restore(library, FIXTURE, False)
    assert (report.games, report.problems) == ({Outcome.ADDED: 2}, [])
    assert [game.verdict for game in library.games()] == ["Not finished", "Red won"]
    assert list(library.pictures(library.games()[1].id)) == [3]
    assert load_settings().names == ("Red", "Blue") and shelf.chosen_name()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"backup.json": '{"format": "nessie-backup", "version": 3}'}, "newer version"),
        ({"backup.json": '{"format": "nessie-backup", "version": 1, "settings": 3}'}, "settings"),
        ({"backup.json": "[" * 100}, "not valid JSON"),
        ({"../outside.box": "x"}, "points outside"),
        ({"/boxes/1.box": "x"}, "points outside"),
        ({f"boxes/{number}.box": "x" for number in range(backup.MAX_BOXES + 1)}, "at most"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_changes(library, tmp_path, nessie_home, changes, cause):
    with pytest.raises(InputError, match=rf"changed\.zip.*{cause}"):
        restore(library, changed(tmp_path, changes), True)
    assert not nessie_home.exists()


@pytest.mark.parametrize(
    ("folder", "data", "games", "cause"),
    [
        ("games", b"not a record", 1, "not a game record"),
        ("games", b" " * 9_000_000, 1, "too large"),
        ("pictures", b'{"event": 3, "jpeg": "PHN2Zz4="}', 2, "pictures are left out"),
        ("pictures", b"[]", 2, "pictures are left out"),
        ("boxes", b"not a box", 2, "another kind of file"),
    ],
    ids=range(5),
)
def test_one_bad_member_is_named_and_the_rest_is_restored(library, tmp_path, folder, data, games, cause):
    (problem,) = restore(library, changed(tmp_path, {member(folder): data}), True).problems
    assert f"changed.zip: {member(folder)}" in problem and cause in problem
    assert len(library.games()) == games and load_settings().names


def test_other_members_are_never_unpacked(library, tmp_path, nessie_home):
    extras = dict.fromkeys(["library.sqlite3", "boxes/run.py", "games/._litter.jsonl", "boxes/a/b.box"], "x")
    assert restore(library, changed(tmp_path, extras), True).problems == []
    assert all(path.read_bytes() != b"x" for path in nessie_home.rglob("*") if path.is_file())


def test_a_box_is_not_taken_for_a_backup(library):
    with pytest.raises(InputError, match="not a backup"):
        import_file(library, FIXTURE.with_name("box-v1.box"))


@given(st.sampled_from(["backup", "games", "pictures"]), st.integers(0, 2000), st.binary(max_size=3))
def test_a_changed_backup_is_taken_or_refused_and_leaves_a_sound_library(tmp_path_factory, folder, at, junk):
    scratch, data = tmp_path_factory.mktemp("changed"), members_of(FIXTURE)[member(folder)]
    library, at = Library(scratch / "library.sqlite3"), at % len(data)
    with suppress(InputError):
        import_file(library, changed(scratch, {member(folder): data[:at] + junk + data[at + 1 :]}))
    assert len(contents(library)) <= 2 and library.take_notice() is None

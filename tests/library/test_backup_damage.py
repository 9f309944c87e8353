"""A backup never takes the place of a better one, and a restore takes nothing away."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from calibration import box_file
from calibration.photos import encode_jpeg
from companion.cli.main import main
from companion.evaluation.kept import KeptSet
from companion.evaluation.labels import Scene
from companion.flows.core.blocks import Item
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.household import shelf
from companion.household.editions import own_edition, save_own_edition, spare_editions
from companion.household.settings import Settings, load_settings, save_settings
from companion.library import wastebin
from companion.library.library import Library
from companion.library.people import with_renaming, without_renaming
from companion.library.restore import restore
from tests.calibration.samples import face, members_of, patches, photo, tiny_box, tiny_source
from tests.library.household import contents, fill
from tools.driver.flows import User

NOW = datetime(2100, 1, 1, tzinfo=UTC)


@pytest.fixture
def box():
    box_file.save_box(path := shelf.new_path(), tiny_source(), tiny_box())
    shelf.choose(path)
    return path


@pytest.fixture
def weekly(library, box, tmp_path):
    fill(library, range(4))
    assert back_up(tmp_path / "weekly.zip") == 0
    return tmp_path / "weekly.zip"


def back_up(path):
    return main(["games", "backup", str(path), "--force"])


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[data.index(photo(3).data) + 300] ^= 1
    path.write_bytes(data)


def new_device(monkeypatch, tmp_path):
    monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "new-home"))
    return Library()


def kept_set(box):
    return KeptSet(shelf.folder_of_tests(box), ["part-1"])


def keep_test_picture(box, seed):
    kept, jpeg = kept_set(box), encode_jpeg(patches(seed))
    kept.keep(Scene(kept.path_for(jpeg), (), None, None, False), jpeg)


@pytest.mark.parametrize("noticed", [False, True])
def test_a_cut_library_does_not_replace_a_good_backup_until_that_is_restored(
    library, weekly, capsys, noticed
):
    good, games = weekly.read_bytes(), contents(library)
    library.path.write_bytes(library.path.read_bytes()[: library.path.stat().st_size // 2])
    if noticed:
        assert main(["games", "list"]) == 0
    assert back_up(weekly) == back_up(weekly) == 2 and weekly.read_bytes() == good
    assert "was damaged" in (told := capsys.readouterr().err) and "weekly.zip: is not replaced" in told
    restore(library, weekly)
    assert contents(library) == games and back_up(weekly) == 0


def test_a_library_that_has_vanished_does_not_replace_it_either(library, weekly):
    library.path.unlink()
    assert back_up(weekly) == 2


def test_a_deleted_game_does_not_stand_in_the_way(library, weekly):
    wastebin.delete_game(library, library.games()[0])
    assert back_up(weekly) == 0
    assert sum(name.startswith("games/") for name in members_of(weekly)) == 3


def test_a_damaged_photo_is_told_and_the_rest_of_its_box_comes_back(
    box, weekly, tmp_path, capsys, monkeypatch
):
    good = weekly.read_bytes()
    flip_a_bit(box)
    assert back_up(weekly) == 2 and weekly.read_bytes() == good
    capsys.readouterr()
    assert back_up(tmp_path / "other.zip") == 2
    assert "Tiny 湖: " in (told := capsys.readouterr().err) and "is damaged" in told
    assert restore(new_device(monkeypatch, tmp_path), tmp_path / "other.zip").problems == []
    assert len(box_file.read_source(shelf.box_path()).photos) == len(tiny_source().photos) - 1
    assert shelf.open_box().labels == ["lucky-fish", "nothing", "part-1"]


def test_a_restore_mends_a_damaged_photo(library, box, weekly):
    shelf.teach(box, "part-4", face(9))
    sound = box.read_bytes()
    flip_a_bit(box)
    restore(library, weekly)
    assert box.read_bytes() == sound and len(shelf.own_boxes()) == 1


def test_a_bit_flipped_in_the_backup_costs_one_photo(weekly, tmp_path, monkeypatch):
    flip_a_bit(weekly)
    (problem,) = restore(new_device(monkeypatch, tmp_path), weekly).problems
    assert "weekly.zip: boxes/" in problem
    assert len(box_file.read_source(shelf.box_path()).photos) == len(tiny_source().photos) - 1


def test_drafts_and_test_pictures_come_back_and_join_those_here(box, tmp_path, monkeypatch):
    keep_test_picture(box, 1)
    (draft := shelf.draft_of(shelf.new_path())).parent.mkdir()
    box_file.save_box(draft, replace(tiny_source(), divers={"blue": photo(8)}), None)
    assert back_up(tmp_path / "all.zip") == 0
    restore(library := new_device(monkeypatch, tmp_path), tmp_path / "all.zip")
    keep_test_picture(shelf.box_path(), 2)
    restore(library, tmp_path / "all.zip")
    assert [scene.path.is_file() for scene in kept_set(shelf.box_path()).scenes()] == [True, True]
    assert [list(box_file.read_source(path).divers) for path in shelf.drafts()] == [["blue"]]


@pytest.mark.parametrize("prefer_backup", [False, True])
def test_newer_renamings_lessons_and_undoings_survive_a_restore(library, box, tmp_path, prefer_backup):
    save_settings(settings := with_renaming(Settings(), "Red", "Rod", NOW))
    back_up(tmp_path / "all.zip")
    settings = without_renaming(settings, settings.renamings[0])
    save_settings(settings := with_renaming(settings, "Blue", "Red", NOW))
    shelf.teach(shelf.rename(box, "Ours"), "part-4", face(9))
    taught = box.read_bytes()
    restore(library, tmp_path / "all.zip", prefer_backup)
    assert load_settings().renamings == settings.renamings
    assert [each.path for each in shelf.own_boxes()] == [shelf.box_path()] and box.read_bytes() == taught


def test_a_box_that_differs_is_kept_under_another_name_and_not_chosen(library, box, weekly):
    shelf.unteach(box, 1)
    for _ in range(2):
        restore(library, weekly)
    assert [each.name for each in shelf.own_boxes()] == ["Tiny 湖", "Tiny 湖 (from a backup)"]
    assert shelf.box_path() == box


@pytest.mark.parametrize("address", ["rtsp://user:secret@127.0.0.1/", "http://127.0.0.1/video?pwd=secret"])
def test_a_cameras_password_stays_at_home(library, tmp_path, address):
    save_settings(Settings(muted=True, camera=address))
    back_up(tmp_path / "all.zip")
    assert json.loads(members_of(tmp_path / "all.zip")["backup.json"])["settings"] == {"muted": True}
    restore(library, tmp_path / "all.zip", prefer_backup=True)
    assert load_settings().camera == address


def test_an_edition_edited_since_stays_in_use_and_the_older_one_can_be_swapped_in(library, tmp_path):
    older = parse_edition(example_text())
    save_own_edition(older)
    back_up(tmp_path / "all.zip")
    save_own_edition(newer := replace(older, name="Edited"))
    restore(library, tmp_path / "all.zip")
    assert own_edition() == newer
    (user := User()).open("yakatabune")
    user.send(next(item.command for item in user.all(Item) if "swap" in item.detail))
    assert (own_edition(), list(spare_editions().values())) == (older, [newer])

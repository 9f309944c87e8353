from dataclasses import replace

import pytest

from basics.errors import InputError
from calibration import box_file
from companion.household import shelf
from companion.library import wastebin
from tests.calibration.samples import face, tiny_box, tiny_source


@pytest.fixture
def file(tmp_path):
    box_file.save_box(tmp_path / "shared.box", tiny_source(), tiny_box())
    return tmp_path / "shared.box"


def names():
    return [box.name for box in shelf.list_boxes()]


def test_the_sample_stands_in_whenever_no_box_is_chosen(file):
    assert shelf.box_path() == shelf.sample_path()
    path = shelf.add_box(file)
    shelf.choose(path)
    assert shelf.box_path() == path
    assert len(shelf.open_box().lake.areas) == 2
    wastebin.delete_box(path)
    assert shelf.box_path() == shelf.sample_path()


def test_a_box_is_added_once_whatever_it_is_called(file, tmp_path):
    path = shelf.rename(shelf.add_box(file), "  ../[b]Ours ")
    shelf.export_box(path, tmp_path / "out.box")
    assert shelf.add_box(file) == shelf.add_box(tmp_path / "out.box") == path
    assert names() == ["../[b]Ours", "Sample box"]


def test_a_box_with_a_damaged_photo_is_added_without_it(file):
    file.write_bytes(file.read_bytes().replace(b"JFIF", b"JUNK", 1))
    damage = []
    path = shelf.add_box(file, warn=damage.append, from_backup=True)
    assert len(damage) == 1 and "shared.box: photos/" in damage[0]
    assert len(box_file.read_source(path).photos) == len(tiny_source().photos) - 1
    assert shelf.open_box(path).labels == ["lucky-fish", "nothing", "part-1"]


def test_a_box_that_cannot_be_learned_is_not_added(file):
    box_file.save_box(file, tiny_source(), None, overwrite=True)
    with pytest.raises(InputError, match=r"shared\.box"):
        shelf.add_box(file)
    assert names() == ["Sample box"]


def test_teaching_the_sample_leaves_the_familys_box_chosen(file):
    shelf.choose(own := shelf.add_box(file))
    for _ in range(2):
        shelf.teach(shelf.sample_path(), "part-4", face(9))
    assert shelf.box_path() == own and names()[:2] == ["My sample box", "My sample box 2"]


def test_a_damaged_box_on_the_shelf_is_listed_with_its_problem(file):
    shelf.add_box(file).write_bytes(b"junk")
    assert "damaged" in shelf.list_boxes()[0].problem


def test_a_damaged_choice_is_reported_and_kept(file, caplog):
    shelf.choose(shelf.add_box(file))
    (shelf.folder() / "chosen.json").write_text("{")
    assert shelf.box_path() == shelf.sample_path()
    assert "chosen.json" in caplog.text


def test_the_choice_of_version_1_still_opens(file, request):
    shelf.add_box(file).rename(shelf.folder() / "0123456789ab.box")
    fixture = request.config.rootpath / "tests" / "fixtures" / "chosen-v1.json"
    (shelf.folder() / "chosen.json").write_bytes(fixture.read_bytes())
    assert shelf.box_path().name == "0123456789ab.box"


def test_unteaching_gives_the_box_back_as_it_was(file):
    path = shelf.add_box(file)
    before = path.read_bytes()
    _, lesson = shelf.teach(path, "part-4", face(9))
    assert "part-4" in shelf.open_box(path).labels
    shelf.unteach(path, lesson)
    assert path.read_bytes() == before


def test_teaching_a_box_from_elsewhere_changes_a_chosen_copy(file):
    before = file.read_bytes()
    path, _ = shelf.teach(file, "part-4", face(9))
    assert shelf.box_path() == path != file
    assert file.read_bytes() == before


def test_only_own_boxes_are_deleted(file):
    with pytest.raises(InputError, match="not one of your boxes"):
        wastebin.delete_box(file)
    assert file.exists()


def test_a_shelved_box_is_learned_again_only_once(monkeypatch):
    path, runs = shelf.new_path(), []
    box_file.save_box(path, replace(tiny_source(), lessons=()), None)
    monkeypatch.setattr(box_file, "recompute", lambda source, _: runs.append(source) or tiny_box())
    assert shelf.open_box(path).labels == shelf.open_box(path).labels == ["nothing", "part-1"]
    assert len(runs) == 1

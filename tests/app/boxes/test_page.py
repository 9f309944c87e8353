import pytest

from calibration import box_file
from companion.flows.wizard import draft
from companion.household import shelf
from tests.calibration.samples import tiny_box, tiny_source

NAME = tiny_source().name


@pytest.fixture
def file(tmp_path):
    box_file.save_box(tmp_path / "shared.box", tiny_source(), tiny_box())
    return tmp_path / "shared.box"


def import_box(ui, file):
    ui.tap("Import")
    ui.choose_file(file)


def test_import_rename_unteach_export_and_delete(ui, file, tmp_path):
    ui.open("boxes")
    import_box(ui, file)
    import_box(ui, file)
    assert ui.sees("You have this box already") and len(shelf.list_boxes()) == 2
    ui.tap(NAME)
    ui.tap("Rename")
    ui.type("Name", "[b]Ours/2", enter=True)
    assert ui.sees("[b]Ours/2")
    ui.check_layout()
    ui.tap("Lucky fish")
    ui.tap("Unteach")
    ui.tap("Export")
    ui.choose_file(tmp_path / "out.box")
    exported = box_file.read_source(tmp_path / "out.box")
    assert (exported.name, exported.lessons) == ("[b]Ours/2", ())
    ui.tap("Delete")
    ui.tap("Keep")
    assert len(shelf.list_boxes()) == 2
    ui.tap("Delete")
    ui.tap("Delete")
    assert ui.sees("My boxes") and shelf.box_path() == shelf.sample_path()


def test_choosing_a_box_lasts(ui, file):
    path = shelf.add_box(file)
    ui.open("boxes")
    ui.tap(NAME)
    ui.tap("Use this box")
    assert ui.sees("New games use this box") and shelf.box_path() == path


def test_damaged_boxes_are_explained(ui, file):
    file.write_bytes(file.read_bytes()[:500])
    shelf.new_path().write_bytes(b"junk")
    ui.open("boxes")
    import_box(ui, file)
    assert ui.sees("shared.box: is cut short")
    ui.tap("OK")
    ui.tap(shelf.list_boxes()[0].name)
    ui.tap("Delete")
    ui.tap("Delete")
    assert len(shelf.list_boxes()) == 1


def test_a_draft_is_thrown_away_only_after_asking(ui):
    begun = draft.Draft.new()
    begun.source = tiny_source()
    begun.save()
    ui.open("boxes")
    ui.tap(NAME)
    ui.tap("Throw away")
    assert draft.unfinished()
    ui.tap("Throw away")
    assert not draft.unfinished() and not ui.sees(NAME)

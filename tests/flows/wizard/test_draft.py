import shutil
from dataclasses import replace
from pathlib import Path

from basics.errors import InputError
from calibration import box_file
from calibration.source import Mark, TokenPhoto
from companion.cli.main import main
from companion.evaluation.kept import KeptSet
from companion.evaluation.labels import Scene, Token
from companion.flows.wizard import draft
from companion.flows.wizard.shots import with_tile
from companion.flows.wizard.steps import Check, is_done
from companion.household import shelf
from tests.calibration.samples import photo, tiny_box, tiny_source

FIXTURE = Path(__file__).parents[2] / "fixtures" / "draft-v1.box"


def test_a_version_1_draft_goes_on_where_it_was_left(user, nessie_home):
    (nessie_home / "drafts").mkdir(parents=True)
    path = shutil.copy(FIXTURE, nessie_home / "drafts" / "0123456789ab.box")
    before = box_file.read_source(FIXTURE)
    user.open("boxes")
    user.tap("Half done 湖")
    user.tap("Go on")
    step = user.front
    assert user.view.title == "Which is which?"
    assert box_file.covers(step.draft.source, before) and before.lake_edits.corners and before.divers
    assert sorted(step.labelling.chosen.values()) == ["part-1", "part-2"]
    (third,) = (
        n for n, it in enumerate(step.labelling.proposals, 1) if it.group not in step.labelling.chosen
    )
    user.tap(f"Design {third}")
    user.tap("Lucky fish")
    after = box_file.read_source(path)
    assert box_file.covers(replace(after, tokens=before.tokens), before)
    for old, new in zip(before.tokens, after.tokens, strict=True):
        assert all(new.label_at(mark.center, 5) == mark.label for mark in old.marks) and len(new.marks) == 3


def marked(*labels):
    marks = tuple(Mark((10.0 * n, 0.0), label) for n, label in enumerate(labels))
    return replace(tiny_source(), tokens=(TokenPhoto(photo(), marks=marks),))


def test_a_new_tile_has_the_parts_confirmed_again():
    source = marked(*(f"part-{n}" for n in range(1, 7)), "lookalike", "lucky-fish", "nothing")
    assert is_done(Check.LABELS, source) and is_done(Check.LABELS, with_tile(source, None))
    assert not is_done(Check.LABELS, with_tile(source, source.tile))


def test_a_part_that_was_taught_or_tested_follows_its_new_number():
    path, old = shelf.new_path(), marked("part-1", "part-2")
    box_file.save_box(path, replace(old, lessons=(replace(old.lessons[0], label="part-1"),)), None)
    tests = KeptSet(shelf.folder_of_tests(path), ["part-1", "part-2"])
    tests.keep(Scene(tests.path_for(b"a"), (Token("part-2"),), None, None, False), b"a")
    draft.Draft(path, marked("part-2", "part-1")).shelve(tiny_box())
    assert [lesson.label for lesson in box_file.read_source(path).lessons] == ["part-2"]
    assert tests.scenes()[0].tokens == (Token("part-1"),)


def test_a_draft_that_the_disk_refuses_is_marked_copied_and_saved_later(
    user, nessie_home, monkeypatch, tmp_path
):
    (nessie_home / "drafts").mkdir(parents=True)
    path = shutil.copy(FIXTURE, nessie_home / "drafts" / "0123456789ab.box")
    user.open("boxes")
    user.tap("Half done 湖")
    user.tap("Go on")
    wizard, save_box = user.front.wizard, box_file.save_box

    def full(target, *arguments, **options):
        if target.is_relative_to(nessie_home):
            raise InputError("The disk is full.")
        save_box(target, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(box_file, "save_box", full)
        user.session.act(lambda: wizard.keep(replace(wizard.draft.source, name="Renamed")))
        user.settle()
        assert user.sees("Not saved")
        patch.setattr(user.host, "save_file", lambda _title, _name, write: write(tmp_path / "copy.zip"))
        user.tap("Save a copy")
    user.session.act(user.session.saving.try_again)
    assert not user.sees("Not saved")
    assert box_file.read_source(path).name == "Renamed"
    monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "another device"))
    assert main(["games", "restore", str(tmp_path / "copy.zip")]) == 0
    assert [box_file.read_source(each).name for each in shelf.drafts()] == ["Renamed"]

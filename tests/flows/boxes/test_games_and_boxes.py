"""What becomes of games, and of the choice of box, when a box is changed, imported or deleted."""

from dataclasses import replace

import numpy as np
import pytest

from calibration import box_file
from companion.flows.play.numbering import parts_event
from companion.flows.wizard.draft import Draft
from companion.household import shelf
from companion.library.library import Library
from tests.calibration.samples import tiny_box, tiny_source
from tests.flows.play.steps import dive, match, start_by_taps, state

SWAP = {"part-1": "part-3", "part-3": "part-6", "part-6": "part-1"}


@pytest.fixture(scope="module")
def sample():
    return box_file.load_box(shelf.sample_path())


def shelved(box, name):
    box_file.save_box(path := shelf.new_path(), replace(tiny_source(), name=name, lessons=()), box)
    return path


@pytest.fixture
def ours(sample):
    shelf.choose(path := shelved(sample, "Ours"))
    return path


def leave_a_game(user):
    start_by_taps(user)
    dive(user, "Part 1")
    faces = match(user).pictures.tokens
    user.restart()
    return faces


def delete(user, name):
    user.open("boxes")
    user.tap(name)
    user.tap("Delete")


@pytest.mark.parametrize("old_version", [False, True])
def test_a_game_keeps_its_tokens_when_the_parts_are_renumbered(user, ours, sample, monkeypatch, old_version):
    with monkeypatch.context() as patch:
        if old_version:
            patch.setattr("companion.flows.play.match.parts_sheet", lambda _: None)
        faces = leave_a_game(user)
    (game,) = Library().games()
    assert (parts_event(Library().record(game.id)) is None) == old_version
    designs = tuple(replace(it, label=SWAP.get(it.label, it.label)) for it in sample.designs)
    Draft.open(ours).shelve(replace(sample, designs=designs))
    user.tap("Resume")
    box = match(user).box
    assert state(user).tile("red") == {"part-1"} and box.stored_label("part-1") == "part-3"
    assert all(np.array_equal(face, box.pictures.tokens[label]) for label, face in faces.items())
    assert [it.label for it in box.box.designs] == [it.label for it in sample.designs]


def test_deleting_a_box_says_what_depends_on_it_and_can_be_undone(user, ours, sample):
    other = shelved(replace(sample, lake=tiny_box().lake), "Other")
    leave_a_game(user)
    shelf.rename(ours, "Renamed")
    before = ours.read_bytes()
    delete(user, "Renamed")
    assert user.sees("1 unfinished game uses it") and user.sees("will use this box instead: Other.")
    user.tap("Delete")
    assert shelf.box_path() == other and not ours.exists()
    user.tap("Bin")
    user.tap("Renamed")
    assert user.sees("The bin is empty.") and shelf.box_path() == ours and ours.read_bytes() == before


def test_a_half_done_change_follows_a_renaming_and_a_deletion(user, ours, sample, nessie_home):
    draft = Draft.open(ours)
    draft.source = replace(draft.source, divers={})
    draft.save()
    shelf.rename(ours, "Renamed")
    assert Draft.open(ours).source.name == "Renamed"
    user.open("boxes")
    user.tap("Renamed", 1)
    user.tap("Delete")
    assert user.sees("The change that you began goes with it.")
    for words in ("Delete", "Bin", "Empty the bin", "Empty the bin"):
        user.tap(words)
    assert not list(nessie_home.rglob("*.box"))


def test_changing_another_box_leaves_the_choice(ours, sample):
    Draft.open(shelved(sample, "Other")).shelve(sample)
    assert shelf.box_path() == ours


@pytest.mark.parametrize(("chosen", "lake"), [(True, True), (True, False), (False, True), (False, False)])
def test_an_imported_box_is_used_only_if_it_is_the_first_with_a_lake(user, sample, tmp_path, chosen, lake):
    if chosen:
        shelf.choose(shelved(sample, "Ours"))
    before, source = shelf.box_path(), replace(tiny_source(), divers={})
    box_file.save_box(tmp_path / "a.box", source if lake else replace(source, lake={}), tiny_box())
    user.open("boxes")
    for _ in range(2):
        user.tap("Import")
        user.choose_files(tmp_path / "a.box")
    assert (shelf.box_path() != before) == (lake and not chosen)

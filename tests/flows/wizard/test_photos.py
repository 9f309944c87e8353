"""A wrong photo is refused or warned of at the step where it is given."""

import json
import math
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration import box_file
from calibration.designs import Group
from calibration.lake_edits import LakeEdits
from calibration.photos import encode_jpeg, read_picture
from calibration.proposals import propose_labels
from companion.cameras.source import Frame
from companion.flows.core.blocks import Tile
from companion.flows.core.marks import NO_PIN
from companion.flows.wizard import draft, labels_step
from companion.flows.wizard.lake_editor import TapLake
from companion.flows.wizard.photo_step import EXAMPLES
from companion.flows.wizard.shots import with_corners
from companion.household.home import sample_folder
from tests.calibration.samples import photo, tiny_source
from tests.remembering import remembering  # noqa: F401
from tests.vision.tabletop import art, photograph
from vision.locating.quads import find_quads

SAMPLE = sample_folder()
TILE, SIDE_A, SIDE_B = SAMPLE / "tile.jpg", SAMPLE / "unsorted/side-a.jpg", SAMPLE / "unsorted/side-b.jpg"
EMPTY, OPEN, CLOSED = (SAMPLE / "photos" / f"lake-{name}.jpg" for name in ("empty", "open", "closed"))


@pytest.fixture
def owner(user):
    user.open("wizard")
    user.tap("Start")
    return user


def give(owner, *paths):
    owner.tap("From a file")
    owner.choose_files(*paths)


def kept():
    return box_file.read_source(draft.unfinished()[0])


def roll(folder, *paths):
    return [shutil.copy(path, folder / f"IMG_{n}.jpg") for n, path in enumerate(paths)]


def refused(owner, step):
    title = owner.view.title
    owner.tap("Retake")
    return title == step and not owner.sees("Next") and owner.sees("From a file")


@pytest.mark.parametrize("photo", [SIDE_A, EMPTY, CLOSED], ids=lambda path: path.stem)
def test_another_photo_does_not_pass_for_the_tile(owner, photo):
    give(owner, photo)
    assert owner.sees("not a camera tile") or owner.sees("No tile was found")


def test_the_tile_can_be_turned_upright_or_left_out(owner):
    give(owner, TILE)
    assert owner.sees("the right way up") and not owner.sees("tap Corners")
    upright = box_file.tile_picture(kept().tile)
    owner.tap("Turn it")
    assert box_file.tile_picture(kept().tile).shape[:2] == upright.shape[1::-1]
    owner.tap("Retake")
    owner.tap("Go on without a tile")
    assert owner.view.title == "Tokens, one side" and kept().tile is None


def test_one_photo_as_both_sides_is_refused_even_if_saved_again(owner, tmp_path):
    (tmp_path / "copy.jpg").write_bytes(encode_jpeg(read_picture(SIDE_A), 80))
    owner.tap("Go on without a tile")
    give(owner, SIDE_A)
    for again in (SIDE_A, tmp_path / "copy.jpg"):
        give(owner, again)
        assert owner.sees("You have given this photo already") and refused(owner, "Tokens, other side")
    assert len(kept().tokens) == 1


def test_a_shaken_photo_is_refused(owner, tmp_path):
    (tmp_path / "shaken.jpg").write_bytes(
        encode_jpeg(cv2.filter2D(read_picture(SIDE_A), -1, np.eye(15) / 15))
    )
    owner.tap("Go on without a tile")
    give(owner, tmp_path / "shaken.jpg")
    assert owner.sees("blurred") and refused(owner, "Tokens, one side")
    assert not draft.unfinished()


def test_the_lake_does_not_pass_for_the_tokens_but_a_quarter_of_them_is_taken(owner, tmp_path):
    (tmp_path / "few.jpg").write_bytes(
        encode_jpeg(photograph([art(n) for n in range(17)], radius=50, margin=2)[0])
    )
    owner.tap("Go on without a tile")
    give(owner, EMPTY)
    assert owner.sees("This looks like the lake") and owner.view.title == "Tokens, one side"
    owner.tap("Retake")
    give(owner, tmp_path / "few.jpg")
    assert owner.sees("Found 17 tokens") and owner.find("Next")


@pytest.fixture
def at_the_lake(user):
    """Tokens that came sorted need no steps."""
    begun = draft.Draft.new()
    begun.source = replace(tiny_source(), lake={"lake-closed": photo()}, lake_edits=LakeEdits())
    begun.save()
    user.open("wizard")
    user.tap("Go on")
    return user


def test_swapped_lake_photos_are_refused_at_their_step(at_the_lake):
    owner = at_the_lake
    for step, wrong, right in (
        ("empty", [CLOSED], EMPTY),
        ("open", [EMPTY, CLOSED], OPEN),
        ("closed", [OPEN], None),
    ):
        if step == "closed":
            owner.tap("Retake")
        for path in wrong:
            give(owner, path)
            assert owner.sees(f"The photo of the {step} lake will not do") and not owner.sees("lake-")
            assert refused(owner, f"The {step} lake")
        if right:
            give(owner, right)


def test_a_photo_that_shows_up_an_earlier_one_leads_back_to_it(at_the_lake):
    give(at_the_lake, OPEN)
    if at_the_lake.view.title == "The empty lake":
        at_the_lake.tap("Next")
    give(at_the_lake, EMPTY)
    assert at_the_lake.sees("The photo of the empty lake will not do. It shows tokens.")
    at_the_lake.tap("Retake")
    assert at_the_lake.view.title == "The empty lake" and at_the_lake.sees("From a file")


def test_files_in_any_order_find_their_steps_and_the_rest_are_named(owner, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a photo")
    diver = SAMPLE / "photos/divers/red.jpg"
    give(
        owner,
        *roll(tmp_path, SIDE_A, diver, SIDE_B, SIDE_A, TILE, OPEN, EMPTY, CLOSED),
        tmp_path / "notes.jpg",
    )
    source = kept()
    given = [source.tile.photo, *(tokens.photo for tokens in source.tokens), *source.lake.values()]
    assert [photo.read() for photo in given] == [
        it.read_bytes() for it in (TILE, SIDE_A, SIDE_B, EMPTY, OPEN, CLOSED)
    ]
    assert len(owner.all(Tile)) == 6
    for words in ("notes.jpg: is not a picture", "IMG_1.jpg: It fits none", "IMG_3.jpg: is the same photo"):
        assert owner.sees(words)


def test_files_are_placed_again_if_the_open_lake_passed_for_the_empty_one(owner, tmp_path):
    give(owner, *roll(tmp_path, OPEN, EMPTY, CLOSED))
    assert [it.read() for it in kept().lake.values()] == [it.read_bytes() for it in (EMPTY, OPEN, CLOSED)]


def test_a_correction_outlives_a_retake_of_the_closed_lake(at_the_lake, tmp_path):
    owner, turned = at_the_lake, tmp_path / "turned.jpg"
    turned.write_bytes(encode_jpeg(cv2.rotate(read_picture(CLOSED), cv2.ROTATE_90_CLOCKWISE)))
    give(owner, EMPTY)
    give(owner, OPEN)
    owner.tap("Retake")
    give(owner, CLOSED)
    owner.tap("Add")
    owner.send(TapLake(), value=[NO_PIN, 40, 60])
    before = owner.front.layout
    owner.press_back()
    owner.tap("Retake")
    give(owner, turned)
    assert owner.sees("18 of 17 areas")
    for old, new in zip(before, owner.front.layout, strict=True):
        assert math.dist(old.center, new.center) < 5 and old.neighbors == new.neighbors


def test_after_marking_by_hand_the_open_lake_is_still_refused_as_the_closed_one(at_the_lake):
    owner = at_the_lake
    give(owner, EMPTY)
    wizard = owner.front.wizard
    picture = read_picture(EMPTY)
    corners = find_quads(picture, 1)[0][1].tolist()
    wizard.keep(with_corners(wizard.draft.source, "lake-empty", tuple(map(tuple, corners))))
    give(owner, OPEN)
    owner.tap("Retake")
    give(owner, OPEN)
    assert owner.sees("The photo of the closed lake will not do. It shows open areas.")


def test_a_lucky_fish_that_is_a_guess_is_asked_about(owner, monkeypatch):
    def swapped(*arguments):
        proposals = propose_labels(*arguments)
        fish = next(it for it in proposals if it.label == "lucky-fish")
        plain = max(proposals, key=lambda it: len(it.group.faces))
        rival = replace(plain, group=Group(plain.group.faces[:8]), label="lucky-fish", sure=False)
        others = [it for it in proposals if it not in (fish, plain)]
        return [*others, rival, replace(fish, label="nothing", sure=False)]

    monkeypatch.setattr(labels_step, "propose_labels", swapped)
    give(owner, SIDE_A, SIDE_B)
    owner.tap("Next")
    assert owner.sees("The app is not sure of 2 pictures") and owner.sees(
        "order of the parts does not matter"
    )
    owner.tap("All are right")
    assert owner.view.title == "Which is the lucky fish?"
    owner.tap("This one", 1)
    truth = json.loads((SAMPLE / "unsorted/truth.json").read_text())[0]["tokens"]
    fish = [it for it in truth if it["label"] == "lucky-fish"]
    assert [kept().tokens[0].label_at(it["center"], it["radius"]) for it in fish] == ["lucky-fish"] * 4
    assert owner.view.title == "The empty lake"


def test_tokens_can_be_taken_out_of_a_design_and_stay_out_after_a_restart(owner):
    give(owner, SIDE_A, SIDE_B)
    owner.tap("Next")
    designs = len(owner.front.labelling.proposals)
    owner.tap(f"Design {designs}")
    for name in ("Not all alike", "Token 2", "Token 3", "Take them out", "Look-alike"):
        owner.tap(name)
    owner.restart()
    owner.open("wizard")
    owner.tap("Go on")
    assert owner.sees("14 of 12 sides") and len(owner.front.labelling.proposals) == designs + 1


def test_files_in_which_no_lake_is_found_can_be_marked_by_hand(owner, tmp_path):
    for number in range(3):
        (tmp_path / f"{number}.jpg").write_bytes(encode_jpeg(np.full((480, 640, 3), 90 + number, np.uint8)))
    give(owner, *sorted(tmp_path.glob("*.jpg")))
    assert owner.sees("The lake was not found") and not owner.sees("fits none")
    owner.tap("By hand")
    owner.tap("By hand")
    assert owner.view.title == "Mark the corners" and owner.sees("The empty lake")


def test_a_second_box_gets_a_name_of_its_own(owner):
    give(owner, TILE)
    assert (kept().name, draft.Draft.new().source.name) == ("Our box", "Our box 2")


def test_too_many_files_are_refused(owner):
    give(owner, *[TILE] * 13)
    assert owner.sees("too many photos: 13")


def test_a_folder_for_calibrate_is_taken_whole(owner):
    give(owner, *(SAMPLE / "photos").glob("*.jpg"))
    assert (len(kept().tokens), len(kept().divers), len(kept().lake)) == (18, 4, 3)


def test_with_a_camera_each_good_photo_is_one_tap(owner):
    owner.tap("Camera")
    for path in (TILE, SIDE_A, SIDE_B):
        owner.film([Frame(read_picture(path), 0)])
        owner.tap("Take photo")
        if path == TILE:
            owner.tap("Next")
    owner.tap("All are right")
    assert owner.view.title == "The empty lake" and owner.sees("Take photo")


def test_the_examples_ship_with_the_app(owner):
    assert EXAMPLES.is_relative_to(Path(draft.__file__).parents[2])
    names = {"tile", "side-a", "side-b", "lake-empty", "lake-open", "lake-closed", "diver"}
    assert {path.stem for path in EXAMPLES.glob("*.jpg")} == names

import json
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from calibration import box_file
from calibration.names import GAME_LABELS, LAKE_PHOTOS
from calibration.photos import encode_jpeg, read_picture
from calibration.quality import TOKEN_COUNTS
from calibration.source import PhotoFile, Source, TokenPhoto
from companion.app.drawing.marks import MarkedView
from companion.app.widgets import PictureView
from companion.cameras.clip import write_clip
from companion.cameras.source import Frame
from companion.flows.wizard import draft
from companion.flows.wizard import layout as layouts
from companion.flows.wizard.start import open_wizard
from companion.household import shelf
from companion.household.home import sample_folder
from tests.remembering import remembering  # noqa: F401
from tools.driver.owner import SIDES, camera_roll, designs_of, drag_corners, give_photo
from vision.geometry import project_point

BLANK = encode_jpeg(np.full((480, 640, 3), 150, np.uint8))
TILE_CORNERS = [(110, 170), (1166, 170), (1166, 874), (110, 874)]
LUCKY_FISH = sample_folder() / "photos" / "tokens" / "lucky-fish"
ONE_LABEL = LUCKY_FISH / "side-a.jpg"


def start(ui, button="Start"):
    ui.open("boxes")
    ui.tap("New box")
    ui.tap(button)


def restart(ui):
    ui.restart()
    start(ui, "Go on")


def change(ui, path):
    session = ui.app.session
    session.act(lambda: open_wizard(session.page, path))
    ui.settle()


def relabel(ui, label, name):
    ui.tap(designs_of(ui, label)[0])
    ui.tap(name)


def sort_tokens(ui):
    ui.check_layout()
    relabel(ui, "part-4", "Look-alike")
    ui.tap("All are right")
    assert ui.sees("Tap a picture first")
    ui.tap("OK")
    relabel(ui, "part-4", "Part 4")
    relabel(ui, "lookalike", "Nothing")
    restart(ui)
    ui.tap("All are right")
    assert ui.sees("Are those the right ones?") and ui.sees("Look-alike: 10 of 12 sides")
    ui.tap("Look again")
    relabel(ui, "lookalike", "Look-alike")
    ui.tap("All are right")


def test_from_unsorted_tokens_to_a_chosen_box(ui):
    start(ui)
    give_photo(ui, "tile.jpg")
    ui.tap("Corners")
    drag_corners(ui, TILE_CORNERS)
    ui.tap("Done")
    ui.tap("Next")
    for side in SIDES:
        give_photo(ui, side)
        assert ui.sees("Found 68 tokens")
    sort_tokens(ui)
    for name in LAKE_PHOTOS:
        give_photo(ui, f"photos/{name}.jpg")
    assert ui.sees("17 of 17 areas")
    (lake,) = ui.all(MarkedView)
    inner = next(area for area in ui.app.session.page.layout if not area.edge)
    ui.tap("Edge")
    ui.tap(lake, at=lake.place_of(inner.center))
    ui.tap("Next")
    ui.tap("Add a diver")
    ui.tap("Red")
    give_photo(ui, "photos/divers/red.jpg")
    ui.tap("Next")
    ui.tap("Finish")
    assert ui.sees("Your box is ready")

    source, box = box_file.read_stored(shelf.box_path())
    assert shelf.box_path().parent == shelf.folder() and not draft.unfinished()
    for tokens in source.tokens:
        assert Counter(mark.label for mark in tokens.marks) == TOKEN_COUNTS
    assert box.labels == sorted(GAME_LABELS)
    assert [diver.color for diver in box.divers] == ["red"]
    assert box_file.read_tile(shelf.box_path()).shape == (600, 900, 3)
    truth = json.loads((sample_folder() / "lake.json").read_text())
    for area in box.lake.areas:
        center = project_point(box.lake.to_closed_photo, area.center)
        (true,) = (each for each in truth if math.dist(each["center"], center) < 15)
        assert true["edge"] is None or area.edge == (true["edge"] or area.id == inner.id)


def test_six_photos_and_few_taps_teach_the_sample_box(ui, tmp_path, monkeypatch):
    photos, taps, touch = camera_roll(tmp_path / "roll"), [], ui.drag
    monkeypatch.setattr(ui, "drag", lambda widget, *rest: (taps.append(widget), touch(widget, *rest)))
    ui.tap("My boxes")
    ui.tap("New box")
    ui.tap("Start")
    give_photo(ui, tmp_path / "roll")
    for photo in photos:
        ui.tap(photo.name)
    assert sum(view.picture is not None for view in ui.all(PictureView)) == 6
    ui.check_layout()
    ui.tap("Use 6 files")
    assert ui.sees("Your photos") and not ui.sees("Not used")
    ui.check_layout()
    for name in ("Next", "All are right", "Next", "Finish"):
        ui.tap(name)
    assert ui.sees("Try it")
    teaching_taps = len(taps)
    give_photo(ui, "stills/12-plain.jpg")
    assert ui.sees("I see a part of Nessie!") and "I see a part of Nessie!" in ui.spoken[-1]
    ui.check_layout()

    source = box_file.read_source(shelf.box_path())
    assert len(source.photos) == 6 and teaching_taps == 16
    truth = json.loads((sample_folder() / "unsorted" / "truth.json").read_text())
    for tokens, photo in zip(source.tokens, truth, strict=True):
        assert all(tokens.label_at(it["center"], it["radius"]) == it["label"] for it in photo["tokens"])
    ui.tap("New game")
    assert ui.app.session.flows[1:] == [ui.app.session.page] and ui.sees("New game")


def test_bad_photos_are_refused_and_a_camera_takes_a_good_one(ui, tmp_path):
    (tmp_path / "blank.jpg").write_bytes(BLANK)
    (tmp_path / "notes.jpg").write_text("not a photo")
    write_clip(tmp_path / "film.zip", [Frame(read_picture(ONE_LABEL), time_s) for time_s in (0, 600)])
    start(ui)
    ui.tap("Go on without a tile")
    give_photo(ui, tmp_path / "notes.jpg")
    assert ui.sees("notes.jpg: is not a picture")
    ui.tap("OK")
    give_photo(ui, tmp_path / "blank.jpg")
    assert ui.sees("No round token") and not ui.sees("Next") and not draft.unfinished()
    ui.tap("Retake")
    ui.tap("Camera")
    ui.tap("Video file")
    ui.choose_file(tmp_path / "film.zip")
    camera = ui.app.session.camera
    ui.wait_until(camera.latest)
    ui.check_layout()
    ui.tap("Take photo")
    assert ui.sees("Found 4 tokens") and ui.sees("The game has 68")
    ui.tap("Next")
    assert not camera.finished
    session = ui.app.session
    assert "Turn every token over" in session.page.wanted_photo()
    session.act(lambda: session.page.on_photo((LUCKY_FISH / "side-b.jpg").read_bytes()))
    ui.settle()
    for part in ("part-1", "part-2"):
        ui.tap("Add a photo of more tokens")
        give_photo(ui, f"photos/tokens/{part}/side-a.jpg")
    ui.tap("Next")
    assert ui.sees("Which is which?")
    ui.tap("Finish later")
    assert camera.finished and session.page.wanted_photo() is None
    assert len(box_file.read_source(draft.unfinished()[0]).tokens) == 4


@pytest.fixture
def featureless():
    """A shelved box whose lake cannot be found. Its tokens came sorted, and need no steps."""
    tokens = tuple(TokenPhoto(PhotoFile(ONE_LABEL), label) for label in GAME_LABELS)
    path = shelf.new_path()
    box_file.save_box(path, Source("Plain", dict.fromkeys(LAKE_PHOTOS, PhotoFile(data=BLANK)), tokens), None)
    return path


def test_a_lake_that_is_not_found_is_finished_by_hand(ui, featureless):
    before = featureless.read_bytes()
    change(ui, featureless)
    ui.check_layout()
    ui.tap("Check the lake")
    assert ui.sees("The photo of the empty lake will not do")
    ui.check_layout()
    ui.tap("By hand")
    ui.check_layout()
    for _ in LAKE_PHOTOS:
        drag_corners(ui, [(120, 40), (520, 40), (520, 440), (120, 440)])
        ui.tap("Done")
    assert ui.sees("0 of 17 areas")
    ui.tap("Next")
    assert ui.sees("The lake is not finished")
    ui.tap("OK")
    (lake,) = ui.all(MarkedView)
    for area in layouts.starter(lake.block.size[0]):
        ui.tap(lake, at=lake.place_of(area.center))
    ui.tap("Next")
    assert featureless.read_bytes() == before
    ui.tap("Finish")
    assert ui.sees("The same picture is labelled both")
    ui.check_layout()
    areas = box_file.load_box(featureless).lake.areas
    assert [area.neighbors for area in areas] == [area.neighbors for area in layouts.starter(600)]


def test_an_unusable_lake_photo_can_be_kept_with_its_corners(ui, featureless, tmp_path):
    source = box_file.read_source(featureless)
    box_file.save_box(featureless, replace(source, lake={"lake-open": source.lake["lake-open"]}), None, True)
    (tmp_path / "blank.jpg").write_bytes(BLANK)
    change(ui, featureless)
    give_photo(ui, tmp_path / "blank.jpg")
    ui.tap("By hand")
    drag_corners(ui, [(300, 220), (330, 220), (330, 250), (300, 250)])
    ui.tap("Done")
    assert ui.sees("Put one dot on each")
    ui.tap("OK")
    drag_corners(ui, [(120, 40), (520, 40), (520, 440), (120, 440)])
    ui.tap("Done")
    assert ui.sees("The open lake")
    corners = box_file.read_source(draft.unfinished()[0]).lake_edits.corners["lake-empty"]
    assert np.allclose(corners, [(120, 40), (520, 40), (520, 440), (120, 440)], atol=2)

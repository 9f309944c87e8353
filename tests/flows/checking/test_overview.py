import json

import pytest

from calibration import box_file
from calibration.photos import encode_jpeg, read_picture
from companion.cameras.source import Frame
from companion.cli.main import main
from companion.evaluation import margins
from companion.flows.checking.review import SetLake, TapArea
from companion.flows.core.marks import NO_PIN, MarkedPicture
from companion.household import shelf
from companion.household.home import sample_folder
from companion.library import wastebin
from tests.vision.tabletop import art, photograph

STILL = sample_folder() / "stills" / "12-plain.jpg"


def open_test(user, box="Sample box"):
    user.open("boxes")
    user.tap(box)
    user.tap("Test my box")


def give(user, *paths):
    user.tap("From a file")
    user.choose_files(*paths)


def save(path, *prints, seed=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_jpeg(photograph(prints, seed=seed)[0]))
    return path


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Of a token-only box that has never seen the back of its lucky fish."""
    folder = tmp_path_factory.mktemp("photos")
    save(folder / "tokens/part-1/a.jpg", art(1), seed=0)
    save(folder / "tokens/lucky-fish/a.jpg", art(2), seed=0)
    assert main(["calibrate", str(folder), "--out", str(folder / "own.box"), "--name", "Own"]) == 0
    return folder


@pytest.fixture
def own(user, photos):
    path = shelf.add_box(photos / "own.box")
    open_test(user, "Own")
    return path


@pytest.fixture
def evaluate(capsys, monkeypatch):
    monkeypatch.setattr(margins, "SAMPLES", 1)

    def run(path, box):
        capsys.readouterr()
        main(["evaluate", str(path), "--box", str(box), "--json"])
        return json.loads(capsys.readouterr().out)

    return run


def test_a_mistake_is_corrected_kept_exported_and_taught(user, own, evaluate, tmp_path):
    assert user.sees("Not tested yet")
    give(user, save(tmp_path / "a.jpg", art(1), art(3)))
    for name in ("Yes", "OK", "Lucky fish", "Yes"):
        user.tap(name)
    user.restart()
    open_test(user, "Own")
    assert user.sees("It named 1 of 2 whole tokens rightly.") and user.sees("Your box makes mistakes")
    user.tap("1 mistake")
    assert user.sees('"Lucky fish" was seen whole but not named')
    user.press_back()
    user.tap("Export")
    figures = evaluate(user.save_into(tmp_path), own)
    assert (figures["tokens"], figures["recall"], figures["learned_from"]) == (2, 0.5, [])

    user.tap("Teach it 1 token that it got wrong")
    user.tap("Teach")
    assert user.sees("No test") and user.sees("Not tested yet")
    user.tap("Export")
    assert len(evaluate(user.save_into(tmp_path), own)["learned_from"]) == 1
    give(user, save(tmp_path / "b.jpg", art(3), art(1), seed=5))
    user.tap("Yes")
    assert user.sees("It named 2 of 2 whole tokens rightly.")

    user.press_back()
    user.tap("Lucky fish")
    user.tap("Unteach")
    user.tap("Test my box")
    assert user.sees("It named 2 of 4") and not user.sees("No test")
    wastebin.delete_box(own)
    assert not shelf.folder_of_tests(own).exists()


def test_the_boxs_own_photo_is_no_test_and_a_bad_file_stops_nothing(user, own, photos, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a photo")
    give(user, tmp_path / "notes.jpg", photos / "tokens/part-1/a.jpg")
    assert user.sees("notes.jpg: is not a picture")
    user.tap("OK")
    assert user.sees("so it is no test")
    user.tap("Yes")
    assert user.sees("1 picture does not count") and user.sees("Not tested yet")
    user.tap("No test")
    user.tap("Remove")
    assert not any(shelf.folder_of_tests(own).iterdir())


def test_a_kept_picture_that_is_damaged_can_be_removed(user, own, tmp_path):
    give(user, save(tmp_path / "a.jpg", art(1)))
    user.tap("Yes")
    next(shelf.folder_of_tests(own).glob("*.jpg")).write_bytes(b"junk")
    open_test(user, "Own")
    user.tap("Cannot be opened")
    user.tap("Remove")
    assert not user.sees("Cannot be opened")


def test_the_lake_by_camera_with_a_false_award_a_missed_token_and_a_wrong_lid(user):
    open_test(user)
    user.tap("Camera")
    user.film([Frame(read_picture(STILL), 0)])
    user.tap("Take photo")
    truth = user.front.truth
    part = next(spot for spot in truth.spots if spot.whole and spot.label.startswith("part"))
    user.tap(f"Part {part.label[-1]}")
    user.tap("Look-alike")
    closeup = user.all(MarkedPicture)[1]
    user.send(closeup.tap, value=[NO_PIN, 1, 1])
    user.tap("Lucky fish")
    user.send(
        TapArea(), value=[next(n for n, it in enumerate(truth.outlines) if it not in truth.open_areas), 0, 0]
    )
    user.tap("Yes")
    user.tap("Done")
    assert user.host.camera.finished
    assert user.sees("It would have given 1 part or lucky fish") and user.sees("misread the lake")
    user.tap("3 mistakes")
    assert user.front.truth.scene() == truth.scene()
    user.press_back()

    user.tap("Teach it 1 token that it got wrong")
    user.tap("Teach")
    assert [lesson.label for lesson in box_file.read_source(shelf.box_path()).lessons] == ["lookalike"]
    assert shelf.box_path() != shelf.sample_path() and user.sees("No test")


def test_a_lake_that_was_not_found_counts_as_a_mistake(user, tmp_path):
    open_test(user)
    give(user, save(tmp_path / "a.jpg", art(1)))
    user.send(SetLake(), value=True)
    user.tap("Yes")
    assert user.sees("It misread the lake or its lids in 1 picture.")


def test_back_goes_to_the_picture_before_and_drops_none(user, own, tmp_path):
    give(user, *(save(tmp_path / f"{seed}.jpg", art(1), seed=seed) for seed in (1, 2, 3)))
    user.press_back()
    user.tap("Go on")
    user.tap("Yes")
    user.press_back()
    for _ in range(3):
        user.tap("Yes")
    assert user.view.title == "Test my box" and len(list(shelf.folder_of_tests(own).glob("*.jpg"))) == 3

"""`nessie calibrate` and `nessie box`, on the sample's photos."""

import json
import math
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from basics.errors import InputError
from calibration import box_file
from calibration.calibrate import Learner, calibrate
from calibration.folder import read_folder
from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.names import GAME_LABELS
from calibration.source import Mark, PhotoFile, Source, TokenPhoto
from companion.cli.main import main
from companion.household import shelf
from companion.household.home import sample_folder
from tests.calibration.samples import saved, write_zip

PHOTOS = sample_folder() / "photos"
FISH = PHOTOS / "tokens" / "lucky-fish" / "side-a.jpg"
BLANK = saved(Image.new("RGB", (320, 240), "gray"), "JPEG")


@pytest.fixture
def nessie(capsys):
    def run(*words):
        status = main(list(map(str, words)))
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def photos(tmp_path):
    return shutil.copytree(PHOTOS, tmp_path / "Мои фото")


def test_a_large_sideways_photo_gives_centers_in_its_own_pixels(nessie, photos, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(photos / "lake-closed.jpg") as image:
        large = image.resize((image.width * 3, image.height * 3)).transpose(Image.Transpose.ROTATE_90)
    (photos / "lake-closed.jpg").unlink()
    large.save(photos / "Lake Closed.JPG", exif=exif)
    packed = shutil.make_archive(str(tmp_path / "photos"), "zip", tmp_path, photos.name)

    assert nessie("calibrate", packed, "--out", tmp_path / "a.box")[0] == 0
    box = json.loads(nessie("box", tmp_path / "a.box", "--json")[1])
    assert box["labels"] == sorted(GAME_LABELS) and len(box["areas"]) == 17
    for true in json.loads((sample_folder() / "lake.json").read_text()):
        center = np.array(true["center"]) * 3 + 1
        (area,) = (area for area in box["areas"] if math.dist(area["center"], center) < 30)
        assert true["edge"] in (area["edge"], None)


def test_the_sample_box_is_fresh_and_made_of_the_sample_photos(nessie):
    source, computed = box_file.read_stored(shelf.sample_path())
    assert computed is not None, "Remake it: see docs/programmers/box-format.md"
    assert [photo.read() for photo in source.photos] == [photo.read() for photo in read_folder(PHOTOS).photos]
    assert "17 areas" in nessie("box")[1]


def test_a_token_only_box_is_replaced_only_with_force(nessie, tmp_path):
    packed, out = (
        write_zip(tmp_path / "a.zip", {"tokens/Gold \x1b[2J/a.jpg": FISH.read_bytes()}),
        tmp_path / "a.box",
    )
    assert "this command reads" in nessie("calibrate", packed, "--out", packed, "--force")[2]
    assert nessie("calibrate", packed, "--out", out)[0] == 0
    status, _, message = nessie("calibrate", packed, "--out", out, "--name", "Other")
    assert status == 2 and "a.box: already exists" in message
    assert nessie("calibrate", out, "--out", out, "--name", "Other", "--force")[0] == 0
    box = json.loads(nessie("box", out, "--json")[1])
    assert (box["name"], box["labels"], box["areas"]) == ("Other", ["Gold \x1b[2J"], [])
    assert "\x1b" not in nessie("box", out)[1]


def test_a_truncated_photo_is_named_before_any_long_work(nessie, photos, tmp_path, monkeypatch):
    monkeypatch.setattr("calibration.calibrate.read_spread", None)
    (photos / "lake-open.jpg").write_bytes((photos / "lake-open.jpg").read_bytes()[:50_000])
    status, _, message = nessie("calibrate", photos, "--out", tmp_path / "a.box")
    assert status == 2 and "lake-open.jpg: is cut short" in message
    assert not (tmp_path / "a.box").exists()


def test_a_label_with_no_token_is_named_with_how_to_retake_it(photos):
    for photo in (photos / "tokens").glob("*/*"):
        photo.write_bytes(BLANK)
    with pytest.raises(InputError, match=r"side-b\.jpg: no token for part-1 was found\. Lay the tokens"):
        calibrate(read_folder(photos))


def test_only_marked_tokens_of_an_unsorted_photo_are_learned():
    truth = json.loads((sample_folder() / "unsorted" / "truth.json").read_text())[0]
    marks = tuple(
        Mark(tuple(each["center"]), each["label"]) for each in truth["tokens"] if each["label"] == "part-2"
    )
    tokens = TokenPhoto(PhotoFile(sample_folder() / "unsorted" / truth["file"]), marks=marks)
    shares = []
    made = calibrate(
        Source("a", tokens=(tokens,), divers={"red": PhotoFile(data=BLANK, title="red.jpg")}), shares.append
    )
    assert [(design.label, design.copies) for design in made.box.designs] == [("part-2", 2)]
    assert [finding.photo for finding in made.findings] == ["red.jpg"]
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    "edits",
    [
        LakeEdits({"lake-empty": ((5.0, 5.0),) * 4}),
        LakeEdits({"lake-open": ((0, 0), (9e5, 0), (9e5, 9e5), (0, 9e5))}),
        LakeEdits(areas=(AreaEdit(1, (9e5, 0), 10, frozenset(), True),)),
    ],
)
def test_impossible_edits_are_refused(edits):
    with pytest.raises(InputError, match="marked on it"):
        Learner().lake(replace(read_folder(PHOTOS), lake_edits=edits))

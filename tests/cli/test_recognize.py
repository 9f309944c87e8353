import json

import cv2
import pytest

from companion.cli.main import main
from tests.vision.lakes import AREA, face_of, lake_with, photograph, spot


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "dive.jpg"
    cv2.imwrite(str(path), photograph(lake_with([(face_of("part-2"), spot(), 0)], divers={"red": 1})))
    return str(path)


def test_an_unreadable_picture_gets_its_own_line_and_the_rest_are_read(picture, tmp_path, capsys):
    broken = tmp_path / "broken.jpg"
    broken.write_text("not a picture")
    assert main(["recognize", str(broken), picture, "--json"]) == 2
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert bad["file"] == str(broken)
    assert "broken.jpg" in bad["error"]
    assert (good["file"], good["lake_found"], good["open_areas"]) == (picture, True, [AREA])
    assert [(token["label"], token["area"]) for token in good["tokens"]] == [("part-2", AREA)]


def test_without_json_it_speaks_in_sentences(picture, capsys):
    assert main(["recognize", picture]) == 0
    said = capsys.readouterr().out
    assert f"area {AREA} is open: part-2" in said
    assert "the red diver is on area 1" in said


def test_a_marked_copy_is_saved_and_replaced_only_when_forced(picture, tmp_path, capsys):
    command = ["recognize", picture, "--annotate", str(tmp_path / "marked")]
    assert main(command) == 0
    assert cv2.imread(str(tmp_path / "marked" / "dive-annotated.jpg")).shape == cv2.imread(picture).shape
    assert main(command) == 2
    assert "dive-annotated.jpg" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0


def test_the_debug_folder_shows_what_was_seen_and_says_why(picture, tmp_path, capsys):
    command = ["recognize", picture, "--debug", str(tmp_path / "why")]
    assert main(command) == 0
    assert cv2.imread(str(tmp_path / "why" / "dive-seen.jpg")).shape == cv2.imread(picture).shape
    assert cv2.imread(str(tmp_path / "why" / f"dive-area-{AREA}.png")).any()
    why = (tmp_path / "why" / "dive.txt").read_text()
    for fact in (f"Area {AREA}: open", "(part-2) fits best", "100% of it shows", "Diver red: on area 1"):
        assert fact in why
    assert main(command) == 2
    assert "is not empty" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0

import json
import shutil
from html.parser import HTMLParser

import cv2
import pytest

from calibration.photos import encode_jpeg
from companion.cli.main import main
from companion.evaluation import margins
from companion.evaluation.results import Outcome
from companion.household import shelf
from companion.household.home import sample_folder
from companion.household.problem_report import Correction, StoredFrame, write_report
from tests.vision.tabletop import art, as_face, lookalike, photograph
from vision.box import Design
from vision.naming.classifier import Classifier

MARKUP = "a&lt;b 'c'"
PRINTS = {"part-1": art(1), "lookalike": lookalike(art(1)), MARKUP: art(2)}


def save(path, print_, seed):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_jpeg(photograph([print_], seed=seed)[0]))


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    monkeypatch.setattr(margins, "SAMPLES", 2)


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    for label, print_ in PRINTS.items():
        save(folder / "tokens" / label / "a.jpg", print_, 0)
    assert main(["calibrate", str(folder), "--out", str(folder / "own.box")]) == 0
    return folder / "own.box"


@pytest.fixture
def check(tmp_path):
    for label, print_ in {**PRINTS, "stranger": art(7)}.items():
        save(tmp_path / "check" / label / "a.jpg", print_, 1)
    return tmp_path / "check"


@pytest.fixture
def evaluate(capsys):
    def run(*words):
        capsys.readouterr()
        status = main(["evaluate", *map(str, words)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words else out, err

    return run


@pytest.fixture(scope="module")
def dive():
    """A sample still with one open area, and the label of a whole token in it."""
    scenes = json.loads((sample_folder() / "stills" / "truth.json").read_text())
    return next(
        (scene, token["label"])
        for scene in scenes
        for token in scene["tokens"]
        if len(scene["open_areas"]) == 1 and not scene["hand"] and token["visible"] == 1
    )


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.texts, self.images = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        self.images += [dict(attrs)] * (tag == "img")


def test_label_folders_pass_and_show_the_margins(evaluate, check, box):
    status, figures, _ = evaluate(check, "--box", box, "--json")
    assert (status, figures["pictures"], figures["recall"], figures["mistakes"]) == (0, 4, 1, [])
    assert figures["closest"][0]["labels"] == ["lookalike", "part-1"]
    assert [curve["name"] for curve in figures["curves"]] == ["Blur", "Noise", "Dimness", "Size"]
    assert all(curve["steps"][0]["named"] == 1 for curve in figures["curves"])


def test_spoiling_hides_a_fine_difference():
    plain = as_face(art(1))
    dotted = cv2.circle(plain.copy(), (66, 30), 5, (255, 255, 255), -1)
    classifier = Classifier([Design("plain", plain), Design("dotted", dotted)])
    curves = margins.spoil([Outcome("a.jpg", "dotted", "dotted", dotted, is_face=True)], classifier, bool)
    assert [curve.steps[0].named for curve in curves] == [1] * 4
    assert min(curve.steps[-1].named for curve in curves) == 0


def test_a_mistake_fails_and_is_shown_beside_the_art(evaluate, check, box, tmp_path):
    save(check / MARKUP / "b.jpg", PRINTS["part-1"], 2)
    status, out, _ = evaluate(check, "--box", box, "--report", tmp_path / "out.html")
    assert status == 1
    assert f'"{MARKUP}" was taken for "part-1" (false award)' in out
    page = Page(tmp_path / "out.html")
    assert f"{MARKUP}/b.jpg" in page.texts
    captions = [image["alt"] for image in page.images[:3]]
    assert captions == ["in the picture", "taken for part-1", f"really {MARKUP}"]
    assert all(image["src"].startswith("data:") for image in page.images)
    lenient = "--min-precision", 0.7, "--min-recall", 0.7, "--max-false-awards", 1
    assert evaluate(check, "--box", box, *lenient)[0] == 0


def test_an_existing_report_needs_force(evaluate, check, box, tmp_path):
    report = tmp_path / "out.html"
    report.write_text("mine")
    assert evaluate(check, "--box", box, "--report", report)[0] == 2
    assert report.read_text() == "mine"
    assert evaluate(check, "--box", box, "--report", report, "--force")[0] == 0
    assert "Passed." in Page(report).texts


def test_an_unreadable_picture_is_named_and_the_rest_are_judged(evaluate, check, box):
    (check / "part-1" / "broken.jpg").write_text("not a picture")
    status, figures, err = evaluate(check, "--box", box, "--json")
    assert (status, figures["pictures"], figures["passed"]) == (2, 4, False)
    assert "broken.jpg" in err


def test_a_scene_is_judged_by_its_labels_file(evaluate, dive, tmp_path):
    scene, label = dive
    shutil.copy(sample_folder() / "stills" / scene["file"], tmp_path)
    (tmp_path / "truth.json").write_text(json.dumps([scene]))
    status, figures, _ = evaluate(tmp_path, "--json")
    assert (status, figures["labels"][label]["recall"], figures["lake_mistakes"]) == (0, 1, [])


def test_a_problem_report_is_replayed(evaluate, dive, capsys, tmp_path):
    scene, label = dive
    still = sample_folder() / "stills" / scene["file"]
    main(["recognize", str(still), "--json"])
    (area,) = json.loads(capsys.readouterr().out)["open_areas"]
    frames = [StoredFrame(n / 4, still.read_bytes()) for n in range(6)]
    corrections = [Correction(9, 1, area, None, label), Correction(9, 2, area, label, None)]
    corrections += [Correction(9, 3, None, None, label)]
    write_report(tmp_path / "report", shelf.sample_path(), ["red", "yellow"], frames, corrections)
    status, figures, _ = evaluate(tmp_path / "report", "--json")
    assert (status, figures["recall"]) == (1, 1)
    assert [(it["source"], it["seen"]) for it in figures["mistakes"]] == [("turn 2", label)]
    assert any(f"area {area} open" in note for note in figures["notes"])
    assert "turn 3 has no picture" in figures["notes"][-1]


def test_a_correction_older_than_the_frames_is_judged_by_its_face(evaluate, box, tmp_path):
    correction = Correction(0, 4, 3, "part-1", "lookalike", as_face(PRINTS["lookalike"]))
    write_report(tmp_path / "report", box, ["red", "blue"], [], [correction])
    status, figures, _ = evaluate(tmp_path / "report", "--json")
    assert (status, figures["labels"]["lookalike"]["recall"]) == (0, 1)


def test_the_boxs_own_photos_are_called_no_test(evaluate, check, box):
    status, out, _ = evaluate(box.parent, "--box", box)
    assert status == 1 and "Passed" not in out
    assert "no test: the box has learned from 3 of the pictures" in out
    shutil.copy(box.parent / "tokens" / "part-1" / "a.jpg", check / "part-1" / "own.jpg")
    assert evaluate(check, "--box", box, "--json")[1]["learned_from"] == ["part-1/own.jpg"]


def test_parts_that_are_numbered_otherwise_are_called_so_and_are_no_false_awards(evaluate, tmp_path):
    for number in (1, 2, 3):
        save(tmp_path / "taught" / "tokens" / f"part-{number}" / "a.jpg", art(number), 0)
        save(tmp_path / "check" / f"part-{number % 3 + 1}" / "a.jpg", art(number), 1)
    assert main(["calibrate", str(tmp_path / "taught"), "--out", str(tmp_path / "a.box")]) == 0
    status, figures, _ = evaluate(tmp_path / "check", "--box", tmp_path / "a.box", "--json")
    assert (status, figures["recall"], figures["false_awards"]) == (1, 1, 0)
    assert figures["renumbered"] == {"part-1": "part-3", "part-2": "part-1", "part-3": "part-2"}
    assert "The parts are numbered differently (part-1 is the box's part-3" in figures["failures"][0]


def test_a_zip_is_judged_like_its_folder(evaluate, check, box, tmp_path):
    zipped = shutil.make_archive(tmp_path / "set", "zip", check)
    assert evaluate(zipped, "--box", box, "--json") == evaluate(check, "--box", box, "--json")

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from basics.errors import InputError
from companion.cameras.source import Frame
from companion.household.problem_report import (
    Correction,
    StoredFrame,
    is_report,
    read_report,
    write_report,
)
from companion.household.recent_frames import KEPT_S, RecentFrames
from vision.box import FACE_SIZE

FIXTURES = Path(__file__).parents[1] / "fixtures"
REPORT = FIXTURES / "report-v1.nessie-report"


def gray(level, size=32):
    return np.full((size, size, 3), level, np.uint8)


def edited(tmp_path, change, leave_out=None):
    path = tmp_path / "edited.zip"
    with zipfile.ZipFile(REPORT) as old, zipfile.ZipFile(path, "w") as new:
        for name in set(old.namelist()) - {leave_out}:
            data = old.read(name)
            new.writestr(name, json.dumps(json.loads(data) | change) if name == "report.json" else data)
    return path


def test_only_the_last_seconds_are_kept_and_a_new_camera_carries_the_clock_on():
    recent = RecentFrames()
    for tenth in range(600):
        recent.add(Frame(gray(10), tenth / 10))
    recent.add(Frame(gray(200), 0.0))
    times = [frame.time_s for frame in recent.frames]
    assert times == sorted(times)
    assert times[-1] - times[0] == pytest.approx(KEPT_S, abs=0.5)
    assert len(times) == pytest.approx(4 * KEPT_S, abs=1)
    assert len({id(frame.jpeg) for frame in recent.frames}) == 2


@pytest.mark.parametrize("size", [(160, 240), (170, 97), (9, 5)])
def test_each_kept_frame_shows_what_the_camera_saw(size):
    """Small things move, the light creeps up, the sensor is noisy, and at last the phone is turned."""
    chance, recent, seen = np.random.default_rng(0), RecentFrames(), []
    for second in range(12):
        scene = np.full((*(size if second < 11 else size[::-1]), 3), 60 + 4 * second, np.uint8)
        top, left = chance.integers(scene.shape[:2])
        scene[top : top + 12, left : left + 12] = 220
        seen.append(scene)
        recent.add(Frame(scene + chance.integers(4, size=scene.shape, dtype=np.uint8), float(second)))
    for frame, scene in zip(recent.frames, seen, strict=True):
        kept = StoredFrame(frame.time_s, frame.jpeg).picture
        assert np.percentile(np.abs(kept.astype(int) - scene), 99.9) < 30


def test_only_what_has_changed_is_compressed_again():
    recent, table = RecentFrames(), gray(100, 240)
    touched = table.copy()
    touched[100:110, 100:110] = 0
    for second, picture in enumerate([table, table + 3, touched]):
        recent.add(Frame(picture, float(second)))
    assert len({id(tile) for frame in recent.frames for row in frame.mosaic.rows for tile in row}) == 9 + 1


def test_a_report_reads_back(tmp_path):
    recent, path = RecentFrames(), tmp_path / "renamed.bin"
    for second, level in enumerate([10, 10, 200]):
        recent.add(Frame(gray(level), float(second)))
    wrong = Correction(2.0, 3, 7, "part-1", "lookalike", gray(90, FACE_SIZE))
    write_report(path, FIXTURES / "box-v1.box", ["red", "blue"], recent.frames, [wrong], recent.about)
    report = read_report(path)
    assert is_report(path)
    assert (report.about["frame_size"], report.about["frames_read_per_second"]) == ("32x32", "1.0")
    assert report.about["version"]
    assert [(frame.time_s, frame.picture[0, 0, 0]) for frame in report.frames] == [(0, 10), (1, 10), (2, 200)]
    assert (report.corrections[0].seen, report.corrections[0].right) == ("part-1", "lookalike")
    assert np.array_equal(report.corrections[0].face, wrong.face)


def test_version_1_opens():
    report = read_report(REPORT)
    assert report.colors == ("red", "blue")
    assert report.box.labels
    assert [frame.picture.shape for frame in report.frames] == [(32, 32, 3)] * 2
    assert [(item.turn, item.area, item.face is None) for item in report.corrections] == [
        (3, 7, False),
        (4, None, True),
    ]


@pytest.mark.parametrize(
    ("change", "leave_out", "cause"),
    [
        ({"version": 2}, None, "newer version"),
        ({"frames": [{"time_s": "soon", "file": "frames/0.jpg"}]}, None, "must be a number"),
        ({"frames": [{"time_s": 0, "file": "frames/0.jpg"}] * 401}, None, "over 400 frames"),
        ({"corrections": [{"time_s": 0, "turn": 1, "face": "frames/0.jpg"}]}, None, "not a token's face"),
        ({}, "box.box", "box.box is missing"),
    ],
)
def test_a_bad_report_is_named_with_its_cause(tmp_path, change, leave_out, cause):
    with pytest.raises(InputError, match=rf"edited\.zip.*{cause}"):
        read_report(edited(tmp_path, change, leave_out))


def test_other_files_are_not_reports(tmp_path):
    assert not is_report(FIXTURES / "box-v1.box")
    assert not is_report(tmp_path)

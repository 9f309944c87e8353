import zipfile
from pathlib import Path

import numpy as np
import pytest

from basics.errors import InputError
from calibration.photos import encode_jpeg
from companion.cameras.clip import write_clip
from companion.cameras.footage import open_footage
from companion.cameras.source import Frame
from tests.cameras.films import scene

FIXTURE = Path(__file__).parents[1] / "fixtures" / "clip-v1.zip"
HEADER = '{"format": "nessie-clip", "version": 1}'


def wandering_square():
    """A green square that stands still for a second and then moves twice."""
    for time_s, left in [(0, 40), (0.5, 40), (1, 70), (1.2, 131), (1.5, 131)]:
        picture = scene(0)[:90, :155].copy()
        picture[60:, left : left + 24] = (0, 255, 0)
        yield Frame(picture, time_s)


def assert_shows_the_square(path):
    footage = open_footage(path)
    frames = list(footage.frames())
    assert [frame.time_s for frame in frames] == [tenth / 10 for tenth in range(16)]
    assert footage.duration_s == 1.5
    for frame in frames:
        written = [each for each in wandering_square() if each.time_s <= frame.time_s][-1]
        assert np.abs(frame.picture.astype(int) - written.picture).mean() < 3


def test_a_clip_plays_what_was_written_and_stores_only_changes(tmp_path):
    write_clip(tmp_path / "clip.zip", wandering_square())
    assert_shows_the_square(tmp_path / "clip.zip")
    names = zipfile.ZipFile(tmp_path / "clip.zip").namelist()
    assert [name for name in names if "_" not in name] == ["clip.json", "00000000.jpg", "00001500.jpg"]


def test_version_1_still_opens():
    assert_shows_the_square(FIXTURE)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"notes.txt": "hello"}, "not a video"),
        ({"clip.json": HEADER.replace("1", "2")}, "newer version"),
        ({"clip.json": HEADER}, "no pictures"),
        ({"clip.json": HEADER, "00000000.jpg": "words"}, "not a picture"),
        ({"clip.json": HEADER, "00000000_8_8.jpg": encode_jpeg(scene(0))}, "outside the picture"),
    ],
)
def test_a_bad_clip_is_named_with_its_cause(tmp_path, members, cause):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    with pytest.raises(InputError, match=f"bad.zip: .*{cause}"):
        list(open_footage(tmp_path / "bad.zip").frames())

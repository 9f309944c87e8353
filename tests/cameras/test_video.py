import itertools
import os
import sys

import cv2
import pytest

from basics.errors import InputError
from companion.cameras.footage import open_footage
from tests.cameras.films import ffmpeg, film, scene, shows

HEVC = ["-c:v", "libx265", "-x265-params", "log-level=none", "-tag:v", "hvc1"]
STREAMABLE = ["-g", "1", "-movflags", "+faststart"]


def read_all(path):
    footage = open_footage(path)
    return list(footage.frames()), footage


@pytest.mark.parametrize(
    ("name", "options", "rate"),
    [
        ("a game.mp4", [], 10),
        ("ゲーム 100%d.MOV", ["-f", "mov"], 60),
        ("hevc.mov", HEVC, 30),
        ("ten-bit.mp4", [*HEVC, "-pix_fmt", "yuv420p10le"], 15),
        ("vp9.webm", ["-deadline", "realtime"], 15),
        ("unknown-length.webm", ["-c:v", "libvpx", "-live", "1"], 15),
        ("wrong-extension.jpg", ["-f", "mp4", "-c:v", "libx264"], 15),
    ],
)
def test_ordinary_videos_give_every_frame_at_its_time(tmp_path, name, options, rate):
    frames, footage = read_all(film(tmp_path / name, *options, rate=rate))
    assert [frame.time_s for frame in frames] == pytest.approx([n / rate for n in range(4 * rate)], abs=0.002)
    assert all(map(shows, frames))
    assert footage.problem is None


@pytest.mark.parametrize(
    ("degrees", "turn"), [(90, "transpose=1"), (180, "hflip,vflip"), (270, "transpose=2")]
)
def test_rotation_metadata_is_honored(tmp_path, degrees, turn):
    stored, tagged = film(tmp_path / "stored.mp4", "-vf", turn), tmp_path / "tagged.mov"
    ffmpeg("-i", stored, "-c", "copy", tagged)
    cos, sin = {90: (0, 1), 180: (-1, 0), 270: (0, -1)}[degrees]
    data = bytearray(tagged.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = b"".join(
        (n << 16).to_bytes(4, signed=True) for n in (cos, -sin, 0, sin, cos)
    )
    tagged.write_bytes(data)
    assert all(map(shows, read_all(tagged)[0]))


@pytest.mark.parametrize("name", ["uneven.mp4", "uneven.webm"])
def test_a_variable_rate_keeps_true_times(tmp_path, name):
    thinned = ["-vf", "select='lt(t,1)+not(mod(n,6))'", "-vsync", "vfr"]
    frames, footage = read_all(film(tmp_path / name, *thinned, rate=30))
    assert len(frames) == 45
    assert all(map(shows, frames))
    assert footage.problem is None


def test_a_trimmed_video_is_not_called_truncated(tmp_path):
    ffmpeg("-ss", 2, "-i", film(tmp_path / "whole.mp4"), "-c", "copy", tmp_path / "trimmed.mp4")
    frames, footage = read_all(tmp_path / "trimmed.mp4")
    assert (len(frames), footage.problem) == (30, None)


def test_unwanted_frames_are_left_out(tmp_path):
    footage = open_footage(film(tmp_path / "game.mp4"))
    assert len(list(footage.frames(lambda time_s: time_s > 2.99))) == 15
    assert footage.duration_s == pytest.approx(4)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("cut.mp4", STREAMABLE),
        ("cut.webm", ["-g", "1"]),
        ("cut.mov", ["-g", "5", "-movflags", "empty_moov+frag_keyframe"]),
    ],
)
def test_a_truncated_video_gives_its_start_and_says_so_quietly(tmp_path, capfd, name, options):
    path = film(tmp_path / name, *options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    frames, footage = read_all(path)
    assert 10 < len(frames) < 50
    assert f"{name}: the video is truncated" in footage.problem
    assert capfd.readouterr() == ("", "")


def test_reading_goes_on_past_damage(tmp_path):
    path = film(tmp_path / "scratched.mp4", *STREAMABLE)
    data = bytearray(path.read_bytes())
    middle = len(data) * 6 // 10
    data[middle : middle + 300] = b"\xff" * 300
    path.write_bytes(data)
    frames, _ = read_all(path)
    assert len(frames) < 60
    assert frames[-1].time_s > 3.9


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("missing.mp4", lambda path: None, "no such file"),
        ("folder.mp4", lambda path: path.mkdir(), "folder"),
        ("empty.mp4", lambda path: path.touch(), "empty"),
        ("words.mp4", lambda path: path.write_text("no film"), "not a video"),
        ("notes.txt", lambda path: path.write_text("no film\n" * 2000), "not a video"),
        ("photo.jpg", lambda path: cv2.imwrite(str(path), scene(0)), "single picture"),
        ("sound.m4a", lambda path: ffmpeg("-f", "lavfi", "-i", "sine=d=1", path), "not a video"),
        ("no-index.mp4", lambda path: path.write_bytes(film(path).read_bytes()[:1000]), "truncated"),
    ],
)
def test_bad_input_is_named_with_its_cause(tmp_path, capfd, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        open_footage(tmp_path / name)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows a name that is not text.")
def test_a_name_in_an_old_encoding_is_refused(tmp_path):
    path = film(tmp_path / "game.mp4").rename(tmp_path / os.fsdecode(b"caf\xe9.mp4"))
    with pytest.raises(InputError, match="Rename"):
        open_footage(path)


@pytest.mark.parametrize("size", ["4352:96", "96:4352"])
def test_a_video_with_a_side_over_4096_pixels_is_refused(tmp_path, size):
    with pytest.raises(InputError, match="larger than 4K"):
        open_footage(film(tmp_path / "huge.mp4", "-vf", f"scale={size}", seconds=1))


@pytest.mark.parametrize(("stated", "year"), [("2021-03-04T05:06:07Z", 2021), ("", 2001)])
def test_a_video_is_dated_by_its_header_or_else_by_its_file(tmp_path, stated, year):
    path = film(tmp_path / "game.mov", "-metadata", f"creation_time={stated}", seconds=1)
    os.utime(path, (1e9, 1e9))
    assert open_footage(path).recorded.year == year


def with_b_frames(count, pyramid="normal"):
    return ["-c:v", "libx264", "-x264-params", f"bframes={count}:b-adapt=0:b-pyramid={pyramid}:scenecut=0"]


@pytest.mark.parametrize(
    ("options", "rate", "most"),
    [
        (with_b_frames(3), 15, 35),
        (with_b_frames(3, "none"), 30, 35),
        (with_b_frames(3, "none"), 15, 60),
        (with_b_frames(0), 15, 60),
        (HEVC, 15, 60),
    ],
)
def test_skimming_leaves_frames_out_but_no_long_gap(tmp_path, options, rate, most):
    footage = open_footage(film(tmp_path / "game.mp4", *options, rate=rate), skim_s=0.14)
    frames = list(footage.frames())
    steps = [later.time_s - earlier.time_s for earlier, later in itertools.pairwise(frames)]
    assert 0 < min(steps) <= max(steps) <= 0.14
    assert (frames[0].time_s, frames[-1].time_s) == pytest.approx((0, 4 - 1 / rate), abs=0.002)
    assert len(frames) <= most
    assert all(map(shows, frames))
    assert footage.problem is None
    assert "OPENCV_FFMPEG_CAPTURE_OPTIONS" not in os.environ


def test_skimming_goes_on_in_full_from_where_the_rate_drops(tmp_path):
    thinned = ["-vf", "select='lt(t,2)+not(mod(n,3))'", "-vsync", "vfr", *with_b_frames(3)]
    path = film(tmp_path / "game.mp4", *thinned, rate=30)
    footage = open_footage(path, skim_s=0.14)
    skimmed, every = ([frame.time_s for frame in each.frames()] for each in (footage, open_footage(path)))
    assert skimmed == sorted(set(skimmed))
    assert len(skimmed) < 0.7 * len(every)
    assert [time_s for time_s in skimmed if time_s > 2] == [time_s for time_s in every if time_s > 2]
    assert footage.problem is None

"""Footage as people film it: in HDR, turned half way through, and taken up again in the middle."""

import cv2
import numpy as np
import pytest

from companion.cameras.footage import Playback, open_footage
from companion.cameras.hdr import DisguisedFile
from tests.calibration.hdr import PATCHES, as_hdr
from tests.cameras.films import SIZE, ffmpeg, film, scene, shows
from tests.cameras.test_clip import FIXTURE

X265 = ["-c:v", "libx265", "-x265-params", "log-level=none"]


@pytest.mark.parametrize(
    ("name", "transfer", "options"),
    [
        ("iphone.mov", "arib-std-b67", [*X265, "-tag:v", "hvc1"]),
        ("android.mp4", "smpte2084", ["-c:v", "libx265", "-x265-params", "log-level=none:repeat-headers=1"]),
        ("camcorder.ts", "arib-std-b67", X265),
        ("copied.mkv", "smpte2084", ["-c:v", "libx264"]),
        ("download.webm", "arib-std-b67", ["-deadline", "realtime"]),
    ],
)
def test_hdr_video_shows_the_ordinary_colors(tmp_path, name, transfer, options):
    source = ["-f", "rawvideo", "-pix_fmt", "bgr48le", "-s", "{1}x{0}".format(*PATCHES.shape), "-i", "-"]
    coding = ["-color_primaries", "bt2020", "-color_trc", transfer, "-colorspace", "bt2020nc"]
    to_yuv = ["-vf", "scale=out_color_matrix=bt2020,format=yuv420p10le"]
    ffmpeg(*source, *to_yuv, *coding, *options, tmp_path / name, data=5 * as_hdr(PATCHES, transfer).tobytes())
    frames = list(open_footage(tmp_path / name).frames())
    assert len(frames) == 5
    assert np.abs(frames[-1].picture.astype(int) - PATCHES)[16::32, 16::32].mean() < 6


def test_a_swap_is_made_however_the_reads_cut_it(tmp_path):
    (tmp_path / "file").write_bytes(b"..stated..stated")
    for size in range(1, 18):
        with DisguisedFile(tmp_path / "file", {b"stated": b"hidden"}) as file:
            assert b"".join(iter(lambda: file.read(size), b"")) == b"..hidden..hidden"  # noqa: B023


@pytest.mark.parametrize(
    ("part", "whole", "options"),
    [
        ("ts", "mp4", ["-c:v", "libx264"]),
        ("ts", "mkv", X265),
        ("webm", "webm", ["-c:v", "libvpx"]),
        ("webm", "webm", ["-deadline", "realtime"]),
        ("avi", "avi", ["-c:v", "mjpeg", "-pix_fmt", "yuvj420p"]),
    ],
)
def test_a_picture_that_turns_to_portrait_and_back_keeps_its_shape(tmp_path, part, whole, options):
    turns = ["null", "transpose=1", "null"]
    for second, turn in enumerate(turns):
        cut = f"trim={second}:{second + 1},setpts=PTS-STARTPTS,{turn}"
        film(tmp_path / f"{second}.{part}", "-vf", cut, *options)
    (tmp_path / "parts").write_text("".join(f"file {second}.{part}\nduration 1\n" for second in range(3)))
    ffmpeg("-f", "concat", "-i", tmp_path / "parts", "-c", "copy", tmp_path / f"turned.{whole}")
    footage = open_footage(tmp_path / f"turned.{whole}")
    frames = list(footage.frames())
    assert [frame.time_s for frame in frames] == pytest.approx([n / 15 for n in range(45)], abs=0.01)
    assert [frame.picture.shape[1::-1] for frame in frames] == [SIZE] * 15 + [SIZE[::-1]] * 15 + [SIZE] * 15
    portrait = cv2.rotate(scene(frames[20].time_s), cv2.ROTATE_90_CLOCKWISE)
    assert cv2.absdiff(frames[20].picture, portrait).mean() < 6
    assert all(map(shows, frames[30:]))
    assert footage.problem is None


@pytest.mark.parametrize("thinning", ["1", "lt(t,8)+not(mod(n,10))", "gt(t,22)+not(mod(n,10))"])
def test_footage_starts_at_the_asked_time_whatever_its_rate(tmp_path, thinning):
    source = ["-f", "lavfi", "-i", "testsrc=s=64x48:r=15:d=30"]
    ffmpeg(*source, "-vf", f"select='{thinning}'", "-vsync", "vfr", "-g", 15, tmp_path / "long.mp4")
    footage = open_footage(tmp_path / "long.mp4")
    expected = [frame for frame in footage.frames() if frame.time_s >= 19.9]
    resumed = list(footage.frames(start_s=19.9))
    assert [frame.time_s for frame in resumed] == [frame.time_s for frame in expected]
    assert np.array_equal(resumed[0].picture, expected[0].picture)
    assert footage.problem is None


def test_a_clip_is_played_from_the_asked_time():
    assert Playback(open_footage(FIXTURE), start_s=0.75).latest().time_s == 0.8

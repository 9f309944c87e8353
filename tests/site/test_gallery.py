"""Film now, referee later: the demo, as phones record it."""

import shutil
import subprocess

import pytest

from companion.cameras.footage import open_footage
from companion.household.demo import demo_footage_path
from tests.site.phone import tiles
from tests.system import require
from tests.web.stepped_film import RATE, evenly

H264 = ("-c:v", "libx264", "-preset", "ultrafast", "-g", "30", "-pix_fmt", "yuv420p")


def record(path, seconds, *options):
    """Stored on its side, with a note to turn it, as by a phone that is held upright."""
    require(shutil.which("ffmpeg"), "FFmpeg", "apt install ffmpeg")
    source = ("-f", "rawvideo", "-pix_fmt", "bgr24", "-s", "1280x720", "-r", str(RATE), "-i", "-")
    plain = path.with_stem("plain")
    command = ["ffmpeg", "-v", "error", *source, *options, plain]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for _, picture in zip(
            range(seconds * RATE), evenly(open_footage(demo_footage_path()).frames()), strict=False
        ):
            encoder.stdin.write(picture.tobytes())
    turning = ("-c", "copy", "-metadata:s:v", "rotate=90")
    subprocess.run(["ffmpeg", "-v", "error", "-i", plain, *turning, path], check=True)
    return path


def choose(browser, video):
    browser.tap("From a video", "Use the sample")
    browser.choose_files(video)


@pytest.mark.parametrize(
    ("name", "seconds", "options", "parts"),
    [
        ("IMG_0001.MOV", 99, H264, [[1, 2, 3, 4, 5, 6], [1, 2, 6]]),
        ("PXL_1.mp4", 9, ("-vf", "scale=1920:1080,fps=30", *H264), [[1, 5], []]),
    ],
)
def test_a_video_is_refereed(browser, installed, tmp_path, name, seconds, options, parts):
    (wrong := tmp_path / "notes.mp4").write_text("No video")
    browser.refresh()
    browser.tap("New game")
    choose(browser, wrong)
    browser.sees("notes.mp4: is not a video")
    browser.tap("OK")
    choose(browser, record(tmp_path / name, seconds, *options))
    browser.tap("Ready")
    browser.until(lambda: tiles(browser) == parts, "the parts")
    assert browser.errors() == []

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
HLG = (
    *("-vf", "zscale=pin=709:tin=709:m=2020_ncl:p=2020:t=arib-std-b67:npl=203,format=yuv420p10le"),
    *("-color_primaries", "bt2020", "-color_trc", "arib-std-b67", "-colorspace", "bt2020nc"),
)
VP9 = ("-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "8", "-b:v", "4M", "-g", "30")
FIRST_DIVE = [[1, 5], []]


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
        ("PXL_1.mp4", 9, ("-vf", "scale=1920:1080,fps=30", *H264), FIRST_DIVE),
        ("HDR.mp4", 9, (*HLG, *VP9), FIRST_DIVE),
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


GOES_SILENT = """
Object.defineProperty(HTMLElement.prototype, arguments[0], { set() {} });
const every = setInterval;
setInterval = (action, ms) => every(action, ms / 5);
"""


@pytest.mark.parametrize(
    ("silent", "taps", "words"),
    [("onloadedmetadata", [], "is not a video"), ("onseeked", ["Ready"], "the rest of the video cannot")],
)
def test_a_video_that_the_browser_gives_up_on_in_silence_is_named(
    browser, installed, tmp_path, silent, taps, words
):
    browser.tap("New game")
    browser.execute_script(GOES_SILENT, silent)
    choose(browser, record(tmp_path / "game.mp4", 1, *H264))
    browser.tap(*taps)
    browser.sees(f"game.mp4: {words}")

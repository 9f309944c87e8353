"""Small films whose frames say when they were taken and which way is up."""

import shutil
import subprocess

import numpy as np

from tests.system import require

SIZE = (160, 96)


def scene(time_s):
    """Gray that brightens with time, with a red top left corner."""
    picture = np.full((SIZE[1], SIZE[0], 3), 40 + round(40 * time_s), np.uint8)
    picture[:32, :32] = (0, 0, 255)
    return picture


def shows(frame):
    """Whether the frame is upright and shows the scene of its own time."""
    expected = scene(frame.time_s)
    return frame.picture.shape == expected.shape and np.abs(frame.picture.astype(int) - expected).mean() < 6


def ffmpeg(*arguments, data=None):
    require(shutil.which("ffmpeg"), "ffmpeg", "apt install ffmpeg")
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], input=data, check=True)


def film(path, *options, rate=15, seconds=4):
    raw = b"".join(scene(number / rate).tobytes() for number in range(seconds * rate))
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", "{}x{}".format(*SIZE), "-r", rate, "-i", "-"]
    ffmpeg(*source, "-pix_fmt", "yuv420p", *options, path, data=raw)
    return path

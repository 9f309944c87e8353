from contextlib import closing

import numpy as np
import pytest

from companion.cameras.choices import list_cameras, open_camera
from tests.cameras.films import ffmpeg
from tests.cameras.waiting import until

CORNERS = np.array([[(30, 30, 230), (40, 200, 60)], [(220, 80, 20), (246, 246, 246)]], np.uint8)


def nv21(picture, folder):
    """Made by FFmpeg, in the full range of levels that cameras use."""
    size = f"{picture.shape[1]}x{picture.shape[0]}"
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", size, "-i", "-", "-vf", "scale=out_range=full"]
    ffmpeg(*source, "-pix_fmt", "nv21", "-f", "rawvideo", folder / "buffer", data=picture.tobytes())
    return (folder / "buffer").read_bytes()


@pytest.mark.parametrize(
    ("index", "sensor", "turns_by_screen"),
    [(0, 90, [1, 0, 3, 2]), (0, 270, [3, 2, 1, 0]), (0, 0, [0, 3, 2, 1]), (1, 270, [3, 0, 1, 2])],
    ids=["phone", "sensor upside down", "tablet", "front camera"],
)
def test_the_picture_is_upright_and_true_in_color_at_all_four_rotations(
    device, tmp_path, index, sensor, turns_by_screen
):
    """`turns_by_screen` is how many quarters counterclockwise the scene lies on the sensor."""
    device.cameras[index]["orientation"] = sensor
    with closing(open_camera(f"camera:{index}")) as camera:
        for device.quarter_turns, turns in enumerate(turns_by_screen):
            device.buffer = nv21(np.rot90(CORNERS, turns).repeat(48, 0).repeat(80, 1), tmp_path)
            picture = [until(camera.read) for _ in range(3)][-1].picture
            assert picture.shape == ((160, 96, 3) if turns % 2 else (96, 160, 3))
            assert np.abs(picture[[10, -10]][:, [10, -10]].astype(int) - CORNERS).max() <= 3
    assert device.openings == 1


def test_a_denied_permission_is_asked_once_explained_and_noticed_when_granted(device):
    device.allowed = False
    with closing(open_camera("camera:0")) as camera:
        assert "Allow it in Settings" in until(lambda: camera.problem)
        device.allowed = True
        until(camera.read)
        assert camera.problem is None
    assert device.requests == [["android.permission.CAMERA"]]


def test_the_camera_is_let_go_on_pause_and_taken_back_on_resume(device):
    with closing(open_camera("camera:0")) as camera:
        until(camera.read)
        device.callbacks["onActivityPaused"](None)
        until(lambda: not device.held)
        camera.read()
        assert camera.read() is None
        device.callbacks["onActivityResumed"](None)
        until(camera.read)


@pytest.mark.parametrize("trouble", ["busy", "silent"])
def test_a_camera_that_is_taken_away_or_stalls_is_opened_afresh(device, monkeypatch, trouble):
    monkeypatch.setattr(device.source, "STALL_S", 0.05)
    monkeypatch.setattr(device.source, "START_S", 0.05)
    with closing(open_camera("camera:0")) as camera:
        until(camera.read)
        setattr(device, trouble, True)
        assert "other app" in until(lambda: camera.problem)
        setattr(device, trouble, False)
        until(lambda: not camera.problem)
    assert device.openings > 1


def test_the_screen_stays_on_only_while_a_camera_is_open(device):
    for address in ("camera:0", "camera:1"):
        with closing(open_camera(address)) as camera:
            until(camera.read)
            assert device.screen_on
    until(lambda: not device.screen_on and not device.held)


@pytest.mark.parametrize(
    ("offered", "focus", "asked"),
    [
        (["auto", "continuous-video"], "continuous-video", None),
        (["auto"], "auto", True),
        (["fixed"], None, None),
    ],
)
def test_size_and_focus_are_the_best_on_offer(device, offered, focus, asked):
    device.sizes, device.focus_modes = [(3840, 2160), (1280, 720), (1920, 1080), (1440, 1080)], offered
    with closing(open_camera("camera:0")) as camera:
        until(camera.read)
    assert (device.settings["size"], device.settings["format"]) == ((1440, 1080), 17)
    assert (device.settings.get("focus"), device.settings.get("focused")) == (focus, asked)


def test_back_cameras_are_listed_first(device):
    device.cameras = [{"facing": facing, "orientation": 90} for facing in (1, 0, 0)]
    listed = [(choice.name, choice.address) for choice in list_cameras()]
    assert listed == [
        ("Back camera", "camera:1"),
        ("Back camera 2", "camera:2"),
        ("Front camera", "camera:0"),
    ]

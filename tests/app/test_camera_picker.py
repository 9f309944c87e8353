import numpy as np

from companion.app.drawing.camera import CameraView
from companion.cameras.feed import Feed
from companion.household.settings import load_settings
from tools.driver.nessie import only_camera


def open_picker(ui, chosen):
    feed = Feed("Webcam", "It has stalled.", clock=lambda: 0.0)
    feed.offer(lambda: np.full((72, 128, 3), (0, 0, 255), np.uint8))
    with only_camera(feed):
        ui.act(lambda: ui.app.session.choose_camera(lambda: chosen.append(ui.app.session.camera)))
    return feed


def test_the_preview_shows_the_picture_or_the_problem(ui):
    chosen = []
    feed = open_picker(ui, chosen)
    x, y = ui.all(CameraView)[0].center
    assert ui.screenshot().getpixel((int(x), int(ui.size[1] - y))) == (255, 0, 0)
    feed.fail("The webcam was unplugged.")
    ui.wait(0.5)
    assert ui.sees("The webcam was unplugged.")
    ui.check_layout()
    ui.tap("Use this camera")
    assert chosen == [feed]
    assert not feed.finished
    assert load_settings().camera == "camera:0"


def test_going_back_lets_the_camera_go(ui):
    feed = open_picker(ui, [])
    ui.press_back()
    assert feed.finished


def test_a_malformed_address_is_explained(ui):
    open_picker(ui, [])
    ui.tap("Network camera")
    ui.type("http:// or rtsp://", "kitchen camera", enter=True)
    assert ui.sees("That did not work")
    ui.tap("OK")
    assert ui.find("Use this camera").disabled

import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from basics.errors import InputError
from calibration.photos import encode_jpeg
from companion.cameras import choices, live
from companion.cameras.choices import CameraChoice, open_camera
from tests.cameras.films import scene
from tests.cameras.waiting import until


class Mjpeg(BaseHTTPRequestHandler):
    """Streams while its server's mood is "sending", hangs while "stalled", and refuses while "busy"."""

    def do_GET(self):
        self.send_response(503 if self.server.mood == "busy" else 200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        jpeg = encode_jpeg(scene(1))
        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
        with suppress(OSError):
            while self.server.mood != "busy":
                if self.server.mood == "sending":
                    self.wfile.write(head + jpeg + b"\r\n")
                time.sleep(0.03)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        server.mood = "busy"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.mood = "busy"
        server.shutdown()


def test_a_stream_that_is_busy_stalls_or_drops_says_so_and_comes_back(server, capfd):
    with closing(open_camera(f" HTTP://me:hush@127.0.0.1:{server.server_port}/video ")) as camera:
        for mood in ("busy", "stalled", "busy"):
            server.mood = mood
            problem = until(lambda: camera.problem)
            assert "127.0.0.1" in problem
            assert "hush" not in problem
            server.mood = "sending"
            until(lambda: not camera.problem)
            assert until(camera.read).picture[5, 5, 2] > 240
    assert capfd.readouterr().err == ""


def test_quitting_while_a_stream_runs_is_clean(server):
    server.mood = "sending"
    program = (
        "from companion.cameras.choices import open_camera\n"
        f"camera = open_camera('http://127.0.0.1:{server.server_port}/')\n"
        "while not camera.read(): pass"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("address", ["", "game.mp4", "file:///game.mp4", "http://", "rtsp://[", "http://a:b"])
def test_other_addresses_are_refused(address):
    with pytest.raises(InputError, match="not a camera's address"):
        open_camera(address)


class Webcam:
    """What OpenCV shows of a webcam that can be unplugged."""

    plugged = False
    released = False

    def isOpened(self):  # noqa: N802
        self.released = False
        return self.plugged

    def grab(self):
        time.sleep(0.01)
        return self.plugged

    def retrieve(self):
        return True, scene(0)

    def release(self):
        self.released = True


def test_a_webcam_can_be_plugged_in_late_unplugged_and_plugged_in_again(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(live, "connect_webcam", lambda index: webcam)
    with closing(open_camera("camera:0")) as camera:
        for _ in range(2):
            webcam.plugged = False
            assert "plugged in" in until(lambda: camera.problem)
            webcam.plugged = True
            until(lambda: camera.read() and not camera.problem)
    until(lambda: webcam.released)


def test_linux_lists_each_webcam_once_by_name(tmp_path, monkeypatch):
    for number, name, index in [(10, "Desk Cam: Desk C", 0), (11, "Desk Cam: Desk C", 1), (2, "Built-in", 0)]:
        (tmp_path / f"video{number}").mkdir()
        (tmp_path / f"video{number}" / "name").write_text(f"{name}\n")
        (tmp_path / f"video{number}" / "index").write_text(f"{index}\n")
    monkeypatch.setattr(choices, "_LINUX_DEVICES", tmp_path)
    monkeypatch.setattr(choices.sys, "platform", "linux")
    assert choices.list_cameras() == [
        CameraChoice("Built-in", "camera:2"),
        CameraChoice("Desk Cam", "camera:10"),
    ]

import base64
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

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
        if self.server.password and self.headers["Authorization"] != f"Basic {self.server.password}":
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
            return
        self.send_response(503 if self.server.mood == "busy" else 200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while self.server.mood != "busy":
                if self.server.mood == "sending":
                    jpeg = encode_jpeg(self.server.picture)
                    length = b"Content-Length: %d\r\n" % len(jpeg) * self.server.states_length
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n%b\r\n%b\r\n" % (length, jpeg))
                time.sleep(0.03)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        server.mood, server.picture, server.states_length, server.password = "busy", scene(1), True, None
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


@pytest.mark.parametrize("states_length", [True, False])
def test_a_stream_that_turns_to_portrait_keeps_its_shape(server, states_length):
    server.mood, server.states_length = "sending", states_length
    with closing(open_camera(f"http://127.0.0.1:{server.server_port}/")) as camera:
        assert until(camera.read).picture.shape == scene(1).shape
        server.picture = scene(1).transpose(1, 0, 2)
        until(lambda: camera.latest().picture.shape == server.picture.shape)


@pytest.mark.parametrize(
    ("login", "cause"), [("", "wants a user name"), ("me:wrong@", "refused the user name")]
)
def test_a_camera_that_wants_a_password_says_so(server, login, cause):
    server.mood, server.password = "sending", base64.b64encode(b"me:h@sh").decode()
    with closing(open_camera(f"http://{login}127.0.0.1:{server.server_port}/")) as camera:
        until(lambda: cause in (camera.problem or ""))
    with closing(open_camera(f"http://me:h%40sh@127.0.0.1:{server.server_port}/")) as camera:
        assert until(camera.read)


class LockedRtsp(StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            if line.startswith(b"CSeq"):
                self.wfile.write(b"RTSP/1.0 401 Unauthorized\r\n%b\r\n" % line)


def test_an_rtsp_camera_that_wants_a_password_says_so():
    with ThreadingTCPServer(("127.0.0.1", 0), LockedRtsp) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        with closing(open_camera(f"rtsp://127.0.0.1:{server.server_address[1]}/live")) as camera:
            until(lambda: "wants a user name" in (camera.problem or ""))
        server.shutdown()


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


class HastyWebcam(Webcam):
    """As DirectShow is: `grab` never waits."""

    plugged, grabs = True, 0

    def grab(self):
        self.grabs += 1
        return True


def test_a_webcam_that_never_waits_is_not_asked_without_rest(monkeypatch):
    webcam = HastyWebcam()
    monkeypatch.setattr(live, "connect_webcam", lambda index: webcam)
    with closing(open_camera("camera:0")) as camera:
        elapsed_s = [until(camera.read).time_s for _ in range(4)][-1]
        assert webcam.grabs < 100 + elapsed_s / live.REST_S


def test_on_macos_the_webcam_is_offered_while_its_permission_is_asked_for(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(sys, "platform", "darwin")
    for module in (live, choices):
        monkeypatch.setattr(module, "connect_webcam", lambda index: webcam)
    (choice,) = choices.list_cameras()
    with closing(open_camera(choice.address)) as camera:
        assert "when macOS asks" in until(lambda: camera.problem)
        webcam.plugged = True
        until(lambda: camera.read() and not camera.problem)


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

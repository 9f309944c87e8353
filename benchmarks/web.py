"""What the standalone web app costs, in headless Chromium. Run `make web` first.

python -m benchmarks.web [--rows download demo play] [--rounds 3] [--loops 10]
"""

import argparse
import gzip
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import psutil

from basics.files import MEGABYTE
from benchmarks.measuring import hardware, markdown
from companion.cameras.footage import open_footage
from companion.cli.main import keep_math_on_one_thread
from companion.household.demo import demo_footage_path
from tools.driver.browser import Browser, open_chromium
from tools.driver.pyodide import Python
from tools.driver.static_site import served
from tools.web.site import SITE

Row = tuple[str, str]

FILM_RATE = 10
"""Frames a second of the camera's file, as of the demo."""

PREPARE = """
from companion.cameras.footage import open_footage
from companion.flows.play.boxes import open_box, setup_for
from companion.household import demo, shelf
from companion.tracking.video import VideoReferee
opened = open_box(shelf.sample_path())
"""
REFEREE_DEMO = """
referee = VideoReferee(setup_for(opened, demo.DEMO_PLAYERS), opened.box)
referee.follow(open_footage(demo.demo_footage_path()), lambda share: None)
assert referee.game.state.winner == "red"
"""

COUNT_FRAMES = """
const post = Worker.prototype.postMessage;
globalThis.framesSent = 0;
Worker.prototype.postMessage = function (message, handedOver) {
    framesSent += message.type === "frame";
    post.call(this, message, handedOver);
};
"""


def download() -> Iterator[Row]:
    files = [path for path in SITE.rglob("*") if path.is_file()]
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) / MEGABYTE for path in files}
    demo = sum(size for path, size in sizes.items() if path.name == "demo.pack")
    yield "First download, gzipped", f"{sum(sizes.values()) - demo:.1f} MB, and {demo:.1f} MB for the demo"


def demo(browser: Browser, address: str, rounds: int) -> Iterator[Row]:
    """The two take turns, so that a slow spell hits both alike. The first round only warms them up."""
    python, names = Python(browser, address, SITE), dict[str, object]()
    python.run(PREPARE)
    exec(PREPARE, names)
    page, native, in_browser = browser.page_process(), [], []
    for _ in range(1 + rounds):
        before = time.process_time(), _cpu_s(page)
        exec(REFEREE_DEMO, names)
        native.append(time.process_time() - before[0])
        python.run(REFEREE_DEMO)
        in_browser.append(_cpu_s(page) - before[1])
    web_s, native_s = median(in_browser[1:]), median(native[1:])
    yield (
        "CPU for the demo",
        f"{web_s:.1f} s, which is {web_s / native_s:.1f} times the native {native_s:.1f} s",
    )


def play(browser: Browser, address: str, loops: int) -> Iterator[Row]:
    """The app itself, with the demo as its camera in real time, and a new game after each win."""
    browser.before_each_page(COUNT_FRAMES)
    browser.get(address)
    browser.tap("OK", "New game", "By camera", "Use the sample", "Ready")
    page, footage_s = browser.page_process(), open_footage(demo_footage_path()).duration_s
    start = time.monotonic(), _cpu_s(page), browser.execute_script("return framesSent")
    peaks, own_peaks = [0] * loops, [0] * loops
    while (loop := int((time.monotonic() - start[0]) / footage_s)) < loops:
        memory = page.memory_full_info()
        peaks[loop], own_peaks[loop] = max(peaks[loop], memory.rss), max(own_peaks[loop], memory.uss)
        for name in ("Play again", "Allow it", "Later"):
            if browser.find(name):
                browser.tap(name)
        time.sleep(1)
    seconds = time.monotonic() - start[0]
    rate = (browser.execute_script("return framesSent") - start[2]) / seconds
    yield (
        "Play in real time",
        f"{(_cpu_s(page) - start[1]) / seconds:.2f} of a core, at {rate:.1f} frames a second",
    )
    for kind, sizes in (("resident", peaks), ("private", own_peaks)):
        yield f"Peak {kind} memory in each loop, MB", ", ".join(f"{size / MEGABYTE:.0f}" for size in sizes)


def _cpu_s(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _write_demo_as_camera(film: Path) -> None:
    """About a gigabyte."""
    with film.open("wb") as file:
        written = 0
        for frame in open_footage(demo_footage_path()).frames():
            if not written:
                height, width = frame.picture.shape[:2]
                file.write(f"YUV4MPEG2 W{width} H{height} F{FILM_RATE}:1 Ip C420\n".encode())
            while written <= frame.time_s * FILM_RATE:
                file.write(b"FRAME\n" + cv2.cvtColor(frame.picture, cv2.COLOR_BGR2YUV_I420).tobytes())
                written += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", default=["download", "demo", "play"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--loops", type=int, default=10, help="how many times the footage is played")
    args = parser.parse_args()
    keep_math_on_one_thread()
    cv2.setNumThreads(1)
    rows = list(download()) if "download" in args.rows else []
    with served(SITE) as address, TemporaryDirectory() as scratch:
        os.environ["NESSIE_HOME"], film = scratch, Path(scratch, "demo.y4m")
        if "demo" in args.rows:
            with open_chromium(film) as browser:
                rows += demo(browser, address, args.rounds)
        if "play" in args.rows:
            _write_demo_as_camera(film)
            with open_chromium(film) as browser:
                rows += play(browser, address, args.loops)
    print(markdown(("Measure", "Result"), rows), hardware(), sep="\n\n")


if __name__ == "__main__":
    main()

"""What the standalone web app costs, in headless Chromium. Run `make web` first.

python -m benchmarks.web [--rows download demo play still teach] [--before SITE] [--quick]

`--before` names the built site of an earlier version. It is measured in the same run, for the ratios.
"""

import argparse
import gzip
import os
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import psutil

from basics.files import MEGABYTE
from benchmarks.measuring import hardware, markdown
from companion.cameras.footage import open_footage
from companion.cli.main import keep_math_on_one_thread
from companion.household.demo import demo_footage_path
from companion.household.home import sample_folder
from tools.driver.browser import Browser, open_chromium
from tools.driver.pyodide import Python
from tools.driver.static_site import served
from tools.web.site import SITE
from vision.arrays import Picture

ROWS = ("download", "demo", "play", "still", "teach")
TEACHING_PHOTOS = ("photos/tile.jpg", "unsorted/*.jpg", "photos/lake-*.jpg")

FILM_RATE = 10
"""Frames a second of the camera's file, as of the demo."""
STILL_AT_S, NOISE = 0.5, 3.0
"""The moment of the demo that stands for a still table, and the levels of sensor noise that are added."""
WARM_UP_S = 6
"""Before a still table is measured: the divers are found, and the code is compiled."""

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
HOLD_BACK = """
const send = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, handedOver) {
    if (message.type !== "fetch-the-rest") send.call(this, message, handedOver);
};
navigator.serviceWorker.register = () => new Promise(() => {});
"""


@dataclass(frozen=True)
class Row:
    measure: str
    value: float
    """What the ratio is taken of."""
    words: str


def download(browser: Browser, site: Path) -> Iterator[Row]:
    """The worker's fetches after the start are held back, so the home page is seen to work without them."""

    def megabytes(paths: Iterable[Path]) -> float:
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file()) / MEGABYTE

    fetched: list[Path] = []
    with served(site, fetched) as address:
        browser.before_each_page(HOLD_BACK)
        browser.get(address)
        browser.tap("OK", "Settings", "Back")
    first, whole = megabytes(set(fetched)), megabytes(site.rglob("*"))
    yield Row("Download before the home page works, gzipped", first, f"{first:.1f} MB")
    yield Row("The whole download, gzipped", whole, f"{whole:.1f} MB")


def demo(browser: Browser, address: str, site: Path, rounds: int) -> Iterator[Row]:
    """The two take turns, so that a slow spell hits both alike. The first round only warms them up."""
    python, names = Python(browser, address, site), dict[str, object]()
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
    words = f"{web_s:.1f} s, which is {web_s / native_s:.1f} times the native {native_s:.1f} s"
    yield Row("CPU for the demo", web_s, words)


def play(browser: Browser, address: str, loops: int) -> Iterator[Row]:
    """The app itself, with the demo as its camera in real time, and a new game after each win."""
    _start_a_game(browser, address)
    loop_s = open_footage(demo_footage_path()).duration_s
    share, rate, resident, private = zip(*(_watch(browser, loop_s) for _ in range(loops)), strict=True)
    cores = sum(share) / loops
    yield Row(
        "Play in real time", cores, f"{cores:.3f} of a core, at {sum(rate) / loops:.1f} frames a second"
    )
    for kind, sizes in (("resident", resident), ("private", private)):
        yield Row(f"Peak {kind} memory in each loop, MB", max(sizes), ", ".join(f"{mb:.0f}" for mb in sizes))


def still(browser: Browser, address: str, seconds: float) -> Iterator[Row]:
    _start_a_game(browser, address)
    browser.sees("Red's turn")
    time.sleep(WARM_UP_S)
    cores = _watch(browser, seconds)[0]
    assert "Watching" in browser.text()
    yield Row("A still table in view", cores, f"{cores:.3f} of a core")


def teach(browser: Browser, address: str, seconds: float) -> Iterator[Row]:
    """The sample box from its unsorted photos, through the wizard, and then a game with it."""
    browser.before_each_page(COUNT_FRAMES)
    browser.get(address)
    browser.tap("OK", "My boxes", "New box", "Start", "From a file")
    page, sample = browser.page_process(), sample_folder()
    start_s = _cpu_s(page)
    browser.choose_files(*(path for kind in TEACHING_PHOTOS for path in sorted(sample.glob(kind))))
    while "Your box is ready" not in browser.text():
        _tap_any(browser, "All are right", "Next", "Finish")
        time.sleep(0.5)
    cpu_s = _cpu_s(page) - start_s
    yield Row("Teaching a box", cpu_s, f"{cpu_s:.1f} s")
    browser.tap("New game", "By camera", "Ready")
    browser.until(lambda: browser.find("Pause"))
    private = _watch(browser, seconds)[3]
    yield Row("Peak private memory in play after teaching, MB", private, f"{private:.0f}")


def _start_a_game(browser: Browser, address: str) -> None:
    browser.before_each_page(COUNT_FRAMES)
    browser.get(address)
    browser.tap("OK", "New game", "By camera", "Use the sample", "Ready")


def _tap_any(browser: Browser, *names: str) -> None:
    for name in names:
        browser.try_tap(name)


def _watch(browser: Browser, seconds: float) -> tuple[float, float, float, float]:
    """The share of a core, the frames a second, and the peaks of resident and private memory in MB."""
    page, resident, private = browser.page_process(), 0, 0
    start = time.monotonic(), _cpu_s(page), browser.execute_script("return framesSent")
    while (spent_s := time.monotonic() - start[0]) < seconds:
        memory = page.memory_full_info()
        resident, private = max(resident, memory.rss), max(private, memory.uss)
        if int(spent_s) % 3 == 0:
            _tap_any(browser, "Play again", "Allow it", "Later")
        time.sleep(1)
    frames = browser.execute_script("return framesSent") - start[2]
    return (_cpu_s(page) - start[1]) / spent_s, frames / spent_s, resident / MEGABYTE, private / MEGABYTE


def _cpu_s(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _demo_pictures() -> Iterator[Picture]:
    written = 0
    for frame in open_footage(demo_footage_path()).frames():
        while written <= frame.time_s * FILM_RATE:
            yield frame.picture
            written += 1


def _still_pictures() -> Iterator[Picture]:
    table = next(open_footage(demo_footage_path()).frames(start_s=STILL_AT_S)).picture
    chance = np.random.default_rng(0)
    for _ in range(FILM_RATE + 1):
        yield (table + chance.normal(0, NOISE, table.shape)).clip(0, 255).astype(np.uint8)


def _write_camera(film: Path, pictures: Iterable[Picture]) -> Path:
    """The demo takes about a gigabyte."""
    with film.open("wb") as file:
        for picture in pictures:
            if not file.tell():
                file.write(
                    f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F{FILM_RATE}:1 Ip C420\n".encode()
                )
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return film


def _measure(name: str, site: Path, args: argparse.Namespace, scratch: Path) -> list[Row]:
    film = scratch / ("still.y4m" if name == "still" else "demo.y4m")
    if name in ("play", "still", "teach") and not film.exists():
        _write_camera(film, _still_pictures() if name == "still" else _demo_pictures())
    with served(site) as address, open_chromium(film) as browser:
        rows = {
            "download": download(browser, site),
            "demo": demo(browser, address, site, args.rounds),
            "play": play(browser, address, args.loops),
            "still": still(browser, address, args.seconds),
            "teach": teach(browser, address, args.seconds),
        }
        return list(rows[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--before", type=Path, metavar="SITE")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--loops", type=int, default=10, help="how many times the footage is played")
    parser.add_argument(
        "--seconds", type=float, default=60, help="of a still table, and of play after teaching"
    )
    parser.add_argument("--quick", action="store_true", help="one loop, 10 seconds, and no row for the demo")
    args = parser.parse_args()
    if args.quick:
        args.loops, args.seconds, args.rows = 1, 10, [name for name in args.rows if name != "demo"]
    keep_math_on_one_thread()
    cv2.setNumThreads(1)
    table = []
    with TemporaryDirectory() as scratch:
        os.environ["NESSIE_HOME"] = scratch
        for name in args.rows:
            rows = _measure(name, SITE, args, Path(scratch))
            earlier = _measure(name, args.before, args, Path(scratch)) if args.before else []
            print(*rows, *earlier, sep="\n", file=sys.stderr)
            ratios = [
                (old.words, f"{new.value / old.value:.2f}") for new, old in zip(rows, earlier, strict=False)
            ]
            table += [(row.measure, row.words, *(ratios[n] if ratios else ())) for n, row in enumerate(rows)]
    headings = ("Measure", "Result", *(("Before", "Ratio") if args.before else ()))
    print(markdown(headings, table), hardware(), sep="\n\n")


if __name__ == "__main__":
    main()

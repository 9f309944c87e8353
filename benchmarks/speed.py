"""Measures every speed target and prints a Markdown table. Run as `python -m benchmarks.speed SET...`."""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks import app, frames, tracking
from benchmarks.measuring import hardware, in_new_process, markdown, run_command, side_by_side
from benchmarks.no_lake import film_without_lake
from calibration.box_file import load_box

MOST_CPU_RATIO = {"stand": 1.2, "unsteady": 2.0}
MOST_NO_LAKE_RATIO = 2.5
MOST_CALIBRATION_RATIO, MOST_TRACKING_RATIO = 0.6, 0.7
MOST_UNCHANGED_RATIO = 3.0
MOST_FINDING_RATIO = 0.5
MOST_DELAY_S = 1.0
MOST_MEGABYTES = 250.0
MOST_MEMORY_GROWTH = 1.1

ROOT = Path(__file__).resolve().parent.parent
EARLIER = "6c3fc7f"
"""The commit that calibration and tracking are compared with."""
ROUNDS = 3
BAD_INPUT = 2

DEMO_S = 20.0
"""Two dives of the demo. `python -m benchmarks.app` plays all of it."""

TIMES = "\N{MULTIPLICATION SIGN}"


class Row(NamedTuple):
    what: str
    where: str
    measured: str
    detail: str = ""
    target: str = ""
    met: str = ""


def _judged(what: str, where: str, value: float, most: float, unit: str, detail: str) -> Row:
    figure = f"{value:.0f}" if value >= 100 else f"{value:.2f}"
    return Row(
        what, where, f"{figure}{unit}", detail, f"≤ {most:g}{unit}", "yes" if value <= most else "**no**"
    )


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def _wall_seconds(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _players(video: Path) -> list[str]:
    return list(json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))["players"])


def _videos(folder: Path) -> list[Path]:
    videos = (folder / "games" / f"{kind}.mp4" for kind in MOST_CPU_RATIO)
    return [video for video in videos if video.exists() and video.with_suffix(".json").exists()]


def _against(run: tracking.Run, other_s: float) -> str:
    return f"{run.cpu_s:.1f} s against {other_s:.1f} s, for {run.end_s:.0f} s of video"


def _video_rows(video: Path, where: str, run: tracking.Run, reading_s: float) -> Iterator[Row]:
    floor_s = tracking.decode_barely(video, run.end_s)
    yield Row(
        "`track`, over bare decoding", where, f"{run.cpu_s / floor_s:.2f}{TIMES}", _against(run, floor_s)
    )
    most, detail = MOST_CPU_RATIO[video.stem], _against(run, reading_s)
    yield _judged("`track`, over only reading the frames", where, run.cpu_s / reading_s, most, TIMES, detail)
    yield _judged("Peak memory of `track`", where, run.peak_mb, MOST_MEGABYTES, " MB", "")
    growth, detail = run.peak_mb / run.early_peak_mb, f"{run.early_peak_mb:.0f} MB after a tenth of it"
    yield _judged("Peak memory, on ten times the footage", where, growth, MOST_MEMORY_GROWTH, TIMES, detail)


def _frame_rows(video: Path, box_file: Path, where: str) -> Iterator[Row]:
    box = load_box(box_file)
    assert box.lake is not None
    ours, halving = frames.unchanged_frame(video, box, box.lake, _players(video))
    detail = f"{_ms(ours)} against {_ms(halving)}"
    yield _judged(
        "An unchanged frame, over halving it", where, ours / halving, MOST_UNCHANGED_RATIO, TIMES, detail
    )
    ours, sift, textbook = frames.whole_frames(video, box, box.lake)
    detail = f"{_ms(ours)} against {_ms(sift)}"
    yield _judged(
        "Finding the lake, over full-frame SIFT", where, ours / sift, MOST_FINDING_RATIO, TIMES, detail
    )
    yield Row("The textbook pipeline, per frame", where, _ms(textbook))


class Bench:
    """The rows of one set. Its box is calibrated once, unless the folder of boxes holds it already."""

    def __init__(self, folder: Path, scratch: Path, args: argparse.Namespace) -> None:
        self._folder, self._scratch, self._args = folder.resolve(), scratch, args
        self._name, self._videos = self._folder.name, _videos(self._folder)
        self._box_file = (args.boxes or scratch).resolve() / f"{self._name}.box"

    def _calibrate(self, checkout: Path, out: Path) -> None:
        run_command(checkout, "calibrate", self._folder / "photos", "--out", out, "--force")

    def _referee(self, checkout: Path, box: Path) -> None:
        video = self._videos[0]
        run_command(checkout, "track", video, "--players", ",".join(_players(video)), "--box", box)

    @property
    def _box(self) -> Path:
        if not self._box_file.exists():
            self._calibrate(ROOT, self._box_file)
        return self._box_file

    def _track(self, video: Path, players: list[str], status: int = 0) -> tracking.Run:
        print(f"Measuring {video}", file=sys.stderr)
        record = self._scratch / "game.jsonl"
        return in_new_process(tracking.track, video, self._box, players, record, self._args.seconds, status)

    def against_earlier(self) -> Iterator[Row]:
        """Each version tracks with the box that it has learned itself."""
        earlier = self._scratch / "earlier"
        if not earlier.exists():
            packed = subprocess.run(["git", "archive", EARLIER], cwd=ROOT, check=True, capture_output=True)
            earlier.mkdir()
            subprocess.run(["tar", "-x"], cwd=earlier, input=packed.stdout, check=True)
        versions = {ROOT: self._box_file, earlier: earlier / "old.box"}
        for what, job, most in (
            ("Calibration", self._calibrate, MOST_CALIBRATION_RATIO),
            ("`track`", self._referee, MOST_TRACKING_RATIO),
        ):
            now, then = side_by_side([partial(job, *version) for version in versions.items()], ROUNDS)
            detail = f"{now:.1f} s against {then:.1f} s"
            yield _judged(
                f"{what}, over that of commit {EARLIER}", self._name, now / then, most, TIMES, detail
            )

    def track(self) -> Iterator[Row]:
        delays: list[float] = []
        for video in self._videos:
            run = self._track(video, _players(video))
            reading_s, waits = tracking.read_plainly(video, run)
            delays += waits
            yield from _video_rows(video, f"{self._name}, {video.stem}", run, reading_s)
        usual, slow = np.percentile(delays or [math.nan], [50, 95])
        detail = f"{len(delays)} awards, median {usual:.2f} s"
        yield _judged("Still token to award, 95th percentile", self._name, slow, MOST_DELAY_S, " s", detail)

    def no_lake(self) -> Iterator[Row]:
        video = self._scratch / "no-lake.mp4"
        if not video.exists():
            film_without_lake(video)
        run = self._track(video, _players(self._videos[0]), BAD_INPUT)
        reading_s = tracking.read_plainly(video, run)[0]
        what = "`track` with no lake in view, over only reading the frames"
        yield _judged(
            what, self._name, run.cpu_s / reading_s, MOST_NO_LAKE_RATIO, TIMES, _against(run, reading_s)
        )

    def frames(self) -> Iterator[Row]:
        for video in self._videos:
            if video.stem == "stand":
                yield from _frame_rows(video, self._box, f"{self._name}, {video.stem}")


def _app_rows() -> Iterator[Row]:
    print("Measuring the app", file=sys.stderr)
    yield Row(
        "Start-up", "`nessie games list`", _ms(_wall_seconds("companion", "games", "list")), "wall time"
    )
    yield Row("Start-up", "the app", _ms(app.start_up_s()), "wall time until the home page is drawn")
    frame_times = in_new_process(app.frame_times_ms, DEMO_S)
    for where, times_ms in zip(("the app's work", "drawing"), frame_times, strict=True):
        usual, slow = np.percentile(times_ms, [50, 95]) / 1000
        yield Row("A UI frame during the demo", where, _ms(usual), f"median; 95th percentile {_ms(slow)}")


SET_ROWS = {
    "earlier": Bench.against_earlier,
    "track": Bench.track,
    "no-lake": Bench.no_lake,
    "frames": Bench.frames,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    holds = "holds photos/, and games/stand or games/unsteady as .mp4 and .json"
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET", help=holds)
    kinds = [*SET_ROWS, "app"]
    parser.add_argument("--rows", nargs="+", choices=kinds, default=kinds, help="default: all")
    parser.add_argument("--seconds", type=float, default=math.inf, help="use only this much of each video")
    parser.add_argument("--boxes", type=Path, metavar="FOLDER", help="keeps each calibrated box, as SET.box")
    args = parser.parse_args()
    for folder in args.sets:
        if not (folder / "photos").is_dir() or not _videos(folder):
            parser.error(f"{folder} is no set that {holds}")
    cv2.setNumThreads(1)
    with TemporaryDirectory() as scratch:
        os.environ["NESSIE_HOME"] = scratch
        rows = [*_app_rows()] if "app" in args.rows else []
        for bench in (Bench(folder, Path(scratch), args) for folder in args.sets):
            rows += [row for kind, measure in SET_ROWS.items() if kind in args.rows for row in measure(bench)]
    order = list(dict.fromkeys(row.what for row in rows))
    rows.sort(key=lambda row: (not row.target, order.index(row.what)))
    print(markdown(["What", "On", "Measured", "Detail", "Target", "Met"], rows))
    print(f"\n{hardware()}, OpenCV {cv2.__version__}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())

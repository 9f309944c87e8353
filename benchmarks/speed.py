"""Measures every speed target and prints a Markdown table. Run as `python -m benchmarks.speed SET...`."""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks import app, frames, tracking
from benchmarks.measuring import hardware, in_new_process, markdown
from calibration.box_file import load_box

MOST_CPU_RATIO = {"stand": 1.5, "unsteady": 4.0}
MOST_UNCHANGED_RATIO = 3.0
MOST_FINDING_RATIO = 0.5
MOST_DELAY_S = 1.0
MOST_MEGABYTES = 400.0
MOST_MEMORY_GROWTH = 1.1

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


def _video_rows(video: Path, where: str, run: tracking.Run, reading_s: float) -> Iterator[Row]:
    detail = f"{run.cpu_s:.1f} s against {reading_s:.1f} s, for {run.end_s:.0f} s of video"
    most = MOST_CPU_RATIO[video.stem]
    yield _judged("`track`, over only reading the frames", where, run.cpu_s / reading_s, most, TIMES, detail)
    yield _judged("Peak memory of `track`", where, run.peak_mb, MOST_MEGABYTES, " MB", "")
    growth, detail = run.peak_mb / run.early_peak_mb, f"{run.early_peak_mb:.0f} MB after a tenth of it"
    yield _judged("Peak memory, on ten times the footage", where, growth, MOST_MEMORY_GROWTH, TIMES, detail)


def _frame_rows(video: Path, box_file: Path, where: str, tracked_frame_s: float) -> Iterator[Row]:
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
    detail = (
        f"{textbook / tracked_frame_s:.0f}{TIMES} the {_ms(tracked_frame_s)} that `track` spends on a frame"
    )
    yield Row("The textbook pipeline, per frame", where, _ms(textbook), detail)


def _set_rows(folder: Path, scratch: Path, seconds: float) -> Iterator[Row]:
    box, name, delays = scratch / "measured.box", folder.resolve().name, list[float]()
    calibrating_s = _wall_seconds("companion", "calibrate", folder / "photos", "--out", box, "--force")
    yield Row("Calibration", name, f"{calibrating_s:.1f} s", "wall time")
    for kind in MOST_CPU_RATIO:
        video, where = folder / "games" / f"{kind}.mp4", f"{name}, {kind}"
        print(f"Measuring {video}", file=sys.stderr)
        run = in_new_process(tracking.track, video, box, _players(video), scratch / "game.jsonl", seconds)
        reading_s, frame_count, waits = tracking.read_plainly(video, run)
        delays += waits
        yield from _video_rows(video, where, run, reading_s)
        if kind == "stand":
            yield from _frame_rows(video, box, where, run.cpu_s / frame_count)
    usual, slow = np.percentile(delays or [math.nan], [50, 95])
    detail = f"{len(delays)} awards, median {usual:.2f} s"
    yield _judged("Still token to award, 95th percentile", name, slow, MOST_DELAY_S, " s", detail)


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


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument(
        "sets",
        nargs="+",
        type=Path,
        metavar="SET",
        help="holds photos/ and games/{stand,unsteady}.{mp4,json}",
    )
    parser.add_argument("--seconds", type=float, default=math.inf, help="use only this much of each video")
    args = parser.parse_args()
    needed = ["photos", *(f"games/{kind}.{suffix}" for kind in MOST_CPU_RATIO for suffix in ("mp4", "json"))]
    for path in (folder / part for folder in args.sets for part in needed):
        if not path.exists():
            parser.error(f"{path} is missing")
    cv2.setNumThreads(1)
    with TemporaryDirectory() as scratch:
        os.environ["NESSIE_HOME"] = scratch
        rows = [*_app_rows()]
        rows += [row for folder in args.sets for row in _set_rows(folder, Path(scratch), args.seconds)]
    order = list(dict.fromkeys(row.what for row in rows))
    rows.sort(key=lambda row: (not row.target, order.index(row.what)))
    print(markdown(["What", "On", "Measured", "Detail", "Target", "Met"], rows))
    print(f"\n{hardware()}, OpenCV {cv2.__version__}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""The app's start-up time, and its frame time while vision runs. Usage: python -m benchmarks.app

The app is drawn off screen, by software where there is no graphics card. So the app's own work for a
frame is given apart from the drawing.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.measuring import hardware

LAUNCHES = 5
FRAME_S = 1 / 60

_LAUNCH = "from tools.driver.driver import Driver; Driver().screenshot(); print(flush=True)"


def start_up_s() -> float:
    """From a new process to the home page, drawn."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _LAUNCH], stdout=subprocess.PIPE) as process:
        if not (process.stdout and process.stdout.readline()):
            raise RuntimeError("The app did not start.")
        return time.perf_counter() - began


def frame_times_ms(seconds: float = math.inf) -> tuple[list[float], list[float]]:
    """Plays the demo at its own pace, for at most `seconds`. Returns each frame's work, and each drawing."""
    from tools.driver import TABLET
    from tools.driver.driver import Driver
    from tools.driver.nessie import match

    work, drawing = list[float](), list[float]()
    with Driver(TABLET) as ui:
        ui.tap("Demo")
        playing, camera, previous = match(ui), ui.app.session.camera, time.perf_counter()
        end = previous + seconds
        while camera and not camera.finished:
            if (began := time.perf_counter()) > end:
                return work, drawing
            ui.frame(began - previous)
            previous, worked = began, time.perf_counter()
            work.append(1000 * (worked - began))
            if ui.draw_if_changed():
                drawing.append(1000 * (time.perf_counter() - worked))
            time.sleep(max(0.0, began + FRAME_S - time.perf_counter()))
        if playing.state.winner is None:
            raise RuntimeError("The demo ended without a winner.")
    return work, drawing


def _spread(times_ms: list[float]) -> str:
    cuts = statistics.quantiles(times_ms, n=100)
    return (
        f"median {cuts[49]:.1f} ms, 95th percentile {cuts[94]:.1f} ms, 99th {cuts[98]:.1f} ms, "
        f"longest {max(times_ms):.0f} ms ({len(times_ms)} frames)"
    )


def main() -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as home:
        os.environ["NESSIE_HOME"] = home
        launches = [start_up_s() for _ in range(LAUNCHES)]
        print(f"Start-up to the home page: {statistics.median(launches):.2f} s (median of {LAUNCHES})")
        work, drawing = frame_times_ms()
    print(f"The app's work for a frame, while vision runs: {_spread(work)}")
    print(f"Drawing a frame that changed, at 1280x800: {_spread(drawing)}")


if __name__ == "__main__":
    main()

"""Kills the product at 1,000 seeded points, and checks after each that nothing acknowledged was lost.

The jobs and the checks are those of tests/durability/test_crashes.py, which tries ten points of each.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import hardware, markdown

POINTS = {"in_play": 300, "tracking": 250, "importing": 200, "restoring": 200, "calibrating": 50}
"""By a word of the test's name. Calibration is slow, and writes only a few times."""


def survives(job: str) -> bool:
    command = [sys.executable, "-m", "pytest", "-q", "tests/durability/test_crashes.py", "-k", job]
    environment = os.environ | {"NESSIE_KILL_POINTS": str(POINTS[job])}
    done = subprocess.run(
        command, env=environment, cwd=Path(__file__).parents[1], stdout=sys.stderr, check=False
    )
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--jobs", nargs="+", choices=POINTS, default=list(POINTS), help="default: all")
    results = {job: survives(job) for job in parser.parse_args().jobs}
    rows = [
        (job.replace("_", " "), str(POINTS[job]), "yes" if ok else "**no**") for job, ok in results.items()
    ]
    print(markdown(["Killed while", "Points", "Nothing lost at any"], rows), f"{hardware()}.", sep="\n\n")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())

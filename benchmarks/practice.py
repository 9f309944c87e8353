"""Scores the product on labelled sets, prints every figure, and fails if one misses its bar."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.accuracy import Figures, ScoringError, score

NEVER = (
    "areas_wrong",
    "false_awards",
    "lakes_invented",
    "turns_wrong",
    "fouls_missed",
    "fouls_invented",
    "misnamed",
)
AT_LEAST = {
    "areas_found": 17,
    "tokens_named": 0.97,
    "pictures_right": 0.95,
    "waters_right": 0.95,
    "winner_right": True,
    "named": 0.98,
    "strangers_refused": 0.95,
}
AT_LEAST_WHEN_PLAIN = AT_LEAST | {"tokens_named": 0.99, "pictures_right": 0.98}
TURNS_PER_QUESTION = 10


def shortfalls(part: str, figures: Figures) -> Iterator[str]:
    bars = AT_LEAST_WHEN_PLAIN if part == "stills/plain" else AT_LEAST
    for name, value in figures.items():
        if name in NEVER and value:
            yield f"{name} is {value}, not 0"
        elif name in bars and value < bars[name]:
            yield f"{name} is {value}, under {bars[name]}"
        elif name == "questions" and value * TURNS_PER_QUESTION > figures["turns"]:
            yield f"{value} questions in {figures['turns']} turns"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.practice", description=__doc__)
    parser.add_argument("scorer", type=Path, help="the scoring script")
    parser.add_argument("sets", type=Path, nargs="+", metavar="SET")
    args = parser.parse_args()
    missed = []
    for folder in args.sets:
        try:
            scored = score(args.scorer, folder, [])
        except ScoringError as error:
            missed.append(f"{folder.name}: {error}")
            continue
        for part, figures in scored.items():
            print(folder.name, part, figures, flush=True)
            if isinstance(figures, dict):
                missed += [f"{folder.name} {part}: {fault}" for fault in shortfalls(part, figures)]
    print(*missed or ["Every figure meets its bar."], sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())

"""Scores the product on labelled sets, prints every figure, and fails if one misses its bar."""

import argparse
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.bars import Figures, shortfalls, summed, wild_shortfalls


class ScoringError(Exception):
    """The scorer, or the product under it, gave no figures for a box."""


def score(scorer: Path, folder: Path, parts: list[str]) -> Figures:
    product = shlex.join([sys.executable, "-m", "companion"])
    command = [sys.executable, str(scorer), str(folder), *parts, "--nessie", product]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    try:
        figures: Figures = json.loads(done.stdout)
    except ValueError:
        raise ScoringError(done.stderr.strip().rpartition("\n")[2]) from None
    for name, part in figures.items():
        if isinstance(part, dict) and "error" in part:
            raise ScoringError(f"{name}: {part['error']}")
    return figures


def judge(scorer: Path, folder: Path, parts: list[str]) -> tuple[list[str], list[Figures]]:
    """Prints a set's figures. Returns what they miss, and those that are judged with the other wild sets'."""
    try:
        scored = score(scorer, folder, parts)
    except ScoringError as error:
        return [f"{folder.name}: {error}"], []
    print(*(f"{folder.name} {part} {figures}" for part, figures in scored.items()), sep="\n", flush=True)
    by_part = {part: figures for part, figures in scored.items() if isinstance(figures, dict)}
    if folder.name.startswith("wild-"):
        return [], list(by_part.values())
    return [
        f"{folder.name} {part}: {fault}"
        for part, figures in by_part.items()
        for fault in shortfalls(folder.name, part, figures)
    ], []


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.practice", description=__doc__)
    parser.add_argument("scorer", type=Path, help="the scoring script")
    parser.add_argument("sets", type=Path, nargs="+", metavar="SET")
    parser.add_argument("--parts", nargs="+", default=[], help="such as stills, games (default: all)")
    parser.add_argument("--jobs", type=int, default=1, help="sets that are scored at once")
    args = parser.parse_args()
    with ThreadPoolExecutor(args.jobs) as pool:
        judged = list(pool.map(lambda folder: judge(args.scorer, folder, args.parts), args.sets))
    missed = [fault for faults, _ in judged for fault in faults]
    if wild := summed(figures for _, parts in judged for figures in parts):
        print("wild sets", dict(wild))
        missed += [f"wild sets: {fault}" for fault in wild_shortfalls(wild)]
    print(*missed or ["Every figure meets its bar."], sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())

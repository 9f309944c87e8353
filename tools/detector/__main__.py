"""Renders the examples, trains on them, and writes the weights that `vision` reads."""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from torch import nn

from tools.detector import area_training, token_training
from tools.detector.area_examples import area_examples
from tools.detector.examples import token_examples
from tools.detector.training import weights_of
from vision.arrays import Array
from vision.lake import windows
from vision.openings import detector


class Course(NamedTuple):
    seeds: range
    """No box that accuracy is measured on has a seed as high."""
    examples: Callable[[int], Sequence[Array]]
    trained: Callable[[Sequence[Sequence[Array]], int], nn.ModuleList]
    steps: int
    weights: Path


COURSES = {
    "tokens": Course(range(5000, 6500), token_examples, token_training.trained, 28_000, detector.WEIGHTS),
    "areas": Course(range(7000, 7520), area_examples, area_training.trained, 40_000, windows.WEIGHTS),
}


def _stored(course: Course, folder: Path, seed: int) -> Path:
    """The file with a box's examples. It is rendered unless it is there."""
    path = folder / f"{seed}.npz"
    if not path.exists():
        np.savez(unfinished := path.with_suffix(".part.npz"), *course.examples(seed))
        unfinished.replace(path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.detector", description=__doc__)
    parser.add_argument("network", nargs="?", choices=COURSES, default="tokens")
    parser.add_argument("--boxes", type=int, help="fewer than the committed weights had")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--cache", type=Path, default=Path("build/detector"), help="keeps the examples")
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    course = COURSES[args.network]
    with ProcessPoolExecutor() as pool:
        paths = list(pool.map(partial(_stored, course, args.cache), course.seeds[: args.boxes]))
    layers = course.trained([list(np.load(path).values()) for path in paths], args.steps or course.steps)
    np.savez_compressed(args.out or course.weights, *weights_of(layers))


if __name__ == "__main__":
    main()

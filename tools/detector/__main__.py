"""Renders the examples, trains on them, and writes the weights that `vision` reads."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from tools.detector.examples import Example, stored
from tools.detector.training import train, weights_of
from vision.openings.detector import WEIGHTS

FIRST_SEED = 5000
"""No box that accuracy is measured on has a seed as high."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.detector", description=__doc__)
    parser.add_argument("--boxes", type=int, default=1500)
    parser.add_argument("--steps", type=int, default=28_000)
    parser.add_argument("--cache", type=Path, default=Path("build/detector"), help="keeps the examples")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        paths = list(pool.map(partial(stored, folder=args.cache), range(FIRST_SEED, FIRST_SEED + args.boxes)))
    boxes = [Example(*np.load(path).values()) for path in paths]
    np.savez_compressed(args.out, *weights_of(train(boxes, args.steps)))


if __name__ == "__main__":
    main()

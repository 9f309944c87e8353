"""The command-line options of whatever renders sets."""

import argparse
from pathlib import Path

import cv2
from tqdm import tqdm

from tools.render.sets import GAMES, STYLES, write_set
from tools.render.stills import KINDS


def add_set_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seeds", type=int, nargs="+", metavar="SEED")
    parser.add_argument("--out", type=Path, default=Path("build/sets"), help="gets a folder STYLE-N per seed")
    parser.add_argument("--stills", type=int, default=20, help="pictures of each kind (default: 20)")
    parser.add_argument(
        "--kinds", nargs="+", choices=KINDS, default=list(KINDS), help="of stills (default: all)"
    )
    parser.add_argument("--style", choices=STYLES, default="home", help="default: home")
    parser.add_argument("--games", nargs="*", choices=GAMES, default=["messy"], help="default: messy")


def render_sets(args: argparse.Namespace) -> dict[int, Path]:
    cv2.setNumThreads(1)
    folders = {seed: args.out / f"{args.style}-{seed}" for seed in args.seeds}
    for seed, folder in tqdm(folders.items(), "Rendering", unit="box", disable=None):
        write_set(seed, folder, args.style, dict.fromkeys(args.kinds, args.stills), args.games)
    return folders

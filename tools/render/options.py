"""The command-line options of whatever renders sets."""

import argparse
from pathlib import Path

import cv2

from tools.render.sets import GAMES, STYLES, write_set
from tools.render.stills import KINDS

USUAL_GAMES = {"wild": "untidy", "home": "messy", "studio": "messy"}


def box(name: str) -> tuple[str, int]:
    style, _, seed = name.partition("-")
    if style not in STYLES:
        raise ValueError(name)
    return style, int(seed)


def add_set_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "boxes", type=box, nargs="*", metavar="STYLE-SEED", help=f"the styles are {', '.join(STYLES)}"
    )
    parser.add_argument("--out", type=Path, default=Path("build/sets"), help="gets a folder for each box")
    parser.add_argument("--stills", type=int, default=20, help="pictures of each kind (default: 20)")
    parser.add_argument(
        "--kinds", nargs="+", choices=KINDS, default=list(KINDS), help="of stills (default: all)"
    )
    parser.add_argument("--games", nargs="*", choices=GAMES, help="default: untidy if wild, else messy")


def render_set(args: argparse.Namespace, chosen: tuple[str, int]) -> Path:
    cv2.setNumThreads(1)
    style, seed = chosen
    folder: Path = args.out / f"{style}-{seed}"
    games = [USUAL_GAMES[style]] if args.games is None else args.games
    write_set(seed, folder, style, dict.fromkeys(args.kinds, args.stills), games)
    return folder

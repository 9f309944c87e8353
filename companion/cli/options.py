"""Options that mean the same in every command that has them."""

import argparse
from pathlib import Path

USUAL_BOX = "default: the box chosen in the app, else the sample box"


def add_box(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--box", type=Path, metavar="FILE", help=f"a box file ({USUAL_BOX})")


def add_force(parser: argparse.ArgumentParser, output: str = "FILE") -> None:
    parser.add_argument("--force", action="store_true", help=f"replace {output} if it exists")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, for other programs")

"""Options that mean the same in every command that has them."""

import argparse
from pathlib import Path

from basics.messages import msg

USUAL_BOX = msg("default: the box chosen in the app, else the sample box")


def add_box(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--box", type=Path, metavar="FILE", help=msg("a box file ({usual_box})", usual_box=USUAL_BOX)
    )


def add_force(parser: argparse.ArgumentParser, output: str = "FILE") -> None:
    parser.add_argument(
        "--force", action="store_true", help=msg("replace {output} if it exists", output=output)
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=msg("print JSON, for other programs"))

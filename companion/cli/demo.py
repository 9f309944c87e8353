"""`nessie demo`: the sample game's footage, refereed like any other."""

import argparse

from basics.messages import msg
from companion.cli.app import has_display, open_app
from companion.cli.game_report import print_game
from companion.cli.track import referee_videos
from companion.household.demo import DEMO_PLAYERS, demo_footage_path
from companion.household.shelf import sample_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-window", action="store_true", help=msg("print the game instead of showing it"))
    parser.add_argument("--json", action="store_true", help=msg("print the game as JSON, with no window"))


def run(args: argparse.Namespace) -> int:
    if has_display() and not (args.no_window or args.json):
        return open_app("demo")
    print_game(referee_videos([demo_footage_path()], sample_path(), DEMO_PLAYERS), args.json)
    return 0

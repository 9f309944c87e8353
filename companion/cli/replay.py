"""`nessie replay`: a game rebuilt from its record alone."""

import argparse
from pathlib import Path

from companion.cli.game_report import print_game
from companion.cli.terminal import warn
from companion.game import Game
from companion.records.reader import read_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD", help="from `nessie track` or an export")
    parser.add_argument("--json", action="store_true", help="print the game as JSON")


def run(args: argparse.Namespace) -> int:
    game = Game.resume(read_record(args.record, warn))
    if flags := [step.flag for step in game.steps if step.flag]:
        warn(f"{args.record}: {len(flags)} of its moves no longer fit the rules. The first: {flags[0]}")
    print_game(game, args.json)
    return 0

"""`nessie replay`: a game rebuilt from its record alone."""

import argparse
from pathlib import Path

from basics.messages import message_of, msg, msg_n
from companion.cli import options
from companion.cli.game_report import print_game
from companion.cli.terminal import warn
from companion.game import Game
from companion.records.reader import read_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record", type=Path, metavar="RECORD", help=msg("a record from `nessie track` or an export")
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    game = Game.resume(read_record(args.record, warn))
    if flags := [step.flag for step in game.steps if step.flag]:
        warn(
            msg_n(
                "{path}: {n} of its moves no longer fits the rules: {cause}",
                "{path}: {n} of its moves no longer fit the rules. The first: {cause}",
                len(flags),
                path=args.record,
                cause=message_of(flags[0]),
            )
        )
    print_game(game, args.json)
    return 0

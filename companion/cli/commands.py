"""Reads the command line and hands over to one subcommand."""

import argparse
import importlib
import logging
from collections.abc import Sequence
from importlib import metadata

from basics.errors import InputError
from basics.files import system_complaint
from basics.messages import msg
from companion.cli.exits import BAD_INPUT
from companion.cli.help import Parser, add_command
from companion.cli.terminal import LOG_AS_WARNINGS, warn

COMMANDS = {
    "app": msg("open the app (the default)"),
    "demo": msg("watch the sample game being refereed"),
    "calibrate": msg("learn a box from photos"),
    "box": msg("show what a box file holds"),
    "sort": msg("group the loose tokens in pictures by design"),
    "recognize": msg("read the lake and its tokens in pictures"),
    "evaluate": msg("check recognition against labelled pictures"),
    "track": msg("referee a game from a video"),
    "replay": msg("rebuild a game from its record"),
    "games": msg("list, export, import and back up the house games"),
    "phone": msg("use a phone's browser as the camera"),
}
"""Each names a module beside this one, with `configure(parser)` and `run(args) -> int`."""


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the chosen subcommand is imported, which keeps start-up short."""
    parser = Parser(
        prog="nessie",
        description=msg("A camera referee for Finding Nessie."),
        epilog=msg(
            "`nessie COMMAND --help` explains a command. NESSIE_HOME moves the folder of boxes and games."
        ),
    )
    parser.add_argument(
        "--version",
        action="version",
        help=msg("show program's version number and exit"),
        version=metadata.version("nessie-companion"),
    )
    commands = parser.add_subparsers(title=msg("commands"), metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = add_command(commands, name, summary)
        if name == chosen:
            module = importlib.import_module(f"companion.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    return _parser(words[0]).parse_args(words)


def run(args: argparse.Namespace) -> int:
    """Returns the exit status. Bad input is told in one line."""
    logging.getLogger("companion").addHandler(LOG_AS_WARNINGS)
    try:
        return int(args.run(args))
    except InputError as error:
        warn(error)
    except BrokenPipeError:
        raise
    except OSError as error:
        warn(system_complaint(error))
    return BAD_INPUT

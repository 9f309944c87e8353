"""Command-line help in the terminal's language."""

import argparse
from typing import Any, NoReturn

from basics.messages import msg
from companion.cli.terminal import in_words, printable


class Parser(argparse.ArgumentParser):
    """Takes messages wherever argparse takes text. Its own complaints about a command line stay English."""

    def __init__(self, **options: Any) -> None:
        super().__init__(add_help=False, **options)
        self.add_argument("-h", "--help", action="help", help=msg("show this help message and exit"))
        self._positionals.title, self._optionals.title = msg("positional arguments"), msg("options")

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def format_help(self) -> str:
        self.description = self.description and in_words(self.description)
        self.epilog = self.epilog and in_words(self.epilog)
        for group in self._action_groups:
            group.title = group.title and in_words(group.title)
        for action in self._actions:
            action.help = action.help and in_words(action.help)
        return super().format_help()


def add_command(commands: Any, name: str, summary: str) -> argparse.ArgumentParser:
    """`commands` is what `add_subparsers` gave. The summary is also the command's own first sentence."""
    words = in_words(summary)
    command: argparse.ArgumentParser = commands.add_parser(
        name, help=words, description=f"{words[0].upper()}{words[1:]}."
    )
    return command

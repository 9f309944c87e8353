"""`nessie phone`: games refereed through a phone's browser, with no window."""

import argparse
import io
import queue
import signal
import sys
from contextlib import closing, suppress

import segno

from basics.errors import InputError
from basics.messages import joined, msg
from companion.cli import options
from companion.cli.game_report import print_game
from companion.cli.phone_host import Host, unfinished_games
from companion.cli.terminal import in_words, say, warn
from companion.cli.track import parse_players
from companion.flows.core.saving import NOT_SAVED, SAVED_AGAIN
from companion.library.library import Library
from companion.web.server.advice import NO_CONNECTION_HELP, WARNING_HELP
from companion.web.server.link import Link
from companion.web.server.pairing import forget_phones
from companion.web.server.server import USUAL_PORT, PhoneServer


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_box(parser)
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--players", metavar="COLORS", help=msg("as for `track` (default: choose them on the phone)")
    )
    start.add_argument("--resume", action="store_true", help=msg("go on with the last unfinished game"))
    parser.add_argument(
        "--host", metavar="ADDRESS", help=msg("listen here (default: the home network's address)")
    )
    parser.add_argument(
        "--port", type=_port, help=msg("listen on this (default: {port}, or any free one)", port=USUAL_PORT)
    )
    parser.add_argument("--new-link", action="store_true", help=msg("shut out the phones that joined before"))


def run(args: argparse.Namespace) -> int:
    players = parse_players(args.players) if args.players is not None else None
    if args.new_link:
        forget_phones()
    if notice := Library().take_notice():
        warn(notice)
    link = Link()
    with closing(Host(link, args.box)) as host, closing(PhoneServer(link, args.host, args.port)) as server:
        if players:
            host.start(players)
        elif args.resume:
            host.resume()
        elif unfinished_games():
            warn(msg("There is an unfinished game. Tap Resume on the phone to go on with it."))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _invite(server.url)
            _print_wins(host)
    if host.unsaved:
        raise InputError(joined([NOT_SAVED, host.unsaved], ": "))
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 0xFFFF:
        raise argparse.ArgumentTypeError(in_words(msg("{text} is not a port from 0 to 65535", text=text)))
    return int(text)


def _invite(url: str) -> None:
    """The code is drawn in black and white by escapes, as it must read on a light or a dark terminal."""
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    drawing = code.getvalue()
    if sys.stdout.isatty():
        drawing = "".join(f"\x1b[97;40m{line}\x1b[0m\n" for line in drawing.splitlines())
    with suppress(UnicodeEncodeError):
        sys.stdout.write(drawing)
    scan = msg("Scan the code with the phone, or open {url}", url=url)
    stop = msg("Every move is saved in the house games. Press Ctrl+C to stop.")
    say(joined([scan, WARNING_HELP, NO_CONNECTION_HELP, stop], "\n\n"))


def _print_wins(host: Host) -> None:
    told = None
    while True:
        if host.unsaved != told:
            told = host.unsaved
            advice = msg("Free some space, or tap Save a copy on the phone, before you stop.")
            warn(joined([NOT_SAVED, joined([told, advice])], ": ") if told else SAVED_AGAIN)
        with suppress(queue.Empty):  # On Windows, a wait without a time-out is deaf to Ctrl+C.
            print_game(host.wins.get(timeout=0.5), as_json=False)

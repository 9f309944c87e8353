"""`nessie track`: referees a game from one or more videos."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import cv2

from basics.errors import InputError
from basics.files import check_output
from basics.messages import joined, listed, message_of, msg, msg_n
from companion.cameras.footage import open_footage
from companion.cli import debug, options
from companion.cli.box import open_box
from companion.cli.game_report import print_game
from companion.cli.keeping import Keeper
from companion.cli.terminal import progress_bar, warn
from companion.cli.track_debug import TurnFolders
from companion.corrections import NessieGame
from companion.flows.play.boxes import check_divers, playable_lake
from companion.games.colors import color_word
from companion.games.finding_nessie.setup import Setup, check_players
from companion.games.protocol import Player, RefusedError
from companion.household.shelf import box_path
from companion.records.events import Sink
from companion.records.writer import RecordFile
from companion.tracking.layout import lake_layout
from companion.tracking.video import VideoReferee
from vision.box import Box
from vision.watcher import LONGEST_STEP


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "videos",
        type=Path,
        nargs="+",
        metavar="VIDEO",
        help=msg("an MP4, MOV or WebM file that shows the whole lake; several are one game, in order"),
    )
    options.add_box(parser)
    parser.add_argument(
        "--players",
        required=True,
        metavar="COLORS",
        help=msg("the divers' colors in turn order, such as red,blue; red=NAME also names a player"),
    )
    parser.add_argument(
        "--out", type=Path, metavar="RECORD", help=msg("write the record here as the game goes")
    )
    options.add_force(parser, "RECORD")
    parser.add_argument("--library", action="store_true", help=msg("add the game to the house games"))
    debug.add_option(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    """The game is printed before any failure to save it is reported."""
    players, box = parse_players(args.players), box_path(args.box)
    if args.out:
        check_output(args.out, args.force, spare=(*args.videos, box))
    keeper = Keeper(RecordFile(args.out, overwrite=args.force) if args.out else None, args.library)
    game = referee_videos(args.videos, box, players, keeper, args.debug, args.force)
    keeper.finish(game)
    print_game(game, args.json)
    if keeper.failure:
        raise InputError(msg("The game was not saved. {cause}", cause=keeper.failure))
    return 0


def parse_players(text: str) -> tuple[Player, ...]:
    entries = [entry.partition("=") for entry in text.split(",") if entry.strip()]
    players = tuple(
        Player(name.strip() or color.strip().capitalize(), color.strip().lower())
        for color, _, name in entries
    )
    try:
        check_players(players)
    except RefusedError as refusal:
        raise InputError(msg("--players {text}: {cause}", text=text, cause=message_of(refusal))) from refusal
    return players


def referee_videos(
    videos: Sequence[Path],
    box_file: Path,
    players: tuple[Player, ...],
    sink: Sink | None = None,
    debug_folder: Path | None = None,
    force: bool = False,
) -> NessieGame:
    """Everything is checked before the long work starts."""
    cv2.setNumThreads(1)  # The pictures that vision works on are too small to be worth sharing out.
    footages, box = [open_footage(video, LONGEST_STEP) for video in videos], open_box(box_file)
    setup = checked_setup(box, box_file, players)
    _warn_of_untaught_colors(box, box_file, setup)
    folder = debug.DebugFolder(debug_folder, box, force) if debug_folder else None
    names, told = ", ".join(map(str, videos)), set[str]()

    def tell(warning: str) -> None:
        if warning not in told:
            told.add(warning)
            warn(msg("{path}: {cause}", path=names, cause=warning))

    def tell_of_wrong_colors(*_: object) -> None:
        if not told and (wrong := referee.tracker.wrong_colors):
            tell(wrong.message)

    try:
        referee = VideoReferee(setup, box, sink, footages[0].recorded)
        referee.listeners.append(tell_of_wrong_colors)
        turn_folders = TurnFolders(folder, referee) if folder else None
        for footage in footages:
            if not referee.game.state.winner:
                with progress_bar(msg("Watching")) as progress:
                    referee.follow(footage, progress, more_to_come=footage is not footages[-1])
            if footage.problem:
                warn(footage.problem)
    except RefusedError as refusal:
        raise InputError(
            msg(
                "{path}: cannot be refereed with {box}: {cause}",
                path=names,
                box=box_file,
                cause=message_of(refusal),
            )
        ) from refusal
    if turn_folders:
        turn_folders.finish()
    for warning in referee.warnings:
        tell(warning)
    return referee.game


def _warn_of_untaught_colors(box: Box, box_file: Path, setup: Setup) -> None:
    """Likely a slip, though the owner may have photographed only some of the divers."""
    taught = [diver.color for diver in box.divers]
    if taught and (others := [color for color in setup.colors if color not in taught]):
        warn(
            msg_n(
                "{path}: has no photo of a {colors} diver, only of {taught}.",
                "{path}: has no photos of {colors} divers, only of {taught}.",
                len(others),
                path=box_file,
                colors=listed(map(color_word, others)),
                taught=listed(map(color_word, taught)),
            )
        )


def checked_setup(box: Box, box_file: Path, players: tuple[Player, ...]) -> Setup:
    lake = playable_lake(box, box_file)
    try:
        check_divers(box, players)
    except InputError as error:
        raise InputError(joined(["--players:", message_of(error)])) from error
    return Setup(players, lake_layout(lake))

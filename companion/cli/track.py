"""`nessie track`: referees a game from a video."""

import argparse
from pathlib import Path
from typing import Any

import cv2

from basics.errors import InputError
from basics.files import check_output
from basics.messages import joined, message_of
from companion.cameras.footage import open_footage
from companion.cli import options
from companion.cli.box import open_box
from companion.cli.game_report import print_game
from companion.cli.terminal import progress_bar, warn
from companion.corrections import NessieGame
from companion.flows.play.boxes import check_divers, playable_lake
from companion.game import Change
from companion.games.finding_nessie.setup import Setup, check_players
from companion.games.protocol import Player, RefusedError
from companion.household.shelf import box_path
from companion.records.events import Sink
from companion.records.writer import RecordFile
from companion.tracking.layout import lake_layout
from companion.tracking.video import VideoReferee
from vision.box import Box


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "video", type=Path, metavar="VIDEO", help="an MP4, MOV or WebM file that shows the whole lake"
    )
    options.add_box(parser)
    parser.add_argument(
        "--players",
        required=True,
        metavar="COLORS",
        help="the divers' colors in turn order, such as red,blue; red=NAME also names a player",
    )
    parser.add_argument("--out", type=Path, metavar="RECORD", help="write the record here as the game goes")
    options.add_force(parser, "RECORD")
    parser.add_argument("--library", action="store_true", help="add the game to the house games")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    players, box = parse_players(args.players), box_path(args.box)
    sink = None
    if args.out:
        check_output(args.out, args.force, spare=(args.video, box))
        sink = RecordFile(args.out, overwrite=args.force)
    print_game(referee_video(args.video, box, players, sink, args.library), args.json)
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
        raise InputError(f"--players {text}: {refusal}") from refusal
    return players


def referee_video(
    video: Path, box_file: Path, players: tuple[Player, ...], sink: Sink | None = None, keep: bool = False
) -> NessieGame:
    """Everything is checked before the long work starts. `keep` adds the game to the library."""
    cv2.setNumThreads(1)  # The pictures that vision works on are too small to be worth sharing out.
    footage, box = open_footage(video), open_box(box_file)
    setup = checked_setup(box, box_file, players)
    _warn_of_untaught_colors(box, box_file, setup)
    if keep:
        from companion.library.library import Library  # Only then is SQLite loaded.

        library = Library()
        library.unfinished()  # One that cannot be opened says so now.
    pictures: dict[int, bytes] = {}

    def keep_picture(change: Change[Any, Any]) -> None:
        if keep and change.picture:
            pictures[len(referee.game.record.events) - 1] = change.picture

    try:
        referee = VideoReferee(setup, box, sink)
        referee.game.listen(keep_picture)
        with progress_bar("Watching") as progress:
            referee.follow(footage, progress)
    except RefusedError as refusal:
        raise InputError(f"{video}: cannot be refereed with {box_file}: {refusal}") from refusal
    for warning in filter(None, [footage.problem, *(f"{video}: {text}" for text in referee.warnings)]):
        warn(warning)
    if keep:
        library.add(referee.game.record, pictures)
        if notice := library.take_notice():
            warn(notice)
    return referee.game


def _warn_of_untaught_colors(box: Box, box_file: Path, setup: Setup) -> None:
    """Likely a slip, though the owner may have photographed only some of the divers."""
    taught = [diver.color for diver in box.divers]
    if taught and (others := [color for color in setup.colors if color not in taught]):
        warn(f"{box_file}: has no photo of a {' or '.join(others)} diver, only of {', '.join(taught)}.")


def checked_setup(box: Box, box_file: Path, players: tuple[Player, ...]) -> Setup:
    lake = playable_lake(box, box_file)
    try:
        check_divers(box, players)
    except InputError as error:
        raise InputError(joined(["--players:", message_of(error)])) from error
    return Setup(players, lake_layout(lake))

"""`nessie games`: the household's library, from the terminal."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from basics.errors import InputError
from basics.files import check_output, write_bytes
from basics.messages import msg, msg_n
from basics.wording import one_line
from companion.cli import options
from companion.cli.exits import BAD_INPUT
from companion.cli.help import add_command
from companion.cli.terminal import in_words, progress_bar, say, say_json, warn
from companion.game import Game
from companion.games.registry import GAMES, rules_for
from companion.library import backup, exports, wastebin
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.people import house_games
from companion.library.restore import Report, import_file, restore
from companion.library.statistics import Standing, standings

SHORT_ID = 8
"""Characters: enough to tell a lifetime of games apart."""

_ID_HELP = msg("a game's id from the list, or its first characters")
_FORMATS_BY_SUFFIX = {
    "": "csv",
    ".csv": "csv",
    ".jsonl": "record",
    ".zip": "zip",
    ".png": "picture",
    ".html": "story",
}

Action = Callable[[Library, argparse.Namespace], int]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action=_list, json=False)
    actions = parser.add_subparsers(title=msg("actions"), metavar="ACTION")

    def add(name: str, action: Action, summary: str, json: bool = False) -> argparse.ArgumentParser:
        command = add_command(actions, name, summary)
        command.set_defaults(action=action)
        if json:
            options.add_json(command)
        return command

    add("list", _list, msg("list the games, newest first (the default)"), json=True)
    add("stats", _stats, msg("show each player's wins, streaks and turns to win"), json=True)
    add("show", _show, msg("tell a game turn by turn"), json=True).add_argument(
        "id", metavar="ID", help=_ID_HELP
    )

    command = add("import", _import, msg("add records or exported games; a game is never added twice"))
    command.add_argument(
        "files", nargs="+", type=Path, metavar="RECORD", help=msg("a record, an export or a backup")
    )

    command = add(
        "export", _export, msg("save results, records, a BG Stats link, or a game's story or picture")
    )
    command.add_argument(
        "ids",
        nargs="*",
        metavar="ID",
        help=msg("a game's id from the list, or its first characters; by default every game"),
    )
    command.add_argument(
        "--format",
        choices=("csv", "zip", "record", "bgstats", "picture", "story"),
        help=msg("by default the ending of FILE decides"),
    )
    command.add_argument(
        "--out", type=Path, metavar="FILE", help=msg("write here; without it, csv and bgstats are printed")
    )
    options.add_force(command)

    command = add("delete", _delete, msg("put a game in the bin, for 30 days"))
    command.add_argument("id", metavar="ID", help=_ID_HELP)
    command.add_argument("--force", action="store_true", help=msg("do not ask first"))

    command = add("bin", _bin, msg("list the games and boxes that were deleted"), json=True)
    command.add_argument("--empty", action="store_true", help=msg("remove them for good"))
    command = add("undelete", _undelete, msg("bring a game or a box back from the bin"))
    command.add_argument("id", metavar="ID", help=msg("its id in the bin, or the first characters"))

    command = add("backup", _backup, msg("save every game and box, and the settings, as one file"))
    command.add_argument("file", type=Path, metavar="FILE", help=msg("the zip file to write"))
    options.add_force(command)

    command = add("restore", _restore, msg("add a backup's games and boxes to those here"))
    command.add_argument("file", type=Path, metavar="FILE", help="a backup")
    command.add_argument(
        "--force", action="store_true", help=msg("use its preferences, edition and chosen box")
    )


def run(args: argparse.Namespace) -> int:
    library = Library()
    action: Action = args.action
    if action is not _backup:  # It tells of damage itself, and fails.
        _pass_on_notice(library)
    try:
        return action(library, args)
    finally:
        _pass_on_notice(library)  # The action itself may have come upon damage.


def _pass_on_notice(library: Library) -> None:
    if notice := library.take_notice():
        warn(notice)


def _find(games: Sequence[Listing], typed: str) -> Listing:
    """A fork's id begins with its original's, so a start that fits both means the original."""
    start = typed.strip().lower()
    matches = [game for game in games if start and game.id.startswith(start)]
    originals = [game for game in matches if all(other.id.startswith(game.id) for other in matches)]
    if len(originals) != 1:
        if matches:
            raise InputError(msg("{id}: more than one game's id begins so. See: nessie games list", id=typed))
        raise InputError(msg("{id}: the library has no such game. See: nessie games list", id=typed))
    return originals[0]


def _line(game: Listing) -> str:
    """Only a random id can be cut short. Any other may share its start with others."""
    shown_id = game.id[:SHORT_ID] if game.id.isalnum() else game.id
    players = ", ".join(f"{in_words(player.shown_name)} {player.score}" for player in game.players)
    title, verdict = in_words(game.title), in_words(game.verdict)
    return " ".join(f"{shown_id}  {game.when}  {title}: {players}. {verdict}.".splitlines())


def _list(library: Library, args: argparse.Namespace) -> int:
    games = house_games(library)
    if args.json:
        say_json([exports.game_json(game) for game in games])
    else:
        say("\n".join(map(_line, games)) or msg("No games yet."))
    return 0


def _table(title: str, players: Sequence[Standing]) -> str:
    """Names come last, because their widths differ from script to script."""
    headings = (
        msg("Played"),
        msg("Wins"),
        msg("Streak"),
        msg("Best streak"),
        msg("Fewest turns"),
        msg("Mean turns"),
    )
    columns = list(map(in_words, headings))
    rows = [in_words(title), "  ".join([*columns, in_words(msg("Player"))])]
    for one in players:
        cells = (
            one.played,
            one.wins,
            one.streak,
            one.best_streak,
            one.fewest_turns or "-",
            one.mean_turns or "-",
        )
        padded = (f"{cell:>{len(column)}}" for cell, column in zip(cells, columns, strict=True))
        rows.append("  ".join([*padded, one_line(one.name)]))
    return "\n".join(rows)


def _stats(library: Library, args: argparse.Namespace) -> int:
    games = house_games(library)
    by_kind = {kind: standings([game for game in games if game.kind == kind]) for kind in GAMES}
    if args.json:
        say_json({kind: [asdict(one) for one in players] for kind, players in by_kind.items()})
    else:
        tables = [_table(rules_for(kind).title, players) for kind, players in by_kind.items() if players]
        say("\n\n".join(tables) or msg("No finished games yet."))
    return 0


def _show(library: Library, args: argparse.Namespace) -> int:
    game = _find(house_games(library), args.id)
    passages = Game.resume(library.record(game.id)).describe()
    if args.json:
        story = [{"turn": passage.turn, "text": passage.text} for passage in passages]
        say_json({**exports.game_json(game), "story": story})
    else:
        say(
            "\n".join(
                [
                    _line(game),
                    *(f"{passage.turn:4}  {one_line(in_words(passage.text))}" for passage in passages),
                ]
            )
        )
    return 0


def _tell(path: Path, report: Report) -> bool:
    """Returns whether all went well."""
    say("\n".join(f"{path}: {in_words(line)}" for line in report.lines))
    for problem in (*report.warnings, *report.problems):
        warn(problem)
    return not report.problems


def _import(library: Library, args: argparse.Namespace) -> int:
    failed = 0
    for path in args.files:
        try:
            with progress_bar(msg("Importing")) as progress:
                failed += not _tell(path, import_file(library, path, progress))
        except InputError as error:
            failed += 1
            warn(error)
    if failed and len(args.files) > 1:
        warn(
            msg(
                "{failed} of {count} files could not be imported in full.",
                failed=failed,
                count=len(args.files),
            )
        )
    return BAD_INPUT if failed else 0


def _export(library: Library, args: argparse.Namespace) -> int:
    shape = args.format or _FORMATS_BY_SUFFIX.get(args.out.suffix.lower() if args.out else "")
    if args.out:
        check_output(args.out, args.force, spare=[library.path])
    if shape is None:
        words = msg("{path}: has an ending that names no format. Use one of {endings}, or give --format.")
        raise InputError(words.fill(path=args.out, endings=", ".join(filter(None, _FORMATS_BY_SUFFIX))))
    if not args.out and shape not in ("csv", "bgstats"):
        raise InputError(msg("--format {shape} makes a file. Name it with --out FILE.", shape=shape))
    games = house_games(library)
    games = list(dict.fromkeys(_find(games, typed) for typed in args.ids)) or games[::-1]
    if shape == "zip":
        with progress_bar(msg("Exporting")) as progress:
            backup.export_games(library, [game.id for game in games], args.out, args.force, progress)
    elif shape in ("record", "picture", "story"):
        if len(games) != 1:
            words = msg("A {shape} is of one game. Give its id, or export them all with --format zip.")
            raise InputError(words.fill(shape=shape))
        write_bytes(args.out, _one_game(library, games[0], shape), args.force)
    else:
        linked = [game for game in games if game.over or args.ids]
        text = exports.results_csv(games) if shape == "csv" else _links(linked)
        if args.out:
            write_bytes(args.out, text.encode("utf-8-sig" if shape == "csv" else "utf-8"), args.force)
        elif text:
            _print_as_utf8(text)
    return 0


def _links(games: Sequence[Listing]) -> str:
    return "".join(f"{exports.bg_stats_link(game)}\n" for game in games)


def _print_as_utf8(text: str) -> None:
    """Redirected output on Windows would otherwise lose every name outside its code page."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    say(text.removesuffix("\n"))


def _one_game(library: Library, game: Listing, shape: str) -> bytes:
    if shape == "record":
        return library.record(game.id).to_text().encode()
    from companion.cli.stories import story_file  # OpenCV is slow to import.

    return story_file(library, game, as_picture=shape == "picture")


def _delete(library: Library, args: argparse.Namespace) -> int:
    game = _find(house_games(library), args.id)
    if not args.force:
        if not sys.stdin.isatty():
            raise InputError(
                msg("{id}: is not deleted, because nobody can be asked. Add --force.", id=args.id)
            )
        say(msg("{line}\nPut this game in the bin? [y/N]", line=_line(game)))
        if sys.stdin.readline().strip().lower() not in ("y", "yes", "j", "ja", "o", "oui", "д", "да"):
            say(msg("The game is kept."))
            return 0
    wastebin.delete_game(library, game)
    say(msg("Deleted {line}", line=_line(game)))
    say(msg("To bring it back: nessie games undelete {id}", id=game.id))
    return 0


def _bin(_library: Library, args: argparse.Namespace) -> int:
    if args.empty:
        wastebin.empty()
    contents = wastebin.contents().values()
    if args.json:
        say_json([{**asdict(each), "days_left": each.days_left} for each in contents])
    else:
        left = (in_words(msg_n("{n} day left", "{n} days left", each.days_left)) for each in contents)
        lines = (
            f"{each.id}  {one_line(each.name)}  ({days})" for each, days in zip(contents, left, strict=True)
        )
        say("\n".join(lines) or msg("The bin is empty."))
    return 0


def _undelete(library: Library, args: argparse.Namespace) -> int:
    start, contents = args.id.strip().lower(), wastebin.contents()
    ids = sorted({each.id for each in contents.values() if start and each.id.startswith(start)})
    if not ids or not all(each.startswith(ids[0]) for each in ids):
        raise InputError(
            msg("{id}: is not the id of one thing in the bin. See: nessie games bin", id=args.id)
        )
    wastebin.bring_back(library, next(folder for folder, each in contents.items() if each.id == ids[0]))
    say(msg("It is back."))
    return 0


def _backup(library: Library, args: argparse.Namespace) -> int:
    check_output(args.file, args.force, spare=[library.path])
    with progress_bar(msg("Backing up")) as progress:
        damage = backup.back_up(library, args.file, args.force, progress)
    for each in damage:
        warn(each)
    say(msg("Backed up to {file}", file=args.file))
    return BAD_INPUT if damage else 0


def _restore(library: Library, args: argparse.Namespace) -> int:
    with progress_bar(msg("Restoring")) as progress:
        return 0 if _tell(args.file, restore(library, args.file, args.force, progress)) else BAD_INPUT

"""`nessie calibrate`: photos in, a box file out."""

import argparse
from dataclasses import replace
from pathlib import Path

from basics.archive import Archive, is_zip
from basics.files import check_output
from basics.messages import msg
from calibration.box_file import read_source, save_box
from calibration.calibrate import calibrate
from calibration.folder import read_folder
from calibration.manifest import MANIFEST
from calibration.source import Source
from companion.cli import options
from companion.cli.box import summary
from companion.cli.terminal import progress_bar, say, warn
from companion.household import shelf


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "photos",
        type=Path,
        metavar="PHOTOS",
        help=msg("a folder of photos, a zip of one, or a box to learn again"),
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=msg("the box file to write"))
    parser.add_argument("--name", help=msg("what the app calls this box (default: the folder's name)"))
    options.add_force(parser)


def _is_box(path: Path) -> bool:
    if path.is_dir() or not is_zip(path):
        return False
    with Archive(path) as archive:
        return MANIFEST in archive


def _source(args: argparse.Namespace) -> Source:
    source = read_source(args.photos) if _is_box(args.photos) else read_folder(args.photos, warn)
    return source if args.name is None else replace(source, name=shelf.checked_name(args.name))


def run(args: argparse.Namespace) -> int:
    check_output(args.out, args.force)
    source = _source(args)
    if not _is_box(args.photos):  # A box may be learned again in its own place, since it keeps its photos.
        check_output(args.out, args.force, spare={photo.path for photo in source.photos if photo.path})
    with progress_bar(msg("Calibrating")) as advance:
        calibration = calibrate(source, advance)
    save_box(args.out, source, calibration.box, overwrite=args.force)
    for finding in calibration.findings:
        warn(finding.message)
    say(msg("Wrote {file}: {summary}.", file=args.out, summary=summary(calibration.box)))
    return 0

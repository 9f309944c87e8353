"""The `--debug FOLDER` option: saves what was seen, and why it was decided so."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from basics.errors import InputError
from basics.files import make_folder, write_bytes
from basics.messages import msg
from calibration.photos import encode_jpeg, encode_png
from companion.cli.terminal import printable
from vision.arrays import Picture
from vision.box import Box
from vision.debug.report import report
from vision.observation import Observation


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--debug",
        type=Path,
        metavar="FOLDER",
        help=msg("save in this folder what was seen, and why it was decided so"),
    )


class DebugFolder:
    """A name may have a folder of its own, as in `turn-03/012.4s`."""

    def __init__(self, folder: Path, box: Box, force: bool = False) -> None:
        make_folder(folder)
        if not force and any(folder.glob("[!.]*")):
            raise InputError(
                msg(
                    "{path}: is not empty. Choose another folder, or write into it with --force.", path=folder
                )
            )
        self._folder, self._box = folder, box

    def save(self, name: str, picture: Picture, observation: Observation, notes: Iterable[str] = ()) -> None:
        """Writes `NAME-seen.jpg`, sheets of evidence such as `NAME-area-7.png`, and `NAME.txt`."""
        seen = report(picture, observation, self._box)
        self._write(f"{name}-seen.jpg", encode_jpeg(seen.marked, 85))
        for subject, sheet in seen.sheets.items():
            self._write(f"{name}-{subject}.png", encode_png(sheet))
        self.note(name, [*notes, *seen.lines])

    def note(self, name: str, lines: Iterable[str]) -> None:
        """Writes `NAME.txt` alone."""
        self._write(f"{name}.txt", "".join(f"{printable(line)}\n" for line in lines).encode())

    def _write(self, name: str, data: bytes) -> None:
        make_folder((self._folder / name).parent)
        write_bytes(self._folder / name, data)

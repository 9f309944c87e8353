"""`nessie sort`: the loose tokens in pictures, grouped by design."""

import argparse
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from basics.errors import InputError
from basics.messages import message_of, msg, msg_n
from calibration.designs import Face
from calibration.photos import read_photo
from calibration.sorting import Spread, read_spread, sort_spreads
from calibration.source import WORKING_SIDE
from companion.cli.exits import BAD_INPUT
from companion.cli.terminal import progress_bar, say, say_json, warn

_FINDING_SHARE = 0.6
"""Of the time. The rest goes on grouping."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", help=msg("a photo of tokens on a table"))
    parser.add_argument("--json", action="store_true", help=msg("print one line of JSON per picture"))


def run(args: argparse.Namespace) -> int:
    files = list(dict.fromkeys(args.pictures))
    spreads: dict[str, Spread] = {}
    errors: dict[str, str] = {}
    with progress_bar(msg("Sorting")) as advance:
        for done, file in enumerate(files, 1):
            try:
                spreads[file] = read_spread(file, read_photo(Path(file), WORKING_SIDE))
            except InputError as error:
                errors[file] = message_of(error)
            advance(_FINDING_SHARE * done / len(files))
        groups = sort_spreads(
            spreads.values(), lambda share: advance(_FINDING_SHARE + (1 - _FINDING_SHARE) * share)
        )
    designs = {face: number for number, group in enumerate(groups, 1) for face in group.faces}
    for file in args.pictures:
        for text in [errors[file]] if file in errors else [it.message for it in spreads[file].findings]:
            warn(text)
        if args.json:
            say_json(
                _facts(spreads[file], designs) if file in spreads else {"file": file, "error": errors[file]}
            )
        elif file in spreads:
            _show(spreads[file], designs)
    return BAD_INPUT if errors else 0


def _facts(spread: Spread, designs: Mapping[Face, int]) -> dict[str, Any]:
    return {
        "file": spread.name,
        "blurred": spread.blurred,
        "tokens": [
            {
                "center": [round(value, 1) for value in face.center],
                "radius": round(face.radius, 1),
                "design": designs[face],
            }
            for face in spread.faces
        ],
    }


def _show(spread: Spread, designs: Mapping[Face, int]) -> None:
    say(msg_n("{file}: {n} token", "{file}: {n} tokens", len(spread.faces), file=spread.name))
    for design, copies in sorted(Counter(designs[face] for face in spread.faces).items()):
        say(msg_n("  design {design}: {n} token", "  design {design}: {n} tokens", copies, design=design))

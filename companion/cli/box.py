"""`nessie box`: what a box file holds."""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from basics.messages import joined, msg, msg_n
from basics.wording import one_line
from calibration.box_file import read_source
from companion.cli import options
from companion.cli.terminal import in_words, progress_bar, say, say_json
from companion.household import shelf
from vision.box import Box, Lake
from vision.geometry import project_point


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help=msg("a box file ({default})", default=options.USUAL_BOX),
    )
    options.add_json(parser)


def open_box(path: Path | None) -> Box:
    """Shows progress if the box must be learned again from its photos, as after an upgrade."""
    with progress_bar(msg("Opening the box")) as advance:
        return shelf.open_box(path, advance)


def summary(box: Box) -> str:
    lake = msg_n("{n} area", "{n} areas", len(box.lake.areas)) if box.lake else msg("no lake (token-only)")
    labels = msg_n("under {n} label", "under {n} labels", len(box.labels))
    designs = msg_n(
        "{n} design {under_labels}", "{n} designs {under_labels}", len(box.designs), under_labels=labels
    )
    return joined([lake, designs, msg_n("{n} diver", "{n} divers", len(box.divers))], ", ")


def _areas(lake: Lake) -> list[dict[str, Any]]:
    return [
        {
            "id": int(area.id),
            "center": [round(value, 1) for value in project_point(lake.to_closed_photo, area.center)],
            "neighbors": sorted(map(int, area.neighbors)),
            "edge": bool(area.edge),
        }
        for area in lake.areas
    ]


def _show(facts: dict[str, Any]) -> None:
    say("")
    say(msg("Designs  Label"))
    for label, designs in facts["designs"].items():
        say(f"{designs:7}  {one_line(label)}")
    if facts["areas"]:
        say("")
        say(msg("Area  In lake-closed  Edge  Neighbors"))
    for area in facts["areas"]:
        (x, y), neighbors = area["center"], ", ".join(map(str, area["neighbors"]))
        edge = in_words(msg("yes") if area["edge"] else msg("no"))
        say(f"{area['id']:4}  {x:7.0f},{y:6.0f}  {edge:6}{neighbors}")
    if facts["divers"]:
        say("")
        say(msg("Divers: {colors}", colors=one_line(", ".join(facts["divers"]))))
    if facts["taught"]:
        say(msg("Taught during play: {labels}", labels=one_line(", ".join(facts["taught"]))))


def run(args: argparse.Namespace) -> int:
    path = shelf.box_path(args.file)
    source, box = read_source(path), open_box(path)
    facts = {
        "name": source.name,
        "labels": box.labels,
        "areas": _areas(box.lake) if box.lake else [],
        "designs": dict(sorted(Counter(design.label for design in box.designs).items())),
        "divers": [diver.color for diver in box.divers],
        "taught": [lesson.label for lesson in source.lessons],
    }
    if args.json:
        say_json(facts)
    else:
        say(joined([one_line(in_words(shelf.shown_name(source.name))), summary(box)], ": "))
        _show(facts)
    return 0

"""Renders seeded boxes, scores the product on them and prints the table in docs/programmers/accuracy.md.

Sets, boxes and observations are kept under build/, so after a change to tracking alone `--parts games` takes
seconds. A box is taught again when calibration raises its version. A game is watched again when `vision` has
changed.
"""

import argparse
import io
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from basics.errors import InputError
from benchmarks import scoring
from benchmarks.observations import recorded, replay
from benchmarks.scoring import Counts
from calibration.cache import RECOGNIZER_VERSION
from companion.cli import commands
from companion.tracking.report import game_json
from tools.render.options import add_set_options, render_set

PARTS = ("stills", "spreads", "games")
COLUMNS = {
    "Areas wrong": ["areas_wrong"],
    "Pictures right": ["pictures_right", "pictures"],
    "Tokens named": ["tokens_named", "tokens"],
    "Waters right": ["waters_right", "waters"],
    "False awards": ["false_awards"],
    "Groups mixed": ["mixed_groups"],
    "Turns wrong": ["turns_wrong", "turns"],
    "Wrong, unasked": ["turns_wrong_unasked"],
    "Questions": ["questions"],
    "Winners right": ["winners_right", "games"],
    "Fouls missed": ["fouls_missed", "fouls"],
    "Missed, unasked": ["fouls_missed_unasked"],
    "Shared areas missed": ["shared_areas_missed"],
    "Fouls invented": ["fouls_invented"],
}
"""A count, and what it is out of."""


def nessie(*words: object) -> list[Any]:
    """Runs a command, and returns the lines of JSON that it printed. Raises InputError."""
    args = commands.parse([str(word) for word in words])
    with redirect_stdout(io.StringIO()) as printed:
        args.run(args)
    return [json.loads(line) for line in printed.getvalue().splitlines() if "--json" in words]


def _labels(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _scores(folder: Path, box: Path, parts: Sequence[str]) -> Iterator[Counts]:
    lake, (learned,) = _labels(folder / "lake.json"), nessie("box", box, "--json")
    numbers = scoring.match_areas(lake, learned["areas"])
    yield scoring.score_lake(lake, learned["areas"])
    for path in folder.glob("stills/*/truth.json") if "stills" in parts else ():
        files = [path.with_name(labels["file"]) for labels in _labels(path)]
        for labels, seen in zip(
            _labels(path), nessie("recognize", *files, "--box", box, "--json"), strict=True
        ):
            counts = scoring.score_still(labels, seen, numbers, piled=path.parent.name == "piled")
            # A steep view may be refused, but must not be misread.
            yield Counter(false_awards=counts["false_awards"]) if path.parent.name == "steep" else counts
    for path in folder.glob("spreads/truth.json") if "spreads" in parts else ():
        for labels in _labels(path):
            yield scoring.score_spread(labels, *nessie("sort", path.with_name(labels["file"]), "--json"))
    for video in folder.glob("games/*.mp4") if "games" in parts else ():
        labels = _labels(video.with_suffix(".json"))
        referee = replay(recorded(video, box, labels["players"]), box, labels["players"])
        yield scoring.score_game(labels, game_json(referee.game.state), numbers)


def taught(folder: Path, boxes: Path) -> Path | None:
    """The box file of a set, or None if it cannot be taught."""
    cv2.setNumThreads(1)
    box = boxes / f"{folder.name}-{RECOGNIZER_VERSION}.box"
    if not box.exists():
        boxes.mkdir(parents=True, exist_ok=True)
        try:
            nessie("calibrate", folder / "photos", "--out", box)
        except InputError as error:
            print(error, file=sys.stderr)
            return None
    return box


def score_set(folder: Path, boxes: Path, parts: Sequence[str] = PARTS) -> Counts | None:
    if (box := taught(folder, boxes)) is None:
        return None
    total: Counts = Counter()
    for counts in _scores(folder, box, parts):
        total.update(counts)
    return total


def table(scored: dict[str, Counts | None]) -> str:
    """In Markdown. The last row adds up the boxes that could be taught, and says how many those are."""
    taught = [counts for counts in scored.values() if counts is not None]
    total: Counts = Counter()
    for counts in taught:
        total.update(counts)

    def cells(counts: Counts) -> list[str]:
        return ["/".join(str(counts[n]) for n in ns) if ns[-1] in counts else "-" for ns in COLUMNS.values()]

    rows = [["Box", *COLUMNS], ["---"] * (1 + len(COLUMNS))]
    rows += [[name + " (not taught)" * (c is None), *cells(c or Counter())] for name, c in scored.items()]
    rows.append([f"{len(taught)} of {len(scored)}", *cells(total)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    add_set_options(parser)
    parser.add_argument("--sets", type=Path, nargs="+", default=[], help="labelled sets from elsewhere")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--jobs", type=int, default=1, help="boxes that are worked on at once")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        folders = [*pool.map(partial(render_set, args), args.boxes), *args.sets]
        scores = pool.map(partial(score_set, boxes=args.out / "boxes", parts=args.parts), folders)
        print(table({folder.name: counts for folder, counts in zip(folders, scores, strict=True)}))


if __name__ == "__main__":
    main()

"""Scores the product on random rendered boxes and prints one table. See docs/renderer.md.

A set is rendered once and kept. The last figures that it scored are left in its figures.json.
"""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

from tqdm import tqdm

from benchmarks.bars import Figures
from tools.render.files import write_json
from tools.render.options import add_set_options, render_sets

JUDGED = ("plain", "hard", "piled")
"""A steep view may be refused, so those pictures count only toward false awards and invented lakes."""
COLUMNS = (
    "Seed",
    "Areas wrong",
    *(f"Pictures right, {kind}" for kind in JUDGED),
    "Tokens named",
    "Waters right, worst set",
    "False awards",
    "Lakes invented",
    "Turns wrong",
    "Winners right",
    "Fouls missed",
    "Fouls invented",
    "Questions",
    "Groups mixed",
)


class ScoringError(Exception):
    """The scorer, or the product under it, gave no figures for a box."""


def score(scorer: Path, folder: Path, parts: list[str]) -> Figures:
    product = shlex.join([sys.executable, "-m", "companion"])
    command = [sys.executable, str(scorer), str(folder), *parts, "--nessie", product]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    try:
        figures: Figures = json.loads(done.stdout)
    except ValueError:
        raise ScoringError(done.stderr.strip().rpartition("\n")[2]) from None
    for name, part in figures.items():
        if isinstance(part, dict) and "error" in part:
            raise ScoringError(f"{name}: {part['error']}")
    return figures


def _parts(boxes: list[Figures], *prefixes: str) -> list[Figures]:
    return [part for figures in boxes for name, part in figures.items() if name.startswith(prefixes)]


def _total(parts: list[Figures], figure: str) -> str:
    return str(sum(part[figure] for part in parts)) if parts else "-"


def _pooled(parts: list[Figures], share: str, count: str) -> str:
    """Shares are turned back into counts, so that a box with few tokens weighs little."""
    right = sum(round((part[share] or 0) * part[count]) for part in parts)
    return f"{right}/{_total(parts, count)}" if parts else "-"


def _worst(parts: list[Figures], share: str) -> str:
    shares = [part[share] for part in parts if part.get(share) is not None]
    return f"{min(shares):.2f}" if shares else "-"


def row(name: str, boxes: list[Figures]) -> list[str]:
    stills, games = _parts(boxes, "stills/"), _parts(boxes, "games/")
    judged = _parts(boxes, *(f"stills/{kind}" for kind in JUDGED))
    return [
        name,
        _total(_parts(boxes, "lake"), "areas_wrong"),
        *(_pooled(_parts(boxes, f"stills/{kind}"), "pictures_right", "pictures") for kind in JUDGED),
        _pooled(judged, "tokens_named", "whole_tokens"),
        _worst(judged, "waters_right"),
        _total(stills, "false_awards"),
        _total(stills, "lakes_invented"),
        f"{_total(games, 'turns_wrong')}/{_total(games, 'turns')}" if games else "-",
        f"{_total(games, 'winner_right')}/{len(games)}" if games else "-",
        *(_total(games, figure) for figure in ("fouls_missed", "fouls_invented", "questions")),
        _total(_parts(boxes, "spreads"), "mixed_groups"),
    ]


def table(scored: dict[int, Figures | None]) -> str:
    """In Markdown. A box that could not be scored is None, and the last row says how many were."""
    boxes = [figures for figures in scored.values() if figures]
    rows = [row(str(seed), [box]) if box else row(f"{seed} (failed)", []) for seed, box in scored.items()]
    rows = [list(COLUMNS), ["---"] * len(COLUMNS), *rows, row(f"{len(boxes)} of {len(scored)}", boxes)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("scorer", type=Path, help="the scoring script")
    add_set_options(parser)
    args = parser.parse_args()
    if not args.scorer.is_file():
        parser.error(f"{args.scorer}: no such file")
    parts = ["lake", "spreads", *["stills"] * bool(args.stills), *["games"] * bool(args.games)]
    scored: dict[int, Figures | None] = {}
    for seed, folder in tqdm(render_sets(args).items(), "Scoring", unit="box", disable=None):
        try:
            scored[seed] = score(args.scorer, folder, parts)
            write_json(folder / "figures.json", scored[seed])
        except ScoringError as error:
            scored[seed] = None
            tqdm.write(f"Seed {seed}: {error}", sys.stderr)
    print(table(scored))
    return 0 if all(scored.values()) else 1


if __name__ == "__main__":
    sys.exit(main())

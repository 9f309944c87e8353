"""Cuts stretches out of games at random, and counts the cuts that leave the referee wrong with no question.

The cuts are made in what was seen of the whole video, so recognition keeps its memory across them.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.accuracy import taught
from benchmarks.observations import Recording, recorded, replay
from benchmarks.scoring import Counts, Json
from companion.games.finding_nessie.moves import Doubt
from companion.games.finding_nessie.setup import PARTS
from companion.tracking.report import game_json
from tools.render.options import add_set_options, render_set

LENGTHS_S = (2, 22)
AFTERWARDS = 4
"""Turns that are followed after the cut, in which the referee may yet notice it."""


def cuts_of(labels: Json, count: int, chance: random.Random) -> Iterator[tuple[float, float]]:
    """Each begins once play has, and ends before the last turn."""
    first_s, last_s = labels["turns"][0]["at_s"], labels["turns"][-1]["at_s"]
    for _ in range(count):
        length_s = min(chance.uniform(*LENGTHS_S), last_s - first_s)
        since_s = chance.uniform(first_s, last_s - length_s)
        yield since_s, since_s + length_s


def cut_game(looks: Recording, labels: Json, since_s: float, until_s: float) -> tuple[Recording, Json]:
    """What is left of the looks, and the labels of the turns that are followed."""
    count = sum(turn["at_s"] < until_s for turn in labels["turns"]) + AFTERWARDS
    end_s = labels["turns"][count]["at_s"] if count < len(labels["turns"]) else labels["seconds"]
    first, last = (next(time_s for time_s, _ in looks if time_s >= each) for each in (since_s, until_s))
    left = [(time_s, seen) for time_s, seen in looks if time_s < first]
    left += [(time_s - last + first, seen) for time_s, seen in looks if last <= time_s < end_s]
    return left, {**labels, "turns": labels["turns"][:count]}


def score_cut(labels: Json, seen: Json) -> Counts:
    """A lost part is asked about if its player has a question within two turns of it."""

    def parts(game: Json) -> Counter[tuple[str, str]]:
        return Counter(
            (turn["player"], part) for turn in game["turns"] for part in {*turn["found"]} & {*PARTS}
        )

    def fouls(game: Json) -> Counter[tuple[str, str]]:
        return Counter((foul["kind"], foul["player"]) for foul in game["fouls"])

    def is_asked(player: str, part: str) -> bool:
        own = (n for n, it in enumerate(labels["turns"], 1) if it["player"] == player and part in it["found"])
        asked = [
            question["turn"]
            for question in seen["questions"]
            if question["player"] == player and question["doubt"] != Doubt.WATERS
        ]
        return any(abs(number - other) <= 2 for number in own for other in asked)

    faults = {
        "a part lost unasked": not all(is_asked(*lost) for lost in parts(labels) - parts(seen)),
        "a part invented": bool(parts(seen) - parts(labels)),
        "a foul invented": bool(fouls(seen) - fouls(labels)),
    }
    return Counter({"cuts": 1, "wrong in silence": any(faults.values()), **faults})


def score_cuts(folder: Path, boxes: Path, count: int) -> Counts:
    total: Counts = Counter()
    if (box := taught(folder, boxes)) is None:
        return total
    for video in sorted(folder.glob("games/*.mp4")):
        labels = json.loads(video.with_suffix(".json").read_bytes())
        looks = recorded(video, box, labels["players"])
        for span in cuts_of(labels, count, random.Random(f"{folder.name} {video.stem}")):
            left, truth = cut_game(looks, labels, *span)
            total.update(score_cut(truth, game_json(replay(left, box, labels["players"]).game.state)))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cuts", description=__doc__)
    add_set_options(parser)
    parser.add_argument("--cuts", type=int, default=40, help="in each game, one at a time")
    parser.add_argument("--jobs", type=int, default=1, help="boxes that are worked on at once")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        folders = pool.map(partial(render_set, args), args.boxes)
        scores = pool.map(partial(score_cuts, boxes=args.out / "boxes", count=args.cuts), folders)
        print(json.dumps(sum(scores, Counter[str]())))


if __name__ == "__main__":
    main()

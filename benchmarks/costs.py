"""Fits the costs in companion/tracking/costs.py to labelled games, by coordinate descent.

Clean games hardly tell one set of costs from another, so each is cut into episodes that are spoiled with
recognition's errors. A cost is changed only where that lowers the loss. Prints the costs that have changed.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks import scoring
from benchmarks.accuracy import nessie
from benchmarks.observations import recorded
from benchmarks.spoiling import Episode, episodes
from companion.household.shelf import open_box
from companion.tracking.costs import Cost

LOSSES = {
    "turns_wrong_unasked": 10,
    "fouls_invented": 10,
    "shared_areas_missed": 5,
    "turns_wrong": 2,
    "fouls_missed": 2,
    "questions": 1,
}
"""Being wrong in silence is the worst fault, and a question is cheap."""

STEP = 1.0
"""In log-odds."""

SCREENED = 8
"""A step is first tried on so many of the worst episodes, and on all only if those improve."""


def loss(counts: Counter[str]) -> int:
    return sum(weight * counts[name] for name, weight in LOSSES.items())


def fit(training: Sequence[Episode]) -> dict[Cost, float]:
    """Changes the costs in place, in one pass. Returns what the changed ones were before."""
    losses, changed = [loss(episode.score()) for episode in training], {}
    for cost in Cost:
        old, worst = cost.log_odds, sorted(range(len(training)), key=lambda i: -losses[i])[:SCREENED]
        for value in (old - STEP, old + STEP):
            if value * old <= 0:
                continue
            cost.log_odds = value
            if sum(loss(training[i].score()) - losses[i] for i in worst) < 0:
                tried = [loss(episode.score()) for episode in training]
                if sum(tried) < sum(losses):
                    losses, changed[cost] = tried, old
                    break
            cost.log_odds = old
    return changed


def totals(each: Sequence[Episode]) -> dict[str, int]:
    scores = [episode.score() for episode in each]
    return {name: sum(counts[name] for counts in scores) for name in ("turns", *LOSSES)}


def game_of(video: Path, box: Path) -> Episode:
    labels, areas = (
        json.loads(path.read_bytes()) for path in (video.with_suffix(".json"), video.parents[1] / "lake.json")
    )
    (learned,), lake = nessie("box", box, "--json"), open_box(box).lake
    assert lake is not None
    looks = recorded(video, box, labels["players"], any_vision=True)
    return Episode(video.parents[1].name, looks, labels, lake, scoring.match_areas(areas, learned["areas"]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.costs", description=__doc__)
    parser.add_argument(
        "--game", type=Path, nargs=2, action="append", required=True, metavar=("VIDEO", "BOX")
    )
    chance = random.Random(0)
    every = [each for game in parser.parse_args().game for each in episodes(game_of(*game), chance)]
    training, held_out = every[::2], every[1::2]
    print("Held out, before:", totals(held_out))
    for cost, old in fit(training).items():
        print(f"{cost.name}: {old} -> {cost.log_odds}")
    print("Held out, after:", totals(held_out))


if __name__ == "__main__":
    main()

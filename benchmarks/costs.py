"""Fits the costs in companion/tracking/costs.py to rendered games, and prints them.

Clean games hardly tell one set of costs from another, so each is cut into episodes that are spoiled with
recognition's errors. Searches with random costs collect rival histories of each episode. Minimum-risk
training then finds the costs under which the expected loss of those histories is least.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import scoring
from benchmarks.accuracy import nessie
from benchmarks.observations import recorded
from benchmarks.spoiling import Episode, episodes
from calibration.cache import RECOGNIZER_VERSION
from companion.household.shelf import open_box
from companion.tracking.costs import Cost
from tools.render.sets import write_set
from vision.arrays import Array

TRAINING, HELD_OUT = range(604, 614), range(614, 617)
"""The seeds of wild boxes. `make accuracy` uses none of them."""

PRIOR = {
    cost: log_odds
    for log_odds, costs in {
        -2.0: [Cost.AT_THE_EDGE],
        0.5: [Cost.TURN_IN_THE_DARK],
        1.0: [Cost.JUMP, Cost.NUDGED, Cost.SAME_SEARCH, Cost.FOUL_STANDS],
        2.0: [Cost.SECOND_START, Cost.UNDER_WAY, Cost.UNSEEN_TURN, Cost.FISH_IN_QUESTION],
        3.0: [Cost.SET_UP, Cost.FELL_ON_ANOTHER, Cost.NOT_SEEN_TO_COME, Cost.STOOD_BY, Cost.AT_ODDS],
        3.5: [Cost.WRONG_PLACE],
        4.0: [Cost.NO_DIVERS, Cost.OTHER_LIFTED, Cost.MISSED_FISH, Cost.ANY_PLAYER],
        4.5: [Cost.PARKED, Cost.PLAIN_FOUL],
        5.5: [Cost.UNLIKELY_TURN, Cost.FORGONE_TURN, Cost.WRONG_SEATS],
        6.0: [Cost.OUT_OF_TURN],
        8.0: [Cost.LOST],
        9.0: [Cost.NEW_SEATS],
    }.items()
    for cost in costs
}
"""Where the fit begins. A cost on which no episode has a bearing, such as those of the set-up, stays here."""

HELD = Cost.JUMP, Cost.TURN_IN_THE_DARK, Cost.PLAIN_FOUL
"""These must stay low enough to be announced at once. An episode, judged at its end, shows no delay."""

PULL = 10.0
"""The loss that it takes to move a cost by one from its prior."""

LOSSES = {
    "turns_wrong_unasked": 10,
    "fouls_invented": 10,
    "shared_areas_missed": 5,
    "turns_wrong": 2,
    "fouls_missed": 2,
    "questions": 1,
}
"""Being wrong in silence is the worst fault, and a question is cheap."""

SEARCHES, SPREAD = 8, 1.5
"""For each episode, and the standard deviation of their costs."""

STEPS, RATE, ROUNDING = 300, 0.005, 0.5
"""Of the gradient descent, and the log-odds to which its result is rounded."""


class Rivals(NamedTuple):
    """One row for each history of an episode."""

    counts: Array
    """How often it pays each cost."""
    misreadings: Array
    """What else it pays."""
    losses: Array


def set_costs(values: Mapping[Cost, float]) -> None:
    for cost, value in values.items():
        cost.log_odds = value


def rivals_of(episode: Episode, chance: random.Random) -> Rivals:
    rows = set()
    for search in range(SEARCHES):
        set_costs({cost: mean + chance.gauss(0, SPREAD * bool(search)) for cost, mean in PRIOR.items()})
        history, paid = episode.told(), dict.fromkeys((*Cost, None), 0.0)
        for note in history.notes:
            paid[note.cost] += note.log_odds / (note.cost.log_odds if note.cost else 1.0)
        counts = episode.score(history)
        loss = sum(weight * counts[name] for name, weight in LOSSES.items())
        rows.add((*np.round(list(paid.values()), 3), loss))
    table = np.array(sorted(rows))
    return Rivals(table[:, :-2], table[:, -2], table[:, -1])


def fit(training: Sequence[Rivals]) -> dict[Cost, float]:
    prior = np.array([PRIOR[cost] for cost in Cost])
    values, free = prior.copy(), np.array([cost not in HELD for cost in Cost])
    for _ in range(STEPS):
        gradient = 2 * PULL * (values - prior)
        for counts, misreadings, losses in training:
            paid = counts @ values + misreadings
            chances = np.exp(paid.min() - paid)
            chances /= chances.sum()
            gradient -= (chances * (losses - chances @ losses)) @ counts
        values -= RATE * gradient * free
    return {cost: ROUNDING * round(value / ROUNDING) for cost, value in zip(Cost, values, strict=True)}


def totals(each: Sequence[Episode]) -> dict[str, int]:
    scores: Counter[str] = sum((episode.score(episode.told()) for episode in each), Counter())
    return {name: scores[name] for name in ("turns", *LOSSES)}


def game_of(seed: int, sets: Path) -> Episode:
    """Renders, teaches and watches whatever is not cached yet."""
    folder, box = sets / f"wild-{seed}", sets / "boxes" / f"wild-{seed}-{RECOGNIZER_VERSION}.box"
    write_set(seed, folder, "wild", {}, ["untidy"])
    if not box.exists():
        box.parent.mkdir(exist_ok=True)
        nessie("calibrate", folder / "photos", "--out", box)
    labels, areas = (json.loads((folder / name).read_bytes()) for name in ("games/untidy.json", "lake.json"))
    (learned,), lake = nessie("box", box, "--json"), open_box(box).lake
    assert lake is not None
    looks = recorded(folder / "games" / "untidy.mp4", box, labels["players"])
    return Episode(folder.name, looks, labels, lake, scoring.match_areas(areas, learned["areas"]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.costs", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/sets"), help="gets a folder for each box")
    sets, chance = parser.parse_args().out, random.Random(0)
    committed = {cost: cost.log_odds for cost in Cost}
    training, held_out = (
        [each for seed in seeds for each in episodes(game_of(seed, sets), chance)]
        for seeds in (TRAINING, HELD_OUT)
    )
    fitted = fit([rivals_of(episode, chance) for episode in training])
    print(f"{len(training)} episodes.\n{'':20} prior fitted committed")
    for cost in Cost:
        print(f"{cost.name:20}{PRIOR[cost]:6}{fitted[cost]:7}{committed[cost]:10}")
    for name, values in (("prior", PRIOR), ("fitted", fitted)):
        set_costs(values)
        print(f"{len(held_out)} held out, {name}:", totals(held_out))


if __name__ == "__main__":
    main()

import random

import numpy as np

from benchmarks import costs
from benchmarks.spoiling import SPOILS, Episode, episodes
from companion.tracking.costs import Cost
from tests.tracking.stage import SEEN_LAKE, Stage


def acted_game(turns):
    stage, looks, labels = Stage(), [], []
    start = dict(stage.divers)
    stage.camera = lambda look: looks.append((stage.time_s, look))
    stage.wait(1)
    for color in ("red", "blue") * (turns // 2):
        turn = {"player": color, "area": start[color], "dived": True, "extra": False, "found": []}
        labels.append(turn | {"at_s": stage.time_s})
        stage.dive(color, start[color])
    game = {"players": list(start), "start": start, "turns": labels, "fouls": [], "winner": None}
    return Episode("acted", looks, game, SEEN_LAKE, {area.id: area.id for area in SEEN_LAKE.areas})


def test_no_kind_of_spoiling_makes_the_referee_wrong_in_silence():
    spoiled = list(episodes(acted_game(6), random.Random(0)))
    assert len(spoiled) == len(SPOILS)
    totals = costs.totals(spoiled)
    assert (totals["turns_wrong_unasked"], totals["fouls_invented"]) == (0, 0)
    assert totals["questions"] > 0


def test_the_fit_raises_what_the_wrong_history_pays_and_lowers_what_the_right_one_does():
    wrong, right = Cost.OUT_OF_TURN, Cost.PARKED
    counts = np.array([[cost is wrong for cost in Cost], [cost is right for cost in Cost]], float)
    fitted = costs.fit([costs.Rivals(counts, np.zeros(2), np.array([10.0, 0.0]))] * 5)
    assert {cost for cost in Cost if fitted[cost] != costs.PRIOR[cost]} == {wrong, right}
    assert fitted[wrong] > costs.PRIOR[wrong]
    assert fitted[right] < costs.PRIOR[right]

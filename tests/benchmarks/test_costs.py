import random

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
    spoiled = list(episodes(acted_game(12), random.Random(0)))
    assert len(spoiled) == len(SPOILS)
    totals = costs.totals(spoiled)
    assert (totals["turns_wrong_unasked"], totals["fouls_invented"]) == (0, 0)
    assert totals["questions"] > 0


def test_the_fit_moves_only_a_cost_that_lowers_the_loss(monkeypatch):
    class Fussy:
        def score(self):
            return dict.fromkeys(costs.LOSSES, 0) | {"questions": abs(Cost.JUMP.log_odds - 2)}

    monkeypatch.setattr(Cost.JUMP, "log_odds", 1.0)
    assert costs.fit([Fussy()]) == {Cost.JUMP: 1.0}
    assert Cost.JUMP.log_odds == 2

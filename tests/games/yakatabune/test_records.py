from pathlib import Path

import pytest

from companion.game import Game
from companion.records.reader import read_record

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize(
    ("name", "scores", "told"),
    [
        ("yakatabune-v1", (20, 13), "Blue swaps boat 3 and boat 7. Red completes a program: 5 awe."),
        ("yakatabune-edition-v1", (5, 13), "Boat 5 applauds Blue: 4 awe. The last applause token is placed."),
    ],
)
def test_a_version_1_record_still_replays(name, scores, told):
    game = Game.resume(read_record(FIXTURES / f"{name}.jsonl"))
    assert not any(step.flag for step in game.steps)
    assert (game.summary.finished, game.summary.scores) == (True, scores)
    assert told in game.describe()[-1].text

import pytest

from benchmarks.bars import shortfalls


@pytest.mark.parametrize(
    ("name", "part", "figures", "faults"),
    [
        ("reef", "stills/hard", {"pictures_right": 0.96, "false_awards": 0, "seconds_per_picture": 9}, 0),
        ("reef", "stills/plain", {"pictures_right": 0.96, "false_awards": 1}, 2),
        ("reef", "games/stand", {"turns": 20, "questions": 2, "winner_right": True}, 0),
        ("reef", "games/stand", {"turns": 19, "questions": 2, "winner_right": False}, 2),
        ("reef", "games/stand", {"fouls_missed": 1}, 1),
        ("lode", "games/unsteady", {"fouls_missed": 1}, 0),
        ("caps", "scenes", {"named": 0.9, "misnamed": 1}, 1),
        ("tabletop", "spreads", {"found": None, "mixed_groups": 1, "extra_groups": 0.2, "blur_wrong": 0}, 2),
    ],
)
def test_a_figure_that_misses_its_bar_is_reported(name, part, figures, faults):
    assert len(list(shortfalls(name, part, figures))) == faults
